"""The share of the correct words whose letter case is wrong."""

from collections.abc import Iterator, Sequence

from polywer.align.alignment import Alignment
from polywer.align.sides import PlacedUnits
from polywer.metrics.meter import Utterance, standard_signature
from polywer.metrics.tallies import Ratio, Tallies

signature_parts = standard_signature
OWN_CASE = frozenset({"number", "abbreviation", "acronym", "symbol", "code", "address"})
"""The kinds of rule whose written form has a case of its own: `Mr.` for *mister*, `MB` for *megabytes*."""


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    return (Tallies({"case": _case_errors(utterance.of_words())}) for utterance in utterances)


def _case_errors(alignment: Alignment) -> Ratio:
    mine, theirs = alignment.placed_units
    words = alignment.units[0]
    wrong = correct = 0
    done = (0, 0), (0, 0)
    for action, i, j in alignment.unit_columns:
        if action == "equal" and i is not None and j is not None and words[i] != words[i].upper():
            correct += 1
            places = mine.places[i], theirs.places[j]
            # The two words of `I'm` have one capital between them.
            is_new = places[0] != done[0] and places[1] != done[1]
            done = places
            wrong += is_new and _differs(mine, i, theirs, j, alignment)
    return Ratio(wrong, correct)


def _differs(mine: PlacedUnits, i: int, theirs: PlacedUnits, j: int, alignment: Alignment) -> bool:
    said, written = mine.text[slice(*mine.places[i])], theirs.text[slice(*theirs.places[j])]
    if said == written:
        return False
    said, written = ("".join(filter(str.isalpha, text)) for text in (said, written))
    lower = alignment.normalizer.language.lower
    if lower(said) != lower(written):
        # Of two spellings only the first letters can be compared: *Colour* and *color*.
        kinds = {kind for side, at in ((mine, i), (theirs, j)) for _, kind in side.marks_in(*side.places[at])}
        if kinds & OWN_CASE or lower(said[:1]) != lower(written[:1]) or said[1:].isupper() or written[1:].isupper():
            return False
        said, written = said[:1], written[:1]
    first = _follows_capital(mine, i) or _follows_capital(theirs, j)
    return said[first:] != written[first:]


def _follows_capital(side: PlacedUnits, at: int) -> bool:
    """Whether a filler, which is not counted, took the capital of the sentence: *Um, the* and *The*."""
    gap = side.text[side.places[at - 1][1] if at else 0 : side.places[at][0]].rstrip(", ")
    return gap.istitle() and gap[-1].isalpha()
