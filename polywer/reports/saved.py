"""Results that `score` or `report` saved as JSON, and what has got worse since."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from polywer.errors import InputError, PolywerWarning
from polywer.metrics.counts import Counts
from polywer.metrics.table import ERROR_RATE, FIGURES, METRIC_OF_UNIT, METRICS
from polywer.metrics.timing import Timing
from polywer.readers import Source, transcript_stem
from polywer.reports.model import Cell, Saved, name_key
from polywer.reports.report import Report
from polywer.reports.statistics import Interval
from polywer.results import FORMAT_VERSION, Result

_MUST_AGREE = ("unit", "profile")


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
        yield _cell(_Fields(saved, f"{path}, result {number}"), path)


class _Fields:
    """A JSON object whose values are checked as they are taken."""

    def __init__(self, content: object, place: str, name: str = "the object") -> None:
        self.place = place
        if not isinstance(content, dict):
            raise self.damaged(name)
        self.json: dict[str, Any] = content

    def damaged(self, name: str) -> InputError:
        return InputError(f"{self.place}: {name!r} is missing or damaged. Save the result again.")

    def take(self, name: str, is_right: Callable[[Any], bool], default: object = None) -> Any:
        if not is_right(value := self.json.get(name, default)):
            raise self.damaged(name)
        return value

    def counts(self, default: int | None = None) -> Counts:
        """Lists of counts inside a result may leave out how many utterances there are."""
        edits = (self.take(name, _is_count) for name in ("hits", "substitutions", "deletions", "insertions"))
        return Counts(*edits, *(self.take(name, _is_count, default) for name in ("utterances", "wrong_utterances")))


def _cell(fields: _Fields, path: Path) -> Cell:
    language, profile, signature = (fields.take(name, _is_text) for name in ("language", "profile", "signature"))
    unit = fields.take("unit", lambda unit: unit in tuple(METRIC_OF_UNIT))
    result = replace(
        Result.of(fields.counts(), language, unit, profile, signature),
        missing_hypotheses=tuple(fields.take("missing_hypotheses", _is_texts, [])),
        extra_hypotheses=tuple(fields.take("extra_hypotheses", _is_texts, [])),
        excluded=tuple(fields.take("excluded", _is_texts, [])),
    )
    saved = Saved(
        fields.take("metrics", _each_value(lambda value: isinstance(value, float | int | None))),
        {name: Interval(*ends) for name, ends in fields.take("intervals", _each_value(_is_interval), {}).items()},
        fields.take("tied_with", _each_value(_is_texts), {}),
        fields.json,
    )
    system, dataset, references = (fields.take(name, _is_text, "") for name in ("system", "dataset", "references"))
    seconds = fields.take("timing", _each_value(lambda value: isinstance(value, float | int)), {})
    timing = Timing(*(seconds.get(name, 0) for name in Timing._fields))
    return Cell(system or _system_of(path, language), result, dataset, references, saved=saved, timing=timing)


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _is_interval(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(isinstance(end, float | int) for end in value)


def _each_value(is_right: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda content: isinstance(content, dict) and all(map(is_right, content.values()))


def _system_of(path: Path, language: str) -> str:
    """`whisper` for `whisper.json`, `whisper-ja.json`, `ja_whisper.json` and `whisper/ja.json`."""
    main, _, region = map(re.escape, language.partition("-"))
    code = f"{main}[-_]{region}" if region else main
    code = f"(?:{code}|{main})"
    name = re.sub(f"^{code}(?:[-_. ]|$)|[-_. ]{code}$", "", transcript_stem(path.name), count=1, flags=re.IGNORECASE)
    return name or path.resolve().parent.name


class Regression(NamedTuple):
    baseline: Cell
    figure: str
    before: float
    now: float | None
    """None where the cell or its figure is gone."""


def regressions(report: Report, baseline: Iterable[Cell], tolerance: float = 0) -> Iterator[Regression]:
    """`tolerance` is in percentage points."""
    cells = {name_key(cell.name): cell for cell in report.cells()}
    saved = {name_key(cell.name): cell for cell in baseline}
    if not cells.keys() & saved.keys():
        raise InputError(
            f"the baseline has none of the report's cells, such as {next(report.cells()).name}. "
            "Save one with report --format json."
        )
    metrics = (METRICS[name] for name in report.figures if name in METRICS)
    figures = [*report.figures, *(part.name for metric in metrics for part in metric.parts)]
    for name, old in saved.items():
        if new := cells.get(name):
            _check_comparable(old, new)
        for figure in figures if new else (ERROR_RATE,):
            before, now = old.value(figure), new.value(figure) if new else None
            sign = FIGURES[figure].worse_sign
            if before is not None and (now is None or not round(100 * sign * (now - before), 9) <= tolerance):
                yield Regression(old, figure, before, now)


def _check_comparable(old: Cell, new: Cell) -> None:
    before, now = old.result, new.result
    for name in _MUST_AGREE:
        if getattr(before, name) != getattr(now, name):
            raise InputError(
                f"{old.name}: the baseline's {name} is {getattr(before, name)}, not {getattr(now, name)}. "
                "Use the same one, or save a new baseline."
            )
    if changed := sorted(set(before.signature.split("|")) - set(now.signature.split("|"))):
        warnings.warn(
            f"{now.language}: the baseline was scored with {', '.join(changed)}", PolywerWarning, stacklevel=3
        )
    elif set(before.excluded) != set(now.excluded):
        warnings.warn(f"{now.language}: the baseline left out other utterances", PolywerWarning, stacklevel=3)
    elif (before.utterances, before.reference_length) != (now.utterances, now.reference_length):
        warnings.warn(f"{now.language}: the baseline had other references", PolywerWarning, stacklevel=3)
