"""Find negations, by a language's `negation.toml`."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

import regex

from lang_rules.language import Language
from lang_rules.registry import folder
from lang_rules.rules.files import Layer, naming_the_file, read
from lang_rules.rules.records import parse_record
from lang_rules.rules.templates import wordings
from lang_rules.text.running_text import RunningText

FILE = "negation.toml"
SHORTEST_STEM = 3


class Negation(NamedTuple):
    """Its place in a running text."""

    start: int
    end: int
    stem: str = ""
    """For a word that only may be negated by its prefix: the rest of it. `unsafe` is so beside `safe`."""


class NegationRules(NamedTuple):
    """`words` are templates of whole words; `patterns` match anywhere; `prefixes` match at the start of a word."""

    words: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()


class NegationFinder:
    def __init__(self, language: Language, rules: NegationRules) -> None:
        self.fingerprint = crc32(repr(rules).encode())

        def folded(pattern: str) -> str:
            return regex.sub(r"[^\x00-\x7f]+", lambda letters: language.prepare(letters[0]), pattern)

        def any_of(patterns: tuple[str, ...]) -> str:
            return "|".join(map(folded, patterns)) or "(?!)"

        words = {language.prepare(word) for template in rules.words for word in wordings(template)}
        # A segmenter finds the edges in unspaced scripts, so there they are checked afterwards.
        edge = r"\b" if language.spaced else ""
        self.words = regex.compile(rf"{edge}\L<words>{edge}" if words else "(?!)", words=words, ignore_unused=True)
        self.patterns = regex.compile(any_of(rules.patterns))
        self.prefixed = regex.compile(rf"\b(?:{any_of(rules.prefixes)})(?P<stem>\w{{{SHORTEST_STEM},}})")

    def find(self, text: RunningText) -> Iterator[Negation]:
        """In order. Where rules overlap, they have found one negation."""
        found = [Negation(*match.span()) for match in self.patterns.finditer(text.lower)]
        found += [
            Negation(*match.span()) for match in self.words.finditer(text.lower) if text.edges.issuperset(match.span())
        ]
        found += [Negation(*match.span(), match["stem"]) for match in self.prefixed.finditer(text.lower)]
        done = 0
        for negation in sorted(found, key=lambda negation: (negation.start, negation.stem, -negation.end)):
            if negation.start >= done:
                yield negation
                done = negation.end


def negation_finder(language: Language) -> NegationFinder | None:
    """None for a language that has no such file."""
    home = folder(language.code)
    if not (home and (home / FILE).is_file()):
        return None
    layer = Layer(home / FILE, read(home / FILE))
    with naming_the_file([layer]):
        return NegationFinder(language, parse_record(NegationRules, layer.rules))
