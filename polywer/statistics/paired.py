"""Intervals and corrected tests for several systems that were scored on the same utterances."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from polywer.statistics.bootstrap import Bootstrap
from polywer.statistics.clusters import clustered
from polywer.statistics.draws import Numbers
from polywer.statistics.figures import as_ratio
from polywer.statistics.findings import FEWEST_CLUSTERS, Difference, Findings
from polywer.statistics.sample import Resampling, Sample


def resample(
    figure: str,
    samples: Mapping[str, Sample],
    resampling: Resampling,
    with_intervals: bool,
    with_difference_intervals: bool = False,
) -> Findings:
    """The samples are of the same utterances, in any order, and each has the figure."""
    by, terms = clustered(figure, list(samples.values()), resampling.by)
    return resample_terms(figure, list(samples), by, terms, resampling, with_intervals, with_difference_intervals)


def resample_terms(
    figure: str,
    names: Sequence[str],
    by: str,
    terms: Numbers,
    resampling: Resampling,
    with_intervals: bool,
    with_difference_intervals: bool = False,
) -> Findings:
    """The axes of `terms` are system, term and cluster."""
    parts, wholes = as_ratio(figure, terms)
    values = (parts.sum(axis=1) / wholes.sum(axis=1)).tolist()
    pairs = list(combinations(range(len(names)), 2))
    unlike = [(each != terms).any(axis=1).sum(axis=1).tolist() for each in terms]
    differences = [Difference(names[a], names[b], values[a] - values[b], unlike[a][b]) for a, b in pairs]
    telling = int(np.count_nonzero(wholes, axis=1).min())  # A cluster with nothing to measure is no evidence.
    if telling < FEWEST_CLUSTERS:
        return Findings(by, telling, {}, tuple(differences))
    bootstrap = Bootstrap(parts, wholes, resampling)
    p_values = [
        max(bootstrap.p_value(*pair), found.least_p_value) for pair, found in zip(pairs, differences, strict=True)
    ]
    tested = (
        Difference(
            *found[:4], bootstrap.difference_interval(*pair) if with_difference_intervals else None, p, corrected
        )
        for found, pair, p, corrected in zip(differences, pairs, p_values, holm(p_values), strict=True)
    )
    intervals = dict(zip(names, bootstrap.intervals(), strict=True)) if with_intervals else {}
    return Findings(by, terms.shape[2], intervals, tuple(tested))


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected so that the chance of any false finding among them all stays at the level."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[at] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[at]))
    return corrected
