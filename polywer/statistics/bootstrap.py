"""A seeded paired bootstrap: every system is measured on the same draws of utterances, speakers or files."""

from collections.abc import Sequence
from functools import cached_property
from math import copysign, expm1, log1p, sqrt
from statistics import NormalDist
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polywer.statistics.figures import from_sums
from polywer.statistics.findings import LEVEL, Interval
from polywer.statistics.sample import Resampling

Numbers: TypeAlias = NDArray[np.float64]

MOST_CLUSTERS = 1_000
"""More are pooled at random into so many. That leaves the variance of a sum as it is, and bounds the time."""
_DRAWS_AT_ONCE = 50_000
_NORMAL = NormalDist()


class Bootstrap:
    def __init__(self, figure: str, terms: Numbers, resampling: Resampling) -> None:
        """The axes of `terms` are cluster, system and term."""
        self.figure, self.resampling = figure, resampling
        self.random = np.random.default_rng(resampling.seed)
        if len(terms) > MOST_CLUSTERS:
            terms = summed_by(self.random.permutation(len(terms)) % MOST_CLUSTERS, terms)
        self.terms, self.size = terms, len(terms)
        self.totals: Numbers = terms.sum(axis=0)
        self.values = self._figures(self.totals)

    @cached_property
    def draws(self) -> Numbers:
        """For each system, its figure in each resample. A resample that has no figure is left out."""
        flat, size, sums = self.terms.reshape(self.size, -1), self.size, []
        step = _DRAWS_AT_ONCE // size
        for done in range(0, self.resampling.resamples, step):
            count = min(step, self.resampling.resamples - done)
            drawn = self.random.integers(size, size=(count, size)) + size * np.arange(count)[:, None]
            sums.append(np.bincount(drawn.ravel(), minlength=count * size).reshape(count, size).astype(float) @ flat)
        draws = self._figures(np.concatenate(sums).reshape(-1, *self.totals.shape))
        return np.ascontiguousarray(draws[np.isfinite(draws).all(axis=1)].T)

    def interval(self, system: int) -> Interval:
        """Efron's BCa interval, which follows the skew of error counts."""
        draws, value = self.draws[system], self.values[system]
        below = (np.count_nonzero(draws < value) + np.count_nonzero(draws <= value) + 1) / (2 * len(draws) + 2)
        bias, skew = _NORMAL.inv_cdf(below), self._acceleration(system)
        shifted = (bias + side * self._reach for side in (-1, 1))
        low, high = _quantiles(draws, [bias + z / max(1 - skew * z, 0.01) for z in shifted])
        # No resample holds an error that was never seen. The rule of three bounds how many there may be.
        unseen = min(3 / float(self.totals[system, 1]), 1)
        if low == high and value in (0, 1):
            return Interval(0, unseen) if value == 0 else Interval(1 - unseen, 1)
        return Interval(low, high)

    def difference_interval(self, first: int, second: int) -> Interval:
        return _quantiles(self.draws[first] - self.draws[second], [-self._reach, self._reach])

    def p_value(self, first: int, second: int) -> float:
        """Two-sided: the level at which the interval of the difference would just reach zero."""
        draws = self.draws[first] - self.draws[second]
        crossing = min(np.count_nonzero(draws <= 0), np.count_nonzero(draws >= 0))
        if 2 * crossing + 2 > len(draws):
            return 1.0
        z = -_NORMAL.inv_cdf((crossing + 1) / (len(draws) + 1))
        if not crossing and (spread := float(draws.std())):
            z = max(z, abs(float(draws.mean())) / spread)
        p = 2 * _NORMAL.cdf(-_normal_of_student(z * sqrt(1 - 1 / self.size), self.size - 1))
        # If only k clusters differ, chance alone puts them all on one side twice in 2^k times.
        differing = np.count_nonzero((self.terms[:, first] != self.terms[:, second]).any(axis=1))
        return min(1.0, max(p, 2.0 ** (1 - int(differing))))

    @cached_property
    def _reach(self) -> float:
        """1.96, widened as Student's t is for few clusters: Hesterberg's expanded percentile interval."""
        return _student_of_normal(_NORMAL.inv_cdf((1 + LEVEL) / 2), self.size - 1) / sqrt(1 - 1 / self.size)

    def _acceleration(self, system: int) -> float:
        without_each = self._figures(self.totals[system] - self.terms[:, system])
        without_each = without_each[np.isfinite(without_each)]
        influence = without_each.mean() - without_each
        spread = float((influence**2).sum())
        return float((influence**3).sum()) / (6 * spread**1.5) if spread > 1e-24 else 0

    def _figures(self, sums: Numbers) -> Numbers:
        with np.errstate(divide="ignore", invalid="ignore"):
            return from_sums(self.figure, sums)


def summed_by(clusters: "Sequence[int] | NDArray[np.int64]", terms: Numbers) -> Numbers:
    sums = np.zeros((max(clusters) + 1, *terms.shape[1:]))
    np.add.at(sums, clusters, terms)
    return sums


def _quantiles(draws: Numbers, reaches: list[float]) -> Interval:
    ordered = np.sort(draws)
    return Interval(*(float(ordered[round(_NORMAL.cdf(z) * (len(draws) - 1))]) for z in reaches))


def _normal_of_student(t: float, freedom: int) -> float:
    """Wallace's approximation of the normal deviate with the same tail."""
    return copysign(sqrt(freedom * log1p(t * t / freedom)), t) * (8 * freedom + 1) / (8 * freedom + 3)


def _student_of_normal(z: float, freedom: int) -> float:
    return sqrt(freedom * expm1((z * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom))
