"""Find the punctuation marks of a text as it was written."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from lang_rules.characters import SPACED_LETTER
from lang_rules.language import Language
from lang_rules.meaning.facts import facts_of
from lang_rules.rules.templates import wordings

_IN_WORD = regex.compile(rf"(?<=\d)[.,:．，：]\d|(?<={SPACED_LETTER})\.\p{{Ll}}|:/", regex.V1)
_AFTER_INITIAL = regex.compile(r"(?<=(?<![\p{L}\p{N}'’])\p{Lu}|\p{L}\.\p{L})\.")


class Mark(NamedTuple):
    start: int
    end: int
    name: str
    is_sure: bool
    """The point after an initial may or may not end a sentence."""


class MarkFinder:
    def __init__(self, language: Language) -> None:
        self.names = {text: name for name, written in facts_of(language).marks.items() for text in wordings(written)}
        self.pattern = regex.compile(r"\L<marks>", marks=self.names)

    def find(self, text: str) -> Iterator[Mark]:
        """Those inside `3.5` and `example.org` are none."""
        for match in self.pattern.finditer(text):
            if not _IN_WORD.match(text, match.start()):
                yield Mark(*match.span(), self.names[match[0]], not _AFTER_INITIAL.match(text, match.start()))
