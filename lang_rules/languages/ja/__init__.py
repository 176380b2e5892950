"""Japanese: words and spelling variants come from Sudachi."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from lang_rules.language import Language
from lang_rules.languages.ja.spellings import Orthography, SpellingFinder
from lang_rules.languages.ja.sudachi import morphemes
from lang_rules.rules.records import parse_record
from lang_rules.spans import Span


class Plugin(Language):
    finds_spellings = True
    data_packages = ("sudachipy", "sudachidict-core")
    own_keys = ("orthography",)

    def segment(self, text: str) -> list[str]:
        return " ".join(morpheme.surface() for morpheme in morphemes(text)).split()

    def spellings(self, tokens: Sequence[str], start: int, end: int) -> Iterable[Span]:
        return self._finder.find(tokens, start, end)

    @cached_property
    def _finder(self) -> SpellingFinder:
        return SpellingFinder(parse_record(Orthography, self.rules.own["orthography"], "orthography"))
