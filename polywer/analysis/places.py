"""Where each counted unit stands in the text that a person reads."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TypeAlias

import regex

from lang_rules import Normalized, Normalizer, WhisperNormalizer, fold_compatible
from polywer.align.aligner import Alignment
from polywer.align.rewriting import Rewrite, rewritten

Range: TypeAlias = tuple[int, int]
Mark: TypeAlias = tuple[Range, str]
"""Where a rule applied, and its kind."""

_WORDING = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?", regex.DOTALL)
_SPACE = regex.compile(r"\s")


class Placed:
    """One side as it was scored, with no rule to tell of."""

    def __init__(self, units: Sequence[str]) -> None:
        gap = "" if isinstance(units, str) else " "
        self.text = gap.join(units)
        starts = accumulate((len(unit) + len(gap) for unit in units), initial=0)
        self.places = [(start, start + len(unit)) for start, unit in zip(starts, units, strict=False)]
        """Of each unit. Those that a rule made together share one."""

    def marks_in(self, start: int, end: int) -> list[Mark]:
        return []

    def wording_in(self, start: int, end: int) -> Range:
        """The part of a gap between units that is more than spaces and punctuation, such as a filler or a tag."""
        if not (found := _WORDING.search(self.text, start, end)):
            return end, end
        places = [found.span(), *(place for place, _ in self.marks_in(start, end))]
        return max(start, min(first for first, _ in places)), min(end, max(last for _, last in places))


class Original(Placed):
    """One side in its own spelling."""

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
        """Those of rewrites come first."""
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
                place = old[start][0], max(old[start][1], old[end - 1][1])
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


def place_units(alignment: Alignment, normalizer: Normalizer) -> tuple[Placed, Placed]:
    """In the original texts, or in the scored ones if a normalizer that is not ours has changed them."""
    mine, theirs = alignment.reference_units, alignment.hypothesis_units
    if not isinstance(normalizer, WhisperNormalizer):
        sides = Original(alignment.reference, mine), Original(alignment.hypothesis, theirs, alignment.rewrites)
        if (len(sides[0].places), len(sides[1].places)) == (len(mine), len(theirs)):
            return sides
    return Placed(mine), Placed(theirs)
