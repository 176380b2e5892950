"""Spellings that no list holds: a compound as one word or two, and a foreign word without its accents."""

from collections.abc import Iterator, Sequence
from operator import add

import regex
from unicodedata2 import normalize

from lang_rules.cache import Cache
from lang_rules.rules.contexts import Contexts
from lang_rules.spans import OneOf, Phrase, Span
from lang_rules.text.normalized import Normalized

SHORT_TEXT = 100
"""In tokens. Up to here it is quicker to search a text for a few words than to join all its neighbours."""

_STROKED = str.maketrans("łøđħı", "lodhi")
_MARK = regex.compile(r"(?<=\p{Latin})\p{M}+")


class Compounds:
    """The context `compound` says which two words are the same word when they are joined."""

    def __init__(self, contexts: Contexts) -> None:
        self.contexts = contexts
        self.phrases = Cache(self._phrase)

    def added(self, reference: Normalized, hypothesis: Normalized) -> tuple[list[Span], list[Span]]:
        """The open spans of each side, and its compounds."""
        mine, theirs = reference.compact, hypothesis.compact
        if mine == theirs:
            return reference.open_spans, hypothesis.open_spans
        return reference.open_spans + self._split_in(mine, theirs), hypothesis.open_spans + self._split_in(theirs, mine)

    def _split_in(self, tokens: Sequence[str], other: Sequence[str]) -> list[Span]:
        """The words of `tokens` that the other side writes as two."""
        if len(other) <= SHORT_TEXT:
            text = "".join(other)
            for word in set(tokens).difference(other):
                if word in text:
                    break
            else:
                return []
        joined = list(map(add, other, other[1:]))
        if not (words := set(tokens).intersection(joined)):
            return []
        phrases: dict[str, dict[Phrase, None]] = {}
        for at, word in enumerate(joined):
            if word in words and (phrase := self.phrases[other[at], other[at + 1]]):
                phrases.setdefault(word, {})[phrase] = None
        return [Span(at, at + 1, phrase) for at, word in enumerate(tokens) for phrase in phrases.get(word, ())]

    def _phrase(self, parts: tuple[str, str]) -> Phrase | None:
        joined, split = "".join(parts), " ".join(parts)
        if not self.contexts.holds("compound", split):
            return None
        return Phrase("compound", joined, joined, lambda: OneOf([joined, split]), whole_only=True)


class ForeignAccents:
    """A word with a letter that the language lacks is foreign, and writers drop some or all of its accents."""

    def __init__(self, own_letters: str, contexts: Contexts) -> None:
        self.own_letters, self.contexts = own_letters, contexts

    def spans(self, tokens: Sequence[str]) -> Iterator[Span]:
        for at, word in enumerate(tokens):
            if not word.isascii() and (phrase := self._phrase(word)):
                yield Span(at, at + 1, phrase)

    def _phrase(self, word: str) -> Phrase | None:
        native = "".join(letter if letter in self.own_letters else _bare(letter) for letter in word)
        if native == word or self.contexts.holds("accent_matters", word):
            return None
        return Phrase("spelling", word, word, lambda: OneOf([word, native, _bare(word)]), whole_only=True)


def _bare(text: str) -> str:
    return str(normalize("NFC", _MARK.sub("", normalize("NFD", text)))).translate(_STROKED)
