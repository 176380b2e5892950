"""Things that matter, such as numbers, negations and key terms, placed against the errors of an alignment."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from polywer.align.levenshtein import Columns, Range, hull


class Mention(NamedTuple):
    """A number, a negation or a key term on one side."""

    columns: Range
    key: Hashable
    """Mentions with one key may be the same thing."""
    detail: Any = None


class Place(NamedTuple):
    """Errors, and the mentions of each side that they touch."""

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


def places(columns: Columns, reference: Iterable[Mention], hypothesis: Iterable[Mention]) -> Iterator[Place]:
    """Mentions that overlap each other or one run of errors belong together. Those among hits are left out."""
    zones: list[tuple[Range, int, Mention | None]] = [(run.columns, 2, None) for run in columns.runs]
    zones += [(found.columns, side, found) for side, each in enumerate((reference, hypothesis)) for found in each]
    zones.sort(key=lambda zone: zone[:2])
    start = end = 0
    sides: tuple[list[Mention], list[Mention]] = [], []
    for (first, last), side, mention in [*zones, ((columns.width, columns.width), 2, None)]:
        if first >= end:
            if any(sides) and columns.runs_in((start, end)):
                yield Place((start, end), *sides)
            start, sides = first, ([], [])
        end = max(end, last)
        if mention:
            sides[side].append(mention)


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
