"""The three views of a report: rates, bands and spelling."""

from collections.abc import Callable, Iterator

from polywer.present.metrics import LABELS, figure
from polywer.present.report import View
from polywer.present.summary import UNIT_NAMES, counted
from polywer.present.tables.notes import bands_note, method_notes, rate_notes
from polywer.present.tables.table import MISSING, TIED, Document, Field, Table
from polywer.present.terminal import percent
from polywer.reports.line import Entry, Line
from polywer.reports.report import Report
from polywer.statistics.figures import ERROR_RATE

MEAN = "Mean over languages"


def document(report: Report, view: View = "rates", bands: bool = False) -> Document:
    """`bands` adds columns to the rates."""
    if view == "bands":
        return Document([_bands(report)], [bands_note(report), *method_notes(report)])
    if view == "spelling":
        note = (
            "N is the reference's length under each profile. Forgiven counts the errors that each kind of rule removed."
        )
        return Document([_spelling(report)], [note, *method_notes(report)])
    tables = [_rates(report, name, bands and name == ERROR_RATE) for name in report.figures]
    return Document(tables, [*rate_notes(report), *([bands_note(report)] if bands else []), *method_notes(report)])


def label(line: Line, name: str = ERROR_RATE) -> str:
    return LABELS[line.result.metric if name == ERROR_RATE else name]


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


def _rates(report: Report, name: str, bands: bool) -> Table:
    columns = leading_columns(report)

    def fields(entries: dict[str, Entry], has_band: bool) -> Iterator[Field]:
        for entry in map(entries.get, report.systems):
            yield _field(name, entry)
            if bands:
                yield Field(report.bands.name_of(entry.value) if has_band and entry and entry.value is not None else "")

    rows, means = [], []
    for dataset, lines in report.datasets.items():
        for line in lines:
            result = line.result
            size = f"{result.utterances:,}", counted(result.reference_length, UNIT_NAMES[result.unit])
            texts = *(text_of(line) for text_of in columns.values()), label(line, name), *size
            rows.append([*map(Field, texts), *fields(line.entries(name), True)])
        if mean := report.means(dataset, name):
            named = {"Data set": dataset, "Language": MEAN}
            metrics = ", ".join(sorted({label(line, name) for line in lines}, reverse=True))
            means.append(
                [*map(Field, (*(named.get(each, "") for each in columns), metrics, "", "")), *fields(mean, False)]
            )
    systems = [heading for system in report.systems for heading in ((system, "Band") if bands else (system,))]
    return Table(
        ("Error rate" if name == ERROR_RATE else LABELS[name]) if len(report.figures) > 1 else "",
        [*columns, "Metric", "Utterances", "Size", *systems],
        "<" * len(columns) + "<>>" + ("><" if bands else ">") * len(report.systems),
        rows + means,
        len(means),
    )


def _field(name: str, entry: Entry | None) -> Field:
    if entry is None:
        return Field(MISSING)
    interval = (
        " ({})".format("–".join(figure(name, end).rstrip("%") for end in entry.interval)) if entry.interval else ""
    )
    return Field(figure(name, entry.value), entry.is_best, (TIED if entry.is_tied else "") + interval)


def _bands(report: Report) -> Table:
    rows = []
    for system in report.systems:
        listed: dict[str, list[str]] = {band: [] for band in report.bands.ranges()}
        for line in report.lines:
            if system in line.cells and (rate := line.cells[system].result.error_rate) is not None:
                detail = ", ".join(filter(None, (line.result.language, line.dataset, label(line))))
                listed[report.bands.name_of(rate)].append(f"{line.language_name} ({detail})")
        rows += [
            [*map(Field, (system, band, limits, ", ".join(listed[band])))]
            for band, limits in report.bands.ranges().items()
            if listed[band]
        ]
    return Table("", ["System", "Band", "Error rate", "Languages"], "<<<<", rows)


def _spelling(report: Report) -> Table:
    columns, rows, profiles = leading_columns(report), [], ("none", "basic", "standard")
    for line in report.lines:
        for system in report.systems:
            if system in line.cells and (spelling := line.cells[system].spelling):
                counts = (spelling.counts[profile] for profile in profiles)
                rates = [text for each in counts for text in (percent(each.error_rate), f"{each.reference_length:,}")]
                kinds = sorted(spelling.forgiven.items(), key=lambda item: (-item[1], item[0]))
                forgiven = ", ".join(f"{kind} {count:,}" for kind, count in kinds if count)
                texts = *(text_of(line) for text_of in columns.values()), label(line), system, *rates, forgiven
                rows.append([*map(Field, texts)])
    header = [*columns, "Metric", "System", *(text for name in profiles for text in (name, f"N ({name})")), "Forgiven"]
    return Table("", header, "<" * len(columns) + "<<>>>>>><", rows)
