"""Negations that were lost or added."""

from collections.abc import Iterator

from lang_rules import NegationFinder
from polywer.metrics.comparison import Comparison, Mention, Place, Side
from polywer.metrics.findings import Fault, Findings


def check_negations(comparison: Comparison, finder: NegationFinder) -> Findings:
    said = _mentions(comparison.reference, finder)
    faults: list[Fault] = []
    if comparison.differences:
        written = _mentions(comparison.hypothesis, finder)
        repeated = _repeated(said, comparison), _repeated(written, comparison)
        for place in comparison.places(said, written):
            faults += _faults(place, comparison, repeated)
    wrong = {fault.said for fault in faults}
    return Findings(sum(not (mention.detail or mention in wrong) for mention in said), faults)


def _mentions(side: Side, finder: NegationFinder) -> list[Mention]:
    """The key is the wording, and the detail the stem of a word with a prefix."""
    found = list(finder.find(side.text))
    numbers = (span for span in side.normalized.spans() if span.phrase.kind == "number") if found else ()
    in_numbers = {at for span in numbers for at in range(span.start, span.end)}  # `No. 5`, or a zero.
    return [
        Mention(side.columns(start, end), side.text.lower[start:end], stem)
        for start, end, stem in found
        if side.text.tokens_at(start, end)[0] not in in_numbers
    ]


def _faults(place: Place, comparison: Comparison, repeated: tuple[set[Mention], set[Mention]]) -> Iterator[Fault]:
    """One negation for another, or two for one, changes nothing: only a place that is negated on one side counts."""
    sides = comparison.reference, comparison.hypothesis
    mine, theirs = (side.text.text_of(*side.tokens(place.columns)).lower().replace("'", " ").split() for side in sides)
    said, written = (
        [mention for mention in mentions if not mention.detail or (mention.detail in others and mine != theirs)]
        for mentions, others in ((place.reference, theirs), (place.hypothesis, mine))
    )
    if bool(said) == bool(written):
        return
    is_split = "".join(mine) == "".join(theirs)
    wordings = set()
    for mention in said or written:
        is_harmless = mention in repeated[not said] or mention.key in wordings or (mention.detail and is_split)
        if not is_harmless and comparison.differences_in(mention.columns):
            yield Fault(mention, None) if said else Fault(None, mention)
        wordings.add(mention.key)


def _repeated(mentions: list[Mention], comparison: Comparison) -> set[Mention]:
    """Those of a row, as in *no, no, no*, of which one was recognized."""
    rows: list[list[Mention]] = []
    for mention in mentions:
        if not (rows and rows[-1][-1].key == mention.key and rows[-1][-1].columns[1] >= mention.columns[0]):
            rows.append([])
        rows[-1].append(mention)
    heard = (row for row in rows if not all(comparison.differences_in(mention.columns) for mention in row))
    return {mention for row in heard for mention in row}
