"""The settings that can change a score."""

from dataclasses import dataclass
from typing import Literal, get_args

from lang_rules import NO_RULES, Language, LanguageError, Profile, UserRules, load_language
from polywer.errors import InputError

# Not a `type` statement, as Typer must see the choices to accept them in any case.
UnitOption = Literal["auto", "word", "char", "mixed"]
_CHOICES = {"unit": get_args(UnitOption), "profile": get_args(Profile)}


@dataclass(frozen=True)
class Settings:
    """Hashable and picklable, so that any thread or process can find its own scorer for them."""

    lang: str | None = None
    unit: UnitOption = "auto"
    profile: Profile = "standard"
    rules: UserRules = NO_RULES
    unspaced: bool = False
    """With no language: whether the references are in a script that is counted by character."""
    metrics: tuple[str, ...] = ()
    keyterms: frozenset[str] = frozenset()
    model: str | None = None
    """None for the default, as with `ember_threshold` and `collar`."""
    ember_threshold: float | None = None
    collar: float | None = None

    def __post_init__(self) -> None:
        for name, allowed in _CHOICES.items():
            if getattr(self, name) not in allowed:
                raise InputError(f"unknown {name} {getattr(self, name)!r}: use one of {', '.join(allowed)}")
        if self.ember_threshold is not None and not -1 <= self.ember_threshold <= 1:
            raise InputError(f"the ember threshold is a cosine similarity, from -1 to 1, not {self.ember_threshold}")
        if self.collar is not None and not 0 <= self.collar < float("inf"):
            raise InputError(f"the collar is a number of seconds, 0 or more, not {self.collar}")


def language_of(name: str) -> Language:
    try:
        return load_language(name)
    except LanguageError as error:
        raise InputError(str(error)) from None
