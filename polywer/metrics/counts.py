"""The counts of an alignment, and the rates that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import add, attrgetter, itemgetter
from typing import Self

from polywer.align.levenshtein import Units, distance, edits
from polywer.metrics.table import ERROR_RATE, FIGURES

fields_of = attrgetter("hits", "substitutions", "deletions", "insertions", "utterances", "wrong_utterances")
_ACTION = itemgetter(0)
_TERMS_OF = {name: attrgetter(*figure.terms) for name, figure in FIGURES.items() if figure.terms}


@dataclass(frozen=True, slots=True)
class Counts:
    """Counts add with `+`; rates do not, so that none is averaged by accident. A rate of nothing is None."""

    hits: int = 0
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0
    utterances: int = 0
    wrong_utterances: int = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(*map(add, fields_of(self), fields_of(other), strict=True))

    def __radd__(self, other: int) -> Self:
        """This lets `sum` start from its 0."""
        return self if other == 0 else NotImplemented

    @staticmethod
    def total(parts: Iterable[Counts]) -> Counts:
        return Counts(*map(sum, zip(*map(fields_of, parts), strict=True)))

    @property
    def reference_length(self) -> int:
        return self.hits + self.substitutions + self.deletions

    @property
    def hypothesis_length(self) -> int:
        return self.hits + self.substitutions + self.insertions

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def aligned_length(self) -> int:
        return self.hits + self.errors

    @property
    def error_rate(self) -> float | None:
        return self.figure(ERROR_RATE)

    @property
    def errors_per_unit(self) -> float:
        """The error rate where a number is needed in any case. As in jiwer, an empty reference counts as one unit."""
        return self.errors / (self.reference_length or 1)

    @property
    def mer(self) -> float | None:
        """Match error rate."""
        return self.figure("mer")

    @property
    def wip(self) -> float | None:
        """Word information preserved."""
        return self.figure("wip")

    @property
    def wil(self) -> float | None:
        """Word information lost."""
        return self.figure("wil")

    @property
    def ser(self) -> float | None:
        """Sentence error rate: the share of utterances with an error."""
        return self.figure("ser")

    def figure(self, name: str) -> float | None:
        return FIGURES[name].value(self.terms(name))

    def terms(self, figure: str) -> tuple[int, ...]:
        """The terms of a figure that follows from the counts alone."""
        return _TERMS_OF[figure](self)

    def count_fields(self) -> dict[str, int | float | None]:
        """As the JSON formats give them."""
        names = ("reference_length", "hits", "substitutions", "deletions", "insertions", "errors", "error_rate")
        return {name: getattr(self, name) for name in names}


def count(utterances: Iterable[Units]) -> Counts:
    actions: list[str] = []
    length = total = wrong = 0
    for reference, hypothesis in utterances:
        total += 1
        length += len(reference)
        if reference != hypothesis:
            wrong += 1
            actions += map(_ACTION, edits(reference, hypothesis))
    substitutions, deletions = actions.count("replace"), actions.count("delete")
    return Counts(length - substitutions - deletions, substitutions, deletions, actions.count("insert"), total, wrong)


def count_errors(utterances: Iterable[Units]) -> tuple[int, int]:
    """The terms of the error rate, without the work of telling the kinds of error apart."""
    errors = length = 0
    for reference, hypothesis in utterances:
        length += len(reference)
        if reference is not hypothesis:
            errors += distance(reference, hypothesis)
    return errors, length


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
