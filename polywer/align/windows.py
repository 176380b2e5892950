"""Find the stretches where another reading could matter. Places are columns of the default alignment."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from lang_rules import Span
from polywer.align.levenshtein import Columns, Edit, ErrorRun, Range

REACH = 6
"""A run of errors reaches as many columns to each side as it is long, up to this."""
SLIDE = 16
"""How far a run of errors is followed through repeated tokens."""
SHORT = 8
"""An utterance of so few columns is searched whole."""
WIDEST = 64
"""Wider stretches are cut between spans, so that the time stays linear when nothing matches."""

_SHIFTS = {"insert": 1, "delete": -1, "replace": 0}
_ERROR = 2
type Zone = tuple[int, int, int, Span | None]
"""Start and end column, and what is there: a span of side 0 or 1, or an error."""
type Window = tuple[Range, Range, list[Span], list[Span]]
"""A range of each side, and the spans of each."""


def _zone_of_span(columns: Columns, side: int, span: Span) -> Zone:
    gaps = columns.gaps[side]
    if span.start == span.end:
        return span.start + bisect_left(gaps, span.start), span.end + bisect_right(gaps, span.end), side, span
    return span.start + bisect_right(gaps, span.start), span.end + bisect_left(gaps, span.end), side, span


def _zone_of_errors(columns: Columns, run: ErrorRun) -> Zone:
    """A run of errors and as far as it could move: where tokens repeat, its place is one of several."""
    if columns.width <= SHORT:
        return -1, columns.width + 1, _ERROR, None
    (start, end), (i, i_end), (j, j_end) = run
    reference, hypothesis = columns.texts
    wrong = (*reference[i:i_end], *hypothesis[j:j_end])
    left = right = 0
    while left < i and left < SLIDE and reference[i - left - 1] in wrong:
        left += 1
    while i_end + right < len(reference) and right < SLIDE and reference[i_end + right] in wrong:
        right += 1
    reach = min(end - start, REACH)
    return start - left - reach, end + right + reach, _ERROR, None


def windows(columns: Columns, reference_spans: list[Span], hypothesis_spans: list[Span]) -> Iterator[Window]:
    """Stretches that hold a span and either an error or a number that the other side did not write alike."""
    mine = [_zone_of_span(columns, 0, span) for span in reference_spans]
    theirs = [_zone_of_span(columns, 1, span) for span in hypothesis_spans]
    zones = _without_twins(mine, theirs, columns) if mine and theirs and columns.width > SHORT else mine + theirs
    if not zones:
        return
    zones += [_zone_of_errors(columns, run) for run in columns.runs]
    zones.sort(key=_place)
    start = end = -REACH - SLIDE
    held: list[Zone] = []
    is_open = False
    for zone in zones:
        if zone[0] >= end:
            if held and is_open:
                yield from _windows_of(columns, held, start, end)
            start, held, is_open = zone[0], [], False
        if zone[3]:
            held.append(zone)
        is_open = is_open or not zone[3] or zone[3].phrase.is_exact
        if zone[1] > end:
            end = zone[1]
    if held and is_open:
        yield from _windows_of(columns, held, start, end)


def are_untouched_twins(script: Sequence[Edit], mine: list[Span], theirs: list[Span]) -> bool:
    """Whether each span stands against its own like, with no error in it or next to it. It needs no columns to tell."""
    if len(mine) != len(theirs):
        return False
    done = shift = 0
    for (start, end, phrase), other in zip(mine, theirs, strict=True):
        while done < len(script) and script[done][1] < start - 1:
            shift += _SHIFTS[script[done][0]]
            done += 1
        if start == end or (done < len(script) and script[done][1] <= end) or other.start != start + shift:
            return False
        if phrase is not other.phrase and (phrase.default, phrase.meanings) != (
            other.phrase.default,
            other.phrase.meanings,
        ):
            return False
    return True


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


def _windows_of(columns: Columns, held: list[Zone], start: int, end: int) -> Iterator[Window]:
    start, spans_end, first = max(0, start, held[0][0] - WIDEST // 2), 0, 0
    for index, zone in enumerate(held):
        if index and zone[0] >= spans_end and zone[1] - start > WIDEST:
            cut = (spans_end + zone[0]) // 2
            yield _window(columns, start, min(cut, spans_end + WIDEST // 2), held[first:index])
            start, first = max(cut, zone[0] - WIDEST // 2), index
        spans_end = max(spans_end, zone[1])
    yield _window(columns, start, min(end, columns.width, spans_end + WIDEST // 2), held[first:])


def _window(columns: Columns, start: int, end: int, zones: list[Zone]) -> Window:
    ranges = columns.positions(0, (start, end)), columns.positions(1, (start, end))
    spans: tuple[list[Span], list[Span]] = [], []
    for _, _, side, span in zones:
        if span:
            spans[side].append(Span(span.start - ranges[side][0], span.end - ranges[side][0], span.phrase))
    return *ranges, *spans
