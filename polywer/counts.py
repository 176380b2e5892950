"""The counts of an alignment, and the rates that follow from them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from operator import add, attrgetter

fields_of = attrgetter("hits", "substitutions", "deletions", "insertions", "utterances", "wrong_utterances")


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
        return Counts(*map(add, fields_of(self), fields_of(other)))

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
    def error_rate(self) -> float | None:
        return ratio(self.errors, self.reference_length)

    @property
    def mer(self) -> float | None:
        """Match error rate."""
        return ratio(self.errors, self.hits + self.errors)

    @property
    def wip(self) -> float | None:
        """Word information preserved."""
        return ratio(self.hits**2, self.reference_length * (self.hypothesis_length or 1))

    @property
    def wil(self) -> float | None:
        """Word information lost."""
        return None if self.wip is None else 1 - self.wip

    @property
    def ser(self) -> float | None:
        """Sentence error rate: the share of utterances with an error."""
        return ratio(self.wrong_utterances, self.utterances)

    def count_fields(self) -> dict[str, int | float | None]:
        """As the JSON formats give them."""
        names = ("reference_length", "hits", "substitutions", "deletions", "insertions", "errors", "error_rate")
        return {name: getattr(self, name) for name in names}


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
