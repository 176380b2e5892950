"""Results that `score` or `report` saved as JSON."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from polywer.counts import Counts
from polywer.errors import InputError
from polywer.readers import Source, transcript_stem
from polywer.reports.cell import Cell
from polywer.results import FORMAT_VERSION, METRIC_OF_UNIT, Result

_COUNTS = ("hits", "substitutions", "deletions", "insertions", "utterances", "wrong_utterances")
_NAMES = ("language", "unit", "profile", "signature")


def is_saved(path: Path, encoding: str | None = None) -> bool:
    source = Source(path, encoding)
    if source.suffix != ".json" or not path.is_file():
        return False
    return any(re.search(r'"(format_version|signature)"\s*:', line) for line in source.head)


def read_saved(path: Path, encoding: str | None = None) -> Iterator[Cell]:
    """A result that names no system is named after its file."""
    source = Source(path, encoding)
    try:
        content = orjson.loads(source.text())
    except orjson.JSONDecodeError as error:
        raise source.error(error.lineno, f"this is not valid JSON ({error.msg}).") from None
    if not isinstance(content, dict) or "format_version" not in content:
        raise source.error(None, "this is no saved result. Make one with score or report and --format json.")
    if content["format_version"] != FORMAT_VERSION:
        raise source.error(
            None, f"its format_version is {content['format_version']!r}, not 1. Upgrade polywer to read it."
        )
    results = content.get("results", [content])
    for number, saved in enumerate(results if isinstance(results, list) else [results], 1):
        if fault := _fault(saved):
            raise InputError(f"{path}, result {number}: {fault} is missing or damaged. Save the result again.")
        result = Result.of(Counts(*(saved[name] for name in _COUNTS)), *(saved[name] for name in _NAMES))
        system = saved.get("system") or _system_of(path, result.language)
        yield Cell(system, result, saved.get("dataset", ""), saved.get("references", ""), saved=saved)


def _fault(saved: Any) -> str | None:
    if not isinstance(saved, dict):
        return "the object"
    figures, intervals, ties = saved.get("metrics"), saved.get("intervals", {}), saved.get("tied_with", {})
    is_whole = {
        **{name: type(saved.get(name)) is int and saved[name] >= 0 for name in _COUNTS},
        **{name: isinstance(saved.get(name), str) for name in _NAMES},
        **{name: isinstance(saved.get(name, ""), str) for name in ("system", "dataset", "references")},
        "unit": saved.get("unit") in tuple(METRIC_OF_UNIT),
        "metrics": isinstance(figures, dict) and all(isinstance(each, float | int | None) for each in figures.values()),
        "intervals": isinstance(intervals, dict) and all(map(_is_interval, intervals.values())),
        "tied_with": isinstance(ties, dict) and all(isinstance(names, list) for names in ties.values()),
    }
    return next((repr(name) for name, is_right in is_whole.items() if not is_right), None)


def _is_interval(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(isinstance(end, float | int) for end in value)


def _system_of(path: Path, language: str) -> str:
    """`whisper` for `whisper.json`, `whisper-ja.json`, `ja_whisper.json` and `whisper/ja.json`."""
    main, _, region = map(re.escape, language.partition("-"))
    code = f"{main}[-_]{region}" if region else main
    code = f"(?:{code}|{main})"
    name = re.sub(f"^{code}(?:[-_. ]|$)|[-_. ]{code}$", "", transcript_stem(path.name), count=1, flags=re.IGNORECASE)
    return name or path.resolve().parent.name
