"""Texts that a program hands to the API."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import TypeAlias

from polywer.errors import InputError
from polywer.pair import Pair

Texts: TypeAlias = str | Iterable[str]

BATCH = 1_000


def pairs_of(references: Texts, hypotheses: Texts) -> Iterator[Pair]:
    texts = chain.from_iterable(zip(*batch, strict=True) for batch in batches_of(references, hypotheses))
    return (Pair(str(number), reference, hypothesis) for number, (reference, hypothesis) in enumerate(texts, 1))


def batches_of(references: Texts, hypotheses: Texts) -> Iterator[tuple[list[str], list[str]]]:
    """Checked, and never all in memory."""
    if isinstance(references, str) and isinstance(hypotheses, str):
        yield [references], [hypotheses]
        return
    sides = [iter([texts] if isinstance(texts, str) else texts) for texts in (references, hypotheses)]
    for done in count(0, BATCH):
        mine, theirs = list(islice(sides[0], BATCH)), list(islice(sides[1], BATCH))
        if len(mine) != len(theirs):
            shorter, end = ("references", len(mine)) if len(mine) < len(theirs) else ("hypotheses", len(theirs))
            raise InputError(f"there must be as many references as hypotheses, but the {shorter} end at {done + end}")
        if not all(issubclass(kind, str) for kind in set(map(type, mine + theirs))):
            at, text = next((at, text) for at, text in enumerate(mine + theirs) if not isinstance(text, str))
            raise InputError(f"utterance {done + at % len(mine) + 1}: expected a string, not {text!r}")
        if mine:
            yield mine, theirs
        if len(mine) < BATCH:
            return
