"""Signs that a recognizer wrote what nobody said."""

from collections.abc import Sequence
from operator import eq
from typing import NamedTuple

from polywer.align.levenshtein import blocks
from polywer.metrics.counts import Counts

LONG_RUN = 8
"""In words. Twice as many in a document, where misheard stretches reach this by chance."""
LOOP_REPEATS = 4
LONGEST_LOOP = 20
"""The most words in a phrase whose repeats are looked for."""
SHORT = 200
"""A hypothesis with fewer units is looked at only if it is longer than its reference, which spares nearly all."""
DOCUMENT = 1_000
"""In units."""


class Run(NamedTuple):
    """Insertions close together, and where they start and end on each side."""

    inserted: int = 0
    reference: tuple[int, int] = (0, 0)
    hypothesis: tuple[int, int] = (0, 0)


def hallucination(reference: Sequence[str], hypothesis: Sequence[str]) -> str:
    """Empty, or the reason. The two sides are the units that were counted; characters come as one string."""
    size = len(hypothesis)
    if not reference:
        return "speech over an empty reference" if size else ""
    if size - len(reference) < LOOP_REPEATS and size < SHORT:
        return ""
    word = (5 if " " in hypothesis else 3) if isinstance(hypothesis, str) else 1
    run, is_document = _longest_run(reference, hypothesis), len(reference) >= DOCUMENT
    least = word * (1 + is_document)
    if run.inserted >= LOOP_REPEATS * least and (repeats := _repeats(reference, hypothesis, run, LONGEST_LOOP * word)):
        reason = f"a loop, repeated {repeats:,} times"
    elif run.inserted >= LONG_RUN * least:
        reason = f"a run of {run.inserted:,} inserted {'words' if word == 1 else 'characters'}"
    else:
        return ""
    return f"{reason}, {run.hypothesis[0] / size:.0%} of the way in" if is_document else reason


def hallucination_in_scored(reference: str, hypothesis: str, counts: Counts) -> str:
    """The same for the texts of a `Row`, whose counts tell whether they were counted by character."""
    if not counts.insertions:
        return ""
    if (len(reference), len(hypothesis)) == (counts.reference_length, counts.hypothesis_length):
        return hallucination(reference, hypothesis)
    return hallucination(reference.split(), hypothesis.split())


def _longest_run(reference: Sequence[str], hypothesis: Sequence[str]) -> Run:
    """Made-up text has chance hits, so a hit does not end a run but weighs against it."""
    best = 0, Run()
    weight = inserted = i_start = j_start = 0
    for action, i, i_end, j, j_end in blocks(reference, hypothesis):
        if action == "insert":
            if weight <= 0:
                weight, inserted, i_start, j_start = 0, 0, i, j
            weight, inserted = weight + j_end - j, inserted + j_end - j
            best = max(best, (weight, Run(inserted, (i_start, i_end), (j_start, j_end))))
        elif action != "replace":
            weight -= i_end - i
    return best[1]


def _repeats(reference: Sequence[str], hypothesis: Sequence[str], run: Run, longest: int) -> int:
    """How often one phrase stands in a row, if that is often and the repeats that were not said are most of the run."""
    said, heard = (
        units[max(0, start - longest) : end + longest]
        for units, (start, end) in ((reference, run.reference), (hypothesis, run.hypothesis))
    )
    for period in range(1, min(longest, len(heard) // (LOOP_REPEATS - 1)) + 1):
        echoed = _echoed(heard, period)
        repeats = round(echoed / period) + 1
        if repeats >= LOOP_REPEATS and 2 * (echoed - _echoed(said, period)) > run.inserted:
            return repeats
    return 0


def _echoed(units: Sequence[str], period: int) -> int:
    """The most units in a row that equal those `period` before them."""
    return max(map(len, bytes(map(eq, units, units[period:])).split(b"\0")))
