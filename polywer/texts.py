"""Texts that a program hands to the API. Plain strings take a short way here; the readers take all else."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from polywer.errors import InputError
from polywer.pair import Pair

type Texts = Any
"""One side: a string, a list or array, a mapping, a table, or a list of segments."""

NOT_GIVEN: Any = ...
"""The default of a side. It cannot be None, which is a missing hypothesis."""
_OTHER_NAMES = {"reference": 0, "hypothesis": 1, "predictions": 1}
_LISTS = (list, tuple)


def sides_of(references: Texts, hypotheses: Texts, options: Any) -> tuple[Texts, Texts, Any]:
    """The two sides, also where they are given under the keywords of jiwer or evaluate, and the other options."""
    if references is NOT_GIVEN or hypotheses is NOT_GIVEN or not options.keys().isdisjoint(_OTHER_NAMES):
        sides = [references, hypotheses]
        for name in options.keys() & _OTHER_NAMES:
            if sides[_OTHER_NAMES[name]] is not NOT_GIVEN:
                raise InputError(f"that side was given twice, once as {name}=. Give it once.")
            sides[_OTHER_NAMES[name]] = options.pop(name)
        references, hypotheses = sides
        if references is NOT_GIVEN:
            raise InputError("give the references and the hypotheses, or one table that holds both")
    return references, hypotheses, options


def plain_texts(references: Texts, hypotheses: Texts) -> tuple[Sequence[str], Sequence[str]] | None:
    """Both sides as lists, if they are two strings or two equally long lists of nothing but strings."""
    if type(references) is str and type(hypotheses) is str:
        return [references], [hypotheses]
    are_lists = type(references) in _LISTS and type(hypotheses) in _LISTS and len(references) == len(hypotheses)
    return (references, hypotheses) if are_lists and {*map(type, references), *map(type, hypotheses)} == {str} else None


def plain_pairs(references: Sequence[str], hypotheses: Sequence[str]) -> Iterator[Pair]:
    return map(Pair, map(str, count(1)), references, hypotheses, strict=False)
