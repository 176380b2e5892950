"""Codes, strings of digits, and e-mail and web addresses in which anything changed."""

from lang_rules import Phrase, Span
from polywer.align.alignment import Alignment
from polywer.align.sides import AlignedText
from polywer.metrics.mentions import Check, Fault, Mention, overlapping

KINDS = ("code", "address", "digits")
"""The kinds of `Meaning` in which every letter and digit matters."""


def check_codes(alignment: Alignment) -> Check:
    said = _mentions(alignment.reference)
    faults = []
    for place in overlapping(said, _mentions(alignment.hypothesis)) if alignment.columns.runs else ():
        if alignment.columns.runs_in(place.columns):
            mine, theirs = (text.replace(" ", "") for text in alignment.texts_in(place.columns))
            if mine != theirs:
                # The other side may say it in plain words, so whatever stands in these columns is its version.
                whole = Mention(place.columns, None)
                faults.append(Fault(whole if mine else None, whole if theirs else None))
    return Check.of(said, faults)


def _mentions(side: AlignedText) -> list[Mention]:
    """The letters of a code and its digits are spans of their own, so those that touch are joined."""
    rows: list[list[Span]] = []
    for span in side.normalized.spans():
        if span.start < span.end and (span.phrase.kind == "number" or _is_code(span.phrase)):
            if not (
                rows and (last := rows[-1][-1]).end == span.start and "code" in (last.phrase.kind, span.phrase.kind)
            ):
                rows.append([])
            rows[-1].append(span)
    return [
        Mention((side.firsts[row[0].start], side.lasts[row[-1].end - 1]), None)
        for row in rows
        if any(_is_code(phrase) for *_, phrase in row)
    ]


def _is_code(phrase: Phrase) -> bool:
    return any(meaning.kind in KINDS for meaning in phrase.meanings[:1])
