"""Mark the errors of a review that sound the same."""

from bisect import bisect_right

from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range
from polywer.analysis.review import ERRORS, SAME_SOUND, Review
from polywer.metrics.sound import heard


def with_sounds(review: Review, standard: Alignment) -> Review:
    """An error gets the kind `SAME_SOUND` if, on both sides, it lies within words that sound like the other side's."""
    if not standard.edits or review.reference != standard.normalized[0].source:
        return review
    places: tuple[list[Range], list[Range]] = [], []
    mine, theirs = standard.columns.of_positions
    for a, b, c, d in heard(standard).alike:
        places[0].append(standard.reference.in_source((mine[a], mine[b - 1] + 1)))
        places[1].append(standard.hypothesis.in_source((theirs[c], theirs[d - 1] + 1)))
    stretches = []
    i = j = 0
    for stretch in review.stretches:
        is_alike = (
            stretch.status in ERRORS
            and _is_within(places[0], i, stretch.reference)
            and _is_within(places[1], j, stretch.hypothesis)
        )
        stretches.append(stretch._replace(kind=SAME_SOUND) if is_alike else stretch)
        i, j = i + len(stretch.reference), j + len(stretch.hypothesis)
    return review._replace(stretches=tuple(stretches))


def _is_within(places: list[Range], start: int, text: str) -> bool:
    """Whether each letter of a text that stands at `start` is in one of the places, which are in order."""
    for at, character in enumerate(text, start):
        found = bisect_right(places, at, key=lambda place: place[1])
        if character.isalnum() and (found == len(places) or at < places[found][0]):
            return False
    return bool(places)
