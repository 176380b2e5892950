"""A review cut so finely that both texts can be wrapped, or parted into words, at the same places."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

import regex

from lang_rules.characters import COUNTED_BY_CHARACTER
from polywer.align.levenshtein import blocks
from polywer.analysis.review import Stretch

_atoms = regex.compile(
    rf"[[\p{{L}}\p{{M}}\p{{N}}]--[[{COUNTED_BY_CHARACTER}]--\p{{Inherited}}]]+|\s+|\X", regex.V1
).findall


def columns_of(stretches: Iterable[Stretch]) -> Iterator[Stretch]:
    """The same stretches, but each `equal` one as its words or characters, its spaces and its punctuation."""
    for stretch in stretches:
        if stretch.status != "equal":
            yield stretch
            continue
        mine, theirs = _atoms(stretch.reference), _atoms(stretch.hypothesis)
        for _, i, i_end, j, j_end in blocks(list(map(_key, mine)), list(map(_key, theirs))):
            for said, heard in zip_longest(mine[i:i_end], theirs[j:j_end], fillvalue=""):
                yield Stretch("equal", said, heard)


def _key(atom: str) -> str:
    return " " if atom.isspace() else atom.lower()
