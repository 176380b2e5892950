"""Find the words that stand in contrast to others: *daily* and *weekly*, *Monday* and *Sunday*, *left* and *right*."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

import regex

from lang_rules.language import Language
from lang_rules.meaning.facts import facts_of, folded_wordings
from lang_rules.numbers.libraries import SLOT, Cldr
from lang_rules.numbers.tables import literal
from lang_rules.text.running_text import RunningText

DURATIONS = ("second", "minute", "hour", "day", "week", "month", "year")
LONG_WORD = 5
LONGEST_ENDING = 3
"""A long word is also found with an ending of so many letters."""


class Contrast(NamedTuple):
    """Its place in a running text."""

    start: int
    end: int
    members: frozenset[tuple[str, int]]
    """The name of each set that it may belong to, and which of the set's things it is."""


class ContrastFinder:
    def __init__(self, language: Language) -> None:
        facts = facts_of(language)
        self.language = language
        self.anywhere = _members({**_calendar(language), **facts.contrasts}, language)
        self.at_numbers = _members(facts.contrasts_at_numbers, language)
        listed = self.anywhere.keys() | self.at_numbers.keys()
        start = r"\b" if language.spaced else ""
        end = "" if language.unit == "char" else rf"(?:\b|(?<=\w{{{LONG_WORD}}})\w{{1,{LONGEST_ENDING}}}\b)"
        pattern = rf"{start}(\L<listed>){end}" if listed else "(?!)"
        self.pattern = regex.compile(pattern, listed=listed, ignore_unused=True)

    def find(self, text: RunningText, number_edges: Container[int]) -> Iterator[Contrast]:
        """`number_edges` are the places in the text at which a number starts or ends."""
        for match in self.pattern.finditer(text.lower):
            (start, end), wording = match.span(), match[1]
            members = self.anywhere.get(wording, frozenset())
            if any(at in number_edges for at in (start - 1, start, end, end + 1)):
                members |= self.at_numbers.get(wording, frozenset())
            elif len(wording) == 1 and not text.edges.issuperset((start, end)):
                continue  # One character of a longer word.
            if members:
                yield Contrast(start, end, members)


def _members(sets: Mapping[str, Sequence[str]], language: Language) -> dict[str, frozenset[tuple[str, int]]]:
    found = defaultdict(set)
    for name, templates in sets.items():
        for member, template in enumerate(templates):
            for wording in folded_wordings([template], language):
                found[wording].add((name, member))
    return {wording: frozenset(members) for wording, members in found.items()}


def _calendar(language: Language) -> dict[str, list[str]]:
    """The sets that CLDR has in every language. Names that are numbers are left to the numbers."""
    if not language.cldr_locale:
        return {}
    cldr = Cldr(language.cldr_locale)
    sets = {
        "weekdays": [[cldr.locale.days[use]["wide"][day] for use in ("format", "stand-alone")] for day in range(7)],
        "months": [cldr.month_names(month, "wide") for month in range(1, 13)],
        "durations": [list(cldr.unit_names(f"duration-{unit}").values()) for unit in DURATIONS],
    }
    return {
        name: ["|".join(literal(text.replace(SLOT, "")) for text in texts if not _has_digit(text)) for texts in members]
        for name, members in sets.items()
    }


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
