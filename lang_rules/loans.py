"""Loanwords that people spell in many ways, in a language that is counted by character.

The same liberties would join native words that differ, so they hold only for the loans that `rules.toml` lists.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from lang_rules.cache import Cache
from lang_rules.language import Language
from lang_rules.rules.records import parse_record
from lang_rules.rules.templates import wordings
from lang_rules.sounds import Passage, Place
from lang_rules.spans import Meaning, OneOf, Phrase, Span

LONGEST = 24
"""How far before an error a loan may start."""


class Loans(NamedTuple):
    """The table `loans` of the rule file."""

    words: tuple[str, ...]
    """Templates, each with the spellings of one word."""
    liberties: tuple[tuple[str, str], ...] = ()
    """A pattern for a part of a listed spelling, and one for what may be written there."""
    optional_marks: str = ""
    """Marks that a loan may have or lack after any letter."""


class LanguageWithLoans(Language):
    compares_words = True
    own_keys: tuple[str, ...] = ("loans",)

    def same_words(self, mine: Passage, theirs: Passage, errors: Sequence[Place]) -> Iterator[Place]:
        """A loan must start at the same place in both texts, at or before an error that it covers."""
        done = 0
        for at, (start, end, other_start, _) in enumerate(errors):
            earliest = max(start - LONGEST, done, errors[at - 1][1] if at else 0)
            for i in range(earliest, min(start + 1, len(mine.text))):
                j = i + other_start - start
                said = self._loan_at(mine.text, i)
                written = said and self._loan_at(theirs.text, j)
                if not said or not written or said[0] != written[0] or said[1] < end:
                    continue
                if mine.text[i : said[1]] != theirs.text[j : written[1]]:
                    done = said[1]
                    yield i, done, j, written[1]
                    break

    def word_spellings(self, text: str) -> Iterator[Span]:
        for start in range(len(text)):
            if found := self._loan_at(text, start):
                yield Span(start, found[1], _phrase(text[start : found[1]], found[0]))

    def _loan_at(self, text: str, at: int) -> tuple[str, int] | None:
        """The name and the end of the longest loan that starts at a place."""
        pattern, names = self._patterns[text[at : at + 1]]
        found = pattern.match(text, at)
        return (names[found.lastindex or 0], found.end()) if found else None

    @cached_property
    def _loans(self) -> Loans:
        return parse_record(Loans, self.rules.own["loans"], "loans")

    @cached_property
    def _patterns(self) -> Cache[str, tuple[re.Pattern[str], list[str]]]:
        """By first letter, so that only those are compiled that a text needs. Each name is that of a group."""
        named = {each: group[0] for group in map(wordings, self._loans.words) for each in map(self.prepare, group)}
        longest_first = sorted(named, key=len, reverse=True)

        def compiled(letter: str) -> tuple[re.Pattern[str], list[str]]:
            words = [word for word in longest_first if word[0] == letter]
            pattern = "|".join(f"({self._pattern(word)})" for word in words)
            return re.compile(pattern or "(?!)"), ["", *map(named.__getitem__, words)]

        return Cache(compiled)

    def _pattern(self, word: str) -> str:
        _, liberties, marks = self._loans
        bare = "".join(letter for letter in word if letter not in marks)
        parts = re.finditer("|".join([*(f"({part})" for part, _ in liberties), "."]), bare)
        gap = f"[{marks}]*" if marks else ""
        return "".join((liberties[part.lastindex - 1][1] if part.lastindex else part[0]) + gap for part in parts)


def _phrase(written: str, name: str) -> Phrase:
    return Phrase("spelling", written, written, lambda: OneOf([written, name]), (Meaning("spelling", name),))
