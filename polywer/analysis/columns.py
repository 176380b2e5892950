"""A review cut so finely that both texts can be wrapped, or parted into words, at the same places."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

import regex

from lang_rules import COUNTED_BY_CHARACTER
from polywer.align.levenshtein import blocks
from polywer.analysis.review import Stretch

_SPACED_WORD = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[[{COUNTED_BY_CHARACTER}]--\p{{Inherited}}]]+"
_WORDS = regex.compile(rf"{_SPACED_WORD}|\s+|\X", regex.V1)
_CHARACTERS = regex.compile(r"\s+|\X")


def columns_of(stretches: Iterable[Stretch]) -> Iterator[Stretch]:
    """The same stretches, but each `equal` one as its words or characters, its spaces and its punctuation."""
    for stretch in stretches:
        if stretch.status == "equal":
            yield from _paired(stretch.reference, stretch.hypothesis, _WORDS)
        else:
            yield stretch


def _paired(reference: str, hypothesis: str, parts: regex.Pattern[str]) -> Iterator[Stretch]:
    """Where words do not pair up, as when spaces do not count, their characters do."""
    mine, theirs = parts.findall(reference), parts.findall(hypothesis)
    found = blocks(list(map(_key, mine)), list(map(_key, theirs)))
    for is_same, group in groupby(found, key=lambda block: block[0] == "equal"):
        run = list(group)
        said, heard = mine[run[0][1] : run[-1][2]], theirs[run[0][3] : run[-1][4]]
        if is_same or parts is _CHARACTERS or not (said and heard):
            yield from (Stretch("equal", *both) for both in zip_longest(said, heard, fillvalue=""))
        else:
            yield from _paired("".join(said), "".join(heard), _CHARACTERS)


def _key(part: str) -> str:
    return " " if part.isspace() else part.lower()
