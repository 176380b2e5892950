"""Tokens as one string with its word edges, so that a search works the same under every unit."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

import regex

from lang_rules.characters import COUNTED_BY_CHARACTER, fold_compatible
from lang_rules.text.normalized import Normalized
from lang_rules.text.normalizer import Normalizer

LONGEST_WORD = 20

_BY_CHARACTER = regex.compile(rf"[{COUNTED_BY_CHARACTER}]").match
WORD = re.compile(r"[^ ']+")


class RunningText:
    """`breaks` are the tokens that had a space before them, which tokens that are characters do not show."""

    def __init__(self, tokens: Sequence[str], normalizer: Normalizer, breaks: Container[int] = ()) -> None:
        self.tokens = tokens
        self.language = normalizer.language
        if normalizer.split is str.split:
            spaces = [True] * len(tokens)
        elif normalizer.by_character:
            spaces = [index in breaks for index in range(len(tokens))]
        else:
            spaces = [
                index in breaks or not (_BY_CHARACTER(token) and _BY_CHARACTER(tokens[index - 1]))
                for index, token in enumerate(tokens)
            ]
        parts = [" " + token if index and spaces[index] else token for index, token in enumerate(tokens)]
        self.text = "".join(parts)
        self.ends = list(accumulate(map(len, parts)))
        self.starts = [end - len(token) for end, token in zip(self.ends, tokens, strict=True)]

    @staticmethod
    def of(normalized: Normalized, normalizer: Normalizer) -> RunningText:
        breaks = set(normalized.piece_ends()) if normalizer.language.spaced else ()
        return RunningText(normalized.tokens, normalizer, breaks)

    def only(self, kept: Sequence[int], normalizer: Normalizer) -> RunningText:
        """The text of some of its tokens."""
        breaks = {at for at, token in enumerate(kept) if token and self.starts[token] > self.ends[token - 1]}
        return RunningText([self.tokens[token] for token in kept], normalizer, breaks)

    @cached_property
    def lower(self) -> str:
        """For rules, which are in lower case even where a user keeps capitals."""
        lower = self.language.lower(self.text)
        return lower if len(lower) == len(self.text) else self.text

    @cached_property
    def edges(self) -> frozenset[int]:
        """Where words start and end. An apostrophe parts words, as in `l'aspirine`."""
        edges = {edge for word in WORD.finditer(self.text) for edge in word.span()}
        if not self.language.spaced:
            at = 0
            for word in map(fold_compatible, self.language.segment(self.text)):
                if (start := self.text.find(word, at, at + len(word) + 1)) >= 0:
                    edges.add(start)
                at = max(at, start) + len(word)
                edges.add(at)
        return frozenset(edges)

    def tokens_at(self, start: int, end: int) -> tuple[int, int]:
        """The range of tokens that holds a range of the text."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def whole_words(self, start: int, end: int) -> tuple[int, int]:
        """A range of tokens, widened to the edges of the words that it cuts."""
        first = next((at for at in range(start, start - LONGEST_WORD, -1) if self._parts_words(at)), start)
        return first, next((at for at in range(end, end + LONGEST_WORD) if self._parts_words(at)), end)

    def _parts_words(self, token: int) -> bool:
        if token in (0, len(self.tokens)):
            return True
        return self.starts[token] > self.ends[token - 1] or self.starts[token] in self.edges

    def repeats_of(self, start: int, end: int, longest: int) -> Iterator[int]:
        """If a range of tokens is part of a phrase that is said twice in a row: how far away its other copy is."""
        tokens = self.tokens
        for period in range(end - start, longest + 1):
            for shift in (period, -period):
                # The phrase may start anywhere that leaves the range inside it.
                for first in range(max(end - period, 0, -shift), start + 1):
                    if tokens[first : first + period] == tokens[first + shift : first + shift + period]:
                        yield shift
                        break

    def text_of(self, start: int, end: int) -> str:
        """The text of a range of tokens."""
        return self.text[self.starts[start] : self.ends[end - 1]] if start < end else ""
