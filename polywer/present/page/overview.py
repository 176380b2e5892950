"""What the page shows before any click: the leaders, the heat map and the bands."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from polywer.metrics.table import FIGURES
from polywer.present.page.chart import cell_key, line_title, short_figure
from polywer.present.tables.views import figure_title, interval_text, leading_columns, rate_rows
from polywer.present.terminal.metrics import figure
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.reports.model import Line, Report, Standing

SHADES = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.25, 0.5, 0.75)
"""Where each shade but the last ends. They are fixed, so that a small difference never looks like a large one."""
LEADERS = 4


class Shown(NamedTuple):
    standing: Standing
    text: str
    interval: str
    shade: int | None
    key: str


class HeatRow(NamedTuple):
    name: str
    tags: list[str]
    size: str
    """Empty for a mean."""
    is_too_few: bool
    cells: list[Shown | None]


class Leader(NamedTuple):
    system: str
    text: str
    is_best: bool
    caption: str
    record: str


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
            found.append(Leader(system, figure(name, mean.value), mean.is_best, caption, record))
        if found:
            yield found


def heat_rows(report: Report, name: str) -> Iterator[HeatRow]:
    columns = [*leading_columns(report), "Metric"]
    for at, (labels, result, standings) in enumerate(rate_rows(report, name)):
        tags = dict(zip(columns, labels, strict=True))
        cells = [
            _shown(name, standings[system], cell_key(report, at, system) if result else "")
            if system in standings
            else None
            for system in report.systems
        ]
        size = counted(result.reference_length, UNIT_NAMES[result.unit]) if result else ""
        evidence = report.lines[at].rankings[name].evidence if result else None
        is_too_few = evidence is not None and evidence.is_too_few
        yield HeatRow(tags.pop("Language"), [*filter(None, tags.values())], size, is_too_few, cells)


def scale(name: str) -> list[str]:
    """The figure at the end of each shade, from good to bad."""
    return [*(short_figure(name, 1 - end if FIGURES[name].higher_is_better else end) for end in SHADES), ""]


def languages_by_band(report: Report) -> dict[str, dict[str, list[str]]]:
    """By system, then by band."""
    is_ambiguous = len({line.language_name for line in report.lines}) < len(report.lines)

    def names(lines: list[Line]) -> list[str]:
        return [line_title(report, line) if is_ambiguous else line.language_name for line in lines]

    return {
        system: {band: names(lines) for band, lines in report.lines_by_band(system).items()}
        for system in report.systems
    }


def _shown(name: str, standing: Standing, key: str) -> Shown:
    shade = None
    if standing.value is not None:
        shade = bisect_left(SHADES, round(1 - standing.value if FIGURES[name].higher_is_better else standing.value, 9))
    return Shown(standing, figure(name, standing.value), interval_text(name, standing), shade, key)
