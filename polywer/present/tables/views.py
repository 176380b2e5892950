"""The views of a report: rates, leaderboard, bands and spelling."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from polywer.metrics.table import ERROR_RATE, FIGURES
from polywer.present.tables import View
from polywer.present.tables.markup import LACKING, MISSING, TIED, Document, Field, TextTable
from polywer.present.tables.notes import bands_note, input_notes, method_notes, rate_notes
from polywer.present.terminal import percent
from polywer.present.terminal.metrics import figure, label
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.reports.model import Line, Standing
from polywer.reports.report import Leaderboard, Report
from polywer.results import Result

MEAN = "Mean over languages"


def document(report: Report, view: View = "rates", bands: bool = False) -> Document:
    """`bands` adds columns to the rates."""
    if view == "bands":
        return Document([_bands(report)], [bands_note(report), *input_notes(report), *method_notes(report)])
    if view == "spelling":
        note = "N is the references' length under a profile. Forgiven counts the errors that each kind of rule removed."
        return Document([_spelling(report)], [note, *input_notes(report), *method_notes(report)])
    groups = [group_table(report, name) for name in report.figures if report.lines[0].groups]
    if view == "leaderboard":
        tables = [_leaderboard(report, name) for name in report.figures]
        return Document([*tables, *groups], [*rate_notes(report, is_by_system=True), *method_notes(report)])
    tables = [_rates(report, name, bands and name == ERROR_RATE) for name in report.figures]
    notes = [*rate_notes(report), *([bands_note(report)] if bands else []), *method_notes(report)]
    return Document([*tables, *groups, *filter(None, [speed_table(report)])], notes)


def figure_title(name: str) -> str:
    return FIGURES[name].label


def labels_of(lines: Iterable[Line], name: str) -> str:
    """`WER, CER`."""
    return ", ".join(sorted({label(line.result, name) for line in lines}, reverse=True))


def leading_columns(report: Report) -> dict[str, Callable[[Line], str]]:
    """Those that say which line a row is."""
    columns: dict[str, Callable[[Line], str]] = {}
    if any(report.datasets):
        columns["Data set"] = lambda line: line.dataset
    columns["Language"] = lambda line: line.language_name
    columns["Code"] = lambda line: line.result.language
    if len({line.result.profile for line in report.lines}) > 1:
        columns["Profile"] = lambda line: line.result.profile
    return columns


class RateRow(NamedTuple):
    labels: list[str]
    """Those of `leading_columns`, and the metric."""
    result: Result | None
    """None for a mean."""
    standings: Mapping[str, Standing]


def rate_rows(report: Report, name: str) -> Iterator[RateRow]:
    """Of one figure: every line, then the means."""
    columns = leading_columns(report)
    for line in report.lines:
        labels = [text_of(line) for text_of in columns.values()]
        yield RateRow([*labels, label(line.result, name)], line.result, line.standings(name))
    for dataset, lines in report.datasets.items():
        if means := report.means(dataset, name):
            labels = [{"Data set": dataset, "Language": MEAN}.get(column, "") for column in columns]
            yield RateRow([*labels, labels_of(lines, name)], None, means)


def group_rows(report: Report, name: str) -> Iterator[RateRow]:
    """Of one figure. Their labels have those of the group before the metric."""
    for line in report.lines:
        start = [text_of(line) for text_of in leading_columns(report).values()]
        for labels, part in line.groups:
            own = (each or "(none)" for each in labels.values())
            yield RateRow([*start, *own, label(line.result, name)], part.result, part.standings(name))


def group_columns(report: Report) -> list[str]:
    return [name for group in report.lines[0].groups[:1] for name in group.labels]


def band_of(report: Report, row: RateRow, system: str) -> str:
    rate = row.standings.get(system, Standing(None)).value
    return report.bands.name_of(rate) if row.result and rate is not None else ""


def _rates(report: Report, name: str, bands: bool) -> TextTable:
    rows = list(rate_rows(report, name))
    table = _rate_table(report, name, [*leading_columns(report)], rows, bands)
    title = figure_title(name) if len(report.figures) > 1 else ""
    return table._replace(title=title, summary_rows=len(rows) - len(report.lines))


def group_table(report: Report, name: str) -> TextTable:
    columns = group_columns(report)
    table = _rate_table(report, name, [*leading_columns(report), *columns], group_rows(report, name), bands=False)
    return table._replace(title=f"{figure_title(name)} by {' and '.join(columns)}")


def _rate_table(report: Report, name: str, columns: list[str], rows: Iterable[RateRow], bands: bool) -> TextTable:
    def fields(row: RateRow) -> Iterator[Field]:
        yield from map(Field, row.labels)
        yield Field(f"{row.result.utterances:,}" if row.result else "")
        yield Field(counted(row.result.reference_length, UNIT_NAMES[row.result.unit]) if row.result else "")
        for system in report.systems:
            yield _field(name, row.standings.get(system))
            if bands:
                yield Field(band_of(report, row, system))

    systems = [heading for system in report.systems for heading in ((system, "Band") if bands else (system,))]
    return TextTable(
        "",
        [*columns, "Metric", "Utterances", "Size", *systems],
        "<" * len(columns) + "<>>" + ("><" if bands else ">") * len(report.systems),
        [[*fields(row)] for row in rows],
    )


def speed_rows(report: Report) -> Iterator[tuple[list[str], list[float | None]]]:
    """For each line that has durations and times: its labels, and each system's RTFx."""
    for line in report.lines:
        speeds = [line.cells[system].timing.rtfx if system in line.cells else None for system in report.systems]
        if any(speeds):
            yield [text_of(line) for text_of in leading_columns(report).values()], speeds


def speed_table(report: Report) -> TextTable | None:
    columns = leading_columns(report)
    rows = [[*map(Field, labels), *_speed_fields(speeds)] for labels, speeds in speed_rows(report)]
    alignments = "<" * len(columns) + ">" * len(report.systems)
    return TextTable("RTFx", [*columns, *report.systems], alignments, rows) if rows else None


def _speed_fields(speeds: Sequence[float | None]) -> list[Field]:
    known = [*filter(None, speeds)]
    return [Field(f"{each:,.2f}", len(known) > 1 and each == max(known)) if each else Field(MISSING) for each in speeds]


def _leaderboard(report: Report, name: str) -> TextTable:
    columns, systems, speeds = Leaderboard.of(report, name)
    rows = [[Field(system), *(_field(name, each.get(system)) for _, each in columns)] for system in systems]
    header = ["System", *(heading for heading, _ in columns)]
    if speeds and name == ERROR_RATE:
        header.append("RTFx")
        rows = [[*row, speed] for row, speed in zip(rows, _speed_fields(speeds), strict=True)]
    return TextTable(labels_of(report.lines, name), header, "<" + ">" * (len(header) - 1), rows)


def interval_text(name: str, standing: Standing) -> str:
    return (
        "({})".format("–".join(figure(name, end).rstrip("%") for end in standing.interval)) if standing.interval else ""
    )


def _field(name: str, standing: Standing | None) -> Field:
    if standing is None:
        return Field(MISSING)
    marks = TIED * standing.is_tied + LACKING * bool(standing.missing)
    interval = f" {interval_text(name, standing)}".rstrip()
    return Field(figure(name, standing.value), standing.is_best, marks + interval)


def _lacking_mark(line: Line, system: str) -> str:
    return LACKING * bool(line.standings()[system].missing)


def _bands(report: Report) -> TextTable:
    def name_of(line: Line, system: str) -> str:
        detail = ", ".join(filter(None, (line.result.language, line.dataset, label(line.result))))
        return f"{line.language_name} ({detail}){_lacking_mark(line, system)}"

    rows = []
    for system in report.systems:
        listed = report.lines_by_band(system)
        rows += [
            [*map(Field, (system, band, limits, ", ".join(name_of(line, system) for line in listed[band])))]
            for band, limits in report.bands.ranges().items()
            if band in listed
        ]
    return TextTable("", ["System", "Band", "Error rate", "Languages"], "<<<<", rows)


def _spelling(report: Report) -> TextTable:
    columns, rows, profiles = leading_columns(report), [], ("none", "basic", "standard")
    for line in report.lines:
        for system in report.systems:
            if system in line.cells and (spelling := line.cells[system].spelling):
                counts = (spelling.counts[profile] for profile in profiles)
                rates = [text for each in counts for text in (percent(each.error_rate), f"{each.reference_length:,}")]
                name = system + _lacking_mark(line, system)
                forgiven = ", ".join(f"{kind} {count:,}" for kind, count in spelling.forgiven.items())
                texts = *(text_of(line) for text_of in columns.values()), label(line.result), name, *rates, forgiven
                rows.append([*map(Field, texts)])
    header = [*columns, "Metric", "System", *(text for name in profiles for text in (name, f"N ({name})")), "Forgiven"]
    return TextTable("", header, "<" * len(columns) + "<<>>>>>><", rows)
