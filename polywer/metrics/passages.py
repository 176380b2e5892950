"""Cut a long utterance along its alignment into passages that a model reads whole."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from polywer.metrics.comparison import Comparison, Range

WIDEST = 1_000
"""In columns. A wider passage is cut without asking the model."""


class Passage(NamedTuple):
    columns: Range
    reference: str
    hypothesis: str


def passages(comparison: Comparison, fits: Callable[[str], bool]) -> Iterator[Passage]:
    """In order. What does not fit is halved, at a pause of the reference if there is one near its middle."""
    waiting = [(0, comparison.width)]
    pauses: list[int] | None = None
    while waiting:
        start, end = columns = waiting.pop()
        if end - start <= WIDEST:
            mine, theirs = comparison.texts_in(columns)
            if end - start < 2 or (fits(mine) and fits(theirs)):
                yield Passage(columns, mine, theirs)
                continue
        if pauses is None:
            firsts = comparison.token_columns[0]
            pauses = [firsts[at] for at in comparison.alignment.reference.pauses() if at < len(firsts)]
        middle, reach = (start + end) // 2, (end - start) // 4
        near = pauses[bisect_left(pauses, middle - reach + 1) : bisect_left(pauses, middle + reach)]
        cut = min(near, key=lambda pause: abs(pause - middle), default=middle)
        waiting += [(cut, end), (start, cut)]
