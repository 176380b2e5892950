"""CSV. Rates are fractions, and what other formats mark or footnote has a column."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from polywer.metrics.table import ERROR_RATE
from polywer.present.tables import View
from polywer.present.tables.views import RateRow, band_of, document, leading_columns, rate_rows
from polywer.present.terminal import safe
from polywer.reports.model import Report, Standing


def spreadsheet(report: Report, view: View = "rates", bands: bool = False) -> str:
    rows: Iterable[Sequence[object]] = _rates(report, bands)
    if view != "rates":
        [table] = document(report, view).tables
        rows = [table.header, *([field.text for field in row] for row in table.rows)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return text.getvalue().removesuffix("\n")


def _rates(report: Report, bands: bool) -> Iterator[Sequence[object]]:
    rows = [(name, row) for name in report.figures for row in rate_rows(report, name)]
    has_intervals = any(standing.interval for _, row in rows for standing in row.standings.values())
    has_missing = any(cell.result.missing_hypotheses for cell in report.cells())

    def fields(name: str, row: RateRow) -> Iterator[object]:
        yield from row.labels
        yield from (row.result.utterances, row.result.reference_length) if row.result else (None, None)
        for system in report.systems:
            standing = row.standings.get(system, Standing(None))
            yield standing.value
            if has_intervals:
                yield from standing.interval or (None, None)
            if has_missing:
                yield standing.missing if system in row.standings else None
            if bands:
                yield band_of(report, row, system) if name == ERROR_RATE else None
        yield ", ".join(system for system in report.systems if row.standings.get(system, Standing(None)).is_best)
        yield ", ".join(system for system in report.systems if row.standings.get(system, Standing(None)).is_tied)
        yield row.result and row.result.signature

    suffixes = [
        "",
        *([" low", " high"] if has_intervals else []),
        *([" missing"] if has_missing else []),
        *([" band"] if bands else []),
    ]
    systems = (system + suffix for system in report.systems for suffix in suffixes)
    yield [*leading_columns(report), "Metric", "Utterances", "N", *systems, "Best", "Tied with best", "Signature"]
    yield from ([*fields(*each)] for each in rows)


def _as_text(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula."""
    if isinstance(value, str):
        return f"'{safe(value)}" if value.lstrip().startswith(("=", "+", "-", "@")) else safe(value)
    return value
