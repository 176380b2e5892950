"""What is drawn as one: an utterance, or all those of a speaker or a file."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polywer.errors import InputError
from polywer.readers import plain_name
from polywer.statistics.draws import Numbers
from polywer.statistics.sample import UTTERANCE, Sample

Positions: TypeAlias = NDArray[np.intp]

_GRAIN = 2.0**-30
"""Multiples of it add up exactly, and so in any order."""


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
