"""The error rate in a unit that need not be the result's own."""

from collections.abc import Iterator, Sequence

from polywer.metrics.counts import count_errors
from polywer.metrics.meter import Utterance
from polywer.metrics.table import METRICS
from polywer.metrics.tallies import Ratio, Tallies


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    units = {name: unit for name in utterances[0].settings.metrics if (unit := METRICS[name].unit)}
    for utterance in utterances:
        yield Tallies({name: Ratio(*count_errors([utterance.aligned(unit).units])) for name, unit in units.items()})
