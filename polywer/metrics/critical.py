"""Critical errors: the rate of each kind, and each error in its sentence."""

import re
from collections.abc import Iterator, Sequence

from polywer.metrics.comparison import Comparison, Range, Side, hull
from polywer.metrics.findings import Fault
from polywer.metrics.tallies import CriticalError, Ratio, Tallies
from polywer.metrics.utterance import Utterance

CONTEXT = 40
"""How many characters of the sentence are kept on each side of an error."""
NEARBY = 6
"""What was lost or added is shown with the errors around it, if they take no more columns than this."""

_SENTENCE_END = re.compile(r"[.!?؟।](?=\s[^a-z])|[。！？]")


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        kinds = {
            f"critical_{kind}": Ratio(len(found.faults), found.right + len(found.faults))
            for kind, found in utterance.findings.items()
        }
        faults = [(kind, fault) for kind, found in utterance.findings.items() for fault in found.faults]
        errors = [
            _described(utterance.pair.id, kind, fault, utterance.comparison)
            for kind, fault in sorted(faults, key=lambda item: item[1].columns)
        ]
        total = Ratio(len(errors), sum(found.whole for found in kinds.values()))
        yield Tallies({"critical": total, **kinds}, tuple(errors))


def _described(utterance: str, kind: str, fault: Fault, comparison: Comparison) -> CriticalError:
    sides = comparison.reference, comparison.hypothesis
    if fault.said and fault.written:
        ranges = fault.said.columns, fault.written.columns
    else:
        columns = hull([fault.columns, *(each.columns for each in comparison.differences_in(fault.columns))])
        if columns[1] - columns[0] > fault.columns[1] - fault.columns[0] + NEARBY:
            columns = fault.columns
        ranges = (hull(_whole_phrases(side, columns) for side in sides),) * 2
    (start, end), written = (side.in_source(columns) for side, columns in zip(sides, ranges, strict=True))
    source = str(sides[0].normalized.source)
    before, after = _before(source, start), _after(source, end)
    if start == end and comparison.normalizer.language.spaced:
        before, after = (f"{before} ", after) if start else ("", f" {after}".rstrip())
    heard = sides[1].normalized.source[slice(*written)]
    return CriticalError(utterance, kind, fault.change, source[start:end], heard, before, after)


def _whole_phrases(side: Side, columns: Range) -> Range:
    """The tokens of `don't` have one place in the source, so they are shown together."""
    first, last = side.tokens(columns)
    if first == last:
        return columns
    while first and side.places[first - 1] == side.places[first]:
        first -= 1
    while last < len(side.places) and side.places[last] == side.places[last - 1]:
        last += 1
    return hull([columns, (side.firsts[first], side.lasts[last - 1])])


def _before(source: str, end: int) -> str:
    start = max(0, end - CONTEXT)
    if stops := [stop for stop in _SENTENCE_END.finditer(source, start, end + 1) if stop.end() <= end]:
        return source[stops[-1].end() : end].lstrip()
    return "…" + source[start:end].split(" ", 1)[-1] if start else source[:end].lstrip()


def _after(source: str, start: int) -> str:
    end = start + CONTEXT
    if stop := _SENTENCE_END.search(source, start, end):
        return source[start : stop.end()]
    return source[start:end].rsplit(" ", 1)[0] + "…" if end < len(source) else source[start:].rstrip()
