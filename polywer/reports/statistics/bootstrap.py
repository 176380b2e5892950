"""A seeded paired bootstrap of ratios: every system is measured on the same draws of utterances, speakers or files."""

from functools import cached_property, lru_cache
from hashlib import shake_128
from math import ceil, expm1, log1p, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from polywer.reports.statistics import LEVEL, Interval
from polywer.reports.statistics.sample import Resampling

type Numbers = NDArray[np.float64]
MOST_CLUSTERS = 1_000
"""More are pooled at random into so many. That leaves the variance of a sum as it is, and bounds the time."""
_BLOCKS, _DRAWS_IN_BLOCK = 20, 50
"""Products this small stay in the processor's cache, and do not wake BLAS's threads."""
_LEAST_EFFECTIVE = 6
"""Fewer would put an interval's ends beyond the last of 1,000 resamples."""
_LEAST_SPREAD = 0.5
"""Of the sample's own. A resample that misses all of a few errors has none, and would make the interval endless."""
_TINY = 1e-12
_NORMAL = NormalDist()


class Bootstrap:
    def __init__(self, parts: Numbers, wholes: Numbers, resampling: Resampling) -> None:
        """A numerator and a denominator for each system and cluster."""
        self.resampling = resampling
        self.parts = pooled(parts, resampling.seed)
        # Most figures have the same denominators for all systems, and those are summed once.
        self.wholes = pooled(wholes[:1] if (wholes == wholes[0]).all() else wholes, resampling.seed)
        self.totals = np.broadcast_to(self.wholes.sum(axis=1, keepdims=True), (len(parts), 1))
        self.values = self.parts.sum(axis=1, keepdims=True) / self.totals
        self.residuals = (self.parts - self.values * self.wholes) / self.totals
        # Kish's effective number: clusters of unequal size tell less than as many equal ones.
        self.effective = max(float((self.totals[:, 0] ** 2 / (self.wholes**2).sum(axis=1)).min()), _LEAST_EFFECTIVE)
        # Intervals need the sums of squares too. One pass for all is much quicker than two.
        series = [self.parts, self.wholes]
        series += [self.parts**2, self.parts * self.wholes, self.wholes**2] if resampling.intervals else []
        sums = drawn_sums(np.concatenate(series), resampling)
        self.drawn_totals = sums[len(parts) : len(parts) + len(self.wholes)].clip(min=1)
        self.drawn_squares = sums[len(parts) + len(self.wholes) :]
        self.draws = sums[: len(parts)]
        self.draws /= self.drawn_totals  # In place, as fresh memory costs more than the division.

    def intervals(self) -> list[Interval]:
        """Studentized (bootstrap-t), which follows the skew of error counts."""
        draws, count = self.draws, len(self.parts)
        squares, products, sizes = np.split(self.drawn_squares, [count, 2 * count])
        totals = np.broadcast_to(self.drawn_totals, draws.shape)
        return [
            self._interval(at, (squares[at] - drawn * (2 * products[at] - drawn * size)) / totals[at] ** 2)
            for at, (drawn, size) in enumerate(zip(draws, np.broadcast_to(sizes, draws.shape), strict=True))
        ]

    def difference_interval(self, first: int, second: int) -> Interval:
        """From the percentiles. It leaves out zero exactly when `p_value` is below the level."""
        return self._ends(self.draws[first] - self.draws[second])

    def p_value(self, first: int, second: int) -> float:
        """Two-sided: the level at which the interval of the difference would just reach zero."""
        if self.values[first, 0] > self.values[second, 0]:
            first, second = second, first
        crossing = int(np.count_nonzero(self.draws[first] >= self.draws[second]))
        z = -_NORMAL.inv_cdf(min((crossing + 1) / (self.resampling.resamples + 1), 0.5))
        if not crossing:
            # Beyond the last resample, the standard error says how far. A correction for many pairs needs that.
            spread = sqrt(((self.residuals[first] - self.residuals[second]) ** 2).sum())
            z = max(z, float(self.values[second, 0] - self.values[first, 0]) / max(spread, _TINY))
        return 2 * _NORMAL.cdf(-normal_of_student(z * sqrt(1 - 1 / self.effective), self.effective - 1))

    def _interval(self, system: int, variances: Numbers) -> Interval:
        draws, value, total = self.draws[system], float(self.values[system, 0]), float(self.totals[system, 0])
        spread = max(sqrt((self.residuals[system] ** 2).sum()), _TINY)
        below, above = self._ends((draws - value) / np.sqrt(variances.clip(min=(_LEAST_SPREAD * spread) ** 2)))
        low, high = value - above * spread, value - below * spread
        # Resamples cannot show how many errors went unseen. The rule of three does, and likewise for hits.
        errors = round(value * total, 6)
        if errors in (0, 1):
            high = max(high, (errors + 3) / total)
        if total - errors in (0, 1):
            low = min(low, (errors - 3) / total)
        return Interval(max(low, 0.0), min(high, 1.0) if draws.max() <= 1 else high)

    def _ends(self, draws: Numbers) -> Interval:
        ordered = np.sort(draws)
        return Interval(float(ordered[self._left_out]), float(ordered[-1 - self._left_out]))

    @cached_property
    def _left_out(self) -> int:
        """At each end: 2.5% of the resamples, and fewer for few clusters, as Student's t is wider than the normal."""
        reach = student_of_normal(_NORMAL.inv_cdf((1 + LEVEL) / 2), self.effective - 1) / sqrt(1 - 1 / self.effective)
        return ceil(_NORMAL.cdf(-reach) * (self.resampling.resamples + 1)) - 2


def pooled(values: Numbers, seed: int) -> Numbers:
    """A value for each series and cluster, of at most `MOST_CLUSTERS`."""
    if values.shape[1] <= MOST_CLUSTERS:
        return values
    pools = _noise(f"{seed} pools", values.shape[1], "<u8").argsort() % MOST_CLUSTERS
    return np.array([np.bincount(pools, each) for each in values], dtype=float)


def drawn_sums(values: Numbers, resampling: Resampling) -> Numbers:
    """From a value for each series and cluster to a sum for each series and resample."""
    series, clusters = values.shape
    step = _BLOCKS * _DRAWS_IN_BLOCK
    starts = range(0, resampling.resamples, step)
    sums, columns = np.empty((series, len(starts) * step)), np.ascontiguousarray(values.T)
    for start in starts:
        sums[:, start : start + step] = (_times_drawn(clusters, resampling.seed, start) @ columns).reshape(step, -1).T
    return sums[:, : resampling.resamples]


@lru_cache(maxsize=10)
def _times_drawn(clusters: int, seed: int, start: int) -> NDArray[np.uint8]:
    """By block, resample and cluster. Languages and figures with as many clusters share them."""
    count = _BLOCKS * _DRAWS_IN_BLOCK
    drawn = _noise(f"{seed} {start}", count * clusters, "<u2").reshape(count, clusters).astype(np.int32)
    drawn = (drawn * clusters >> 16) + clusters * np.arange(count, dtype=np.int32)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).astype(np.uint8).reshape(_BLOCKS, -1, clusters)


def _noise(key: str, count: int, kind: str) -> NDArray[np.generic]:
    """From a hash, as NumPy's generators are slow to import and do not promise the same numbers in every release."""
    return np.frombuffer(shake_128(key.encode()).digest(count * np.dtype(kind).itemsize), kind)


def normal_of_student(t: float, freedom: float) -> float:
    """The normal deviate that has the same tail as Student's t, by Wallace's approximation."""
    return sqrt(freedom * log1p(t * t / freedom)) * (8 * freedom + 1) / (8 * freedom + 3)


def student_of_normal(z: float, freedom: float) -> float:
    return sqrt(freedom * expm1((z * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom))
