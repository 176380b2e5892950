"""What a metric is given."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from lang_rules import Profile, Unit
from polywer.align.aligner import Alignment
from polywer.metrics.comparison import Comparison, Difference
from polywer.metrics.findings import Fault, Findings
from polywer.metrics.keyterms import TermFindings, check_terms
from polywer.metrics.negations import check_negations
from polywer.metrics.numbers import check_numbers
from polywer.pair import Pair

if TYPE_CHECKING:
    from polywer.metrics.meter import Meter


class Utterance:
    """What several metrics need of a pair is worked out once, when the first one asks for it."""

    def __init__(self, meter: Meter, pair: Pair, alignment: Alignment) -> None:
        self.meter = meter
        self.pair = pair
        self._alignments = {meter.scorer: alignment}

    def aligned(self, unit: Unit | None = None, profile: Profile | None = None) -> Alignment:
        scorer = self.meter.scorer.variant(unit, profile)
        if scorer not in self._alignments:
            self._alignments[scorer] = scorer.align_pair(self.pair)
        return self._alignments[scorer]

    @cached_property
    def comparison(self) -> Comparison:
        """Under the standard profile, as no other knows a number or a filler."""
        return Comparison(self.aligned(profile="standard"), self.meter.normalizer)

    @cached_property
    def terms(self) -> TermFindings:
        return check_terms(self.comparison, self.meter.term_finder)

    @cached_property
    def findings(self) -> dict[str, Findings]:
        """By kind of critical error. With no data on negation nothing is found, so its rate is None."""
        negation_finder = self.meter.negation_finder
        findings = {
            "number": check_numbers(self.comparison, self.meter.quantity_finder),
            "negation": check_negations(self.comparison, negation_finder) if negation_finder else Findings(0),
        }
        return findings | {"keyterm": self.terms.findings} if self.meter.settings.keyterms else findings

    @property
    def faults(self) -> list[Fault]:
        """The critical errors of every kind."""
        return [fault for found in self.findings.values() for fault in found.faults]

    @cached_property
    def critical_differences(self) -> set[Difference]:
        return {difference for fault in self.faults for difference in self.comparison.differences_in(fault.columns)}
