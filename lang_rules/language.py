"""The contract between a language and the rest."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Literal
from zlib import crc32

import regex
from unicodedata2 import normalize

from lang_rules.characters import fold_compatible, fold_signs, placed_words
from lang_rules.rules.schema import Rules
from lang_rules.sounds import Passage, Place
from lang_rules.spans import Span

if TYPE_CHECKING:
    from lang_rules.pronunciation import Pronouncer

_PLAIN_ASCII = re.compile(r"[ -_a-~]*").fullmatch
"""Without control characters, and without the ` that is folded to an apostrophe."""
_LETTER_WITH_MARKS = regex.compile(r"[^\p{M}\p{Lm}][\p{M}\p{Lm}]*")


class Language:
    """A language's rule file, and the few things that may need code. A plugin overrides only what it needs."""

    finds_spellings = False
    """Whether `spellings` is worth calling."""
    compares_words = False
    """Whether `same_words` and `word_spellings` are worth calling."""
    keeps_script = False
    second: Language | None = None
    """Where a text mixes two languages: the other one, which has a `script` of its own."""
    script = ""
    data_packages: tuple[str, ...] = ()
    """Installed distributions whose versions can change a score."""
    own_keys: tuple[str, ...] = ()
    """Further keys of `rules.toml`, which the language's code finds in `rules.own`."""

    def __init__(self, code: str, rules: Rules, has_plugin: bool = True) -> None:
        self.code = code
        """As results show it: `ja`, or `pt-BR` where the region changes the rules."""
        self.rules = rules
        self.has_plugin = has_plugin
        self.unit: Literal["word", "char", "mixed"] = rules.unit
        self.spaced = rules.spaced
        self.locale = rules.locale or code.replace("-", "_")
        self.cldr_locale = self.locale if rules.numbers.cldr else None
        self._keeps_ascii = type(self) is Language and not rules.folds
        self._capitals = tuple(rules.lower_case.items())

    def prepare(self, text: str) -> str:
        """The text as all rules see it: one encoding for each letter, digit and sign. Letter case is kept."""
        if self._keeps_ascii and _PLAIN_ASCII(text):
            return text
        text = self.fold(fold_compatible(text))
        return fold_signs(text if self.keeps_script else self.fold_script(text))

    def fold(self, text: str) -> str:
        """Unify what the script can write in several ways."""
        for pattern, replacement in self._folds:
            if pattern.search(text):  # Much quicker than a substitution that finds nothing.
                text = pattern.sub(replacement, text)
        return text

    def fold_script(self, text: str) -> str:
        """Convert a second script of the language, such as Traditional Chinese. A user can keep them apart."""
        return text

    @property
    def has_marks(self) -> bool:
        """Whether `marked_words` is worth calling."""
        return bool(self.rules.rival_marks or self.rules.stress_mark)

    def marked_words(self, text: str) -> Iterable[tuple[int, str]]:
        """The words of a raw text that may tell more than the folds leave of them, each after its position."""
        if not self._optional_mark.search(normalize("NFD", text)):
            return ()
        return placed_words(text)

    def tells_apart(self, first: str, second: str) -> bool:
        """Whether two marked words that fold alike are different words. A letter without a mark contradicts nothing."""
        words = [_LETTER_WITH_MARKS.findall(normalize("NFD", word)) for word in (first, second)]
        if stress := self.rules.stress_mark:
            mine, theirs = ({at for at, letter in enumerate(word) if stress in letter} for word in words)
            if mine and theirs and mine.isdisjoint(theirs):
                return True
        found = (
            [set(rivals.findall(letter)) for letter in letters]
            for letters in zip(*words, strict=False)
            for rivals in self._rival_marks
        )
        return any(mine and theirs and mine.isdisjoint(theirs) for mine, theirs in found)

    def lower(self, text: str) -> str:
        # Not casefold(), which would make Maße and Masse one word.
        for capital, small in self._capitals:
            text = text.replace(capital, small)
        return text.lower()

    def segment(self, text: str) -> list[str]:
        """The words of normalized text in an unspaced script."""
        from icu4py.breakers import WordBreaker

        # ICU's dictionaries hold the Thai and Lao sara am that NFKC takes apart.
        composed = text.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
        return " ".join(WordBreaker(composed, self.locale)).split()

    def spellings(self, tokens: Sequence[str], start: int, end: int) -> Iterable[Span]:
        """Spans that are too costly to find everywhere. Asked only where `tokens[start:end]` did not match.

        `tokens` are the error and a little of its clause; the range is empty where the other side has more.
        """
        return ()

    def same_words(self, mine: Passage, theirs: Passage, errors: Sequence[Place]) -> Iterable[Place]:
        """The places around the errors where two unspaced texts spell the same words differently, in order."""
        return ()

    def word_spellings(self, text: str) -> Iterable[Span]:
        """What `same_words` would accept for each word, as far as one text tells. Key terms are found by it."""
        return ()

    def is_inside_word(self, before: str, number: str, after: str) -> bool:
        """Whether unspaced text that reads as a number is there a part of another word, as 拾 is of 收拾."""
        counters = self.rules.counters
        if not counters or after.startswith(counters) or before.endswith(self.rules.before_numbers):
            return False
        edges = set(accumulate(map(len, map(fold_compatible, self.segment(before + number + after))), initial=0))
        start, end = len(fold_compatible(before)), len(fold_compatible(before + number))
        return start not in edges or end not in edges

    def pronouncer(self) -> Pronouncer:
        """It raises `LanguageError` where there is none, or a package that it needs is missing."""
        from lang_rules.pronunciation import pronouncer_for

        return pronouncer_for(self.code, self.rules, self.prepare)

    def fingerprint(self, case_only: bool = False) -> int:
        """A number that changes whenever the rules do. The simple profiles use only those for letter case."""
        rules = repr(self.rules.lower_case if case_only else self.rules)
        return crc32(rules.encode(), self.second.fingerprint(case_only) if self.second else 0)

    def mixed_with(self, second: Language, script: str) -> Language:
        """`second` is a language with spaces, and it reads the words in `script`."""
        both, second = copy(self), copy(second)
        both.code, both.second, second.script = f"{self.code},{second.code}", second, script
        both.unit = second.unit = "word" if self.unit == "word" else "mixed"
        both.data_packages = (*self.data_packages, *second.data_packages)
        return both

    def keeping_script(self) -> Language:
        other = copy(self)
        other.keeps_script = True
        return other

    @cached_property
    def _folds(self) -> list[tuple[regex.Pattern[str], str]]:
        return [(regex.compile(pattern), replacement) for pattern, replacement in self.rules.folds]

    @cached_property
    def _rival_marks(self) -> list[regex.Pattern[str]]:
        return [regex.compile(marks) for marks in self.rules.rival_marks]

    @cached_property
    def _optional_mark(self) -> regex.Pattern[str]:
        return regex.compile("|".join(filter(None, (*self.rules.rival_marks, self.rules.stress_mark))))
