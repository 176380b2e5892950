"""How far a figure can be trusted: intervals and paired tests, from the counts of single utterances.

These are the records that resampling gives. They load without NumPy, which only `paired` and `bootstrap` import.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

LEVEL = 0.95
SIGNIFICANCE = 0.05
FEWEST_CLUSTERS = 10
"""With fewer utterances, speakers or files, a bootstrap's interval is far too narrow."""


class Interval(NamedTuple):
    low: float
    high: float


class Difference(NamedTuple):
    """The first system's figure less the second's. With too few clusters there is no interval and no p-value."""

    first: str
    second: str
    difference: float
    unlike: int
    """In how many clusters the two have different counts."""
    interval: Interval | None = None
    p_value: float | None = None
    corrected_p_value: float | None = None
    """By Holm's method, over all pairs of systems."""

    def reversed(self) -> Difference:
        interval = self.interval and Interval(0 - self.interval.high, 0 - self.interval.low)
        return self._replace(first=self.second, second=self.first, difference=0 - self.difference, interval=interval)

    @property
    def least_p_value(self) -> float:
        """If only k clusters differ, chance alone puts them all on one side twice in 2^k times."""
        return min(1.0, 2.0 ** (1 - self.unlike))

    @property
    def is_significant(self) -> bool:
        return self.corrected_p_value is not None and self.corrected_p_value < SIGNIFICANCE


@dataclass(frozen=True)
class Evidence:
    """What resampling finds about one figure of some systems that were scored on the same utterances."""

    resampled_by: str
    clusters: int
    intervals: Mapping[str, Interval] = field(default_factory=dict)
    differences: tuple[Difference, ...] = ()

    @property
    def is_too_few(self) -> bool:
        return self.clusters < FEWEST_CLUSTERS

    def in_order(self, systems: Sequence[str]) -> Evidence:
        """With its differences, and the two systems of each, in this order."""
        place = {system: at for at, system in enumerate(systems)}
        turned = (each if place[each.first] < place[each.second] else each.reversed() for each in self.differences)
        differences = sorted(turned, key=lambda each: (place[each.first], place[each.second]))
        return replace(self, differences=tuple(differences))

    def not_told_from(self, system: str) -> set[str]:
        tested = (each for each in self.differences if each.p_value is not None and not each.is_significant)
        return {name for each in tested if system in each[:2] for name in (each.first, each.second)} - {system}
