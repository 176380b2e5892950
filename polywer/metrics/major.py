"""The error rate without the errors that a reader passes over."""

from collections.abc import Iterator, Sequence

from lang_rules import RunningText
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import ErrorRun, Range
from polywer.metrics.counts import count_errors
from polywer.metrics.critical import faults_of
from polywer.metrics.critical import signature_parts as signature_parts
from polywer.metrics.meter import Utterance
from polywer.metrics.tallies import Ratio, Tallies

LONGEST_REPEAT = 8
"""In tokens. To say more than this again is to loop, not to stumble."""


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        alignment = utterance.standard
        errors, length = count_errors([alignment.units])
        critical = {run for fault in faults_of(utterance) for run in alignment.columns.runs_in(fault.columns)}
        mine, theirs = alignment.tokens
        repaired: list[str] = []
        done = 0
        for run in alignment.columns.runs:
            if run not in critical:
                repaired += theirs[done : run.hypothesis[0]] + without_minor_errors(alignment, run)
                done = run.hypothesis[1]
        repaired += theirs[done:]
        if repaired != theirs:
            errors = min(errors, alignment.errors_in(mine, repaired))
        yield Tallies({"major": Ratio(errors, length)})


def without_minor_errors(alignment: Alignment, run: ErrorRun) -> list[str]:
    """The hypothesis's tokens of a run of errors, as they would be if it had only its major ones."""
    mine, theirs = alignment.tokens
    (start, end), written = run.reference, theirs[slice(*run.hypothesis)]
    if _letters(mine[start:end]) == _letters(written):
        return mine[start:end]
    if (not written and _is_echo(alignment.reference.text, run.reference)) or (
        start == end and _is_echo(alignment.hypothesis.scored_text, run.hypothesis)
    ):
        return mine[start:end]
    first, last = _fluent(alignment.reference.text, run.reference)
    fluent = theirs[slice(*_fluent(alignment.hypothesis.scored_text, run.hypothesis))]
    if _letters(mine[first:last]) == _letters(fluent):
        return mine[start:end]
    repaired = mine[start:first] + fluent + mine[last:end]
    return min(written, repaired, key=lambda tokens: alignment.errors_in(mine[start:end], tokens))


def _letters(tokens: Sequence[str]) -> str:
    return "".join(tokens).replace("'", "")


def _is_echo(text: RunningText, run: Range) -> bool:
    """Whether a run is all disfluency at an earlier place that it could as well have: `I [want I] wanted`."""
    start, end = run
    while start and run[0] - start < LONGEST_REPEAT and text.tokens[start - 1] == text.tokens[end - 1]:
        start, end = start - 1, end - 1
        if not range(*_fluent(text, (start, end))):
            return True
    return False


def _fluent(text: RunningText, run: Range) -> Range:
    """What is left of a run without the words that repeat those before it, or that start those after it."""
    start, end = run
    while length := next((n for n in _lengths(start, end, start - run[0]) if _repeats(text, start, n)), 0):
        start += length
    while length := next((n for n in _lengths(start, end, run[1] - end) if _starts_again(text, end, n)), 0):
        end -= length
    return start, end


def _lengths(start: int, end: int, dropped: int) -> range:
    return range(min(end - start, LONGEST_REPEAT - dropped), 0, -1)


def _repeats(text: RunningText, start: int, length: int) -> bool:
    is_same = start >= length and text.tokens[start - length : start] == text.tokens[start : start + length]
    return is_same and text.starts[start] in text.edges and text.ends[start + length - 1] in text.edges


def _starts_again(text: RunningText, end: int, length: int) -> bool:
    """As `I want` does before `I wanted`, and `nuc` before `nuclear`. One letter before a word is a word itself."""
    dropped, following = (text.text_of(at, min(at + length, len(text.tokens))) for at in (end - length, end))
    is_start = following == dropped or (following.startswith(dropped) and len(dropped) > 1)
    return is_start and text.starts[end - length] in text.edges and text.ends[end - 1] in text.edges
