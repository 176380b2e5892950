"""Scoring the cells, in independent pieces that any process can take."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from polywer.corpus import aligner_of, jobs_for, score_pairs, warn_of_unpaired
from polywer.pair import Pair
from polywer.parallel import Jobs, ordered_map
from polywer.readers import ReadOptions, read_pairs
from polywer.reports.model import Cell
from polywer.reports.statistics.sample import Sample
from polywer.results import Row
from polywer.settings import Settings


class Files(NamedTuple):
    reference: Path
    hypothesis: Path


class HeldPairs(NamedTuple):
    """One system's part of a table."""

    pairs: Sequence[Pair]
    missing_hypotheses: Sequence[str]
    references: str
    """As in `Cell`."""


class Job(NamedTuple):
    """The systems of one language. They stay together, so that its rules are loaded once and its caches are warm."""

    dataset: str
    language: str | None
    systems: Mapping[str, Files | HeldPairs]


@dataclass(frozen=True)
class Work:
    """What to do for every cell."""

    settings: Settings
    reading: ReadOptions
    sampled: tuple[str, ...] = ()
    """The figures that will be resampled."""
    resample_by: str | None = None
    keeps_rows: bool = False
    finds_spelling: bool = False


def score_jobs(todo: Sequence[Job], work: Work, jobs: Jobs = 1) -> list[Cell]:
    """Several jobs are spread over the processes; a single one spreads its utterances."""
    jobs = jobs_for(work.settings, jobs)
    outer, inner = (jobs, 1) if len(todo) > 1 else (1, jobs)
    cells = [cell for found in ordered_map(partial(_score_job, work, inner), todo, outer) for cell in found]
    for cell in cells:
        warn_of_unpaired(cell.result, f"{cell.name}: ")
    return cells


def _score_job(work: Work, jobs: Jobs, job: Job) -> list[Cell]:
    settings = replace(work.settings, lang=job.language)
    cells = []
    for system, source in job.systems.items():
        if isinstance(source, Files):
            pairing = read_pairs(*source, work.reading)
            found = list(_score_system(system, pairing, settings, work, jobs))
            missing, extra, references = tuple(pairing.missing_hypotheses), tuple(pairing.extra_hypotheses), ""
        else:
            found = list(_score_system(system, source.pairs, settings, work, jobs))
            missing, extra, references = tuple(source.missing_hypotheses), (), source.references
        for cell in found:
            result = replace(cell.result, missing_hypotheses=missing, extra_hypotheses=extra)
            cells.append(replace(cell, result=result, dataset=job.dataset, references=references))
    return cells


def _score_system(system: str, pairs: Iterable[Pair], settings: Settings, work: Work, jobs: Jobs) -> Iterator[Cell]:
    """A cell for each language that the pairs are in."""
    samples: dict[str, Sample] = defaultdict(lambda: Sample(work.sampled, work.resample_by))
    rows: dict[str, list[Row]] = defaultdict(list)

    def keep(row: Row) -> None:
        samples[row.language].add(row)
        if work.keeps_rows:
            rows[row.language].append(row)

    if work.finds_spelling:
        pairs = list(pairs)
    for result in score_pairs(pairs, settings, on_row=keep, reviews=work.keeps_rows, jobs=jobs):
        cell = Cell(system, result, sample=samples[result.language], rows=rows[result.language])
        yield _with_spelling(cell, pairs, settings) if work.finds_spelling else cell


def _with_spelling(cell: Cell, pairs: Iterable[Pair], settings: Settings) -> Cell:
    from polywer.reports.spelling import spelling_of

    code = cell.result.language
    its_pairs = [pair for pair in pairs if aligner_of(pair, settings).language.code == code]
    return replace(cell, spelling=spelling_of(its_pairs, replace(settings, lang=None if code == "und" else code)))
