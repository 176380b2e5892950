"""Things that matter, such as numbers, negations and key terms, placed against the errors of an alignment."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from polywer.align.levenshtein import Columns, Range, hull

LONGEST_REPEAT = 8
"""In tokens. To say more than this again is to loop, not to stumble."""


class Mention(NamedTuple):
    """A number, a negation, a key term or the like on one side."""

    columns: Range
    key: Hashable
    """Mentions with one key may be the same thing."""
    detail: Any = None


class Place(NamedTuple):
    """Some columns, and the mentions of each side in them."""

    columns: Range
    reference: list[Mention]
    hypothesis: list[Mention]


class Fault(NamedTuple):
    """What was said and what was written for it; one is None if it was added or lost."""

    said: Mention | None
    written: Mention | None

    @property
    def columns(self) -> Range:
        return hull(mention.columns for mention in self if mention)

    @property
    def change(self) -> str:
        return "changed" if self.said and self.written else "lost" if self.said else "added"


class Check(NamedTuple):
    """How the mentions of one kind fared."""

    right: int
    """How many of the reference's mentions came through."""
    faults: Sequence[Fault] = ()

    @staticmethod
    def of(said: Iterable[Mention], faults: Sequence[Fault]) -> Check:
        wrong = Cover(fault.said.columns for fault in faults if fault.said)
        return Check(sum(not wrong.touches(mention.columns) for mention in said), faults)

    def without(self, listed: Iterable[Fault]) -> Check:
        """Without the faults that reach into some that are listed as another kind."""
        if not self.faults:
            return self
        taken = Cover(fault.columns for fault in listed)
        return Check(self.right, [fault for fault in self.faults if not taken.touches(fault.columns)])


class Cover:
    """Ranges of columns, for asking quickly whether another reaches into any of them."""

    def __init__(self, ranges: Iterable[Range]) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        for start, end in sorted(ranges):
            self.starts.append(start)
            self.ends.append(max(end, self.ends[-1]) if self.ends else end)

    def touches(self, columns: Range) -> bool:
        at = bisect_right(self.ends, columns[0])
        return at < len(self.starts) and self.starts[at] < columns[1]


def places(
    columns: Columns, reference: Iterable[Mention], hypothesis: Iterable[Mention], bridges: Iterable[Range] = ()
) -> Iterator[Place]:
    """Mentions that overlap each other or one run of errors belong together. Those among hits are left out."""
    found = overlapping(reference, hypothesis, [*bridges, *(run.columns for run in columns.runs)])
    return (place for place in found if columns.runs_in(place.columns))


def overlapping(
    reference: Iterable[Mention], hypothesis: Iterable[Mention], bridges: Iterable[Range] = ()
) -> Iterator[Place]:
    """The mentions in groups that overlap each other, or one of the `bridges`."""
    zones: list[tuple[Range, int, Mention | None]] = [(bridge, 2, None) for bridge in bridges]
    zones += [(found.columns, side, found) for side, each in enumerate((reference, hypothesis)) for found in each]
    zones.sort(key=lambda zone: zone[:2])
    start = end = 0
    sides: tuple[list[Mention], list[Mention]] = [], []
    for (first, last), side, mention in zones:
        if first >= end:
            if any(sides):
                yield Place((start, end), *sides)
            start, sides = first, ([], [])
        end = max(end, last)
        if mention:
            sides[side].append(mention)
    if any(sides):
        yield Place((start, end), *sides)


def as_one(mentions: Sequence[Mention]) -> Mention | None:
    """The last of some mentions, with the columns of them all."""
    return mentions[-1]._replace(columns=hull(mention.columns for mention in mentions)) if mentions else None


def unmatched(place: Place) -> tuple[list[tuple[Mention, Mention]], list[Mention], list[Mention]]:
    """The mentions of a place that have the same key on both sides, in pairs; then the rest of each side."""
    waiting: dict[Hashable, list[Mention]] = {}
    for mention in reversed(place.hypothesis):
        waiting.setdefault(mention.key, []).append(mention)
    pairs, lost = [], []
    for mention in place.reference:
        if waiting.get(mention.key):
            pairs.append((mention, waiting[mention.key].pop()))
        else:
            lost.append(mention)
    return pairs, lost, sorted((mention for each in waiting.values() for mention in each), key=attrgetter("columns"))
