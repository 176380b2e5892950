"""What a metric is given."""

from lang_rules.normalizer import Unit
from lang_rules.profiles import Profile
from polywer.align.aligner import Alignment
from polywer.pair import Pair
from polywer.scorer import Scorer


class Utterance:
    def __init__(self, scorer: Scorer, pair: Pair, alignment: Alignment) -> None:
        self.scorer = scorer
        self.pair = pair
        self._alignments = {scorer: alignment}

    def aligned(self, unit: Unit | None = None, profile: Profile | None = None) -> Alignment:
        scorer = self.scorer.variant(unit, profile)
        if scorer not in self._alignments:
            self._alignments[scorer] = scorer.align_pair(self.pair)
        return self._alignments[scorer]
