"""Accuracy bands, as vendors publish them."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from polywer.errors import InputError

NAMES = ("Excellent", "High accuracy", "Good", "Moderate", "Poor")


@dataclass(frozen=True)
class Bands:
    thresholds: tuple[float, ...] = (5, 10, 25, 50)
    """The highest error rate of each band but the last, in percent."""

    @staticmethod
    def of(thresholds: str | Iterable[float] | None) -> "Bands":
        if thresholds is None:
            return Bands()
        listed = thresholds.replace("%", "").split(",") if isinstance(thresholds, str) else thresholds
        try:
            limits = tuple(map(float, listed))
        except ValueError:
            limits = ()
        if len(limits) != len(NAMES) - 1 or not (limits[0] >= 0 and all(a < b for a, b in pairwise(limits))):
            raise InputError(f"the thresholds must be four rising percentages, such as 5,10,25,50, not {thresholds}")
        return Bands(limits)

    def name_of(self, rate: float) -> str:
        return NAMES[bisect_left(self.thresholds, round(100 * rate, 9))]  # Rounding keeps 7/100 from being above 7%.

    def ranges(self) -> dict[str, str]:
        limits = [*(f"up to {limit:g}%" for limit in self.thresholds), f"over {self.thresholds[-1]:g}%"]
        return dict(zip(NAMES, limits, strict=True))
