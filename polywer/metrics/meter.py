"""Run the chosen metrics over a chunk of alignments."""

from collections.abc import Iterable
from functools import cached_property

from polywer.align.aligner import Alignment
from polywer.metrics import plain
from polywer.metrics.choices import UNIT_OF_METRIC
from polywer.metrics.tallies import Ratio, Tallies
from polywer.metrics.utterance import Utterance
from polywer.pair import Pair
from polywer.scorer import Scorer


class Meter:
    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer

    def measure(self, aligned: Iterable[tuple[Pair, Alignment]]) -> tuple[Tallies, list[Tallies]]:
        """The tallies of all the utterances together, and of each."""
        utterances = [Utterance(self.scorer, *found) for found in aligned]
        columns = [plain.measure(name, utterances) for name in self.scorer.settings.metrics if name in UNIT_OF_METRIC]
        each = [Tallies.total(column[index] for column in columns) for index in range(len(utterances))]
        return Tallies.total(each), each

    @cached_property
    def nothing(self) -> Tallies:
        """The tallies of no utterance: every figure is there, and None."""
        total, _ = self.measure([(Pair("", "", ""), self.scorer.align("", ""))])
        return Tallies(dict.fromkeys(total.ratios, Ratio(0, 0)))

    def signature_parts(self) -> dict[str, str]:
        return {}
