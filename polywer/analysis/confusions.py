"""Errors as whole words, whatever unit was counted, and the most frequent of them."""

from collections import Counter
from collections.abc import Callable, Iterator
from heapq import nsmallest
from typing import NamedTuple

import regex

from lang_rules import UNSPACED, Language
from polywer.analysis.review import ERRORS, SAME_SOUND, Review, columns_of

MOST_DISTINCT = 200_000
"""With more different errors than this, the rarer half is forgotten."""
LONGEST_CONFUSION = 100
"""In characters. The rest of a longer one is left out."""

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*")
_NEEDS_SEGMENTING = regex.compile(rf"[[{UNSPACED}]--\p{{Inherited}}]", regex.V1).search


class Confusion(NamedTuple):
    """Whole words, in lower case unless their case is the error. A deletion has no `hypothesis`."""

    reference: str
    hypothesis: str
    times: int


class Confusions:
    """Counts the errors of a corpus in bounded memory."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.times: Counter[tuple[str, str]] = Counter()
        self.is_exact = True
        self.sound_alike: set[tuple[str, str]] = set()

    def add(self, review: Review) -> None:
        for said, heard, sounds_alike in confusions_in(review, self.language):
            self.times[texts := (_cut(said), _cut(heard))] += 1
            if sounds_alike:
                self.sound_alike.add(texts)
        if len(self.times) > MOST_DISTINCT:
            self.times, self.is_exact = Counter(dict(self.times.most_common(MOST_DISTINCT // 2))), False
            self.sound_alike &= self.times.keys()

    def most_frequent(self, count: int, is_of_kind: Callable[[Confusion], object]) -> tuple[Confusion, ...]:
        found = (Confusion(*texts, times) for texts, times in self.times.items())
        return tuple(nsmallest(count, filter(is_of_kind, found), key=lambda each: -each.times))


def confusions_in(review: Review, language: Language) -> Iterator[tuple[str, str, bool]]:
    """What was said, what was written for it, and whether the review has them sound alike.

    Each error is widened until it cuts no word on either side.
    """
    reference, hypothesis = review.reference, review.hypothesis
    mine, theirs = _inside_words(reference, language), _inside_words(hypothesis, language)
    i = j = i_start = j_start = 0
    kinds: list[str] = []
    for status, said, heard, kind in columns_of(review.stretches):
        i, j = i + len(said), j + len(heard)
        if status in ERRORS:
            kinds.append(kind)
        if i not in mine and j not in theirs:
            if kinds:
                yield *_listed(reference[i_start:i], hypothesis[j_start:j], language), set(kinds) == {SAME_SOUND}
                kinds = []
            i_start, j_start = i, j


def _inside_words(text: str, language: Language) -> set[int]:
    """The positions at which a cut would part a word."""
    inside: set[int] = set()
    for found in _WORD.finditer(text):
        at = found.start()
        for word in language.segment(found[0]) if _NEEDS_SEGMENTING(found[0]) else [found[0]]:
            if (start := text.find(word, at, at + 2 * len(word))) >= 0:
                inside.update(range(start + 1, start + len(word)))
            at = max(at, start) + len(word)
    return inside


def _listed(said: str, heard: str, language: Language) -> tuple[str, str]:
    """A wrong space stays, so that it can be seen, and so do capitals where they are all that is wrong."""
    said, heard = (" ".join(text.split()) or " " * bool(text) for text in (said, heard))
    lower = language.lower(said), language.lower(heard)
    return (said, heard) if lower[0] == lower[1] else lower


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_CONFUSION else f"{text[:LONGEST_CONFUSION]}…"
