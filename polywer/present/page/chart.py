"""Figures with their intervals, a panel for each language. The page shows the same panels."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import ceil, floor, log10
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

import regex

from polywer.metrics.table import FIGURES
from polywer.present.page.names import line_keys, line_title
from polywer.present.tables.markup import LACKING
from polywer.present.tables.views import MEAN, figure_title, labels_of
from polywer.present.terminal import safe, width
from polywer.present.terminal.metrics import figure, label
from polywer.reports.model import Line, Ranking, Standing
from polywer.reports.report import Report
from polywer.reports.statistics import LEVEL

LONGEST_NAME = 24
"""In letters. A longer name takes several lines, because any part of it may be what tells it from another."""
LETTER, LINE, ROW, HEAD, FOOT, PLOT, VALUE, NARROWEST, GAP = 7, 14, 20, 32, 22, 170, 66, 360, 28
"""In pixels. A letter's width is an estimate, because the reader's fonts are not known."""
COLUMNS = 3
INK, ACCENT = "#1c2430", "#0b63c5"
FONTS = "system-ui, -apple-system, 'Segoe UI', 'Noto Sans', Helvetica, Arial, sans-serif"
DARK = (
    "@media (prefers-color-scheme: dark) { .paper { fill: #161b22 } .ink { color: #e6eaf0 } .lead { color: #6cb2ff } }"
)
_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_WORDS = re.compile(r"[^ _/-]+[ _/-]*|[ _/-]+")

type Verdict = Literal["best", "tied", "worse", "untested", "alone"]
"""How a system stands against the best. One that is alone has no other to stand against."""
VERDICTS: dict[Verdict, str] = {
    "best": "◆ is the best.",
    "tied": "● cannot be told from the best.",
    "worse": "○ is worse than the best.",
    "untested": "× was not tested.",
}


class Point(NamedTuple):
    name: str
    standing: Standing
    verdict: Verdict
    cell: tuple[str, str] | None = None
    """The key of its line, and its system. A mean has none."""


class Panel(NamedTuple):
    title: str
    metric: str
    points: Sequence[Point]
    languages: str
    """What finds it in the page."""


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
    points = [point for panel in panels for point in panel.points if point.standing.value is not None]
    scales = {
        f"{'Higher' if FIGURES[name].higher_is_better else 'Lower'} is better.": True,
        f"Lines are {LEVEL:.0%} intervals.": any(point.standing.interval for point in points),
        "Each panel has its own scale.": len(panels) > 1,
    }
    marks = {sentence: any(point.verdict == verdict for point in points) for verdict, sentence in VERDICTS.items()}
    marks[f"{LACKING} lacks hypotheses."] = any(point.standing.missing for point in points)
    return [text for key in (scales, marks) if (text := " ".join(filter(key.get, key)))]


def drawn_panels(report: Report, name: str) -> list[Element]:
    """An `svg` element each, all equally wide."""
    panels = list(_panels(report, name))
    names = {point.name for panel in panels for point in panel.points}
    longest = max(width(line) for each in names for line in _wrapped(each, LONGEST_NAME))
    return [_drawn(panel, name, LETTER * longest + 14) for panel in panels]


def short_figure(name: str, value: float) -> str:
    """Without the zeros at the end of its decimals."""
    return re.sub(r"\.?0*(?=%?$)", "", figure(name, value), count=1)


def _panels(report: Report, name: str) -> Iterator[Panel]:
    def panel(title: str, lines: Sequence[Line], points: list[Point], languages: str = "") -> Panel:
        sign = FIGURES[name].worse_sign
        points.sort(key=lambda point: (point.standing.value is None, sign * (point.standing.value or 0), point.name))
        return Panel(title, labels_of(lines, name), points, languages or title)

    lines = dict(zip(line_keys(report), report.lines, strict=True))
    if len(report.systems) == 1:  # With no systems to compare, the languages share a panel.
        system, has_several = report.systems[0], len({label(line.result, name) for line in report.lines}) > 1
        titles = {key: line_title(report, line) for key, line in lines.items()}
        names = {key: titles[key] + f" {label(line.result, name)}" * has_several for key, line in lines.items()}
        points = [
            Point(names[key], line.standings(name)[system], "alone", (key, system)) for key, line in lines.items()
        ]
        yield panel(system, report.lines, points, " ".join(titles.values()))
        return
    for key, line in lines.items():
        yield panel(line_title(report, line), [line], _points(line.rankings[name], key))
    for dataset, its_lines in report.datasets.items():
        if means := report.means(dataset, name):
            yield panel(f"{MEAN} ({dataset})" if dataset else MEAN, its_lines, _points(Ranking(means)))


def _points(ranking: Ranking, line_key: str = "") -> list[Point]:
    differences = ranking.evidence.differences if ranking.evidence else ()
    beaten = {pair.second for pair in differences if pair.is_significant and ranking.standings[pair.first].is_best}
    has_best = any(standing.is_best for standing in ranking.standings.values())

    def verdict(system: str, standing: Standing) -> Verdict:
        if standing.is_best or standing.is_tied:
            return "best" if standing.is_best else "tied"
        return "worse" if system in beaten else "untested" if has_best else "alone"

    return [
        Point(system, standing, verdict(system, standing), (line_key, system) if line_key else None)
        for system, standing in ranking.standings.items()
    ]


def _drawn(panel: Panel, name: str, left: int) -> Element:
    plot = max(PLOT, NARROWEST - left - VALUE)
    right = left + plot + VALUE
    titles = _wrapped(panel.title, (right - LETTER * width(panel.metric)) // (LETTER + 1) - 1)
    labels = [_wrapped(point.name, LONGEST_NAME) for point in panel.points]
    head = HEAD + (LINE + 3) * (len(titles) - 1)
    edges = [*accumulate((ROW + (LINE + 2) * (len(lines) - 1) for lines in labels), initial=head)]
    ends = (end or 0 for point in panel.points for end in (point.standing.value, *(point.standing.interval or ())))
    ticks = _ticks(max(ends))

    def x(value: float) -> float:
        return round(left + plot * max(value, 0) / ticks[-1], 1)

    svg = Element("svg", {**_size(right, edges[-1] + FOOT), "data-language-names": _printable(panel.languages)})
    _add(svg, "title", panel.title)
    for at, line in enumerate(titles):
        _text(svg, line, 0, 15 + (LINE + 3) * at, font_size=14, font_weight=600)
    _text(svg, panel.metric, right, 15, text_anchor="end", opacity=0.75)
    grid = f"M0 {head - 7.5}H{right}" + "".join(f"M{x(tick)} {head - 7}V{edges[-1] + 3}" for tick in ticks)
    _add(svg, "path", d=grid, stroke="currentColor", opacity=0.14)
    for tick in ticks:
        _text(svg, short_figure(name, tick), x(tick), edges[-1] + 17, text_anchor="middle", font_size=11, opacity=0.7)
    for point, lines, (top, bottom) in zip(panel.points, labels, pairwise(edges), strict=True):
        row = _add_row(svg, point, name, lines, right)
        row.set("transform", f"translate(0 {(top + bottom) // 2})")
        _add_marks(row, point, x)
    return svg


def _add_row(svg: Element, point: Point, name: str, lines: list[str], right: int) -> Element:
    """The point's name on the left, and its figure on the right."""
    standing = point.standing
    row = _add(svg, "g", data_row=point.cell[0], data_system=point.cell[1]) if point.cell else _add(svg, "g")
    if standing.is_best:
        row.set("font-weight", "600")
    if point.cell and point.name != point.cell[1]:  # The languages of one system are found one by one.
        row.set("data-language-names", _printable(point.name))
    ends = " to ".join(figure(name, end) for end in standing.interval or ())
    _add(row, "title", f"{point.name}: {figure(name, standing.value)}" + (ends and f" ({ends})"))
    for at, line in enumerate(lines):
        _text(row, line, 0, 4 + LINE * (2 * at + 1 - len(lines)) // 2)
    _text(row, figure(name, standing.value) + LACKING * bool(standing.missing), right, 4, text_anchor="end")
    return row


def _add_marks(row: Element, point: Point, x: Callable[[float], float]) -> None:
    """The interval, and the shape that the key gives to the point's verdict."""
    if point.standing.value is None:
        return
    marks = _add(row, "g", stroke="currentColor", fill="currentColor", stroke_width=1.5)
    marks.attrib |= {"class": "lead", "color": ACCENT} if point.verdict in ("best", "tied") else {"opacity": ".7"}
    if point.standing.interval:
        low, high = map(x, point.standing.interval)
        _add(marks, "path", d=f"M{low} -3v6m0 -3H{high}m0 -3v6", fill="none", class_="interval")
    centre = x(point.standing.value)
    match point.verdict:
        case "best":
            _add(marks, "path", d=f"M{centre} -5l5 5-5 5-5-5z")
        case "worse":
            _add(marks, "circle", cx=centre, r=3.2, class_="paper", fill="#fff")
        case "untested":
            _add(marks, "path", d=f"M{centre} 0m-3.5 -3.5l7 7m0 -7l-7 7", class_="untested")
        case _:
            _add(marks, "circle", cx=centre, r=3.2)


def _ticks(highest: float) -> list[float]:
    """From zero, in at most four round steps."""
    highest = max(highest, 0.01)
    power = 10.0 ** floor(log10(highest / 4))
    step = next(power * size for size in (1, 2, 2.5, 5, 10) if 4 * power * size >= highest * (1 - 1e-9))
    return [step * at for at in range(ceil(highest / step - 1e-9) + 1)]


def _wrapped(text: str, room: int) -> list[str]:
    """Lines end after a word where they can, and never inside a letter."""
    lines = [""]
    for word in _WORDS.findall(safe(text)):
        for piece in [word] if width(word) <= room else regex.findall(r"\X", word):
            if lines[-1] and width(lines[-1] + piece.rstrip()) > room:
                lines.append("")
            lines[-1] += piece
    return lines


def _size(right: int, bottom: int) -> dict[str, str]:
    return {"width": str(right), "height": str(bottom), "viewBox": f"0 0 {right} {bottom}"}


def _text(parent: Element, text: str, x: float, y: float, **attributes: object) -> None:
    _add(parent, "text", text, x=x, y=y, fill="currentColor", **attributes)


def _add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    named = {key.strip("_").replace("_", "-"): _printable(str(value)) for key, value in attributes.items()}
    child = SubElement(parent, tag, named)
    child.text = _printable(text)
    return child


def _printable(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", safe(text))
