"""The systems in the order of one figure, and in plain words which of their differences are real."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from polywer.reports.cell import Cell
from polywer.statistics.figures import HIGHER_IS_BETTER
from polywer.statistics.findings import FEWEST_CLUSTERS, SIGNIFICANCE, Difference, Findings
from polywer.statistics.paired import resample
from polywer.statistics.sample import CLUSTER_COLUMNS, UTTERANCE, Resampling


@dataclass(frozen=True)
class Ranking:
    values: Mapping[str, float | None]
    """By system, best first. Those that have nothing to measure come last."""
    findings: Findings
    """In each difference, the first system is the one that is ahead."""

    @staticmethod
    def of(figure: str, cells: Mapping[str, Cell], resampling: Resampling) -> "Ranking":
        known = {name: value for name, cell in sorted(cells.items()) if (value := cell.value(figure)) is not None}
        samples = {name: sample for name in known if (sample := cells[name].sample)}
        findings = resample(figure, samples, resampling, True, True) if samples else Findings(UTTERANCE, 0)
        order = sorted(known, key=known.__getitem__, reverse=figure in HIGHER_IS_BETTER)
        turned = (
            each if order.index(each.first) < order.index(each.second) else each.reversed()
            for each in findings.differences
        )
        differences = sorted(turned, key=lambda each: (order.index(each.first), order.index(each.second)))
        values = {name: known.get(name) for name in (*order, *sorted(cells))}
        return Ranking(values, replace(findings, differences=tuple(differences)))

    @property
    def verdict(self) -> str:
        differences = self.findings.differences
        if not differences:
            return "There is nothing to compare: fewer than two systems have this figure."
        if self.findings.is_too_few or len(differences) == 1:
            return self.verdict_on(differences[0])
        best = differences[0].first
        beaten = [each.second for each in differences if each.first == best and each.is_significant]
        close = [each.second for each in differences if each.first == best and not each.is_significant]
        if not close:
            return f"{best} is better than every other system."
        if beaten:
            return f"{best} is better than {_listed(beaten)}, but cannot be told from {_listed(close)}."
        return f"No system is shown to be the best: {best} cannot be told from any other."

    def verdict_on(self, found: Difference) -> str:
        if self.findings.is_too_few:
            return (
                f"Too few {self.noun()} for an interval or a test: it takes {FEWEST_CLUSTERS} with something to "
                f"measure, not {self.findings.clusters:,}. A difference here may be chance."
            )
        if found.is_significant:
            return f"{found.first} is better than {found.second}: the difference is unlikely to be chance."
        if not found.unlike:
            return f"{found.first} and {found.second} score the same on every {self.noun(1)}."
        reason = self.caveat(found) or "The difference may be chance, which does not show that they are equal."
        return f"{found.first} and {found.second} cannot be told apart. {reason}"

    def caveat(self, found: Difference) -> str:
        """Why a difference is not called real although its interval leaves out zero."""
        if found.is_significant or not found.interval or found.interval.low <= 0 <= found.interval.high:
            return ""
        if found.least_p_value >= SIGNIFICANCE:
            return f"The interval leaves out zero, but they differ on too few {self.noun()} to rule out chance."
        return (
            "The interval leaves out zero, but it is for this pair alone. "
            f"Among {len(self.findings.differences):,} pairs, such a difference may be chance."
        )

    def noun(self, count: int = 2) -> str:
        """For what was resampled."""
        by = self.findings.resampled_by
        return CLUSTER_COLUMNS.get(by, by if by == UTTERANCE else f"{by} group") + ("" if count == 1 else "s")

    def to_dict(self) -> dict[str, Any]:
        intervals = self.findings.intervals
        return {
            "verdict": self.verdict,
            "resampled_by": self.findings.resampled_by,
            "clusters": self.findings.clusters,
            "values": [
                {"system": system, "value": value, "interval": [*intervals[system]] if system in intervals else None}
                for system, value in self.values.items()
            ],
            "differences": [
                {
                    **each._asdict(),
                    "interval": each.interval and [*each.interval],
                    "significant": None if self.findings.is_too_few else each.is_significant,
                    "verdict": self.verdict_on(each),
                }
                for each in self.findings.differences
            ],
        }


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
