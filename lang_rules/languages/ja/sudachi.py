"""Sudachi, for text of any length and from any thread."""

import threading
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
    try:
        found: MorphemeList = _THREAD.tokenize(text)
    except AttributeError:
        _THREAD.tokenize = dictionary().tokenizer("A").tokenize
        found = _THREAD.tokenize(text)
    return found


def analyzed(text: str, start: int = 0) -> tuple[list[Morpheme], list[int]]:
    """The morphemes of a text of any length, and the edges between them if the text stands at `start`."""
    if len(text) <= LONGEST:
        found = list(tokenize(text))
        return found, [start, *[start + morpheme.end() for morpheme in found]]
    found, edges = [], [start]
    while (at := edges[-1] - start) < len(text):
        more, ends = analyzed(text[at : at + LONGEST], edges[-1])
        settled = len(more) if at + LONGEST >= len(text) else max(len(more) - _UNSETTLED, 1)
        found += more[:settled]
        edges += ends[1 : settled + 1]
    return found, edges
