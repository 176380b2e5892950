"""From the samples of several systems to intervals and corrected tests."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from polywer.errors import InputError
from polywer.statistics.bootstrap import Bootstrap, Numbers, summed_by
from polywer.statistics.findings import FEWEST_CLUSTERS, Difference, Findings
from polywer.statistics.sample import UTTERANCE, Resampling, Sample


def resample(figure: str, samples: Mapping[str, Sample], resampling: Resampling, with_intervals: bool) -> Findings:
    """The samples are of the same utterances, in any order, and each has the figure."""
    names = list(samples)
    orders = _orders(list(samples.values()))
    by, clusters = _clusters(list(samples.values()), orders, resampling.by)
    terms: Numbers = np.stack(
        [
            np.frombuffer(sample.terms[figure]).reshape(len(order), -1)[order]
            for sample, order in zip(samples.values(), orders, strict=True)
        ],
        axis=1,
    )
    terms = summed_by(clusters, terms) if by != UTTERANCE else terms
    bootstrap = Bootstrap(figure, terms, resampling)
    pairs = list(combinations(range(len(names)), 2))
    differences = [Difference(names[a], names[b], float(bootstrap.values[a] - bootstrap.values[b])) for a, b in pairs]
    telling = int(np.count_nonzero(terms[..., 1].any(axis=1)))  # A cluster with nothing to measure is no evidence.
    if telling < FEWEST_CLUSTERS:
        return Findings(by, telling, {}, tuple(differences))
    p_values = [bootstrap.p_value(*pair) for pair in pairs]
    tested = (
        found._replace(
            interval=bootstrap.difference_interval(*pair) if with_intervals else None,
            p_value=p_value,
            corrected_p_value=corrected,
        )
        for found, pair, p_value, corrected in zip(differences, pairs, p_values, holm(p_values), strict=True)
    )
    intervals = {name: bootstrap.interval(at) for at, name in enumerate(names) if with_intervals}
    return Findings(by, len(terms), intervals, tuple(tested))


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected so that the chance of any false finding among them all stays at the level."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[at] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[at]))
    return corrected


def _orders(samples: Sequence[Sample]) -> list[list[int]]:
    """Sorted by ID, so that the order of a file's rows changes nothing."""
    orders = {ids: sorted(range(len(ids)), key=ids.__getitem__) for ids in {tuple(each.ids) for each in samples}}
    return [orders[tuple(sample.ids)] for sample in samples]


def _clusters(samples: Sequence[Sample], orders: Sequence[list[int]], asked: str | None) -> tuple[str, list[int]]:
    """The column, and each utterance's cluster. One that has no value is a cluster of its own."""
    for column in samples[0].clusters if asked != UTTERANCE else ():
        for sample, order in zip(samples, orders, strict=True):
            if values := sample.clusters[column]:
                numbers: dict[str | int, int] = {}
                return column, [numbers.setdefault(values.get(at, at), len(numbers)) for at in order]
    if asked not in (None, UTTERANCE):
        raise InputError(f"no row has a value in the column {asked!r}, so there is nothing to resample by")
    return UTTERANCE, []
