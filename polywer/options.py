"""The keywords of the API, and the settings that they come to."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from numbers import Real
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from lang_rules import NO_RULES, Profile, UserRules, UserRulesError, user_rules_from
from polywer.errors import InputError, UnknownOptionError
from polywer.metrics.table import chosen_metrics
from polywer.parallel import Jobs
from polywer.settings import Settings, UnitOption

if TYPE_CHECKING:
    from polywer.readers import ReadOptions


type RulesSource = str | PathLike[str] | Mapping[str, object] | UserRules


class Options(TypedDict, total=False):
    """The keywords of the Python API. They have the names and defaults of the command line's options."""

    lang: str | None
    unit: UnitOption
    profile: Profile
    rules: RulesSource | Sequence[RulesSource] | None
    """The path of a rules file, a dict with its keys, or a list of these."""
    metrics: str | Iterable[str] | None
    """Names, in a list or with commas between them."""
    keyterms: str | PathLike[str] | Iterable[str] | None
    """The path of a file, or a list of terms."""
    model: str | PathLike[str] | None
    ember_threshold: float | None
    collar: float | None
    jobs: Jobs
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


class ScoreOptions(FileOptions, total=False):
    """Those of the functions that take texts, with the names that jiwer and evaluate give the two sides."""

    reference: Any
    hypothesis: Any
    predictions: Any


_PATHS = (str, PathLike)
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("lang", "unit", "profile", "encoding", "ref_format", "hyp_format"), (str,)),
    **dict.fromkeys(("ref_column", "hyp_column", "id_column", "lang_column"), (str,)),
    "rules": (*_PATHS, UserRules, Mapping, list, tuple),
    "metrics": (Iterable,),
    "keyterms": (PathLike, Iterable),
    "model": _PATHS,
    "ember_threshold": (Real,),
    "collar": (Real,),
}
"""What each option may be, besides None."""


def split_options(given: FileOptions, keeps_records: bool = False) -> tuple[ReadOptions, Options]:
    from polywer.readers import ReadOptions

    options: dict[str, Any] = dict(given)
    reading = {name: options.pop(name) for name in given.keys() & ReadOptions.__dataclass_fields__.keys()}
    _check(reading, FileOptions.__optional_keys__)
    return ReadOptions(**reading, keeps_records=keeps_records), cast(Options, options)


def path_from(given: object) -> Path:
    if not isinstance(given, str | PathLike):
        raise InputError(f"expected the path of a file or a folder, not {type(given).__name__}. For texts, use score.")
    return Path(given)


def files_in(options: Mapping[str, object]) -> list[Path]:
    """The files that options such as `rules` name. No output may overwrite them."""
    given = (options.get(name) for name in ("rules", "keyterms", "exclude"))
    values = (each for value in given for each in (value if isinstance(value, list | tuple) else [value]))
    return [Path(value) for value in values if isinstance(value, str | PathLike)]


def _check(options: Mapping[str, object], known: Set[str]) -> None:
    for name, value in options.items():
        if name not in known:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, n=1))
            raise UnknownOptionError(f"unknown option {name!r}.{hint}")
        if value is not None and not isinstance(value, _TYPES.get(name, object)):
            raise InputError(f"the option {name} cannot be {value!r:.60}, which is of the type {type(value).__name__}")


_NAME_NO_FILE = {"lang", "unit", "profile"}
_remembered_settings = lru_cache(Settings)  # For the loops that score one pair at a time.


def settings_from(**options: Unpack[Options]) -> Settings:
    if _NAME_NO_FILE.issuperset(options):
        lang, unit, profile = options.get("lang"), options.get("unit", "auto"), options.get("profile", "standard")
        if type(unit) is str and type(profile) is str and (lang is None or type(lang) is str):
            return _remembered_settings(lang, unit, profile)
    _check(options, Options.__optional_keys__)
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None and name != "jobs"}
    if "rules" in given and not isinstance(given["rules"], UserRules):
        sources = given["rules"] if isinstance(given["rules"], list | tuple) else [given["rules"]]
        if sources and given.get("profile", "standard") != "standard":
            raise InputError(
                f"a rules file adds to the standard profile, and would do nothing under {given['profile']}"
            )
        given["rules"] = sum(map(_read_rules, sources), NO_RULES)
    if "metrics" in given or "keyterms" in given:
        given["metrics"] = chosen_metrics(given.get("metrics", ()), "keyterms" in given)
        given["keyterms"] = _keyterms(given["keyterms"]) if "keyterms" in given else frozenset()
    if "model" in given:
        given["model"] = fspath(given["model"])
    return Settings(**given)


def _read_rules(source: object) -> UserRules:
    from polywer.readers import read_lines

    if isinstance(source, UserRules):
        return source
    try:
        if isinstance(source, Mapping):
            return user_rules_from(source)
        return user_rules_from(tomllib.loads("\n".join(read_lines(path_from(source)))))
    except (tomllib.TOMLDecodeError, UserRulesError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"{'rules' if isinstance(source, Mapping) else source}: {cause}") from None


def _keyterms(given: str | PathLike[str] | Iterable[str]) -> frozenset[str]:
    """From a list, or from a file with a term on each line, where `# ` starts a line of comment."""
    if not isinstance(given, str | PathLike):
        terms = frozenset(" ".join(str(term).split()) for term in given) - {""}
        if not terms:
            raise InputError("the list of key terms is empty.")
        return terms
    from polywer.readers import read_lines

    lines = [line for line in map(str.strip, read_lines(fspath(given))) if line and line.split()[0] != "#"]
    if not lines:
        raise InputError(f"{fspath(given)}: there are no key terms in it. Write one on each line.")
    return _keyterms(lines)
