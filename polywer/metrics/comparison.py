"""An alignment as runs of errors, and what a metric finds in the two texts, placed against them.

Places are *columns*: each hit, substitution, deletion and insertion of the tokens is one.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from lang_rules import Normalized, Normalizer, RunningText
from polywer.align.aligner import Alignment
from polywer.align.levenshtein import blocks, distance

Range = tuple[int, int]


class Difference(NamedTuple):
    """A run of errors between two hits. The hypothesis's range is of its tokens as they were scored."""

    columns: Range
    reference: Range
    hypothesis: Range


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


class Side:
    """One text in its own words, with the column of each token."""

    def __init__(self, normalized: Normalized, normalizer: Normalizer, firsts: list[int], lasts: list[int]) -> None:
        self.normalized = normalized
        self.text = RunningText.of(normalized, normalizer)
        self.firsts, self.lasts = firsts, lasts
        """Where each token starts and ends. One that a reading rewrote has the columns of the whole reading."""

    def columns(self, start: int, end: int) -> Range:
        """Of a range of the running text."""
        first, last = self.text.tokens_at(start, end)
        return self.firsts[first], self.lasts[last - 1]

    def tokens(self, columns: Range) -> Range:
        first = bisect_right(self.lasts, columns[0])
        return first, max(first, bisect_left(self.firsts, columns[1]))

    @cached_property
    def places(self) -> list[Range]:
        return self.normalized.token_places()

    def in_source(self, columns: Range) -> Range:
        first, last = self.tokens(columns)
        if first < last:
            return self.places[first][0], max(self.places[first][1], self.places[last - 1][1])
        at = self.places[first - 1][1] if first else 0
        return at, at


class Comparison:
    def __init__(self, alignment: Alignment, normalizer: Normalizer) -> None:
        self.alignment = alignment
        self.normalizer = normalizer
        self.tokens = alignment.reference.tokens, alignment.rewritten_tokens
        """Of the reference, and of the hypothesis as it was scored."""
        self.differences: list[Difference] = []
        self.token_columns: tuple[list[int], list[int]] = [], []
        column = 0
        for is_equal, group in groupby(blocks(*self.tokens), key=lambda block: block[0] == "equal"):
            run, first = list(group), column
            for _, i, i_end, j, j_end in run:
                self.token_columns[0].extend(range(column, column + i_end - i))
                self.token_columns[1].extend(range(column, column + j_end - j))
                column += max(i_end - i, j_end - j)
            if not is_equal:
                self.differences.append(Difference((first, column), (run[0][1], run[-1][2]), (run[0][3], run[-1][4])))
        self.width = column

    @cached_property
    def reference(self) -> Side:
        columns = self.token_columns[0]
        return Side(self.alignment.reference, self.normalizer, columns, [column + 1 for column in columns])

    @cached_property
    def hypothesis(self) -> Side:
        columns = self.token_columns[1]
        firsts: list[int] = []
        lasts: list[int] = []
        for start, end, count in self._as_scored():
            first = columns[start] if start < end else lasts[-1] if lasts else 0
            firsts += [first] * count
            lasts += [columns[end - 1] + 1 if start < end else first] * count
        return Side(self.alignment.hypothesis, self.normalizer, firsts, lasts)

    @cached_property
    def scored_hypothesis(self) -> RunningText:
        """The hypothesis with the reference's wording wherever a reading forgave its own."""
        if not self.alignment.rewrites:
            return self.hypothesis.text
        starts = [start for start, _, count in self._as_scored() for _ in range(count)]
        breaks = self.alignment.hypothesis.piece_ends() if self.normalizer.language.spaced else ()
        return RunningText(self.tokens[1], self.normalizer, {starts[at] for at in breaks if at < len(starts)})

    def _as_scored(self) -> Iterator[tuple[int, int, int]]:
        """For each token or rewrite of the hypothesis: its range as scored, and how many tokens it had before."""
        done = shift = 0
        for rewrite in self.alignment.rewrites:
            start, end = rewrite.hypothesis
            yield from ((at + shift, at + shift + 1, 1) for at in range(done, start))
            yield start + shift, start + shift + len(rewrite.tokens), end - start
            done, shift = end, shift + len(rewrite.tokens) - (end - start)
        yield from ((at + shift, at + shift + 1, 1) for at in range(done, len(self.alignment.hypothesis.tokens)))

    def tokens_in(self, columns: Range) -> list[Range]:
        """The range of each of `tokens`."""
        return [(bisect_left(at, columns[0]), bisect_left(at, columns[1])) for at in self.token_columns]

    def texts_in(self, columns: Range, whole_words: bool = False) -> tuple[str, str]:
        """The reference, and the hypothesis as it was scored."""
        texts = self.reference.text, self.scored_hypothesis
        if whole_words:
            words = [text.whole_words(*found) for text, found in zip(texts, self.tokens_in(columns), strict=True)]
            wider = (
                (at[start], at[end - 1] + 1)
                for at, (start, end) in zip(self.token_columns, words, strict=True)
                if start < end
            )
            columns = hull([columns, *wider])
        mine, theirs = self.tokens_in(columns)
        return texts[0].text_of(*mine), texts[1].text_of(*theirs)

    def differences_in(self, columns: Range) -> list[Difference]:
        first = bisect_right(self.differences, columns[0], key=lambda found: found.columns[1])
        return self.differences[first : bisect_left(self.differences, columns[1], key=lambda found: found.columns[0])]

    def places(self, reference: Iterable[Mention], hypothesis: Iterable[Mention]) -> Iterator[Place]:
        """Mentions that overlap each other or one run of errors belong together. Those among hits are left out."""
        zones: list[tuple[Range, int, Mention | None]] = [(found.columns, 2, None) for found in self.differences]
        zones += [(found.columns, side, found) for side, each in enumerate((reference, hypothesis)) for found in each]
        zones.sort(key=lambda zone: zone[:2])
        start = end = 0
        sides: tuple[list[Mention], list[Mention]] = [], []
        for columns, side, mention in [*zones, ((self.width, self.width), 2, None)]:
            if columns[0] >= end:
                if any(sides) and self.differences_in((start, end)):
                    yield Place((start, end), *sides)
                start, sides = columns[0], ([], [])
            end = max(end, columns[1])
            if mention:
                sides[side].append(mention)

    def errors_in(self, reference: list[str], hypothesis: list[str]) -> int:
        """Between two runs of tokens, in the unit that is counted."""
        return distance(self.normalizer.units(reference), self.normalizer.units(hypothesis))


def hull(ranges: Iterable[Range]) -> Range:
    starts, ends = zip(*ranges, strict=True)
    return min(starts), max(ends)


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
