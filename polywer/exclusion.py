"""`--exclude`: the utterances that a user leaves out."""

import csv
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import orjson

from polywer.errors import InputError, PolywerWarning
from polywer.pair import Pair
from polywer.readers import ID_NAMES, Source, plain_name
from polywer.results import Result
from polywer.settings import language_of

type Excluded = str | PathLike[str] | Iterable[str | int | PathLike[str]] | None
"""The path of a file that lists IDs, or the IDs themselves. In a list, a `Path` is such a file."""


class Scope(NamedTuple):
    """Where an ID is left out. What is None is not limited."""

    language: str | None = None
    dataset: str | None = None

    def covers(self, other: Scope) -> bool:
        return all(None in both or both[0] == both[1] for both in zip(self, other, strict=True))


type Listed = tuple[str, Scope]


class Exclusion(NamedTuple):
    scopes: Mapping[str, set[Scope]] = {}
    """By ID."""
    files: tuple[Path, ...] = ()

    @staticmethod
    def of(given: Excluded) -> Exclusion:
        if given is not None and not isinstance(given, PathLike | Iterable):
            raise InputError(f"exclude takes the path of a file or a list of IDs, not {given!r}")
        items = [Path(given)] if isinstance(given, str | PathLike) else [] if given is None else list(given)
        scopes: dict[str, set[Scope]] = defaultdict(set)
        for item in items:
            for id, scope in _read(Path(item)) if isinstance(item, PathLike) else [_entry(item)]:
                scopes[_key(id)].add(scope)
        return Exclusion(dict(scopes), tuple(Path(item) for item in items if isinstance(item, PathLike)))

    def has(self, pair: Pair, lang: str | None, dataset: str = "") -> bool:
        """`lang` and `dataset` are those of a pair that names none."""
        if not (scopes := self.scopes.get(_key(pair.id))):
            return False
        own = _scope(pair.language or lang, (pair.columns or {}).get("dataset") or dataset)
        return any(scope.covers(own) for scope in scopes)

    def kept(self, pairs: Iterable[Pair], lang: str | None, left_out: list[Pair], dataset: str = "") -> Iterable[Pair]:
        """The pairs that stay. The others are added to `left_out` on the way."""

        def sifted() -> Iterator[Pair]:
            is_any_kept = False
            for pair in pairs:
                if self.has(pair, lang, dataset):
                    left_out.append(pair)
                else:
                    is_any_kept = True
                    yield pair
            if left_out and not is_any_kept:
                raise InputError("--exclude leaves out every utterance, so there is nothing to score.")

        return sifted() if self.scopes else pairs

    def noted(self, results: Sequence[Result], left_out: Sequence[Pair], lang: str | None) -> list[Result]:
        """The results, each saying what was left out of its language. The first speaks for a language that is gone."""
        if not self.scopes:
            return list(results)
        places = {_main_code(result.language): at for at, result in reversed([*enumerate(results)])}
        excluded: list[list[str]] = [[] for _ in results]
        for pair in left_out:
            excluded[places.get(_main_code(pair.language or lang), 0)].append(pair.id)
        gone = {pair.id for pair in left_out}
        return [
            replace(
                result,
                excluded=tuple(ids),
                missing_hypotheses=tuple(id for id in result.missing_hypotheses if id not in gone),
                extra_hypotheses=tuple(id for id in result.extra_hypotheses if _key(id) not in self.scopes),
            )
            for result, ids in zip(results, excluded, strict=True)
        ]

    def warn_of_unknown(self, left_out: Iterable[str]) -> None:
        """A mistyped ID must not pass for one that was left out."""
        known = set(map(_key, left_out))
        if unknown := [id for id in self.scopes if id not in known]:
            more = f" and {len(unknown) - 5:,} more" if len(unknown) > 5 else ""
            message = f"--exclude lists IDs that no reference has: {', '.join(unknown[:5])}{more}"
            warnings.warn(message, PolywerWarning, stacklevel=3)


def _key(id: str) -> str:
    return id if id.isascii() else normalize("NFC", id)


def _scope(language: object, dataset: object) -> Scope:
    name = dataset.strip().casefold() if isinstance(dataset, str) else ""
    return Scope(_main_code(language) if isinstance(language, str) else None, name or None)


def _main_code(language: str | None) -> str | None:
    """A list that was made for `pt` holds for `pt-BR` too."""
    code = language and language_of(language).code.partition("-")[0]
    return None if code in ("", "und") else code


def _read(path: Path) -> list[Listed]:
    """From an ID on each line, from a table with a column of IDs, or from JSON such as `audit` writes."""
    source = Source(path, takes_encoding=False)
    if source.suffix in (".csv", ".tsv"):
        lines = [line for line in source.lines() if line.strip(" \t,;")]
        separator = "\t" if source.suffix == ".tsv" else max(",;\t", key="".join(lines[:20]).count)
        return list(_from_table(list(csv.reader(lines, delimiter=separator))))
    lines = [line for line in map(str.strip, source.lines()) if line and line.split()[0] != "#"]
    if source.suffix not in (".json", ".jsonl") and not (lines and lines[0].startswith(("{", '["'))):
        return [(line, Scope()) for line in lines]
    try:
        is_one_value = source.suffix != ".jsonl" and not all(line.endswith("}") for line in lines)
        values = map(orjson.loads, ["\n".join(lines)] if is_one_value else lines)
        return [_entry(each) for value in values for each in _listed_in(value)]
    except orjson.JSONDecodeError as error:
        raise source.error(None, f"this is not valid JSON ({error.msg}).") from None
    except InputError as error:
        raise source.error(None, str(error)) from None


def _from_table(rows: list[list[str]]) -> Iterator[Listed]:
    """Without a header that names the IDs, they are the first column."""
    for at, row in enumerate(rows[:20]):
        names = [*map(plain_name, row)]
        if name := next((name for name in ID_NAMES if name in names), None):
            rows = [each[names.index(name) :] for each in rows[at + 1 :]]
            break
    return ((row[0].strip(), Scope()) for row in rows if row and row[0].strip())


def _listed_in(value: Any) -> list[Any]:
    listed = value.get("suspects", value) if isinstance(value, dict) else value
    return listed if isinstance(listed, list) else [listed]


def _entry(value: Any) -> Listed:
    fields = value if isinstance(value, dict) else {"id": value}
    id = next((fields[name] for name in ID_NAMES if name in fields), None)
    if not isinstance(id, str | Integral):
        raise InputError(f"expected an ID to leave out, or an object with an `id`, not {str(value)[:60]}")
    return str(id).strip(), _scope(fields.get("language"), fields.get("dataset"))
