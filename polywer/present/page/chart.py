"""Figures with their intervals, a panel for each language. The page shows the same panels."""

import re
from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from polywer.metrics.table import FIGURES
from polywer.present.tables.views import MEAN, figure_title, labels_of, leading_columns
from polywer.present.terminal import safe, width
from polywer.present.terminal.metrics import figure, label
from polywer.reports.model import Line, Report, Standing
from polywer.reports.statistics import LEVEL

LONGEST_NAME = 30
LETTER, ROW, HEAD, FOOT, PLOT, VALUE, NARROWEST, GAP = 7, 20, 32, 22, 170, 66, 360, 28
"""In pixels. A letter's width is an estimate, because the reader's fonts are not known."""
COLUMNS = 3
INK, ACCENT = "#1c2430", "#0b63c5"
FONTS = "system-ui, -apple-system, 'Segoe UI', 'Noto Sans', Helvetica, Arial, sans-serif"
DARK = (
    "@media (prefers-color-scheme: dark) { .paper { fill: #161b22 } .ink { color: #e6eaf0 } .lead { color: #6cb2ff } }"
)
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


class Point(NamedTuple):
    name: str
    standing: Standing
    cell: str = ""
    """Its `cell_key`. A mean has none."""


class Panel(NamedTuple):
    title: str
    metric: str
    points: Sequence[Point]


def svg_chart(report: Report) -> str:
    """It brings its own background, and so can be read on any page."""
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "class": "ink", "color": INK})
    _add(root, "title", f"{', '.join(map(figure_title, report.figures))} by language and system")
    _add(root, "style", DARK)
    paper = _add(root, "rect", width="100%", height="100%", rx=10, fill="#fff", class_="paper")
    paper.attrib |= {"stroke": "#888", "stroke-opacity": ".3"}
    right, y = 0, GAP
    for name in report.figures:
        _text(root, figure_title(name), GAP, y + 14, font_size=18, font_weight=600)
        y += 22
        for sentence in chart_key(report, name):
            _text(root, sentence, GAP, y + 14, font_size=12, opacity=0.75)
            y, right = y + 18, max(right, GAP + LETTER * len(sentence))
        drawn = drawn_panels(report, name)
        y += GAP // 2
        for start in range(0, len(drawn), COLUMNS):
            x, row = GAP, drawn[start : start + COLUMNS]
            for panel in row:
                _add(root, "g", transform=f"translate({x} {y})").extend(panel)
                x += int(panel.attrib["width"]) + GAP
            right, y = max(right, x), y + max(int(panel.attrib["height"]) for panel in row) + GAP
    root.attrib |= {**_size(right, y), "font-family": FONTS, "font-size": "12"}
    return tostring(root, encoding="unicode")


def chart_key(report: Report, name: str) -> list[str]:
    panels = list(_panels(report, name))
    standings = [point.standing for panel in panels for point in panel.points]
    scales = {
        f"{'Higher' if FIGURES[name].higher_is_better else 'Lower'} is better.": True,
        f"Lines are {LEVEL:.0%} intervals.": any(standing.interval for standing in standings),
        "Each panel has its own scale.": len(panels) > 1,
    }
    marks = {
        "◆ is the best.": any(standing.is_best for standing in standings),
        "● cannot be told from the best.": any(standing.is_tied for standing in standings),
        "○ is worse, or was not tested.": any(standing.is_tied for standing in standings),
    }
    return [text for key in (scales, marks) if (text := " ".join(filter(key.get, key)))]


def drawn_panels(report: Report, name: str) -> list[Element]:
    """An `svg` element each, all equally wide."""
    panels = list(_panels(report, name))
    longest = max(width(_shortened(point.name, LONGEST_NAME)) for panel in panels for point in panel.points)
    return [_drawn(panel, name, LETTER * longest + 14) for panel in panels]


def cell_key(report: Report, line: int, system: str) -> str:
    return f"{line}-{report.systems.index(system)}"


def line_title(report: Report, line: Line) -> str:
    """`Japanese (ja, calls)`."""
    details = {column: text_of(line) for column, text_of in leading_columns(report).items()}
    return f"{details.pop('Language')} ({', '.join(filter(None, (details.pop('Code'), *details.values())))})"


def short_figure(name: str, value: float) -> str:
    """Without the zeros at the end of its decimals."""
    return re.sub(r"\.?0*(?=%?$)", "", figure(name, value), count=1)


def _panels(report: Report, name: str) -> Iterator[Panel]:
    def panel(title: str, lines: Sequence[Line], points: list[Point]) -> Panel:
        sign = FIGURES[name].worse_sign
        points.sort(key=lambda point: (point.standing.value is None, sign * (point.standing.value or 0), point.name))
        return Panel(title, labels_of(lines, name), points)

    if len(report.systems) == 1:  # With no systems to compare, the languages share a panel.
        system, has_several = report.systems[0], len({label(line.result, name) for line in report.lines}) > 1
        names = [line_title(report, line) + f" {label(line.result, name)}" * has_several for line in report.lines]
        standings = [line.standings(name)[system] for line in report.lines]
        points = [Point(names[at], standing, cell_key(report, at, system)) for at, standing in enumerate(standings)]
        yield panel(system, report.lines, points)
        return
    for at, line in enumerate(report.lines):
        points = [
            Point(system, standing, cell_key(report, at, system)) for system, standing in line.standings(name).items()
        ]
        yield panel(line_title(report, line), [line], points)
    for dataset, lines in report.datasets.items():
        if means := report.means(dataset, name):
            yield panel(f"{MEAN} ({dataset})" if dataset else MEAN, lines, [Point(*mean) for mean in means.items()])


def _drawn(panel: Panel, name: str, left: int) -> Element:
    plot = max(PLOT, NARROWEST - left - VALUE)
    right, bottom = left + plot + VALUE, HEAD + ROW * len(panel.points)
    ticks = _ticks(
        max(end or 0 for _, standing, _ in panel.points for end in (standing.value, *(standing.interval or ())))
    )

    def x(value: float) -> float:
        return round(left + plot * max(value, 0) / ticks[-1], 1)

    svg = Element("svg", _size(right, bottom + FOOT))
    _add(svg, "title", panel.title)
    room = (right - LETTER * width(panel.metric)) // (LETTER + 1) - 1
    _text(svg, _shortened(panel.title, room), 0, 15, font_size=14, font_weight=600)
    _text(svg, panel.metric, right, 15, text_anchor="end", opacity=0.75)
    grid = f"M0 24.5H{right}" + "".join(f"M{x(tick)} 25V{bottom + 3}" for tick in ticks)
    _add(svg, "path", d=grid, stroke="currentColor", opacity=0.14)
    for tick in ticks:
        _text(svg, short_figure(name, tick), x(tick), bottom + 17, text_anchor="middle", font_size=11, opacity=0.7)
    for at, (title, standing, cell) in enumerate(panel.points):
        row = _add(svg, "g", transform=f"translate(0 {HEAD + ROW * at + ROW // 2})")
        row.attrib |= {"data-cell": cell} if cell else {}
        row.attrib |= {"font-weight": "600"} if standing.is_best else {}
        ends = " to ".join(figure(name, end) for end in standing.interval or ())
        _add(row, "title", f"{title}: {figure(name, standing.value)}" + (ends and f" ({ends})"))
        _text(row, _shortened(title, LONGEST_NAME), 0, 4)
        _text(row, figure(name, standing.value), right, 4, text_anchor="end")
        if standing.value is None:
            continue
        is_lead = standing.is_best or standing.is_tied
        marks = _add(row, "g", stroke="currentColor", fill="currentColor", stroke_width=1.5)
        marks.attrib |= {"class": "lead", "color": ACCENT} if is_lead else {"opacity": ".7"}
        if standing.interval:
            low, high = map(x, standing.interval)
            _add(marks, "path", d=f"M{low} -3v6m0 -3H{high}m0 -3v6", fill="none", class_="interval")
        if standing.is_best:
            _add(marks, "path", d=f"M{x(standing.value)} -5l5 5-5 5-5-5z")
        else:
            dot = _add(marks, "circle", cx=x(standing.value), r=3.2)
            dot.attrib |= {} if is_lead else {"class": "paper", "fill": "#fff"}
    return svg


def _ticks(highest: float) -> list[float]:
    """From zero, in at most four round steps."""
    highest = max(highest, 0.01)
    power = 10.0 ** floor(log10(highest / 4))
    step = next(power * size for size in (1, 2, 2.5, 5, 10) if 4 * power * size >= highest * (1 - 1e-9))
    return [step * at for at in range(ceil(highest / step - 1e-9) + 1)]


def _shortened(text: str, room: int) -> str:
    """The middle goes, because names often differ only at their end."""
    text = safe(text)
    if width(text) <= room:
        return text
    return next((cut for n in range(room // 2, 0, -1) if width(cut := f"{text[:n]}…{text[-n:]}") <= room), "…")


def _size(right: int, bottom: int) -> dict[str, str]:
    return {"width": str(right), "height": str(bottom), "viewBox": f"0 0 {right} {bottom}"}


def _text(parent: Element, text: str, x: float, y: float, **attributes: object) -> None:
    _add(parent, "text", text, x=x, y=y, fill="currentColor", **attributes)


def _add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    child = SubElement(parent, tag, {key.strip("_").replace("_", "-"): str(value) for key, value in attributes.items()})
    child.text = _NOT_IN_XML.sub("\ufffd", safe(text))
    return child
