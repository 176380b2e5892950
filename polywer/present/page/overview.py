"""What the page shows before any click: the leaders, the heat map and the bands."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from polywer.metrics.table import ERROR_RATE, FIGURES
from polywer.metrics.tallies import Tallies
from polywer.present.page.chart import short_figure
from polywer.present.page.names import line_keys, line_title
from polywer.present.tables.markup import LACKING, TextTable
from polywer.present.tables.views import (
    document,
    figure_title,
    group_table,
    interval_text,
    leading_columns,
    rate_rows,
    speed_table,
)
from polywer.present.terminal.metrics import figure
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.reports.model import Line, Standing
from polywer.reports.report import Report

SHADES = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.25, 0.5, 0.75)
"""Where each shade but the last ends. They are fixed, so that a small difference never looks like a large one."""
LEADERS = 4


class Shown(NamedTuple):
    standing: Standing
    text: str
    note: str
    """What the figure is made of, where that is not the row's size."""
    interval: str
    shade: int | None


class HeatRow(NamedTuple):
    key: str
    """The name of its line in the address. A mean has none."""
    name: str
    tags: list[str]
    metric: str
    size: str
    is_too_few: bool
    cells: list[Shown | None]


class Leader(NamedTuple):
    system: str
    text: str
    is_best: bool
    caption: str
    record: str


class Table(NamedTuple):
    """A table of the text formats, in a section of its own."""

    key: str
    """Its name in the address."""
    title: str
    note: str
    text: TextTable
    leading: int
    """How many columns say which row it is. Where paper takes the table in parts, each part has them."""


def facts(report: Report) -> list[str]:
    return [
        counted(len(report.systems), "system"),
        counted(len({line.result.language for line in report.lines}), "language"),
        *([counted(len(report.datasets), "data set")] if any(report.datasets) else []),
        counted(sum(line.result.utterances for line in report.lines), "utterance"),
    ]


def leaders(report: Report, name: str) -> Iterator[list[Leader]]:
    """For each data set that has means, the systems with the best ones."""
    for dataset, lines in report.datasets.items():
        means, rows = report.means(dataset, name), [line.standings(name) for line in lines]
        sign = FIGURES[name].worse_sign
        caption = f"{figure_title(name)}, mean over {len(lines)} languages" + (dataset and f" of {dataset}")
        found = []
        for system, mean in sorted(means.items(), key=lambda item: sign * (item[1].value or 0))[:LEADERS]:
            best, tied = sum(row[system].is_best for row in rows), sum(row[system].is_tied for row in rows)
            record = f"Best in {best or 'none'}" + f", within chance of the best in {tied}" * bool(tied)
            record *= len(report.systems) > 1
            text = figure(name, mean.value) + LACKING * bool(mean.missing)
            found.append(Leader(system, text, mean.is_best, caption, record))
        if found:
            yield found


def heat_rows(report: Report, name: str) -> Iterator[HeatRow]:
    columns, lines = [*leading_columns(report), "Metric"], zip(line_keys(report), report.lines, strict=True)
    for labels, _, standings in rate_rows(report, name):
        key, line = next(lines, ("", None))
        tags = dict(zip(columns, labels, strict=True))
        language, metric = tags.pop("Language"), tags.pop("Metric")
        cells = [
            _shown(name, standings[system], line.cells[system].result.tallies if line else None)
            if system in standings
            else None
            for system in report.systems
        ]
        evidence = line.rankings[name].evidence if line else None
        is_too_few = bool(evidence and evidence.is_too_few)
        size = _size(line, name) if line else ""
        yield HeatRow(key, language, [*filter(None, tags.values())], metric, size, is_too_few, cells)


def counts_note(name: str, tallies: Tallies | None) -> str:
    """What a metric counted for a figure, as in `28 of 340`. A note that has no numbers is left out."""
    terms = tallies.ratios.get(name) if tallies else None
    return FIGURES[name].note.format(*terms) if terms and terms[1] and "{" in FIGURES[name].note else ""


def scale(name: str) -> list[str]:
    """The figure at the end of each shade, from good to bad."""
    return [*(short_figure(name, 1 - end if FIGURES[name].higher_is_better else end) for end in SHADES), ""]


def further_tables(report: Report, name: str) -> Iterator[Table]:
    """Those of one figure that only some reports have."""
    if report.is_leaderboard:
        table = document(report, "leaderboard").tables[report.figures.index(name)]
        yield Table("leaderboard", "Leaderboard", table.title, table, 1)
    if report.lines[0].groups:
        table = group_table(report, name)
        yield Table("groups", table.title, "", table, len(table.header) - len(report.systems))


def closing_tables(report: Report) -> Iterator[Table]:
    """Those that belong to no figure."""
    if speed := speed_table(report):
        note = "Seconds of audio for each second of work. Higher is faster."
        yield Table("speed", speed.title, note, speed, len(speed.header) - len(report.systems))
    if any(cell.spelling for cell in report.cells()):
        (table,), (note, *_) = document(report, "spelling")
        yield Table("spelling", "How much is spelling?", note, table, table.header.index("System") + 1)


def languages_by_band(report: Report) -> dict[str, dict[str, list[str]]]:
    """By system, then by band."""
    is_ambiguous = len({line.language_name for line in report.lines}) < len(report.lines)

    def name(line: Line, system: str) -> str:
        title = line_title(report, line) if is_ambiguous else line.language_name
        return title + LACKING * bool(line.standings()[system].missing)

    return {
        system: {band: [name(line, system) for line in lines] for band, lines in report.lines_by_band(system).items()}
        for system in report.systems
    }


def _size(line: Line, name: str) -> str:
    """The number of words stands only beside the rate whose denominator it is."""
    if name in (ERROR_RATE, line.result.metric):
        return counted(line.result.reference_length, UNIT_NAMES[line.result.unit])
    return counted(line.result.utterances, "utterance")


def _shown(name: str, standing: Standing, tallies: Tallies | None) -> Shown:
    shade = None
    if standing.value is not None:
        shade = bisect_left(SHADES, round(1 - standing.value if FIGURES[name].higher_is_better else standing.value, 9))
    return Shown(
        standing, figure(name, standing.value), counts_note(name, tallies), interval_text(name, standing), shade
    )
