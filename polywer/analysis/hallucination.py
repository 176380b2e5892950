"""Signs that a recognizer wrote what nobody said."""

from collections.abc import Sequence

from polywer.align.levenshtein import blocks
from polywer.counts import Counts

LONG_RUN = 8
"""In words."""
LOOP_REPEATS = 4
LONGEST_LOOP = 20
"""The most words in a phrase whose repeats are looked for."""
LONG_TEXT = 200
"""From so many words on, deletions elsewhere may make up for a run of insertions."""


def hallucination(reference: Sequence[str], hypothesis: Sequence[str]) -> str:
    """Empty, or the reason. The two sides are the units that were counted; characters come as one string."""
    size = len(hypothesis)
    if not reference:
        return "speech over an empty reference" if size else ""
    if size - len(reference) < LOOP_REPEATS and size < LONG_TEXT:
        return ""
    word = (5 if " " in hypothesis else 3) if isinstance(hypothesis, str) else 1
    inserted, start, end = _longest_run(reference, hypothesis)
    if inserted >= LOOP_REPEATS * word:
        around = hypothesis[max(0, start - LONGEST_LOOP * word) : end + LONGEST_LOOP * word]
        if repeats := _repeats(around, inserted, LONGEST_LOOP * word):
            return f"a loop, repeated {repeats:,} times"
    if inserted >= LONG_RUN * word:
        return f"a run of {inserted:,} inserted {'words' if word == 1 else 'characters'}"
    return ""


def hallucination_in_scored(reference: str, hypothesis: str, counts: Counts) -> str:
    """The same for the texts of a `Row`, whose counts tell whether they were counted by character."""
    if not counts.insertions:
        return ""
    if (len(reference), len(hypothesis)) == (counts.reference_length, counts.hypothesis_length):
        return hallucination(reference, hypothesis)
    return hallucination(reference.split(), hypothesis.split())


def _longest_run(reference: Sequence[str], hypothesis: Sequence[str]) -> tuple[int, int, int]:
    """Its insertions and its range in the hypothesis. Made-up text has chance hits, so a hit only weighs against it."""
    best = 0, 0, 0, 0
    weight = inserted = start = 0
    for action, i, i_end, j, j_end in blocks(reference, hypothesis):
        if action == "insert":
            if weight <= 0:
                weight, inserted, start = 0, 0, j
            weight, inserted = weight + j_end - j, inserted + j_end - j
            best = max(best, (weight, inserted, start, j_end))
        elif action != "replace":
            weight -= i_end - i
    return best[1:]


def _repeats(units: Sequence[str], inserted: int, longest: int) -> int:
    """How often one phrase stands in a row, if that is often and makes up most of what was inserted."""
    for period in range(1, min(longest, len(units) // LOOP_REPEATS) + 1):
        same = bytes(map(str.__eq__, units, units[period:]))
        length = max(map(len, same.split(b"\0")))
        repeats = round(length / period) + 1
        if repeats >= LOOP_REPEATS and 2 * length > inserted:
            return repeats
    return 0
