"""The options that can change a score."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, Unpack, cast, get_args

from lang_rules import NO_RULES, Profile, UserRules
from polywer.errors import InputError
from polywer.parallel import Jobs

if TYPE_CHECKING:
    from polywer.readers import ReadOptions

UnitOption: TypeAlias = Literal["auto", "word", "char", "mixed"]
_CHOICES = {"unit": get_args(UnitOption), "profile": get_args(Profile)}


class Options(TypedDict, total=False):
    """The keywords of the Python API. They have the names and defaults of the command line's options."""

    lang: str | None
    unit: UnitOption
    profile: Profile
    rules: str | PathLike[str] | UserRules | None
    """The path of a rules file."""
    metrics: str | Iterable[str] | None
    """Names, in a list or with commas between them."""
    keyterms: str | PathLike[str] | Iterable[str] | None
    """The path of a file, or a list of terms."""
    model: str | PathLike[str] | None
    ember_threshold: float | None
    jobs: "Jobs"
    """The most processes to use, 0 for every core, or a `concurrent.futures` executor. By default 1."""


class FileOptions(Options, total=False):
    """Those of the functions that read files: see `ReadOptions`."""

    ref_format: str | None
    hyp_format: str | None
    ref_column: str | None
    hyp_column: str | None
    id_column: str | None
    lang_column: str | None
    encoding: str | None
    document: bool


def split_options(given: FileOptions) -> "tuple[ReadOptions, Options]":
    from polywer.readers import ReadOptions

    options: dict[str, Any] = dict(given)
    reading = {name: options.pop(name) for name in given.keys() & ReadOptions.__dataclass_fields__.keys()}
    return ReadOptions(**reading), cast(Options, options)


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
    """None for the default, as with `ember_threshold`."""
    ember_threshold: float | None = None

    def __post_init__(self) -> None:
        for name, allowed in _CHOICES.items():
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


_NAME_NO_FILE = {"lang", "unit", "profile"}
_remembered_settings = lru_cache(Settings)  # For the loops that score one pair at a time.


def settings_from(**options: Unpack[Options]) -> Settings:
    if options.keys() <= _NAME_NO_FILE:
        return _remembered_settings(
            options.get("lang"), options.get("unit", "auto"), options.get("profile", "standard")
        )
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None and name != "jobs"}
    if not given.keys() <= Options.__optional_keys__:
        raise TypeError(f"unknown option {min(given.keys() - Options.__optional_keys__)!r}")
    if "rules" in given and not isinstance(given["rules"], UserRules):
        from polywer.rules_file import read_rules

        if given.get("profile", "standard") != "standard":
            raise InputError(
                f"a rules file adds to the standard profile, and would do nothing under {given['profile']}"
            )
        given["rules"] = read_rules(given["rules"])
    if "metrics" in given or "keyterms" in given:
        from polywer.metrics.choices import chosen_keyterms, chosen_metrics

        given["metrics"] = chosen_metrics(given.get("metrics", ()), "keyterms" in given)
        given["keyterms"] = chosen_keyterms(given["keyterms"]) if "keyterms" in given else frozenset()
    if "model" in given:
        given["model"] = fspath(given["model"])
    return Settings(**given)
