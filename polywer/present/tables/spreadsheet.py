"""CSV. Rates are fractions, and what other formats mark or footnote has a column."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from polywer.present.report import View
from polywer.present.tables.views import MEAN, document, label, leading_columns
from polywer.present.terminal import safe
from polywer.reports.line import Entry
from polywer.reports.report import Report
from polywer.statistics.figures import ERROR_RATE


def spreadsheet(report: Report, view: View = "rates", bands: bool = False) -> str:
    rows: Iterable[Sequence[object]] = _rates(report, bands)
    if view != "rates":
        [table] = document(report, view).tables
        rows = [table.header, *([field.text for field in row] for row in table.rows)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return text.getvalue().removesuffix("\n")


def _rates(report: Report, bands: bool) -> Iterator[Sequence[object]]:
    columns = leading_columns(report)
    has_intervals = any(entry.interval for line in report.lines for entry in line.entries(ERROR_RATE).values())
    suffixes = ["", *([" low", " high"] if has_intervals else []), *([" band"] if bands else [])]

    def fields(entries: dict[str, Entry], has_band: bool) -> Iterator[object]:
        for system in report.systems:
            value, interval, *_ = entries.get(system, Entry(None))
            yield value
            yield from (interval or (None, None)) if has_intervals else ()
            if bands:
                yield report.bands.name_of(value) if has_band and value is not None else None
        yield ", ".join(system for system, entry in entries.items() if entry.is_best)
        yield ", ".join(system for system, entry in entries.items() if entry.is_tied)

    systems = (system + suffix for system in report.systems for suffix in suffixes)
    yield [*columns, "Metric", "Utterances", "N", *systems, "Best", "Tied with best", "Signature"]
    for name in report.figures:
        for dataset, lines in report.datasets.items():
            for line in lines:
                result, texts = line.result, (text_of(line) for text_of in columns.values())
                size = result.utterances, result.reference_length
                yield [
                    *texts,
                    label(line, name),
                    *size,
                    *fields(line.entries(name), name == ERROR_RATE),
                    result.signature,
                ]
            if mean := report.means(dataset, name):
                named = {"Data set": dataset, "Language": MEAN}
                metrics = ", ".join(sorted({label(line, name) for line in lines}, reverse=True))
                yield [*map(named.get, columns), metrics, None, None, *fields(mean, False), None]


def _as_text(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula."""
    if isinstance(value, str):
        return f"'{safe(value)}" if value.lstrip().startswith(("=", "+", "-", "@")) else safe(value)
    return value
