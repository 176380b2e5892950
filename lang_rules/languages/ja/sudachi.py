"""Sudachi, for text of any length and from any thread."""

from __future__ import annotations

import threading
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sudachipy import Dictionary, Morpheme, MorphemeList

LONGEST = 1_000
"""Characters in one call. Sudachi takes 49,149 bytes, or 65,535 after its NFKC, where a character can take 33."""
_UNSETTLED = 8
"""So many words before a cut are read again, with what follows them."""
_THREAD = threading.local()


@cache
def dictionary() -> Dictionary:
    from sudachipy import Dictionary

    return Dictionary(dict="core")


def tokenize(text: str) -> MorphemeList:
    """The shortest words (mode A) of a text of up to `LONGEST` characters."""
    if not hasattr(_THREAD, "tokenizer"):
        _THREAD.tokenizer = dictionary().tokenizer("A")
    found: MorphemeList = _THREAD.tokenizer.tokenize(text)
    return found


def morphemes(text: str) -> list[Morpheme]:
    """Those of a text of any length. Their own positions hold only for a text of up to `LONGEST` characters."""
    result: list[Morpheme] = []
    at = 0
    while len(text) - at > LONGEST:
        found = list(tokenize(text[at : at + LONGEST]))
        result += found[:-_UNSETTLED] or found
        at += result[-1].end()
    result += tokenize(text[at:])
    return result


def edges_of(found: list[Morpheme], start: int = 0) -> list[int]:
    """Where the morphemes of a text start and end, if the text stands at `start`."""
    return list(accumulate([len(morpheme.raw_surface()) for morpheme in found], initial=start))
