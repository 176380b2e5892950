"""Run the chosen metrics over a chunk of alignments."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial

from lang_rules import NegationFinder, QuantityFinder, StandardNormalizer, negation_finder
from polywer.align.aligner import Alignment
from polywer.errors import PolywerWarning
from polywer.metrics import critical, ember, keyterms, major, plain, semdist, swer
from polywer.metrics.choices import DEFAULT_EMBER_THRESHOLD, DEFAULT_MODEL, UNIT_OF_METRIC
from polywer.metrics.embeddings import Embedder, embedder_for
from polywer.metrics.keyterms import TermFinder
from polywer.metrics.tallies import Ratio, Tallies
from polywer.metrics.utterance import Utterance
from polywer.pair import Pair
from polywer.scorer import Scorer
from polywer.signature import short_hash

METRICS: dict[str, Callable[[Sequence[Utterance]], Iterable[Tallies]]] = {
    **{name: partial(plain.measure, name) for name in UNIT_OF_METRIC},
    "critical": critical.measure,
    "keyterms": keyterms.measure,
    "major": major.measure,
    "ember": ember.measure,
    "semdist": semdist.measure,
    "swer": swer.measure,
}
"""Each gives the tallies of every utterance of a chunk, which is never empty."""
_KNOW_NEGATION = {"critical", "major", "swer"}


class Meter:
    """The metrics of one scorer, and what they share. Each part is made when a metric first needs it."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self.settings = scorer.settings

    def measure(self, aligned: Iterable[tuple[Pair, Alignment]]) -> tuple[Tallies, list[Tallies]]:
        """The tallies of all the utterances together, and of each."""
        utterances = [Utterance(self, *found) for found in aligned]
        columns = [list(METRICS[name](utterances)) for name in self.settings.metrics if name in METRICS and utterances]
        each = [Tallies.total(column[index] for column in columns) for index in range(len(utterances))]
        return Tallies.total(each), each

    @cached_property
    def nothing(self) -> Tallies:
        """The tallies of no utterance: every figure is there, and None."""
        total, _ = self.measure([(Pair("", "", ""), self.scorer.align("", ""))])
        return Tallies(dict.fromkeys(total.ratios, Ratio(0, 0)))

    def signature_parts(self) -> dict[str, str]:
        chosen, parts = set(self.settings.metrics), {}
        if chosen & {*_KNOW_NEGATION, "keyterms"} and self.settings.profile != "standard":
            parts["standard"] = short_hash(self.scorer.variant(profile="standard").signature)
        if chosen & _KNOW_NEGATION:
            parts["negation"] = short_hash(self.negation_finder.fingerprint) if self.negation_finder else "none"
        if self.settings.keyterms:
            parts["keyterms"] = short_hash(self.settings.keyterms)
        if self.settings.needs_model:
            parts["model"] = self.embedder.identity
        if "ember" in chosen:
            parts["ember"] = f"{self.ember_threshold:g}"
        return parts

    @property
    def normalizer(self) -> StandardNormalizer:
        normalizer = self.scorer.variant(profile="standard").normalizer
        assert isinstance(normalizer, StandardNormalizer)
        return normalizer

    @cached_property
    def quantity_finder(self) -> QuantityFinder:
        finder = QuantityFinder(self.normalizer.numbers)
        if not finder.vocabulary.values:
            self._warn("number words")
        return finder

    @cached_property
    def negation_finder(self) -> NegationFinder | None:
        finder = negation_finder(self.normalizer.language)
        if not finder:
            self._warn("negations")
        return finder

    @cached_property
    def term_finder(self) -> TermFinder:
        return TermFinder(self.settings.keyterms, self.normalizer)

    @property
    def embedder(self) -> Embedder:
        return embedder_for(self.settings.model or DEFAULT_MODEL)

    @property
    def ember_threshold(self) -> float:
        return DEFAULT_EMBER_THRESHOLD if self.settings.ember_threshold is None else self.settings.ember_threshold

    def _warn(self, what: str) -> None:
        where = f"in {self.scorer.language.code!r}" if self.settings.lang else "without --lang"
        warnings.warn(
            f"critical errors: {what} are not known {where}, so none is checked", PolywerWarning, stacklevel=2
        )
