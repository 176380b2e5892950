"""What the metrics count. Like `Counts`, tallies add up and rates follow from them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import add
from typing import Any, NamedTuple

from polywer.counts import ratio

CRITICAL_KINDS = ("number", "negation", "keyterm")


class Ratio(NamedTuple):
    """A figure's numerator and denominator. Resampling sums each over the utterances that it draws."""

    part: float
    whole: float

    @property
    def value(self) -> float | None:
        return ratio(self.part, self.whole)


class TermCounts(NamedTuple):
    """How often a key term, or any of them, was recognized, missed and invented."""

    hits: int = 0
    missed: int = 0
    invented: int = 0

    def ratios(self) -> dict[str, Ratio]:
        return {
            "recall": Ratio(self.hits, self.hits + self.missed),
            "precision": Ratio(self.hits, self.hits + self.invented),
            "f1": Ratio(2 * self.hits, 2 * self.hits + self.missed + self.invented),
        }


class CriticalError(NamedTuple):
    """Its texts are as the transcripts wrote them."""

    id: str
    kind: str
    """One of `CRITICAL_KINDS`."""
    change: str
    """`changed`, `lost` or `added`."""
    reference: str
    hypothesis: str
    before: str
    """The reference's sentence up to the error."""
    after: str


@dataclass(frozen=True, slots=True)
class Tallies:
    """Of one utterance or of many."""

    ratios: Mapping[str, Ratio] = field(default_factory=dict)
    """By the name that a figure has in `metrics`."""
    critical_errors: tuple[CriticalError, ...] = ()
    terms: Mapping[str, TermCounts] = field(default_factory=dict)
    """The key terms that occurred on either side."""

    @staticmethod
    def total(parts: Iterable[Tallies]) -> Tallies:
        ratios: dict[str, Ratio] = {}
        errors: list[CriticalError] = []
        terms: dict[str, TermCounts] = {}
        for part in parts:
            for name, found in part.ratios.items():
                ratios[name] = Ratio(*map(add, ratios[name], found)) if name in ratios else found
            for term, counts in part.terms.items():
                terms[term] = TermCounts(*map(add, terms.get(term, TermCounts()), counts))
            errors += part.critical_errors
        return Tallies(ratios, tuple(errors), terms)

    def __add__(self, other: Tallies) -> Tallies:
        return Tallies.total((self, other))

    def figures(self) -> dict[str, float | None]:
        count = {"critical_errors": len(self.critical_errors)} if "critical" in self.ratios else {}
        return {**{name: found.value for name, found in self.ratios.items()}, **count}

    def worst_terms(self) -> list[tuple[str, TermCounts]]:
        return sorted(self.terms.items(), key=lambda item: (-item[1].missed - item[1].invented, item[0]))

    def details(self) -> dict[str, Any]:
        """The lists that the JSON formats give beside `metrics`."""
        details: dict[str, Any] = {}
        if "critical" in self.ratios:
            details["critical_errors"] = [error._asdict() for error in self.critical_errors]
        if "keyterm_f1" in self.ratios:
            details["keyterms"] = [
                {"term": term, **counts._asdict(), **{name: found.value for name, found in counts.ratios().items()}}
                for term, counts in self.worst_terms()
            ]
        return details
