"""The error rate without the errors that a reader of a clean transcript passes over."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from lang_rules import AsideFinder, Language, RunningText
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Columns, ErrorRun, Range, edits
from polywer.metrics.counts import count_errors
from polywer.metrics.critical import faults_of
from polywer.metrics.critical import signature_parts as signature_parts
from polywer.metrics.mentions import LONGEST_REPEAT, Cover
from polywer.metrics.meter import Utterance
from polywer.metrics.tallies import Ratio, Tallies


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        errors, length = count_errors([utterance.standard.units])
        yield Tallies({"major": Ratio(errors and min(errors, _major_errors(utterance)), length)})


def wrong_asides(alignment: Alignment, side: int) -> list[Range]:
    """The columns of one side's discourse markers and backchannels in which there is an error."""
    text = alignment.hypothesis if side else alignment.reference
    found = (text.columns(*place) for place in _finder(text.text.language).find(text.text, text.pauses))
    return [columns for columns in found if alignment.columns.runs_in(columns)]


@lru_cache(maxsize=256)
def _finder(language: Language) -> AsideFinder:
    return AsideFinder(language)


def _major_errors(utterance: Utterance) -> int:
    """Asides go first, since a stumble may have one in its middle: *I, you know, I want*."""
    alignment = utterance.standard
    critical = Cover(fault.columns for fault in faults_of(utterance))
    (said, said_critical), (heard, heard_critical) = (_without_asides(alignment, side, critical) for side in (0, 1))
    mine, theirs = said.tokens, heard.tokens
    repaired: list[str] = []
    done = 0
    for run in Columns(mine, theirs, edits(mine, theirs)).runs:
        if not (any(said_critical[slice(*run.reference)]) or any(heard_critical[slice(*run.hypothesis)])):
            repaired += [*theirs[done : run.hypothesis[0]], *_without_stumbles(said, heard, run, alignment)]
            done = run.hypothesis[1]
    return alignment.errors_in(mine, [*repaired, *theirs[done:]])


def _without_asides(alignment: Alignment, side: int, critical: Cover) -> tuple[RunningText, list[bool]]:
    """One side's text, and for each of its tokens whether it is part of a critical error."""
    text = alignment.hypothesis.scored_text if side else alignment.reference.text
    columns = alignment.columns.of_positions[side]
    asides = (aside for aside in wrong_asides(alignment, side) if not critical.touches(aside))
    dropped = {at for aside in asides for at in range(*alignment.columns.positions(side, aside))}
    kept = [at for at in range(len(columns)) if at not in dropped]
    is_critical = [critical.touches((columns[at], columns[at] + 1)) for at in kept] if critical.starts else []
    return text.only(kept, alignment.normalizer) if dropped else text, is_critical


def _without_stumbles(said: RunningText, heard: RunningText, run: ErrorRun, alignment: Alignment) -> Sequence[str]:
    """The hypothesis's tokens of a run of errors, as they would be if it had only its major ones."""
    mine, theirs = said.tokens, heard.tokens
    (start, end), written = run.reference, theirs[slice(*run.hypothesis)]
    if _letters(mine[start:end]) == _letters(written):
        return mine[start:end]
    if (not written and _is_echo(said, run.reference)) or (start == end and _is_echo(heard, run.hypothesis)):
        return mine[start:end]
    first, last = _fluent(said, run.reference)
    fluent = theirs[slice(*_fluent(heard, run.hypothesis))]
    if _letters(mine[first:last]) == _letters(fluent):
        return mine[start:end]
    repaired = [*mine[start:first], *fluent, *mine[last:end]]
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
