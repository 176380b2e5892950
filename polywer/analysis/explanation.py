"""How one pair got its score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from typing import Any, Literal, NamedTuple, Unpack, cast

from lang_rules import Normalized
from polywer.align.aligner import Alignment
from polywer.align.levenshtein import blocks
from polywer.analysis.review import LETTERS, Review, Status, Stretch, review
from polywer.api import score
from polywer.corpus import for_script
from polywer.errors import InputError
from polywer.results import Result
from polywer.scorer import Scorer, as_text, scorer_for
from polywer.settings import Options, settings_from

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


@dataclass(frozen=True)
class Explanation:
    reference: str
    hypothesis: str
    result: Result
    changes: tuple[Change, ...]
    review: Review
    alignment: tuple[Stretch, ...]
    """One for each hit, substitution, deletion and insertion, with the units as they were counted."""
    matrix: Matrix | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `explain --format json` prints."""
        return {
            **self.result.to_dict(),
            "reference": self.reference,
            "hypothesis": self.hypothesis,
            "hallucination": self.review.hallucination or None,
            "changes": [change._asdict() for change in self.changes],
            "stretches": [stretch.to_dict() for stretch in self.review.stretches],
            "alignment": [step.to_dict() for step in self.alignment],
            **({"matrix": self.matrix._asdict()} if self.matrix else {}),
        }


def explain(reference: str, hypothesis: str, *, matrix: bool = False, **options: Unpack[Options]) -> Explanation:
    """What each rule did to one pair, its alignment and its counts; with `matrix`, the Levenshtein matrix too."""
    if not (isinstance(reference, str) and isinstance(hypothesis, str)):
        raise InputError("explain takes one reference and one hypothesis, both strings")
    scorer = scorer_for(for_script(settings_from(**options), [reference]))
    alignment = scorer.align(reference, hypothesis)
    steps = tuple(_steps(alignment.reference_units, alignment.hypothesis_units))
    table = _matrix(alignment.reference_units, alignment.hypothesis_units, steps) if matrix else None
    reviewed = review(alignment, scorer.normalizer)
    changes = tuple(_changes(alignment, reviewed, scorer))
    return Explanation(reference, hypothesis, score(reference, hypothesis, **options), changes, reviewed, steps, table)


def _changes(alignment: Alignment, reviewed: Review, scorer: Scorer) -> Iterator[Change]:
    lower = scorer.language.lower

    def text_of(tokens: Sequence[str]) -> str:
        return as_text(scorer.normalizer.units(list(tokens)))

    def default_readings(text: Normalized) -> Iterator[tuple[str, str, str]]:
        for (start, end, phrase), place in zip(text.spans(), text.span_places(), strict=True):
            if lower(phrase.written) != lower(phrase.default):
                yield phrase.kind, text.source[slice(*place)], text_of(text.tokens[start:end])

    yield from (Change("reference", *found) for found in default_readings(alignment.reference))
    yield from (Change("hypothesis", *found) for found in default_readings(alignment.hypothesis))
    for _, said, heard, kind in reviewed.stretches:
        if kind == LETTERS:
            yield Change("hypothesis", kind, heard, said, 0)
    for _, place, tokens, phrase, cost in alignment.rewrites:
        before, after = text_of(alignment.hypothesis.tokens[slice(*place)]), text_of(tokens)
        if phrase and before != after:
            yield Change("hypothesis", phrase.kind, before, after, cost)


def _steps(reference: Sequence[str], hypothesis: Sequence[str]) -> Iterator[Stretch]:
    for action, i, i_end, j, j_end in blocks(reference, hypothesis):
        for said, heard in zip_longest(reference[i:i_end], hypothesis[j:j_end], fillvalue=""):
            yield Stretch(cast("Status", action), said, heard)


def _matrix(reference: Sequence[str], hypothesis: Sequence[str], steps: Sequence[Stretch]) -> Matrix:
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
