"""CSV. Rates are fractions, and what other formats mark or footnote has a column."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from polywer.metrics.table import ERROR_RATE
from polywer.present.tables import View
from polywer.present.tables.notes import input_notes
from polywer.present.tables.views import (
    RateRow,
    band_of,
    document,
    group_columns,
    group_rows,
    labels_of,
    leading_columns,
    rate_rows,
    speed_rows,
)
from polywer.present.terminal import safe
from polywer.reports.model import Standing
from polywer.reports.report import Leaderboard, Report


def spreadsheet(report: Report, view: View = "rates", bands: bool = False) -> str:
    rows: Iterable[Sequence[object]]
    if view == "rates" or (view == "leaderboard" and group_columns(report)):
        rows = _rates(report, bands)
    elif view == "leaderboard":
        rows = _leaderboard(report)
    else:
        [table] = document(report, view).tables
        rows = [table.header, *([field.text for field in row] for row in table.rows)]
        if notes := " ".join(input_notes(report)):
            rows = [[*row, notes if at else "Notes"] for at, row in enumerate(rows)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return text.getvalue().removesuffix("\n")


def _rates(report: Report, bands: bool) -> Iterator[Sequence[object]]:
    """Lines, groups, then speeds. In the row of a whole line, the columns of the groups are empty."""
    groups, rows = group_columns(report), []
    for name in report.figures:
        for row in rate_rows(report, name):
            rows.append((name, row._replace(labels=[*row.labels[:-1], *[""] * len(groups), row.labels[-1]])))
        rows += ((name, row) for row in group_rows(report, name))
    parts = _parts_of([standing for _, row in rows for standing in row.standings.values()])
    has_excluded = any(line.result.excluded for line in report.lines)
    for labels, speeds in speed_rows(report):
        standings = {system: Standing(each) for system, each in zip(report.systems, speeds, strict=True) if each}
        rows.append(("", RateRow([*labels, *[""] * len(groups), "RTFx"], None, standings)))

    def fields(name: str, row: RateRow) -> Iterator[object]:
        yield from row.labels
        yield from (row.result.utterances, row.result.reference_length) if row.result else (None, None)
        for system in report.systems:
            yield from _fields(row.standings.get(system), parts)
            if bands:
                yield band_of(report, row, system) if name == ERROR_RATE else None
        yield ", ".join(system for system in report.systems if row.standings.get(system, Standing(None)).is_best)
        yield ", ".join(system for system in report.systems if row.standings.get(system, Standing(None)).is_tied)
        if has_excluded:
            yield len(row.result.excluded) or None if row.result else None
        yield row.result and row.result.signature

    suffixes = [*parts, *[" band"] * bands]
    systems = (system + suffix for system in report.systems for suffix in suffixes)
    start, end = [*leading_columns(report), *groups], ["Best", "Tied with best", *["Excluded"] * has_excluded]
    yield [*start, "Metric", "Utterances", "N", *systems, *end, "Signature"]
    yield from ([*fields(*each)] for each in rows)


def _leaderboard(report: Report) -> Iterator[Sequence[object]]:
    boards = {name: Leaderboard.of(report, name) for name in report.figures}
    headings = max(([heading for heading, _ in board.columns] for board in boards.values()), key=len)
    parts = _parts_of([each for board in boards.values() for _, column in board.columns for each in column.values()])
    excluded = sum(len(line.result.excluded) for line in report.lines)
    further = [*["RTFx"] * bool(boards[ERROR_RATE].speeds), *["Excluded"] * bool(excluded)]
    yield ["System", "Metric", *(heading + suffix for heading in headings for suffix in parts), *further]
    for name, board in boards.items():
        no_mean = [None] * (len(headings) - len(board.columns)) * len(parts)
        for at, system in enumerate(board.systems):
            values = (field for _, column in board.columns for field in _fields(column.get(system), parts))
            own = [*board.speeds[at : at + 1], *filter(None, [excluded])]
            yield [system, labels_of(report.lines, name), *no_mean, *values, *own]


def _parts_of(standings: Sequence[Standing]) -> list[str]:
    """How the columns of one standing end. Only those that some standing needs are there."""
    has_intervals, has_missing = any(each.interval for each in standings), any(each.missing for each in standings)
    return ["", *[" low", " high"] * has_intervals, *[" missing"] * has_missing]


def _fields(standing: Standing | None, parts: Sequence[str]) -> list[object]:
    if standing is None:
        return [None] * len(parts)
    low, high = standing.interval or (None, None)
    return [{"": standing.value, " low": low, " high": high, " missing": standing.missing}[part] for part in parts]


def _as_text(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula."""
    if isinstance(value, str):
        return f"'{safe(value)}" if value.lstrip().startswith(("=", "+", "-", "@")) else safe(value)
    return value
