"""Find the few stretches of an alignment in which another reading could matter.

Places are *columns* of the default alignment: each hit, substitution, deletion and insertion is one.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from lang_rules.spans import Span
from polywer.align.levenshtein import Edit

REACH = 6
"""A run of errors reaches as many columns to each side as it is long, up to this."""
SHORT = 8
"""An utterance of so few columns is searched whole."""
WIDEST = 64
"""Wider stretches are cut between spans, so that the time stays linear when nothing matches."""

_ERROR = 2
Zone: TypeAlias = tuple[int, int, int, Span | None]
"""Start and end column, and what is there: a span of side 0 or 1, or an error."""
Window: TypeAlias = tuple[tuple[int, int], tuple[int, int], list[Span], list[Span]]
"""A range of each side, and the spans of each."""


class Columns:
    def __init__(self, reference: Sequence[str], hypothesis: Sequence[str], script: list[Edit]) -> None:
        self.tokens = reference, hypothesis
        self.gaps: tuple[list[int], list[int]] = [], []
        """For each side, the positions that the other side's surplus tokens stand before."""
        self.gap_columns: tuple[list[int], list[int]] = [], []
        self.runs: list[list[int]] = []
        """The start and end column of each run of errors."""
        for action, i, j in script:
            column = i + len(self.gaps[0])
            if action != "replace":
                side = action == "delete"
                self.gaps[side].append(j if side else i)
                self.gap_columns[side].append(column)
            if self.runs and self.runs[-1][1] == column:
                self.runs[-1][1] += 1
            else:
                self.runs.append([column, column + 1])
        self.count = len(reference) + len(self.gaps[0])

    def position(self, side: int, column: int) -> int:
        return column - bisect_left(self.gap_columns[side], column)

    def of_span(self, side: int, span: Span) -> Zone:
        gaps = self.gaps[side]
        if span.start == span.end:
            return span.start + bisect_left(gaps, span.start), span.end + bisect_right(gaps, span.end), side, span
        return span.start + bisect_right(gaps, span.start), span.end + bisect_left(gaps, span.end), side, span

    def of_errors(self, start: int, end: int) -> Zone:
        """A run of errors and as far as it could move: where tokens repeat, its place is one of several."""
        if self.count <= SHORT:
            return -1, self.count + 1, _ERROR, None
        reach = min(end - start, REACH)
        first, last = start, end
        while first > max(0, start - WIDEST // 4) and self._repeats(first - 1, first, first + reach):
            first -= 1
        while last < min(self.count, end + WIDEST // 4) and self._repeats(last, max(0, last - reach), last):
            last += 1
        return first - reach, last + reach, _ERROR, None

    def _repeats(self, column: int, start: int, end: int) -> bool:
        reference, hypothesis = self.tokens
        position = self.position(0, column)
        if position == len(reference):
            return False
        token = reference[position]
        return (
            token in reference[self.position(0, start) : self.position(0, end)]
            or token in hypothesis[self.position(1, start) : self.position(1, end)]
        )


def windows(columns: Columns, reference_spans: list[Span], hypothesis_spans: list[Span]) -> Iterator[Window]:
    """Stretches that hold a span and either an error or a number that the other side did not write alike."""
    mine = [columns.of_span(0, span) for span in reference_spans]
    theirs = [columns.of_span(1, span) for span in hypothesis_spans]
    zones = _without_twins(mine, theirs, columns) if mine and theirs and columns.count > SHORT else mine + theirs
    if not zones:
        return
    zones += [columns.of_errors(start, end) for start, end in columns.runs]
    zones.sort(key=_place)
    group: list[Zone] = []
    end = -REACH
    for zone in zones:
        if group and zone[0] >= end:
            yield from _windows_of(columns, group, end)
            group = []
        group.append(zone)
        if zone[1] > end:
            end = zone[1]
    yield from _windows_of(columns, group, end)


def _without_twins(mine: list[Zone], theirs: list[Zone], columns: Columns) -> list[Zone]:
    """A span that stands against its own like, with no surplus token next to it, has nothing to gain. Most do."""
    gaps = {*columns.gap_columns[0], *columns.gap_columns[1]}
    keys = [
        (start, end, span.phrase.default, span.phrase.meanings)
        if span and start < end and start - 1 not in gaps and end not in gaps
        else object()
        for start, end, _, span in mine + theirs
    ]
    twins = set(keys[: len(mine)]).intersection(keys[len(mine) :])
    return [zone for zone, key in zip(mine + theirs, keys, strict=True) if key not in twins]


def _place(zone: Zone) -> tuple[int, int]:
    return zone[0], -zone[1]


def _windows_of(columns: Columns, group: list[Zone], end: int) -> Iterator[Window]:
    held = [zone for zone in group if zone[3]]
    if not held or (len(held) == len(group) and not any(span and span.phrase.kind == "number" for *_, span in held)):
        return
    start, spans_end, first = group[0][0], 0, 0
    start = max(0, start, held[0][0] - WIDEST // 2)
    for index, zone in enumerate(held):
        if index and zone[0] >= spans_end and zone[1] - start > WIDEST:
            cut = (spans_end + zone[0]) // 2
            yield _window(columns, start, min(cut, spans_end + WIDEST // 2), held[first:index])
            start, first = max(cut, zone[0] - WIDEST // 2), index
        spans_end = max(spans_end, zone[1])
    yield _window(columns, start, min(end, columns.count, spans_end + WIDEST // 2), held[first:])


def _window(columns: Columns, start: int, end: int, zones: list[Zone]) -> Window:
    ranges = [(columns.position(side, start), columns.position(side, end)) for side in (0, 1)]
    spans: tuple[list[Span], list[Span]] = [], []
    for _, _, side, span in zones:
        if span:
            spans[side].append(Span(span.start - ranges[side][0], span.end - ranges[side][0], span.phrase))
    return ranges[0], ranges[1], spans[0], spans[1]
