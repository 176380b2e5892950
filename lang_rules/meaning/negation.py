"""Find negations, by a language's `negation.toml`."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

import regex

from lang_rules.language import Language
from lang_rules.meaning.facts import any_of, any_wording, folded_wordings, load
from lang_rules.text.running_text import WORD, RunningText

FILE = "negation.toml"
LONG_STEM = 6
CLEAR_SUFFIX = 3
"""A suffix of so many letters is no accident, so its stem may have any other ending: *harmless*, *harmful*."""


class Negation(NamedTuple):
    """Its place in a running text."""

    start: int
    end: int
    stems: tuple[str, ...] = ()
    """For a word that only may be negated by its prefix or suffix: the rest of it. `unsafe` is so beside `safe`."""
    suffix: str = ""


class NegationRules(NamedTuple):
    """`words` are templates, and the others regular expressions."""

    words: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    idioms: tuple[str, ...] = ()
    """Phrases that hold a negation and deny nothing."""


class NegationFinder:
    def __init__(self, language: Language, rules: NegationRules) -> None:
        self.fingerprint = crc32(repr(rules).encode())
        self.by_character = language.unit == "char"
        edge = r"\b" if language.spaced else ""
        self.words = any_wording(folded_wordings(rules.words, language), language)
        self.idioms = regex.compile(rf"{edge}(?:{any_of(rules.idioms, language)}){edge}")
        self.patterns = regex.compile(any_of(rules.patterns, language))
        # Where characters are counted, endings and particles follow directly, so two characters stand for a word.
        after, before = (r"\w\w", r"\w\w") if self.by_character else (r"\w{3,}", r"\b\w{2,60}?")
        self.prefixed = [
            regex.compile(rf"{edge}(?:{any_of([prefix], language)})(?P<stem>{after})") for prefix in rules.prefixes
        ]
        self.any_prefix = regex.compile(rf"{edge}(?:{any_of(rules.prefixes, language)})")
        suffix = rf"(?:{any_of(rules.suffixes, language)}){edge}"
        self.suffixed = regex.compile(rf"(?={suffix})(?<=(?P<stem>{before})){suffix}")

    def find(self, text: RunningText) -> Iterator[Negation]:
        """In order. Where rules overlap, they have found one negation."""
        lower = self.idioms.sub(lambda idiom: "_" * len(idiom[0]), text.lower)
        found = [Negation(*match.span()) for match in self.patterns.finditer(lower)]
        found += [
            Negation(*match.span()) for match in self.words.finditer(lower) if text.edges.issuperset(match.span())
        ]
        done = 0
        for negation in sorted(found, key=lambda negation: (negation.start, -negation.end)):
            if negation.start >= done:
                yield negation
                done = negation.end

    def find_affixed(self, text: RunningText) -> Iterator[Negation]:
        """The words that look negated by a prefix or a suffix."""
        for match in self.any_prefix.finditer(text.lower):
            if words := [word for prefixed in self.prefixed if (word := prefixed.match(text.lower, match.start()))]:
                yield Negation(match.start(), max(word.end() for word in words), tuple(word["stem"] for word in words))
        for match in self.suffixed.finditer(text.lower):
            if match.end() in text.edges:
                yield Negation(match.start("stem"), match.end(), (match["stem"],), match[0].strip())

    def is_opposed(self, negation: Negation, mine: str, other: str) -> bool:
        """Whether another text has the stem of a word without its affix. `mine` is the text around the word."""
        if self.by_character:
            return len(other) < len(mine) and any(stem in other for stem in negation.stems)
        return any(_has_stem(word, stem, negation.suffix) for stem in negation.stems for word in WORD.findall(other))


def _has_stem(word: str, stem: str, suffix: str) -> bool:
    if not suffix:  # A long stem may have another ending: *omöjligt*, *möjlig*.
        shared = max(LONG_STEM, len(word) - 2, len(stem) - 2)
        return word[:shared] == stem[:shared]
    if min(len(stem), len(suffix)) < CLEAR_SUFFIX:
        return word == stem
    is_misspelled = word.startswith(stem + suffix[:2]) or word.endswith(suffix)
    return word.startswith(stem[: max(LONG_STEM - 1, len(stem) - 1)]) and not is_misspelled


def negation_finder(language: Language) -> NegationFinder | None:
    """None for a language that has no such file."""
    rules = load(NegationRules, FILE, language)
    return NegationFinder(language, rules) if rules else None
