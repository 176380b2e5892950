"""`polywer.compare`: the systems ranked, and in plain words which of their differences are real."""

# So that `inspect.signature` works on public names whose annotations are imported only for type checkers.
from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Unpack

from polywer.errors import InputError
from polywer.exclusion import Excluded, Exclusion
from polywer.metrics.table import ERROR_RATE, figures_of
from polywer.options import FileOptions, settings_from, split_options
from polywer.reports.contrasts import Contrast, contrasts_of
from polywer.reports.given import Systems, Transcripts, by_language, given_jobs, ranked
from polywer.reports.groups import GroupBy, Grouping
from polywer.reports.model import Line, Ranking
from polywer.reports.scoring import Work, score_jobs
from polywer.reports.statistics import FEWEST_CLUSTERS, LEVEL, SIGNIFICANCE, Difference, Evidence
from polywer.reports.statistics.sample import CLUSTER_COLUMNS, UTTERANCE, Resampling
from polywer.results import Result


@dataclass(frozen=True)
class Comparison(Line):
    """What `compare` finds in one language."""

    contrasts: Sequence[Contrast] = field(repr=False)
    """The utterances on which the systems differ most."""
    resampling: Resampling
    first_system: str
    """The system that was given first."""

    @property
    def results(self) -> dict[str, Result]:
        """By system, best first."""
        return {system: self.cells[system].result for system in self.standings()}

    @property
    def differences(self) -> Sequence[Difference]:
        """Of the error rate."""
        return evidence_of(self.rankings[ERROR_RATE]).differences

    @property
    def verdict(self) -> str:
        """On the error rate."""
        return verdict(evidence_of(self.rankings[ERROR_RATE]))

    @property
    def tests_first(self) -> bool:
        """Whether any system could be tested against the one that was given first."""
        every = (each for ranking in self.rankings.values() for each in evidence_of(ranking).differences)
        return any(self.first_system in each[:2] and each.p_value is not None for each in every)

    def worse_than_first(self) -> list[tuple[str, Difference]]:
        """Each figure and pair in which a system is really worse than the one that was given first."""
        return [
            (figure, each)
            for figure, ranking in self.rankings.items()
            for each in evidence_of(ranking).differences
            if each.first == self.first_system and each.is_significant
        ]

    def to_dict(self) -> dict[str, Any]:
        """One of the `comparisons` that `compare --format json` prints."""
        groups = [
            {
                "group": group.name,
                "columns": dict(group.labels),
                "utterances": group.line.result.utterances,
                "reference_length": group.line.result.reference_length,
                "figures": {figure: _ranking_json(ranking) for figure, ranking in group.line.rankings.items()},
            }
            for group in self.groups
        ]
        return {
            **shared_json(self),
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
            "figures": {figure: _ranking_json(ranking) for figure, ranking in self.rankings.items()},
            **({"groups": groups} if groups else {}),
            "differ_most": [contrast.to_dict() for contrast in self.contrasts],
        }


def compare(
    reference: Transcripts,
    *systems: Systems,
    speakers: Iterable[object] | None = None,
    top: int = 5,
    seed: int = 0,
    resamples: int = 10_000,
    resample_by: str | None = None,
    group_by: GroupBy = None,
    exclude: Excluded = None,
    **given: Unpack[FileOptions],
) -> list[Comparison]:
    """Test the differences between systems, in each language. All sides are paths, or all are lists of strings.

    A mapping gives systems their names. A first file that holds both sides is a system too. For lists,
    `speakers` gives each utterance's speaker.
    """
    reading, options = split_options(given)
    settings = settings_from(**options)
    resampling = Resampling(seed, resamples, resample_by, intervals=True, difference_intervals=True)
    if top < 0:
        raise InputError(f"top must be 0 or more, not {top}")
    todo = given_jobs(reference, systems, settings.lang, reading, speakers)
    names = [*dict.fromkeys(system for job in todo for system in job.systems)]
    if len(names) < 2:
        raise InputError("a comparison needs a reference and at least two systems. For one system, use score.")
    figures = figures_of(settings.metrics)
    grouping = Grouping.of(group_by)
    columns = *resampling.columns, *grouping.names
    work = Work(settings, reading, figures, columns, Exclusion.of(exclude))
    every = score_jobs(todo, work, options.get("jobs", 1))
    grouping.check([cell.sample for scored in every for cell in scored if cell.sample])
    comparisons = []
    for job, scored in zip(todo, every, strict=True):
        languages = by_language(scored)
        samples = [{system: cell.sample for system, cell in cells.items() if cell.sample} for cells in languages]
        for cells, contrasts in zip(languages, contrasts_of(samples, job, work, top), strict=True):
            line = ranked(cells, figures, resampling).grouped(grouping, resampling)
            comparisons.append(
                Comparison(line.cells, line.rankings, contrasts, resampling, names[0], groups=line.groups)
            )
    return sorted(comparisons, key=lambda each: (each.dataset, each.language))


def evidence_of(ranking: Ranking) -> Evidence:
    """Empty where no system has the figure."""
    return ranking.evidence or Evidence(UTTERANCE, 0)


def verdict(evidence: Evidence) -> str:
    """In plain words, which differences from the best system are real."""
    differences = evidence.differences
    if not differences:
        return "There is nothing to compare: fewer than two systems have this figure."
    if evidence.is_too_few or len(differences) == 1:
        return _verdict_on(evidence, differences[0])
    best = differences[0].first
    beaten = [each.second for each in differences if each.first == best and each.is_significant]
    close = [each.second for each in differences if each.first == best and not each.is_significant]
    if not close:
        return f"{best} is better than every other system."
    if beaten:
        return f"{best} is better than {_listed(beaten)}, but cannot be told from {_listed(close)}."
    return f"No system is shown to be the best: {best} cannot be told from any other."


def _verdict_on(evidence: Evidence, found: Difference) -> str:
    if evidence.is_too_few:
        return (
            f"Too few {cluster_noun(evidence)} for an interval or a test: it takes {FEWEST_CLUSTERS} with something to "
            f"measure, not {evidence.clusters:,}. A difference here may be chance."
        )
    if found.is_significant:
        return f"{found.first} is better than {found.second}: the difference is unlikely to be chance."
    if not found.unlike:
        return f"{found.first} and {found.second} score the same on every {cluster_noun(evidence, 1)}."
    reason = caveat(evidence, found) or "The difference may be chance, which does not show that they are equal."
    return f"{found.first} and {found.second} cannot be told apart. {reason}"


def caveat(evidence: Evidence, found: Difference) -> str:
    """Why a difference is not called real although its interval leaves out zero."""
    if found.is_significant or not found.interval or found.interval.low <= 0 <= found.interval.high:
        return ""
    if found.least_p_value >= SIGNIFICANCE:
        return f"The interval leaves out zero, but they differ on too few {cluster_noun(evidence)} to rule out chance."
    return (
        "The interval leaves out zero, but it is for this pair alone. "
        f"Among {len(evidence.differences):,} pairs, such a difference may be chance."
    )


def cluster_noun(evidence: Evidence, count: int = 2) -> str:
    """For what was resampled."""
    by = evidence.resampled_by
    return CLUSTER_COLUMNS.get(by, by if by == UTTERANCE else f"{by} group") + ("" if count == 1 else "s")


def shared_json(line: Line) -> dict[str, Any]:
    """What the systems of a line have in common."""
    shared = ("language", "unit", "metric", "profile", "signature", "utterances", "reference_length")
    further = {"dataset": line.dataset, "excluded": list(line.result.excluded)}
    return {name: getattr(line.result, name) for name in shared} | {
        name: each for name, each in further.items() if each
    }


def _ranking_json(ranking: Ranking) -> dict[str, Any]:
    evidence = evidence_of(ranking)
    return {
        "verdict": verdict(evidence),
        "resampled_by": evidence.resampled_by,
        "clusters": evidence.clusters,
        "values": [
            {"system": system, "value": standing.value, "interval": standing.interval and [*standing.interval]}
            for system, standing in ranking.standings.items()
        ],
        "differences": [
            {
                **each._asdict(),
                "interval": each.interval and [*each.interval],
                "significant": None if evidence.is_too_few else each.is_significant,
                "verdict": _verdict_on(evidence, each),
            }
            for each in evidence.differences
        ],
    }


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
