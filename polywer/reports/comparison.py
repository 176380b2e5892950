"""What `compare` finds in one language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from polywer.reports.contrasts import Contrast
from polywer.reports.ranking import Ranking
from polywer.results import Result
from polywer.statistics.figures import ERROR_RATE
from polywer.statistics.findings import LEVEL, Difference
from polywer.statistics.sample import Resampling


@dataclass(frozen=True)
class Comparison:
    results: Mapping[str, Result]
    """By system, best first."""
    rankings: Mapping[str, Ranking] = field(repr=False)
    """By figure: `error_rate`, then the chosen metrics."""
    contrasts: Sequence[Contrast] = field(repr=False)
    """The utterances on which the systems differ most."""
    resampling: Resampling

    @property
    def result(self) -> Result:
        """Any system's: they share the language, metric, signature, utterances and reference length."""
        return next(iter(self.results.values()))

    @property
    def language(self) -> str:
        return self.result.language

    @property
    def differences(self) -> Sequence[Difference]:
        """Of the error rate."""
        return self.rankings[ERROR_RATE].findings.differences

    @property
    def verdict(self) -> str:
        """On the error rate."""
        return self.rankings[ERROR_RATE].verdict

    def to_dict(self) -> dict[str, Any]:
        """One of the `comparisons` that `compare --format json` prints."""
        shared = ("language", "unit", "metric", "profile", "signature", "utterances", "reference_length")
        return {
            **{name: getattr(self.result, name) for name in shared},
            "level": LEVEL,
            "seed": self.resampling.seed,
            "resamples": self.resampling.resamples,
            "systems": [
                {
                    "system": system,
                    **result.count_fields(),
                    "missing_hypotheses": sorted(result.missing_hypotheses),
                    "extra_hypotheses": sorted(result.extra_hypotheses),
                }
                for system, result in self.results.items()
            ],
            "figures": {figure: ranking.to_dict() for figure, ranking in self.rankings.items()},
            "differ_most": [contrast.to_dict() for contrast in self.contrasts],
        }
