"""What the metrics count. Like `Counts`, tallies add up and rates follow from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import add
from typing import Any, NamedTuple

from polywer.metrics.counts import ratio
from polywer.metrics.table import FIGURES

THINGS = {"keyterms": "term", "marks": "mark"}
"""What each list of `Tallies.recalls` is a list of."""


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
    """Such as `number` or `negation`: the figure `critical_number` counts those of the first kind."""
    change: str
    """`changed`, `lost` or `added`."""
    reference: str
    hypothesis: str
    before: str
    """The reference's sentence up to the error."""
    after: str
    reference_offset: int
    """How many characters of the reference stand before the error."""
    hypothesis_offset: int


@dataclass(frozen=True, slots=True)
class Tallies:
    """Of one utterance or of many."""

    ratios: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """The terms of each figure as a named tuple, mostly a `Ratio`, by the name that it has in `metrics`."""
    lists: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """What a metric found, as named tuples, by the key that the list has in JSON."""
    recalls: Mapping[str, Mapping[str, TermCounts]] = field(default_factory=dict)
    """How each of several things was recognized, such as each key term, by the key that the list has in JSON."""

    @staticmethod
    def total(parts: Iterable[Tallies]) -> Tallies:
        ratios: dict[str, tuple[float, ...]] = {}
        lists: dict[str, list[Any]] = {}
        recalls: dict[str, dict[str, TermCounts]] = {}
        for part in parts:
            _add_to(ratios, part.ratios)
            for name, found in part.lists.items():
                lists.setdefault(name, []).extend(found)
            for name, terms in part.recalls.items():
                _add_to(recalls.setdefault(name, {}), terms)
        return Tallies(ratios, {name: tuple(found) for name, found in lists.items()}, recalls)

    def __add__(self, other: Tallies) -> Tallies:
        return Tallies.total((self, other))

    @property
    def critical_errors(self) -> tuple[CriticalError, ...]:
        return self.lists.get("critical_errors", ())

    @property
    def terms(self) -> Mapping[str, TermCounts]:
        """The key terms that occurred on either side."""
        return self.recalls.get("keyterms", {})

    def figures(self) -> dict[str, float | None]:
        count = {"critical_errors": len(self.critical_errors)} if "critical" in self.ratios else {}
        return {**{name: FIGURES[name].value(terms) for name, terms in self.ratios.items()}, **count}

    def worst_first(self, name: str) -> list[tuple[str, TermCounts]]:
        return sorted(
            self.recalls.get(name, {}).items(), key=lambda item: (-item[1].missed - item[1].invented, item[0])
        )

    def details(self) -> dict[str, Any]:
        """The lists that the JSON formats give beside `metrics`."""
        details = {name: [each._asdict() for each in found] for name, found in self.lists.items()}
        for name in self.recalls:
            details[name] = [
                {
                    THINGS[name]: term,
                    **counts._asdict(),
                    **{name: found.value for name, found in counts.ratios().items()},
                }
                for term, counts in self.worst_first(name)
            ]
        return details


def _add_to(totals: dict[str, Any], more: Mapping[str, Any]) -> None:
    """Add named tuples of numbers, field by field."""
    for name, found in more.items():
        totals[name] = found._make(map(add, totals[name], found, strict=True)) if name in totals else found
