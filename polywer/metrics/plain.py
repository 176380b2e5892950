"""The error rate in another unit than the result's own."""

from collections.abc import Sequence

from polywer.metrics.choices import UNIT_OF_METRIC
from polywer.metrics.tallies import Ratio, Tallies
from polywer.metrics.utterance import Utterance


def measure(name: str, utterances: Sequence[Utterance]) -> list[Tallies]:
    each = (utterance.aligned(unit=UNIT_OF_METRIC[name]).counts for utterance in utterances)
    return [Tallies({name: Ratio(counts.errors, counts.reference_length)}) for counts in each]
