"""Codes, strings of digits, and e-mail and web addresses in which anything changed."""

from collections.abc import Iterator, Sequence

from lang_rules import Phrase, Span
from polywer.align.alignment import Alignment
from polywer.align.sides import AlignedText
from polywer.metrics.mentions import Cover, Fault, Mention, overlapping

DIGITS = "digits"
KINDS = ("code", "address", DIGITS)
"""The kinds of `Meaning` in which every letter and digit matters."""


def codes_in(side: AlignedText) -> list[Mention]:
    """The letters of a code and its digits are spans of their own, so those that touch are joined.

    The detail is whether it has letters.
    """
    rows: list[list[Span]] = []
    for span in side.normalized.spans():
        if span.start < span.end and (span.phrase.kind == "number" or _kind(span.phrase) in KINDS):
            last = rows[-1][-1] if rows else None
            if not (last and last.end == span.start and "code" in (last.phrase.kind, span.phrase.kind)):
                rows.append([])
            rows[-1].append(span)
    return [
        Mention((side.firsts[row[0].start], side.lasts[row[-1].end - 1]), None, kinds != {DIGITS})
        for row in rows
        if (kinds := {_kind(span.phrase) for span in row}.intersection(KINDS))
    ]


def wrong_codes(alignment: Alignment, said: list[Mention], wrong_numbers: Sequence[Fault]) -> Iterator[Fault]:
    """Digits that are only worded differently are no wrong number, and so no wrong code either."""
    changed = Cover(fault.columns for fault in wrong_numbers)
    for place in overlapping(said, codes_in(alignment.hypothesis)) if alignment.columns.runs else ():
        has_letters = any(mention.detail for mention in (*place.reference, *place.hypothesis))
        if alignment.columns.runs_in(place.columns) and (has_letters or changed.touches(place.columns)):
            mine, theirs = (text.replace(" ", "") for text in alignment.texts_in(place.columns))
            if mine != theirs or changed.touches(place.columns):
                # The other side may say it in plain words, so whatever stands in these columns is its version.
                whole = Mention(place.columns, None)
                yield Fault(whole if mine else None, whole if theirs else None)


def _kind(phrase: Phrase) -> str:
    return phrase.meanings[0].kind if phrase.meanings else ""
