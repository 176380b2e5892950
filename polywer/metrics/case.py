"""The share of the correct words whose letter case is wrong."""

from collections.abc import Callable, Iterator, Sequence

import regex

from polywer.align.alignment import Alignment
from polywer.align.sides import PlacedUnits
from polywer.metrics.meter import Utterance, standard_signature
from polywer.metrics.tallies import Ratio, Tallies

signature_parts = standard_signature
OWN_CASE = frozenset({"number", "abbreviation", "acronym", "symbol", "code", "address"})
"""The kinds of rule whose written form has a case of its own: `Mr.` for *mister*, `MB` for *megabytes*."""

_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    return (Tallies({"case": _case_errors(utterance.of_words())}) for utterance in utterances)


def _case_errors(alignment: Alignment) -> Ratio:
    mine, theirs = alignment.placed_units
    words, lower = alignment.units[0], alignment.normalizer.language.lower
    correct = 0
    wrong: set[int] = set()  # By their start in the source, as the two words of `I'm` have one capital between them.
    for action, i, j in alignment.unit_columns:
        if action == "equal" and i is not None and j is not None and words[i] != words[i].upper():
            correct += 1
            if mine.text[slice(*mine.places[i])] != theirs.text[slice(*theirs.places[j])]:
                (start, said), (_, written) = _spelling(words[i], mine, i, lower), _spelling(words[i], theirs, j, lower)
                if lower(said) != lower(written):
                    # Of two spellings only the first letters can be compared: *Colour* and *color*.
                    has_own_case = _has_own_case(said, mine, i) or _has_own_case(written, theirs, j)
                    if has_own_case or lower(said[:1]) != lower(written[:1]):
                        continue
                    said, written = said[:1], written[:1]
                first = _follows_capital(mine, i) or _follows_capital(theirs, j)
                if said[first:] != written[first:]:
                    wrong.add(start)
    return Ratio(len(wrong), correct)


def _spelling(word: str, side: PlacedUnits, at: int, lower: Callable[[str], str]) -> tuple[int, str]:
    """Where a word starts, and its letters. The words of `Film-Editing` share one place, but each has its own part."""
    parts = list(_LETTERS.finditer(side.text, *side.places[at]))
    own = next((part for part in parts if lower(part[0]) == word), None)
    return (own.start(), own[0]) if own else (side.places[at][0], "".join(part[0] for part in parts))


def _has_own_case(letters: str, side: PlacedUnits, at: int) -> bool:
    return letters[1:].isupper() or any(kind in OWN_CASE for _, kind in side.marks_in(*side.places[at]))


def _follows_capital(side: PlacedUnits, at: int) -> bool:
    """Whether a filler, which is not counted, took the capital of the sentence: *Um, the* and *The*."""
    gap = side.text[side.places[at - 1][1] if at else 0 : side.places[at][0]].rstrip(", ")
    return gap.istitle() and gap[-1].isalpha()
