"""Japanese: words, their spellings and their sounds come from Sudachi."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from lang_rules.language import Language
from lang_rules.languages.ja import numerals
from lang_rules.languages.ja.spellings import SpellingFinder
from lang_rules.languages.ja.sudachi import analyzed
from lang_rules.languages.ja.words import Lexis, Orthography
from lang_rules.rules.records import parse_record
from lang_rules.sounds import Passage, Place
from lang_rules.spans import Span

if TYPE_CHECKING:
    from lang_rules.pronunciation import Pronouncer


class Plugin(Language):
    compares_words = True
    data_packages = ("sudachipy", "sudachidict-core")
    own_keys = ("orthography",)

    def segment(self, text: str) -> list[str]:
        return " ".join(morpheme.surface() for morpheme in analyzed(text)[0]).split()

    def same_words(self, mine: Passage, theirs: Passage, errors: Sequence[Place]) -> Iterable[Place]:
        return self._finder.same_words(mine, theirs, errors)

    def word_spellings(self, text: str) -> Iterable[Span]:
        return self._finder.word_spellings(text)

    def is_inside_word(self, before: str, number: str, after: str) -> bool:
        return numerals.is_inside_word(before, number, after, self._finder.lexis, self.rules)

    def pronouncer(self) -> Pronouncer:
        from lang_rules.languages.ja.pronunciation import Speaker
        from lang_rules.pronunciation import Pronouncer

        return Pronouncer(Speaker(self._orthography, self._finder.lexis).say, "sudachi")

    @cached_property
    def _orthography(self) -> Orthography:
        return parse_record(Orthography, self.rules.own["orthography"], "orthography")

    @cached_property
    def _finder(self) -> SpellingFinder:
        return SpellingFinder(self._orthography, Lexis(self._orthography))
