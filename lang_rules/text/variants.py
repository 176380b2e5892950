"""Spellings that no list holds: a compound as one word or two, and a foreign word without its accents."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
from unicodedata2 import normalize

from lang_rules.cache import Cache
from lang_rules.rules.contexts import Contexts
from lang_rules.spans import OneOf, Phrase, Span

_NEAR = 5
"""In tokens: how far other errors may have moved a compound from its parts."""
_STROKED = str.maketrans("łøđħı", "lodhi")
_MARK = regex.compile(r"(?<=\p{Latin})\p{M}+")


class Compounds:
    """The context `compound` says which two words are the same word when they are joined."""

    def __init__(self, contexts: Contexts) -> None:
        self.contexts = contexts
        self.phrases = Cache(self._phrase)

    def around(
        self, script: Sequence[tuple[str, int, int]], mine: Sequence[str], theirs: Sequence[str]
    ) -> list[list[Span]]:
        """On each side, the words that the other side writes as two. `script` has the places of the errors."""
        found: list[list[Span]] = []
        for (_, i, j), (_, next_i, _) in pairwise(script):
            if next_i > i + 1:
                continue  # The two parts are two errors in a row.
            if "".join(theirs[j : j + 2]) in mine[i - _NEAR if i > _NEAR else 0 : i + _NEAR]:
                found = self._with(found, 0, mine, i, theirs[j : j + 2])
            if "".join(mine[i : i + 2]) in theirs[j - _NEAR if j > _NEAR else 0 : j + _NEAR]:
                found = self._with(found, 1, theirs, j, mine[i : i + 2])
        return found

    def _with(
        self, found: list[list[Span]], side: int, tokens: Sequence[str], near: int, parts: Sequence[str]
    ) -> list[list[Span]]:
        if len(parts) == 2 and (phrase := self.phrases[parts[0], parts[1]]):
            found = found or [[], []]
            places = range(max(near - _NEAR, 0), min(near + _NEAR, len(tokens)))
            found[side] += [Span(at, at + 1, phrase) for at in places if tokens[at] == phrase.default]
        return found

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
