"""Negations that were lost, added or moved."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from lang_rules import NegationFinder
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range
from polywer.align.sides import AlignedText
from polywer.metrics.mentions import LONGEST_REPEAT, Check, Cover, Fault, Mention, Place, places


def check_negations(alignment: Alignment, finder: NegationFinder) -> Check:
    said = _mentions(alignment.reference, finder)
    if not alignment.columns.runs:
        return Check(len(said))
    written = _mentions(alignment.hypothesis, finder)
    written += _affixed(alignment.hypothesis, written, finder, alignment)
    affixed = _affixed(alignment.reference, said, finder, alignment)
    found = places(alignment.columns, said + affixed, written, _swaps(alignment))
    return Check.of(said, [fault for place in found for fault in _faults(place, alignment, finder)])


def _mentions(side: AlignedText, finder: NegationFinder) -> list[Mention]:
    """The key is the wording."""
    found = list(finder.find(side.text))
    numbers = (span for span in side.normalized.spans() if span.phrase.kind == "number") if found else ()
    in_numbers = {at for span in numbers for at in range(span.start, span.end)}  # `No. 5`, or a zero.
    return [
        Mention(side.columns(start, end), side.text.lower[start:end])
        for start, end, *_ in found
        if side.text.tokens_at(start, end)[0] not in in_numbers
    ]


def _affixed(side: AlignedText, plain: list[Mention], finder: NegationFinder, alignment: Alignment) -> list[Mention]:
    """The wrong words that a prefix or a suffix may negate. The detail is the `Negation`."""
    taken = Cover(mention.columns for mention in plain)
    return [
        Mention(columns, found.stems, found)
        for found in finder.find_affixed(side.text)
        if alignment.columns.runs_in(columns := side.columns(found.start, found.end)) and not taken.touches(columns)
    ]


def _faults(place: Place, alignment: Alignment, finder: NegationFinder) -> Iterator[Fault]:
    """One negation for another, or two for one, changes nothing: only a place that is negated on one side counts."""
    sides = alignment.reference, alignment.hypothesis
    mine, theirs = (text.replace(" ", "").replace("'", "") for text in alignment.texts_in(place.columns))
    if mine == theirs and any(mention.detail for mention in (*place.reference, *place.hypothesis)):
        return  # An affix was only split off or joined.

    def is_negation(mention: Mention, side: int) -> bool:
        if not mention.detail:
            return True
        near = mention.columns[0] - LONGEST_REPEAT, mention.columns[1] + LONGEST_REPEAT
        columns = max(near[0], place.columns[0]), min(near[1], place.columns[1])
        own, other = (each.text.text_of(*each.tokens(columns)).lower() for each in (sides[side], sides[not side]))
        return finder.is_opposed(mention.detail, own, other)

    said = [mention for mention in place.reference if is_negation(mention, 0)]
    written = [mention for mention in place.hypothesis if is_negation(mention, 1)]
    if said and written:
        if _has_moved(place, alignment):
            yield Fault(said[0]._replace(columns=place.columns), written[0]._replace(columns=place.columns))
        return
    wordings = set()
    for mention in said or written:
        is_wrong = alignment.columns.runs_in(mention.columns) and not _is_repeat(mention, sides[not said], alignment)
        if is_wrong and mention.key not in wordings:
            wordings.add(mention.key)
            yield Fault(mention, None) if said else Fault(None, mention)


def _swaps(alignment: Alignment) -> Iterator[Range]:
    """Where two words changed places, and the alignment has made a hit of one of them."""
    mine, theirs = alignment.tokens
    for first, second in pairwise(alignment.columns.runs):
        texts = [(mine[slice(*run.reference)], theirs[slice(*run.hypothesis)]) for run in (first, second)]
        if texts[0] == texts[1][::-1] and not all(texts[0]):
            between = first.reference[1], second.reference[0]
            if alignment.reference.text.whole_words(between[0], between[0] + 1) == between:
                yield first.columns[0], second.columns[1]


def _has_moved(place: Place, alignment: Alignment) -> bool:
    """Whether a negation changed places with a word across a comma: *no fever, chills* and *fever, no chills*."""
    sides = [(side, *side.tokens(place.columns)) for side in (alignment.reference, alignment.hypothesis)]
    mine, theirs = (side.text.tokens[start:end] for side, start, end in sides)
    has_comma = any(bisect_right(side.pauses, start) < bisect_left(side.pauses, end) for side, start, end in sides)
    return has_comma and sorted(mine) == sorted(theirs)


def _is_repeat(mention: Mention, side: AlignedText, alignment: Alignment) -> bool:
    """Whether only a repetition is wrong, as in *no, no, no* or *I don't, I don't know*, and one copy is right."""
    start, end = side.tokens(mention.columns)
    run = alignment.columns.runs_in(mention.columns)[0]
    mine, other = (run.reference, run.hypothesis) if side is alignment.reference else (run.hypothesis, run.reference)
    for shift in side.text.repeats_of(start, end, LONGEST_REPEAT):
        # The speaker's last word on it must stand: *I don't, I do* is another statement.
        if shift > 0 or shift == start - end or (other[0] == other[1] and mine[1] - mine[0] >= -shift):
            for at in range(start + shift, start + shift * (LONGEST_REPEAT + 1), shift):
                if at < 0 or side.text.tokens[at : at + end - start] != side.text.tokens[start:end]:
                    break
                if not alignment.columns.runs_in((side.firsts[at], side.lasts[at + end - start - 1])):
                    return True
    return False
