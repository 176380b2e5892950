"""Compare two texts word by word around their errors: where do they say the same?

Spelling rules keep those places that also hold the same words. The figure for sound keeps them all.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Container, Iterator, Sequence
from typing import NamedTuple

type Place = tuple[int, int, int, int]
"""A start and an end in the reference, and a start and an end in the hypothesis."""
type Sounds = Collection[Sequence[str]]
"""The ways to say one word, the likeliest first. Each is a sequence of kana, syllables or phonemes."""

WIDEST = 32
"""So many differing words in a row are no matter of spelling, and comparing them takes quadratic time."""
LONGEST_MATCH = 8
"""In words of both sides together."""


class Passage(NamedTuple):
    """Normalized text in an unspaced script, with what the normalizer knows of it."""

    text: str
    pauses: Sequence[int] = ()
    """The positions that a comma or the like stood before, in order."""
    digits: Container[int] = ()
    """The positions of the characters that were written as a number."""


def differing_words(mine: Sequence[int], theirs: Sequence[int], errors: Sequence[Place]) -> Iterator[Place]:
    """Widen each error until it starts and ends between words in both texts. Errors that then meet become one.

    `mine` and `theirs` are the edges of the words, with both ends of the text. The places count words.
    """
    at = 0
    while at < len(errors):
        start, end, other_start, other_end = errors[at]
        first = bisect_right(mine, start) - 1
        while first and not _is_among(theirs, mine[first] + other_start - start):
            first -= 1
        other_first = bisect_left(theirs, mine[first] + other_start - start)
        last, at = bisect_left(mine, end), at + 1
        while True:
            if at < len(errors) and mine[last] > errors[at][0]:
                _, end, _, other_end = errors[at]
                last, at = bisect_left(mine, end), at + 1
            elif _is_among(theirs, other_edge := mine[last] + other_end - end):
                break
            elif last + 1 < len(mine):
                last += 1
            else:  # The other text goes on, so its last error is still to come.
                _, end, _, other_end = errors[at]
                at += 1
        yield first, last, other_first, bisect_left(theirs, other_edge)


def _is_among(edges: Sequence[int], position: int) -> bool:
    return edges[bisect_right(edges, position) - 1] == position


def sounding_alike(mine: Sequence[Sounds], theirs: Sequence[Sounds]) -> Iterator[Place]:
    """The shortest runs of whole words that can be said alike, in order."""
    if len(mine) > WIDEST or len(theirs) > WIDEST:
        return
    i = done = 0
    while i < len(mine):
        for j in range(done, len(theirs)):
            if ends := _meeting(mine, theirs, i, j):
                yield i, ends[0], j, ends[1]
                i, done = ends
                break
        else:
            i += 1


def _meeting(mine: Sequence[Sounds], theirs: Sequence[Sounds], i: int, j: int) -> tuple[int, int] | None:
    """Say both sides from these words on, until they end a word together. None if they part before that."""
    # Each state has the next word of each side, what one side has said ahead of the other, and whether that is mine.
    states = [(i + 1, j, sound, True) for sound in mine[i] if sound]
    for a, b, ahead, am_ahead in states:
        if (b == len(theirs) if am_ahead else a == len(mine)) or a - i + b - j == LONGEST_MATCH:
            continue
        sounds, a, b = (theirs[b], a, b + 1) if am_ahead else (mine[a], a + 1, b)
        for sound in sounds:
            if sound == ahead:
                return a, b
            if sound == ahead[: len(sound)]:
                states.append((a, b, ahead[len(sound) :], am_ahead))
            elif ahead == sound[: len(ahead)]:
                states.append((a, b, sound[len(ahead) :], not am_ahead))
    return None
