"""Scoring the cells, in independent pieces that any process can take."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from polywer.corpus import aligner_of, jobs_for, score_pairs, warn_of_unpaired
from polywer.exclusion import Exclusion
from polywer.metrics.timing import Timing
from polywer.pair import Pair
from polywer.parallel import Jobs, ordered_map
from polywer.readers import ReadOptions
from polywer.reports.jobs import Job, pairs_in
from polywer.reports.model import Cell
from polywer.reports.statistics.sample import Sample
from polywer.results import Row
from polywer.settings import Settings


@dataclass(frozen=True)
class Work:
    """What to do for every cell."""

    settings: Settings
    reading: ReadOptions
    sampled: tuple[str, ...] = ()
    """The figures that will be resampled."""
    columns: tuple[str, ...] = ()
    """Those whose values are kept, to resample or to group by."""
    exclusion: Exclusion = field(default_factory=Exclusion)
    keeps_rows: bool = False
    reviews: bool = False
    finds_spelling: bool = False


def score_jobs(todo: Sequence[Job], work: Work, jobs: Jobs = 1) -> list[list[Cell]]:
    """The cells of each job. Several jobs are spread over the processes; a single one spreads its utterances."""
    jobs = jobs_for(work.settings, jobs)
    outer, inner = (jobs, 1) if len(todo) > 1 else (1, jobs)
    scored = list(ordered_map(partial(_score_job, work, inner), todo, outer, is_long=len(todo) > 2))
    for cell in chain.from_iterable(scored):
        warn_of_unpaired(cell.result, f"{cell.name}: ")
    work.exclusion.warn_of_unknown(id for cells in scored for cell in cells for id in cell.result.excluded)
    return scored


def _score_job(work: Work, jobs: Jobs, job: Job) -> list[Cell]:
    settings = replace(work.settings, lang=job.language)
    cells = []
    for system, source in job.opened(work.reading):
        left_out: list[Pair] = []
        pairs = work.exclusion.kept(pairs_in(source), job.language, left_out, job.dataset)
        found, results = list(_score_system(system, pairs, settings, work, jobs)), []
        for cell in found:
            own = set(cell.sample.ids) if cell.sample and len(found) > 1 else None
            missing = tuple(id for id in source.missing_hypotheses if own is None or id in own)
            result = replace(cell.result, missing_hypotheses=missing, extra_hypotheses=tuple(source.extra_hypotheses))
            results.append(result)
        for cell, result in zip(found, work.exclusion.noted(results, left_out, job.language), strict=True):
            cells.append(replace(cell, result=result, dataset=job.dataset))
    return cells


def _score_system(system: str, pairs: Iterable[Pair], settings: Settings, work: Work, jobs: Jobs) -> Iterator[Cell]:
    """A cell for each language that the pairs are in."""
    samples: dict[str, Sample] = defaultdict(lambda: Sample(work.sampled, work.columns))
    timings: dict[str, Timing] = defaultdict(Timing)
    rows: dict[str, list[Row]] = defaultdict(list)

    def keep(row: Row) -> None:
        samples[row.language].add(row)
        if row.columns:
            timings[row.language] = timings[row.language].with_row(row.columns)
        if work.keeps_rows:
            rows[row.language].append(row)

    if work.finds_spelling:
        pairs = list(pairs)
    for result in score_pairs(pairs, settings, on_row=keep, reviews=work.reviews, jobs=jobs):
        code = result.language
        cell = Cell(
            system,
            result,
            references=samples[code].checksum,
            sample=samples[code],
            rows=rows[code],
            timing=timings[code],
        )
        yield _with_spelling(cell, pairs, settings) if work.finds_spelling else cell


def _with_spelling(cell: Cell, pairs: Iterable[Pair], settings: Settings) -> Cell:
    from polywer.reports.spelling import spelling_of

    code = cell.result.language
    its_pairs = [pair for pair in pairs if aligner_of(pair, settings).language.code == code]
    return replace(cell, spelling=spelling_of(its_pairs, replace(settings, lang=None if code == "und" else code)))
