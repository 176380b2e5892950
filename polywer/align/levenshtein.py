"""The plain unit-cost alignment that every count comes from."""

from collections.abc import Sequence
from typing import TypeAlias

from rapidfuzz.distance import Levenshtein

Edit: TypeAlias = tuple[str, int, int]
"""`replace`, `delete` or `insert`, with its position in the reference and in the hypothesis."""
Block: TypeAlias = tuple[str, int, int, int, int]
"""`equal` or one of the edits, with its start and end in the reference and then in the hypothesis."""

BAND = 31
"""rapidfuzz starts with a band this wide and doubles it, which makes long texts fast."""


def edits(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Edit]:
    return Levenshtein.editops(reference, hypothesis, score_hint=BAND).as_list()  # type: ignore[return-value]


def blocks(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Block]:
    """The same alignment as `edits`, as runs that cover both texts."""
    return Levenshtein.opcodes(reference, hypothesis, score_hint=BAND).as_list()


def distance(reference: Sequence[str], hypothesis: Sequence[str]) -> int:
    return Levenshtein.distance(reference, hypothesis, score_hint=BAND)
