"""Sums over seeded draws with replacement."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polywer.statistics.sample import Resampling

Numbers: TypeAlias = NDArray[np.float64]

_BLOCKS, _DRAWS_IN_BLOCK = 20, 50
"""Products this small stay in the processor's cache, and do not wake BLAS's threads."""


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
    drawn = np.random.default_rng([seed, start]).integers(clusters, size=(count, clusters))
    drawn += clusters * np.arange(count)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).astype(np.uint8).reshape(_BLOCKS, -1, clusters)
