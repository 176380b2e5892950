"""The plain unit-cost alignment that every count comes from."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import TypeAlias

from rapidfuzz.distance import Levenshtein

from polywer.counts import Counts

Edit: TypeAlias = tuple[str, int, int]
"""`replace`, `delete` or `insert`, with its position in the reference and in the hypothesis."""
Block: TypeAlias = tuple[str, int, int, int, int]
"""`equal` or one of the edits, with its start and end in the reference and then in the hypothesis."""
Units: TypeAlias = tuple[Sequence[str], Sequence[str]]
"""What is counted of a reference and of its hypothesis."""

BAND = 31
"""rapidfuzz starts with a band this wide and doubles it, which makes long texts fast."""
SHORT = 64
"""Up to this length there is no band, and passing one only costs time."""


def edits(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Edit]:
    return Levenshtein.editops(reference, hypothesis, score_hint=BAND).as_list()  # type: ignore[return-value]


def blocks(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Block]:
    """The same alignment as `edits`, as runs that cover both texts."""
    return Levenshtein.opcodes(reference, hypothesis, score_hint=BAND).as_list()


def distance(reference: Sequence[str], hypothesis: Sequence[str]) -> int:
    return Levenshtein.distance(reference, hypothesis, score_hint=BAND)


def count(utterances: Iterable[Units]) -> Counts:
    script: list[tuple[str, int, int]] = []
    length = total = wrong = 0
    editops = Levenshtein.editops
    for reference, hypothesis in utterances:
        total += 1
        length += len(reference)
        if reference != hypothesis:
            wrong += 1
            script += editops(reference, hypothesis, score_hint=BAND).as_list()  # type: ignore[arg-type]
    actions = list(map(itemgetter(0), script))
    substitutions, deletions = actions.count("replace"), actions.count("delete")
    return Counts(length - substitutions - deletions, substitutions, deletions, actions.count("insert"), total, wrong)


def count_errors(utterances: Iterable[Units]) -> tuple[int, int]:
    """The errors and the reference's length, without the work of telling the kinds of error apart."""
    errors = length = 0
    unbanded = Levenshtein.distance
    for reference, hypothesis in utterances:
        length += (size := len(reference))
        if reference is not hypothesis:
            errors += (distance if size > SHORT else unbanded)(reference, hypothesis)
    return errors, length
