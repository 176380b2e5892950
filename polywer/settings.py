"""The options that can change a score."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypedDict, Unpack, get_args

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


@dataclass(frozen=True)
class Settings:
    """Hashable and picklable, so that any thread or process can find its own scorer for them."""

    lang: str | None = None
    unit: UnitOption = "auto"
    profile: Profile = "standard"
    rules: UserRules = field(default_factory=UserRules)
    unspaced: bool = False
    """With no language: whether the references are in a script that is counted by character."""

    def __post_init__(self) -> None:
        for name, allowed in (("unit", get_args(UnitOption)), ("profile", get_args(Profile))):
            if getattr(self, name) not in allowed:
                raise InputError(f"unknown {name} {getattr(self, name)!r}: use one of {', '.join(allowed)}")


def settings_from(**options: Unpack[Options]) -> Settings:
    return Settings(**{name: value for name, value in options.items() if value is not None})  # type: ignore[arg-type]
