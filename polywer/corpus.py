"""Score any number of utterances, a chunk at a time."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from lang_rules import is_counted_by_character
from polywer.align.levenshtein import Units, count
from polywer.counts import Counts
from polywer.errors import InputError, PolywerWarning
from polywer.pair import Pair, Segment
from polywer.parallel import Jobs, ordered_map
from polywer.results import Result, Row
from polywer.scorer import Scorer, as_text, language_of, scorer_for
from polywer.settings import Settings

if TYPE_CHECKING:
    from polywer.analysis.review import Review
    from polywer.metrics.tallies import Tallies

CHUNK_CHARACTERS = 100_000
SAMPLE_ROWS = 1_000
"""With no language, the script is judged from at most so many references at the start."""


class Task(NamedTuple):
    """What to do with each chunk."""

    settings: Settings
    group_by: str | None
    keeps_rows: bool
    reviews: bool = False


class Chunk(NamedTuple):
    """The fields of some pairs, column by column, which pickles several times as fast."""

    ids: Sequence[str]
    references: Sequence[str]
    hypotheses: Sequence[str]
    languages: Sequence[str | None]
    columns: Sequence[Mapping[str, str] | None]
    other_references: Sequence[tuple[str, ...]]
    reference_segments: Sequence[tuple[Segment, ...]]
    hypothesis_segments: Sequence[tuple[Segment, ...]]
    recordings: Sequence[str | None]

    @staticmethod
    def of(pairs: Iterable[Pair]) -> "Chunk":
        return Chunk(*zip(*pairs, strict=True))

    def pairs(self) -> list[Pair]:
        return list(map(Pair, *self))


def score_pairs(
    pairs: Iterable[Pair],
    settings: Settings,
    *,
    group_by: str | None = None,
    on_row: Callable[[Row], object] | None = None,
    reviews: bool = False,
    jobs: Jobs = 1,
) -> list[Result]:
    """A result for each language, in the order in which they first occur.

    `on_row` sees every utterance, in order; with `reviews`, each row has its `review`.
    """
    if settings.lang:
        language_of(settings.lang)  # Its fault is not that of a row.
    chunks = _chunks(pairs)
    first = next(chunks, None)
    if first is None:
        return [scorer_for(settings).result(Counts())]
    task = Task(for_script(settings, first.references), group_by, on_row is not None, reviews)
    jobs = jobs_for(settings, jobs)
    totals: dict[str, Result] = {}
    groups: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counts))
    for scored, rows in ordered_map(partial(score_chunk, task), chain([first], chunks), jobs):
        for result, its_groups in scored:
            totals[result.language] = totals[result.language] + result if result.language in totals else result
            for name, counts in its_groups.items():
                groups[result.language][name] += counts
        for row in rows:
            assert on_row
            on_row(row)
    for code in totals:
        if code != "und" and not language_of(code).has_plugin and settings.profile == "standard":
            warnings.warn(f"no rules for {code!r}: using the language-neutral ones", PolywerWarning, stacklevel=3)
    if group_by and not any(name for found in groups.values() for name in found):
        raise InputError(f"no row has a value in the column {group_by!r}, so there is nothing to group by")
    return [replace(total, groups=dict(groups[code])) if group_by else total for code, total in totals.items()]


def jobs_for(settings: Settings, jobs: Jobs) -> Jobs:
    """Unless the user asks for more, one process holds a model."""
    return 1 if settings.needs_model and jobs == 0 else jobs


def for_script(settings: Settings, references: Sequence[str]) -> Settings:
    """With no language, the script of the references chooses the unit."""
    if settings.lang or not is_counted_by_character(" ".join(references[:SAMPLE_ROWS])[:CHUNK_CHARACTERS]):
        return settings
    return replace(settings, unspaced=True)


Scored = tuple[Result, dict[str, Counts]]
"""A result, and the counts of its groups."""


def score_chunk(task: Task, chunk: Chunk) -> tuple[list[Scored], list[Row]]:
    if not any(chunk.languages):
        scored, rows = _score_language(task, scorer_for(task.settings), chunk)
        return [scored], rows
    pairs = chunk.pairs()
    scorers = [scorer_of(pair, task.settings) for pair in pairs]
    by_scorer = defaultdict(list)
    for scorer, pair in zip(scorers, pairs, strict=True):
        by_scorer[scorer].append(pair)
    parts = {scorer: _score_language(task, scorer, Chunk.of(its_pairs)) for scorer, its_pairs in by_scorer.items()}
    rows_left = {scorer: iter(rows) for scorer, (_, rows) in parts.items()}
    return [scored for scored, _ in parts.values()], [next(rows_left[each]) for each in scorers if task.keeps_rows]


def _score_language(task: Task, scorer: Scorer, chunk: Chunk) -> tuple[Scored, list[Row]]:
    total = None
    tallies: Sequence[Tallies | None] = [None] * len(chunk.ids)
    reviews: Sequence[Review | None] = [None] * len(chunk.ids)
    if scorer.meter or task.reviews or any(chunk.other_references):
        aligned = [(pair, scorer.align_pair(pair)) for pair in chunk.pairs()]
        units: Iterable[Units] = [(alignment.reference_units, alignment.hypothesis_units) for _, alignment in aligned]
        if scorer.meter:
            total, tallies = scorer.meter.measure(aligned)
        if task.reviews:
            from polywer.analysis.review import review

            reviews = [review(alignment, scorer.normalizer) for _, alignment in aligned]
    else:
        units = scorer.units(chunk.references, chunk.hypotheses)
    rows: list[Row] = []
    groups = defaultdict(list)
    if task.keeps_rows or task.group_by:
        each = []
        for id, columns, both, tally, seen in zip(chunk.ids, chunk.columns, units, tallies, reviews, strict=True):
            each.append(count([both]))
            if task.group_by:
                groups[(columns or {}).get(task.group_by, "")].append(each[-1])
            if task.keeps_rows:
                texts = as_text(both[0]), as_text(both[1])
                rows.append(Row(id, scorer.language.code, each[-1], *texts, columns, tally, seen))
        counts = Counts.total(each)
    else:
        counts = count(units)
    return (scorer.result(counts, total), {name: Counts.total(found) for name, found in groups.items()}), rows


def scorer_of(pair: Pair, settings: Settings) -> Scorer:
    """A row's own language wins, unless the settings name a variety of that same language."""
    try:
        return _scorer_of(pair.language, settings)
    except InputError as error:
        raise (InputError(f"row {pair.id}: {error}") if pair.language else error) from None


@lru_cache(maxsize=256)
def _scorer_of(language: str | None, settings: Settings) -> Scorer:
    if language:
        code = language_of(language).code
        if not (settings.lang and language_of(settings.lang).code.partition("-")[0] == code):
            settings = replace(settings, lang=code)
    return scorer_for(settings)


def _chunks(pairs: Iterable[Pair]) -> Iterator[Chunk]:
    """Of about equal work, be the utterances words or hours."""
    chunk, size = [], 0
    for pair in pairs:
        chunk.append(pair)
        size += len(pair[1]) + 20
        if size > CHUNK_CHARACTERS:
            yield Chunk.of(chunk)
            chunk, size = [], 0
    if chunk:
        yield Chunk.of(chunk)
