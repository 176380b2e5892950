"""Intervals and corrected tests for several systems that were scored on the same utterances.

A cluster is what is drawn as one: an utterance, or all the utterances of a speaker or a file.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from operator import truediv

import numpy as np

from polywer.errors import InputError
from polywer.metrics.table import FIGURES
from polywer.readers import plain_name
from polywer.reports.statistics import FEWEST_CLUSTERS, Difference, Evidence
from polywer.reports.statistics.bootstrap import Bootstrap, Numbers
from polywer.reports.statistics.sample import (
    CLUSTER_COLUMNS,
    OF_RECORDINGS,
    RECORDING,
    UTTERANCE,
    Resampling,
    Sample,
    labels_in,
)

_GRAIN = 2.0**-30
"""Multiples of it add up exactly, and so in any order."""


def resample(figure: str, samples: Mapping[str, Sample], resampling: Resampling) -> Evidence:
    """The samples are of the same utterances, in the same order, and each has the figure."""
    by, terms = clustered(figure, list(samples.values()), resampling.by)
    return resample_terms(figure, list(samples), by, terms, resampling)


def resample_terms(figure: str, names: Sequence[str], by: str, terms: Numbers, resampling: Resampling) -> Evidence:
    """The axes of `terms` are system, term and cluster."""
    parts, wholes = as_ratio(figure, terms)
    values = (parts.sum(axis=1) / wholes.sum(axis=1)).tolist()
    pairs = list(combinations(range(len(names)), 2))
    unlike = [(each != terms).any(axis=1).sum(axis=1).tolist() for each in terms]
    differences = [Difference(names[a], names[b], values[a] - values[b], unlike[a][b]) for a, b in pairs]
    telling = int(np.count_nonzero(wholes, axis=1).min())  # A cluster with nothing to measure is no evidence.
    if telling < FEWEST_CLUSTERS:
        return Evidence(by, telling, {}, tuple(differences))
    bootstrap = Bootstrap(parts, wholes, resampling)
    p_values = [
        max(bootstrap.p_value(*pair), found.least_p_value) for pair, found in zip(pairs, differences, strict=True)
    ]
    tested = (
        Difference(
            *found[:4], bootstrap.difference_interval(*pair) if resampling.difference_intervals else None, p, corrected
        )
        for found, pair, p, corrected in zip(differences, pairs, p_values, holm(p_values), strict=True)
    )
    intervals = dict(zip(names, bootstrap.intervals(), strict=True)) if resampling.intervals else {}
    return Evidence(by, terms.shape[2], intervals, tuple(tested))


def as_ratio(figure: str, terms: Numbers) -> tuple[Numbers, Numbers]:
    """Numerators and denominators by system and cluster, from terms by system, term and cluster.

    A figure that is no plain ratio gets numerators that add up to its value times the denominators, and that vary with
    a cluster as the figure does. The slopes come from a tiny imaginary step, which is exact for any arithmetic.
    """
    formula, wholes = FIGURES[figure].formula, terms[:, 1]
    if formula is truediv:
        return terms[:, 0], wholes
    sums, step = terms.sum(axis=2, keepdims=True).swapaxes(0, 1), 1e-20
    slopes = [formula(*(sums + 1j * step * axis[:, None, None])).imag / step for axis in np.eye(len(sums))]
    return formula(*sums) * wholes + sums[1] * (np.stack(slopes, axis=1) * terms).sum(axis=1), wholes


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected so that the chance of any false finding among them all stays at the level."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[at] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[at]))
    return corrected


def clustered(figure: str, samples: Sequence[Sample], asked: str | None) -> tuple[str, Numbers]:
    """What the clusters are, and the sums of the figure's terms by system, term and cluster."""
    series = [np.frombuffer(sample.terms[figure]).reshape(len(sample.ids), -1).T for sample in samples]
    table = np.round(np.vstack([*series, np.asarray(samples[0].references)]) / _GRAIN) * _GRAIN
    by, clusters = _clusters(samples, asked, figure in OF_RECORDINGS)
    if by != UTTERANCE:
        table = np.array([np.bincount(clusters, each) for each in table])
    # Sorted by what they hold, so that neither the order of the rows nor their IDs change a draw.
    return by, table[:-1, np.lexsort(table)].reshape(len(samples), -1, table.shape[1])


def _clusters(samples: Sequence[Sample], asked: str | None, keeps_recordings: bool) -> tuple[str, list[int]]:
    """The column, and each utterance's cluster. One that has no value is a cluster of its own.

    With `keeps_recordings`, a column that would cut through a recording gives way to the recordings themselves.
    """
    columns = [plain_name(asked)] if asked else [*CLUSTER_COLUMNS]
    by = next((column for column in columns if column != UTTERANCE and labels_in(samples, column)), UTTERANCE)
    if asked and by not in columns:
        raise InputError(f"no row has a value in the column {asked!r}, so there is nothing to resample by")
    clusters = [] if by == UTTERANCE else _numbered(labels_in(samples, by))
    recordings = _numbered(labels_in(samples, RECORDING)) if keeps_recordings else []
    if recordings and not (clusters and len(set(zip(recordings, clusters, strict=True))) == len(set(recordings))):
        return "recording", recordings
    return by, clusters


def _numbered(labels: Sequence[str]) -> list[int]:
    numbers: dict[str | int, int] = {}
    return [numbers.setdefault(label or at, len(numbers)) for at, label in enumerate(labels)]
