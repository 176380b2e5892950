"""The error rate without the errors that a reader passes over."""

from collections.abc import Iterator, Sequence

from lang_rules import RunningText
from polywer.metrics.comparison import Comparison, Difference, Range
from polywer.metrics.tallies import Ratio, Tallies
from polywer.metrics.utterance import Utterance

LONGEST_REPEAT = 8
"""In tokens. To say more than this again is to loop, not to stumble."""


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        comparison = utterance.comparison
        counts = comparison.alignment.counts
        mine, theirs = comparison.tokens
        repaired: list[str] = []
        done = 0
        for difference in comparison.differences:
            if difference not in utterance.critical_differences:
                repaired += theirs[done : difference.hypothesis[0]] + without_minor_errors(comparison, difference)
                done = difference.hypothesis[1]
        repaired += theirs[done:]
        errors = counts.errors if repaired == theirs else min(counts.errors, comparison.errors_in(mine, repaired))
        yield Tallies({"major": Ratio(errors, counts.reference_length)})


def without_minor_errors(comparison: Comparison, difference: Difference) -> list[str]:
    """The hypothesis's tokens of a run of errors, as they would be if it had only its major ones."""
    mine, theirs = comparison.tokens
    (start, end), written = difference.reference, theirs[slice(*difference.hypothesis)]
    if _letters(mine[start:end]) == _letters(written):
        return mine[start:end]
    if (not written and _is_echo(comparison.reference.text, difference.reference)) or (
        start == end and _is_echo(comparison.scored_hypothesis, difference.hypothesis)
    ):
        return mine[start:end]
    first, last = _fluent(comparison.reference.text, difference.reference)
    fluent = theirs[slice(*_fluent(comparison.scored_hypothesis, difference.hypothesis))]
    if _letters(mine[first:last]) == _letters(fluent):
        return mine[start:end]
    repaired = mine[start:first] + fluent + mine[last:end]
    return min(written, repaired, key=lambda tokens: comparison.errors_in(mine[start:end], tokens))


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
