"""One side of an alignment: where its tokens and units stand, in the columns and in the text that a person reads."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import regex

from lang_rules import CLINGING, Normalized, Normalizer, RunningText, fold_compatible
from polywer.align.levenshtein import Range
from polywer.align.rewriting import Rewrite, rewritten

type Mark = tuple[Range, str]
"""Where a rule applied, and its kind."""

_WORDING = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?", regex.DOTALL)
_SPACE = regex.compile(r"\s")


class AlignedText:
    """One text in its own words, before any reading rewrote it, with the columns and the source of each token."""

    def __init__(
        self, normalized: Normalized, normalizer: Normalizer, columns: list[int], rewrites: Sequence[Rewrite] = ()
    ) -> None:
        """`columns` are those of the tokens as they were scored, after the rewrites."""
        self.normalized, self.normalizer, self.rewrites = normalized, normalizer, rewrites
        self.firsts: list[int] = []
        """The column at which each token starts. A token that was rewritten has the columns of its whole reading."""
        self.lasts: list[int] = []
        """The column after each token."""
        for start, end, count in self._as_scored():
            first = columns[start] if start < end else self.lasts[-1] if self.lasts else 0
            self.firsts += [first] * count
            self.lasts += [columns[end - 1] + 1 if start < end else first] * count

    @cached_property
    def text(self) -> RunningText:
        return RunningText.of(self.normalized, self.normalizer)

    @cached_property
    def scored_text(self) -> RunningText:
        """With the reference's wording wherever a reading forgave its own."""
        if not self.rewrites:
            return self.text
        starts = [start for start, _, count in self._as_scored() for _ in range(count)]
        breaks = self.normalized.piece_ends() if self.normalizer.language.spaced else ()
        tokens = rewritten(self.normalized.tokens, self.rewrites)
        return RunningText(tokens, self.normalizer, {starts[at] for at in breaks if at < len(starts)})

    @cached_property
    def pauses(self) -> list[int]:
        """The tokens that a comma or the like stands before."""
        return self.normalized.pauses()

    @cached_property
    def places(self) -> list[Range]:
        """Where each token stands in the source."""
        return self.normalized.token_places()

    def columns(self, start: int, end: int) -> Range:
        """The columns of a range of the running text."""
        first, last = self.text.tokens_at(start, end)
        return self.firsts[first], self.lasts[last - 1]

    def tokens(self, columns: Range) -> Range:
        first = bisect_right(self.lasts, columns[0])
        return first, max(first, bisect_left(self.firsts, columns[1]))

    def in_source(self, columns: Range) -> Range:
        """The range of the original text that a range of columns holds."""
        first, last = self.tokens(columns)
        if first < last:
            return _covering(self.places, first, last)
        at = self.places[first - 1][1] if first else 0
        return at, at

    def _as_scored(self) -> Iterator[tuple[int, int, int]]:
        """For each token or rewrite: its range as scored, and how many tokens it had before."""
        done = shift = 0
        for rewrite in self.rewrites:
            start, end = rewrite.hypothesis
            yield from ((at + shift, at + shift + 1, 1) for at in range(done, start))
            yield start + shift, start + shift + len(rewrite.tokens), end - start
            done, shift = end, shift + len(rewrite.tokens) - (end - start)
        yield from ((at + shift, at + shift + 1, 1) for at in range(done, len(self.normalized.compact)))


class PlacedUnits:
    """The counted units of one side, placed in the text as it was scored."""

    def __init__(self, units: Sequence[str]) -> None:
        gap = "" if isinstance(units, str) else " "
        self.text = gap.join(units)
        starts = accumulate((len(unit) + len(gap) for unit in units), initial=0)
        self.places = [(start, start + len(unit)) for start, unit in zip(starts, units, strict=False)]
        """Where each unit stands in `text`. Units that a rule made together share one place."""

    @property
    def clinging(self) -> dict[int, int]:
        """Where each run of marks that are drawn as one with their letter starts, and where it ends."""
        return {} if self.text.isascii() else dict(found.span() for found in CLINGING.finditer(self.text))

    def apart(self, first: int, last: int) -> Range | None:
        """The place of a range of units, if the text can be cut before and after it."""
        places, text = self.places, self.text
        start, end = places[first][0], places[last - 1][1]
        if (first and places[first - 1][1] > start) or (last < len(places) and places[last][0] < end):
            return None
        return (
            (start, end) if text.isascii() or not (CLINGING.match(text, start) or CLINGING.match(text, end)) else None
        )

    def marks_in(self, start: int, end: int) -> list[Mark]:
        return []

    def wording_in(self, start: int, end: int) -> Range:
        """The part of a gap between units that is more than spaces and punctuation, such as a filler or a tag."""
        if not (found := _WORDING.search(self.text, start, end)):
            return end, end
        places = [found.span(), *(place for place, _ in self.marks_in(start, end))]
        return max(start, min(first for first, _ in places)), min(end, max(last for _, last in places))


class SourceUnits(PlacedUnits):
    """The counted units of one side, placed in its original spelling."""

    def __init__(self, normalized: Normalized, units: Sequence[str], rewrites: Sequence[Rewrite] = ()) -> None:
        self.text = str(normalized.source)
        self.normalized = normalized
        self.rewritten: list[Mark] = []
        tokens, places = normalized.tokens, normalized.token_places()
        places = [place if place[0] < place[1] else self._nearest_character(place[0]) for place in places]
        if rewrites:
            tokens, places = self._rewrite(places, rewrites)
        if len(units) != len(tokens) or list(units) != tokens:
            places = self._split_again(tokens, places, units)
        self.places = places

    @cached_property
    def _spans(self) -> list[Mark]:
        kinds = (span.phrase.kind for span in self.normalized.spans())
        return list(zip(self.normalized.span_places(), kinds, strict=True))

    def marks_in(self, start: int, end: int) -> list[Mark]:
        """The rules that applied in a range of the text. Those of rewrites come first."""
        found = []
        for marks in (self.rewritten, self._spans) if start < end else ():
            at = bisect_right(marks, start, key=lambda mark: mark[0][1])
            while at < len(marks) and marks[at][0][0] < end:
                found.append(marks[at])
                at += 1
        return found

    def _nearest_character(self, at: int) -> Range:
        """For a token that has no place, as where one character folds into several."""
        at -= bool(self.text[at - 1 : at].strip())
        return at, at + 1

    def _rewrite(self, old: list[Range], rewrites: Sequence[Rewrite]) -> tuple[list[str], list[Range]]:
        places: list[Range] = []
        done = 0
        for _, (start, end), tokens, phrase, _ in rewrites:
            if start < end:
                place = _covering(old, start, end)
            else:
                place = self.wording_in(
                    old[start - 1][1] if start else 0, old[start][0] if start < len(old) else len(self.text)
                )
            places += old[done:start] + [place] * len(tokens)
            done = end
            if phrase:
                self.rewritten.append((place, phrase.kind))
        return rewritten(self.normalized.tokens, rewrites), places + old[done:]

    def _split_again(self, tokens: list[str], places: list[Range], units: Sequence[str]) -> list[Range]:
        """For the characters of words, and for the words that a segmenter makes of characters."""
        letters = list(self._letters(tokens, places, with_spaces=isinstance(units, str) and " " in units))
        for written in (units, map(fold_compatible, units)):  # A segmenter may compose what NFKC took apart.
            edges = list(accumulate(map(len, written), initial=0))
            if edges[-1] == len(letters):
                return [(letters[start][0], letters[end - 1][1]) for start, end in pairwise(edges)]
        return []

    def _letters(self, tokens: list[str], places: list[Range], with_spaces: bool) -> Iterator[Range]:
        for index, (token, (start, end)) in enumerate(zip(tokens, places, strict=True)):
            if index and with_spaces:
                gap = min(places[index - 1][1], start), start
                space = _SPACE.search(self.text, *gap)
                yield space.span() if space else gap if gap[0] < start else (start, end)
            if end - start == len(token) and places[max(index - 1, 0) : index + 2].count((start, end)) == 1:
                yield from zip(range(start, end), range(start + 1, end + 1), strict=True)
            else:
                yield from [(start, end)] * len(token)


def _covering(places: list[Range], first: int, last: int) -> Range:
    return places[first][0], max(places[first][1], places[last - 1][1])
