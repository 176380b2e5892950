"""Which chunks (stretches between spaces) must be read together, as `$5 million` and `F B I` must.

Most chunks read the same anywhere, which is what makes caching them pay. Joining too many only costs time.
"""

from collections.abc import Callable, Mapping
from enum import IntEnum

import regex

from lang_rules.cache import Cache
from lang_rules.numbers.cues import UNIT_AFTER
from lang_rules.rules.number_schema import NumberRules
from lang_rules.text.normalized import Piece
from lang_rules.text.words import WordFinder

_EDGE_PUNCTUATION = ",.;:!?\"'()«»„“”"


class Joins(IntEnum):
    """Why a chunk may start a run."""

    NEVER = 0
    WORDS = 1
    NUMBER = 2


class Runs:
    def __init__(
        self,
        words: WordFinder,
        beside_number: Callable[[str], tuple[bool, bool]],
        fits: Callable[[str, str], bool],
        pieces: Mapping[str, Piece],
        read_with_cues: Callable[[str, frozenset[str]], Piece],
        rules: NumberRules,
    ) -> None:
        self.pieces = pieces
        self.fits: Cache[tuple[str, str], bool] = Cache(lambda asked: fits(*asked))
        self.with_cues: Cache[tuple[str, frozenset[str]], Piece] = Cache(lambda asked: read_with_cues(*asked))
        self.range_words = frozenset(rules.range_words)
        self.sees_next_word = "next_word" in str(rules.patterns)
        """Whether the number rules look at the word after a full stop."""
        wordings = [[word.strip(_EDGE_PUNCTUATION) for word in wording] for wording in words.several_words]
        self.key_words = {max(reversed(wording), key=len) for wording in wordings}  # The longest is likely the rarest.
        earlier = words.beside.union(*(wording[:-1] for wording in wordings))
        later = words.beside.union(*(wording[1:] for wording in wordings))
        self.across = regex.compile("|".join(words.across) or "(?!)")
        self.beside_number = Cache(beside_number)
        """Whether a chunk can stand before a number in a pattern, and whether after one."""
        self.beside_words: Cache[str, tuple[bool, bool]] = Cache(
            lambda chunk: (not earlier.isdisjoint(_parts(chunk)), not later.isdisjoint(_parts(chunk)))
        )

    def joins(self, chunk: str, has_number: bool) -> Joins:
        if has_number:
            return Joins.NUMBER
        is_key = not self.key_words.isdisjoint(_parts(chunk))
        return Joins.WORDS if is_key or self.across.fullmatch(chunk) else Joins.NEVER

    def joined(self, chunks: list[str], pieces: list[Piece]) -> list[Piece]:
        """`pieces` with one piece for each run."""
        result: list[Piece] = []
        copied = seen = 0
        for at, first in enumerate(pieces):
            if not first.joins or at < seen:
                continue
            start, end = at, at + 1
            beside = self.beside_number if first.joins is Joins.NUMBER else self.beside_words
            while start > seen and (beside[(text := pieces[start - 1].text)][0] or self.beside_words[text][0]):
                start -= 1
            while end < len(pieces):
                piece = pieces[end]
                if piece.joins is Joins.NUMBER:
                    beside = self.beside_number
                elif not (piece.joins or beside[piece.text][1] or self.beside_words[piece.text][1]):
                    last = pieces[end - 1]
                    if piece.text in self.range_words and beside is self.beside_number and _is_number(pieces, end + 1):
                        end += 1
                        continue
                    end += self.sees_next_word and last.joins is Joins.NUMBER and last.text.endswith(".")
                    break
                end += 1
            seen = end
            if end - start > 1 or first.cues:
                result += pieces[copied:start]
                result.append(self._run(chunks, pieces, start, end))
                copied = end
        return result + pieces[copied:] if copied else pieces

    def _run(self, chunks: list[str], pieces: list[Piece], start: int, end: int) -> Piece:
        """It is cached by the cues that its neighbours give, and not by the neighbours, which seldom recur."""
        text = " ".join(chunks[start:end])
        run = self.pieces[text]
        if not run.cues:
            return run
        asked, holding = set(), []
        while cues := [cue for cue in run.cues if cue not in asked]:  # One answer may raise another question.
            for cue in cues:
                asked.add(cue)
                reach = 2 if cue == UNIT_AFTER else 1  # "per cent"
                neighbours = pieces[max(0, start - 2) : start] if "before" in cue else pieces[end : end + reach]
                if self.fits[cue, " ".join([piece.text for piece in neighbours])]:
                    holding.append(cue)
            run = self.with_cues[text, frozenset(holding)] if holding else run
        return run


def _is_number(pieces: list[Piece], at: int) -> bool:
    return at < len(pieces) and pieces[at].joins is Joins.NUMBER


def _parts(chunk: str) -> tuple[str, ...]:
    """What of a chunk may be a word of a longer wording."""
    word = chunk.lower().strip(_EDGE_PUNCTUATION)
    return word, *word.split("-"), word.rpartition("'")[2]
