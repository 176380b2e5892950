"""Negations that were lost or added."""

from collections.abc import Iterator

from lang_rules import NegationFinder
from polywer.align.alignment import Alignment
from polywer.align.sides import AlignedText
from polywer.metrics.mentions import Check, Fault, Mention, Place, places


def check_negations(alignment: Alignment, finder: NegationFinder) -> Check:
    said = _mentions(alignment.reference, finder)
    faults: list[Fault] = []
    if alignment.columns.runs:
        written = _mentions(alignment.hypothesis, finder)
        repeated = _repeated(said, alignment), _repeated(written, alignment)
        for place in places(alignment.columns, said, written):
            faults += _faults(place, alignment, repeated)
    wrong = {fault.said for fault in faults}
    return Check(sum(not (mention.detail or mention in wrong) for mention in said), faults)


def _mentions(side: AlignedText, finder: NegationFinder) -> list[Mention]:
    """The key is the wording, and the detail the stem of a word with a prefix."""
    found = list(finder.find(side.text))
    numbers = (span for span in side.normalized.spans() if span.phrase.kind == "number") if found else ()
    in_numbers = {at for span in numbers for at in range(span.start, span.end)}  # `No. 5`, or a zero.
    return [
        Mention(side.columns(start, end), side.text.lower[start:end], stem)
        for start, end, stem in found
        if side.text.tokens_at(start, end)[0] not in in_numbers
    ]


def _faults(place: Place, alignment: Alignment, repeated: tuple[set[Mention], set[Mention]]) -> Iterator[Fault]:
    """One negation for another, or two for one, changes nothing: only a place that is negated on one side counts."""
    sides = alignment.reference, alignment.hypothesis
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
        if not is_harmless and alignment.columns.runs_in(mention.columns):
            yield Fault(mention, None) if said else Fault(None, mention)
        wordings.add(mention.key)


def _repeated(mentions: list[Mention], alignment: Alignment) -> set[Mention]:
    """Those of a row, as in *no, no, no*, of which one was recognized."""
    rows: list[list[Mention]] = []
    for mention in mentions:
        if not (rows and rows[-1][-1].key == mention.key and rows[-1][-1].columns[1] >= mention.columns[0]):
            rows.append([])
        rows[-1].append(mention)
    heard = (row for row in rows if not all(alignment.columns.runs_in(mention.columns) for mention in row))
    return {mention for row in heard for mention in row}
