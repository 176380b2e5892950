"""`polywer.audit`: the references that may be wrong, and how the systems rank without them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Unpack

from polywer.analysis.audit import FEWEST_SYSTEMS, Suspect
from polywer.comparison import evidence_of, shared_json, verdict
from polywer.errors import InputError
from polywer.exclusion import Excluded, Exclusion
from polywer.metrics.table import ERROR_RATE
from polywer.options import FileOptions, settings_from, split_options
from polywer.reports.given import Systems, Transcripts, by_language, given_jobs, ranked
from polywer.reports.jobs import Files
from polywer.reports.model import Line
from polywer.reports.scoring import Work, score_jobs
from polywer.reports.statistics.sample import Resampling
from polywer.reports.suspects import audited
from polywer.results import FORMAT_VERSION


@dataclass(frozen=True)
class Audit:
    """What `audit` finds. It only suggests: systems can share a mistake."""

    lines: Sequence[Line] = field(repr=False)
    """One for each language, with its own `suspects` and the line `without_suspects`."""

    @property
    def suspects(self) -> list[Suspect]:
        """Those of all languages, worst first."""
        return [suspect for _, suspect in self._worst_first()]

    def to_dict(self) -> dict[str, Any]:
        """What `audit --format json` prints, and `--exclude` reads."""
        suspects = [
            {"id": each.id, "language": line.language, **({"dataset": line.dataset} if line.dataset else {})}
            | each.to_dict()
            for line, each in self._worst_first()
        ]
        rankings = [
            {
                **shared_json(line),
                "all": _rates_json(line),
                "without_suspects": line.without_suspects and _rates_json(line.without_suspects),
            }
            for line in self.lines
        ]
        return {"format_version": FORMAT_VERSION, "suspects": suspects, "rankings": rankings}

    def _worst_first(self) -> list[tuple[Line, Suspect]]:
        every = ((line, suspect) for line in self.lines for suspect in line.suspects)
        return sorted(every, key=lambda each: -each[1].errors)


def audit(reference: Transcripts, *systems: Systems, exclude: Excluded = None, **given: Unpack[FileOptions]) -> Audit:
    """Find where most of three or more systems agree against the reference. The sides are given as for `compare`."""
    reading, options = split_options(given)
    settings, resampling = settings_from(**options), Resampling()
    if settings.metrics:
        raise InputError("an audit ranks by the error rate alone. For other metrics, give its result to --exclude.")
    todo = given_jobs(reference, systems, settings.lang, reading)
    if (count := max((len(job.systems) for job in todo), default=0)) < FEWEST_SYSTEMS:
        raise InputError(f"an audit needs a reference and at least three systems to outvote it, not {count}.")
    for job in todo:
        files = [each for each in job.systems.values() if isinstance(each, Files)]
        if twice := [each for each in files if files.count(each) > 1]:
            raise InputError(f"{twice[0].hypothesis or twice[0].reference} is given twice, but a system has one vote.")
    work = Work(settings, reading, exclusion=Exclusion.of(exclude), keeps_rows=True)
    languages = chain.from_iterable(map(by_language, score_jobs(todo, work, options.get("jobs", 1))))
    lines = [audited(ranked(cells, [ERROR_RATE], resampling), settings, resampling) for cells in languages]
    return Audit(sorted(lines, key=lambda line: (line.dataset, line.language)))


def _rates_json(line: Line) -> dict[str, Any]:
    return {
        "utterances": line.result.utterances,
        "verdict": verdict(evidence_of(line.rankings[ERROR_RATE])),
        "systems": [
            {
                "system": system,
                "rank": line.rank_of(system),
                **line.cells[system].result.count_fields(),
                "missing_hypotheses": sorted(line.cells[system].result.missing_hypotheses),
            }
            for system in line.standings()
        ],
    }
