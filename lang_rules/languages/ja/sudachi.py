"""Sudachi, for text of any length and from any thread."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from functools import cache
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


def morphemes(text: str) -> Iterator[Morpheme]:
    at = 0
    while len(text) - at > LONGEST:
        found = list(tokenize(text[at : at + LONGEST]))
        settled = found[:-_UNSETTLED] or found
        yield from settled
        at += settled[-1].end()
    yield from tokenize(text[at:])
