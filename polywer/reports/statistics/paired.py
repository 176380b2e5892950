"""Intervals and corrected tests for several systems that were scored on the same utterances.

A cluster is what is drawn as one: an utterance, or all the utterances of a speaker or a file.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from operator import truediv
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polywer.errors import InputError
from polywer.metrics.table import FIGURES
from polywer.readers import plain_name
from polywer.reports.statistics import FEWEST_CLUSTERS, Difference, Evidence
from polywer.reports.statistics.bootstrap import Bootstrap, Numbers
from polywer.reports.statistics.sample import UTTERANCE, Resampling, Sample

Positions: TypeAlias = NDArray[np.intp]
_GRAIN = 2.0**-30
"""Multiples of it add up exactly, and so in any order."""


def resample(figure: str, samples: Mapping[str, Sample], resampling: Resampling) -> Evidence:
    """The samples are of the same utterances, in any order, and each has the figure."""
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
    orders = _pairing_orders(samples)
    series = [
        np.frombuffer(sample.terms[figure]).reshape(len(sample.ids), -1)[order].T
        for sample, order in zip(samples, orders, strict=True)
    ]
    table = np.round(np.vstack([*series, np.asarray(samples[0].references)[orders[0]]]) / _GRAIN) * _GRAIN
    by, clusters = _clusters(samples, orders, asked)
    if by != UTTERANCE:
        table = np.array([np.bincount(clusters, each) for each in table])
    # Sorted by what they hold, so that neither the order of the rows nor their IDs change a draw.
    return by, table[:-1, np.lexsort(table)].reshape(len(samples), -1, table.shape[1])


def _pairing_orders(samples: Sequence[Sample]) -> list[Positions]:
    """Files come in the order of their reference, whatever their IDs. A table's systems each have their own order."""
    first = samples[0]
    if all(each.ids == first.ids for each in samples) or any({*each.ids} != {*first.ids} for each in samples):
        return [np.arange(len(first.ids))] * len(samples)
    return [np.lexsort((np.array(each.ids, dtype=object), np.asarray(each.references))) for each in samples]


def _clusters(samples: Sequence[Sample], orders: Sequence[Positions], asked: str | None) -> tuple[str, Positions]:
    """The column, and each utterance's cluster. One that has no value is a cluster of its own."""
    by_utterance = asked is not None and plain_name(asked) == UTTERANCE
    for column in () if by_utterance else samples[0].clusters:
        for sample, order in zip(samples, orders, strict=True):
            if values := sample.clusters[column]:
                numbers: dict[str | int, int] = {}
                return column, np.array([numbers.setdefault(values.get(at, at), len(numbers)) for at in order.tolist()])
    if asked and not by_utterance:
        raise InputError(f"no row has a value in the column {asked!r}, so there is nothing to resample by")
    return UTTERANCE, orders[0]
