"""Signs that a recognizer wrote what nobody said."""

from collections.abc import Iterator, Sequence
from operator import eq
from typing import NamedTuple

from polywer.align.levenshtein import Columns, Range, blocks, distance, edits
from polywer.metrics.counts import Counts

LONG_RUN = 8
"""In words. Twice as many in a document, where misheard stretches reach this by chance."""
LOOP_REPEATS = 4
LONGEST_LOOP = 20
"""The most words in a phrase whose repeats are looked for."""
SHORT = 200
"""In a hypothesis with fewer units, a run of insertions is sought only if it is longer than its reference."""
DOCUMENT = 1_000
"""In units."""


class Sign(NamedTuple):
    """A stretch of the hypothesis that looks made up."""

    size: int = 0
    """How many of its units were not said."""
    start: int = 0
    repeats: int = 0


def hallucination(reference: Sequence[str], hypothesis: Sequence[str]) -> str:
    """Empty, or the reason. The two sides are the units that were counted; characters come as one string."""
    size = len(hypothesis)
    if not reference:
        return "speech over an empty reference" if size else ""
    word = (5 if " " in hypothesis else 3) if isinstance(hypothesis, str) else 1
    is_document = len(reference) >= DOCUMENT
    least = word * (1 + is_document)
    if distance(reference, hypothesis) < LOOP_REPEATS * least:
        return ""
    is_longer = size - len(reference) >= LOOP_REPEATS or size >= SHORT
    run = _longest_run(reference, hypothesis) if is_longer else Sign()
    loop = _longest_loop(reference, hypothesis, LONGEST_LOOP * word, LOOP_REPEATS * least)
    if loop.size and (2 * loop.size > run.size or run.size < LONG_RUN * least):
        start, reason = loop.start, f"a loop, repeated {loop.repeats:,} times"
    elif run.size >= LONG_RUN * least:
        start, reason = run.start, f"a run of {run.size:,} inserted {'words' if word == 1 else 'characters'}"
    else:
        return ""
    return f"{reason}, {start / size:.0%} of the way in" if is_document else reason


def hallucination_in_scored(reference: str, hypothesis: str, counts: Counts) -> str:
    """The same for the texts of a `Row`, whose counts tell whether they were counted by character."""
    if counts.errors < LOOP_REPEATS and reference:
        return ""
    if (len(reference), len(hypothesis)) == (counts.reference_length, counts.hypothesis_length):
        return hallucination(reference, hypothesis)
    return hallucination(reference.split(), hypothesis.split())


def _longest_run(reference: Sequence[str], hypothesis: Sequence[str]) -> Sign:
    """Insertions close together. Made-up text has chance hits, so a hit does not end a run but weighs against it."""
    best = 0, Sign()
    weight = inserted = start = 0
    for action, i, i_end, j, j_end in blocks(reference, hypothesis):
        if action == "insert":
            if weight <= 0:
                weight, inserted, start = 0, 0, j
            weight, inserted = weight + j_end - j, inserted + j_end - j
            best = max(best, (weight, Sign(inserted, start)))
        elif action != "replace":
            weight -= i_end - i
    return best[1]


def _longest_loop(reference: Sequence[str], hypothesis: Sequence[str], longest: int, least: int) -> Sign:
    """A loop that takes the place of speech has no insertions, so it is sought in the hypothesis itself."""
    best = Sign()
    if len(hypothesis) - len(set(hypothesis)) < least * (LOOP_REPEATS - 1) / LOOP_REPEATS:
        return best
    columns: Columns | None = None
    seen: set[Range] = set()
    for period in range(1, min(longest, len(hypothesis) // LOOP_REPEATS) + 1):
        for start, end in _loops(hypothesis, period, max(least, period * LOOP_REPEATS)):
            if (start, end) in seen or end - start <= best.size:
                continue
            seen.add((start, end))  # Twice its phrase would find it again.
            columns = columns or Columns(reference, hypothesis, edits(reference, hypothesis))
            at = columns.of_positions[1]
            first, last = columns.positions(0, (at[start], at[end - 1] + 1))
            around = reference[max(0, first - longest) : last + longest]
            unsaid = end - start - period * _times_said(hypothesis[start : start + period], around, longest)
            if unsaid >= least and 2 * unsaid > end - start and unsaid > best.size:
                best = Sign(unsaid, start, round((end - start) / period))
    return best


def _times_said(phrase: Sequence[str], reference: Sequence[str], longest: int) -> int:
    """How many of a loop's repeats the reference accounts for. A loop of its own counts even if it was misheard."""
    times = int(set(phrase) <= set(reference) and not isinstance(phrase, str))
    for period in range(1, min(longest, len(reference) // 2) + 1):
        least = period * (2 if period == len(phrase) else LOOP_REPEATS)
        times = max([times, *(round((end - start) / period) for start, end in _loops(reference, period, least))])
    return times


def _loops(units: Sequence[str], period: int, least: int) -> Iterator[Range]:
    """The stretches of at least `least` units in which each equals the one `period` before it."""
    echoes, start = bytes(map(eq, units, units[period:], strict=False)) + b"\0", 0
    while (start := echoes.find(b"\1" * (least - period), start)) >= 0:
        end = echoes.index(0, start)
        yield start, end + period
        start = end
