"""How one pair got its score: what each rule did, and the alignment step by step."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple, cast

from lang_rules import Normalized
from polywer.align.aligner import as_text
from polywer.align.alignment import Alignment
from polywer.analysis.review import LETTERS, Review, Status, Stretch
from polywer.errors import InputError

LARGEST_MATRIX = 200
"""The most units on either side."""


class Change(NamedTuple):
    """What a rule did to one side."""

    side: Literal["reference", "hypothesis"]
    kind: str
    before: str
    after: str
    errors: int | None = None
    """None for a default reading. For words that were matched with a reading, the errors that are left in them."""


class Matrix(NamedTuple):
    distances: tuple[tuple[int, ...], ...]
    """`distances[i][j]` is between the first i units of the reference and the first j of the hypothesis."""
    path: tuple[tuple[int, int], ...]
    """The cells of the alignment that was counted, from (0, 0) to the last."""


def changes_in(alignment: Alignment, reviewed: Review) -> Iterator[Change]:
    lower = alignment.normalizer.language.lower

    def text_of(tokens: Sequence[str]) -> str:
        return as_text(alignment.normalizer.units(list(tokens)))

    def default_readings(text: Normalized) -> Iterator[tuple[str, str, str]]:
        for (start, end, phrase), place in zip(text.spans(), text.span_places(), strict=True):
            if lower(phrase.written) != lower(phrase.default):
                yield phrase.kind, text.source[slice(*place)], text_of(text.tokens[start:end])

    yield from (Change("reference", *found) for found in default_readings(alignment.normalized[0]))
    yield from (Change("hypothesis", *found) for found in default_readings(alignment.normalized[1]))
    for _, said, heard, kind in reviewed.stretches:
        if kind == LETTERS:
            yield Change("hypothesis", kind, heard, said, 0)
    for _, place, tokens, phrase, cost in alignment.rewrites:
        before, after = text_of(alignment.normalized[1].tokens[slice(*place)]), text_of(tokens)
        if phrase and before != after:
            yield Change("hypothesis", phrase.kind, before, after, cost)


def steps_of(alignment: Alignment) -> Iterator[Stretch]:
    reference, hypothesis = alignment.units
    for action, i, j in alignment.unit_columns:
        yield Stretch(cast("Status", action), "" if i is None else reference[i], "" if j is None else hypothesis[j])


def matrix_of(alignment: Alignment) -> Matrix:
    reference, hypothesis = alignment.units
    steps = list(steps_of(alignment))
    if (size := max(len(reference), len(hypothesis))) > LARGEST_MATRIX:
        raise InputError(f"the matrix is for at most {LARGEST_MATRIX} words or characters a side, not {size:,}")
    rows = [tuple(range(len(hypothesis) + 1))]
    for i, said in enumerate(reference, 1):
        above, row = rows[-1], [i]
        for j, heard in enumerate(hypothesis):
            row.append(min(above[j] + (said != heard), above[j + 1] + 1, row[j] + 1))
        rows.append(tuple(row))
    down = accumulate((step.status != "insert" for step in steps), initial=0)
    across = accumulate((step.status != "delete" for step in steps), initial=0)
    return Matrix(tuple(rows), tuple(zip(down, across, strict=True)))
