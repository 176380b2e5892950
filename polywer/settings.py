"""The options that can change a score."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, get_args

from lang_rules.profiles import Profile
from lang_rules.user_rules import UserRules
from polywer.errors import InputError

UnitOption: TypeAlias = Literal["auto", "word", "char", "mixed"]


class Options(TypedDict, total=False):
    """The keywords of the Python API. They have the names and defaults of the command line's options."""

    lang: str | None
    unit: UnitOption
    profile: Profile
    rules: UserRules | None
    metrics: str | Iterable[str] | None
    """Names, in a list or with commas between them."""
    keyterms: str | PathLike[str] | Iterable[str] | None
    """The path of a file, or a list of terms."""
    model: str | PathLike[str] | None
    ember_threshold: float | None


@dataclass(frozen=True)
class Settings:
    """Hashable and picklable, so that any thread or process can find its own scorer for them."""

    lang: str | None = None
    unit: UnitOption = "auto"
    profile: Profile = "standard"
    rules: UserRules = field(default_factory=UserRules)
    unspaced: bool = False
    """With no language: whether the references are in a script that is counted by character."""
    metrics: tuple[str, ...] = ()
    keyterms: frozenset[str] = frozenset()
    model: str | None = None
    """None for the default, as with `ember_threshold`."""
    ember_threshold: float | None = None

    def __post_init__(self) -> None:
        for name, allowed in (("unit", get_args(UnitOption)), ("profile", get_args(Profile))):
            if getattr(self, name) not in allowed:
                raise InputError(f"unknown {name} {getattr(self, name)!r}: use one of {', '.join(allowed)}")
        if self.ember_threshold is not None and not -1 <= self.ember_threshold <= 1:
            raise InputError(f"the ember threshold is a cosine similarity, from -1 to 1, not {self.ember_threshold}")

    @property
    def needs_model(self) -> bool:
        """A model takes a gigabyte and uses every core, so one process should do such work."""
        if not self.metrics:
            return False
        from polywer.metrics.choices import WITH_MODEL

        return any(name in WITH_MODEL for name in self.metrics)


def settings_from(**options: Unpack[Options]) -> Settings:
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if "metrics" in given or "keyterms" in given:
        from polywer.metrics.choices import chosen_keyterms, chosen_metrics

        given["metrics"] = chosen_metrics(given.get("metrics", ()), "keyterms" in given)
        given["keyterms"] = chosen_keyterms(given["keyterms"]) if "keyterms" in given else frozenset()
    if "model" in given:
        given["model"] = fspath(given["model"])
    return Settings(**given)
