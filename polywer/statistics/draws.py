"""Sums over seeded draws with replacement."""

from functools import lru_cache
from hashlib import shake_128
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polywer.statistics.sample import Resampling

Numbers: TypeAlias = NDArray[np.float64]

MOST_CLUSTERS = 1_000
"""More are pooled at random into so many. That leaves the variance of a sum as it is, and bounds the time."""
_BLOCKS, _DRAWS_IN_BLOCK = 20, 50
"""Products this small stay in the processor's cache, and do not wake BLAS's threads."""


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
