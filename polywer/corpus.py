"""Score any number of utterances, a chunk at a time."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, compress
from operator import not_
from typing import TYPE_CHECKING, NamedTuple

from lang_rules import character_lead, has_character_script
from polywer.align.aligner import Aligner, aligner_for, as_text
from polywer.align.levenshtein import Units
from polywer.chunks import Chunk, chunks_of, stored
from polywer.errors import InputError, PolywerWarning
from polywer.metrics.counts import Counts, count
from polywer.metrics.meter import measure, no_tallies, signature_parts
from polywer.metrics.table import needs_model, needs_speakers
from polywer.metrics.tallies import Tallies
from polywer.pair import Pair, Segment, has_speakers
from polywer.parallel import Jobs, ordered_map
from polywer.results import Result, Row
from polywer.settings import Settings, language_of
from polywer.signature import signature

if TYPE_CHECKING:
    from polywer.analysis.review import Review


class Task(NamedTuple):
    """What to do with each chunk."""

    settings: Settings
    keeps_rows: bool
    reviews: bool = False


def score_pairs(
    pairs: Iterable[Pair],
    settings: Settings,
    *,
    top: int = 0,
    on_row: Callable[[Row], object] | None = None,
    reviews: bool = False,
    jobs: Jobs = 1,
) -> list[Result]:
    """A result for each language, in the order in which they first occur.

    `on_row` sees every utterance, in order; with `reviews`, each row has its `review`. Unless `top` is 0, each result
    has an `analysis` with lists of that length.
    """
    if not hasattr(top, "__index__") or top < 0:
        raise InputError(f"top must be 0 or more, not {top!r}")
    if top:
        from polywer.top import Collectors

        collectors = Collectors(top, on_row)
        results = score_pairs(pairs, settings, on_row=collectors.add, reviews=True, jobs=jobs)
        return [replace(result, analysis=collectors.analysis(result.language)) for result in results]
    if settings.lang:
        language_of(settings.lang)  # An unknown language is not the fault of a row.
    chunks = chunks_of(pairs, whole_recordings=reviews or needs_speakers(settings.metrics))
    if settings.lang:
        return _score_chunks(chunks, Task(settings, on_row is not None, reviews), on_row, jobs)
    with stored(chunks) as whole:
        settings = _for_texts(settings, lambda: map(_references_without_language, whole.chunks()))
        return _score_chunks(whole.chunks(), Task(settings, on_row is not None, reviews), on_row, jobs)


def _score_chunks(
    chunks: Iterator[Chunk], task: Task, on_row: Callable[[Row], object] | None, jobs: Jobs
) -> list[Result]:
    settings = task.settings
    first = next(chunks, None)
    if first is None:
        return [_result(settings, Counts(), no_tallies(settings) if settings.metrics else None)]
    jobs = jobs_for(settings, jobs)
    totals: dict[str, Result] = {}
    for scored, rows in ordered_map(partial(score_chunk, task), chain([first], chunks), jobs):
        for result in scored:
            totals[result.language] = totals[result.language] + result if result.language in totals else result
        for row in rows:
            assert on_row
            on_row(row)
    for code in totals:
        if code != "und" and not language_of(code).has_plugin and settings.profile == "standard":
            warnings.warn(f"no rules for {code!r}: using the language-neutral ones", PolywerWarning, stacklevel=3)
    return list(totals.values())


def jobs_for(settings: Settings, jobs: Jobs) -> Jobs:
    """Unless the user asks for more, one process holds a model."""
    return 1 if needs_model(settings.metrics) and jobs == 0 else jobs


def for_script(settings: Settings, references: Sequence[str]) -> Settings:
    """With no language, the script of all the references together chooses the unit."""
    return settings if settings.lang else _for_texts(settings, lambda: [" ".join(references)])


def _for_texts(settings: Settings, texts: Callable[[], Iterable[str]]) -> Settings:
    """Most inputs have no such script at all, which is far quicker to see than to count."""
    is_unspaced = any(map(has_character_script, texts())) and sum(map(character_lead, texts())) > 0
    return replace(settings, unspaced=True) if is_unspaced else settings


def _references_without_language(chunk: Chunk) -> str:
    return " ".join(compress(chunk.references, map(not_, chunk.languages)))


def score_chunk(task: Task, chunk: Chunk) -> tuple[list[Result], list[Row]]:
    if not any(chunk.languages):
        scored, rows = _score_language(task, task.settings, chunk)
        return [scored], rows
    pairs = chunk.pairs()
    own_settings = [_settings_of(pair, task.settings) for pair in pairs]
    alike = defaultdict(list)
    for settings, pair in zip(own_settings, pairs, strict=True):
        alike[settings].append(pair)
    parts = {settings: _score_language(task, settings, Chunk.of(its_pairs)) for settings, its_pairs in alike.items()}
    rows_left = {settings: iter(rows) for settings, (_, rows) in parts.items()}
    rows = [next(rows_left[each]) for each in own_settings if task.keeps_rows]
    return [scored for scored, _ in parts.values()], rows


def _score_language(task: Task, settings: Settings, chunk: Chunk) -> tuple[Result, list[Row]]:
    aligner, total = aligner_for(settings), None
    tallies: Sequence[Tallies | None] = [None] * len(chunk.ids)
    reviews: Sequence[Review | None] = [None] * len(chunk.ids)
    if settings.metrics or task.reviews or any(chunk.other_references):
        pairs = chunk.pairs()
        alignments = list(map(aligner.align_pair, pairs))
        units: Iterable[Units] = [alignment.units for alignment in alignments]
        if settings.metrics:
            tallies = measured = measure(settings, pairs, alignments)
            total = Tallies.total(measured)
        if task.reviews:
            from polywer.analysis.turns import reviews_with_turns

            reviews = found = reviews_with_turns(pairs, alignments)
            if "sound" in settings.metrics:
                from polywer.analysis.sounds import with_sounds

                standard = aligner.variant(profile="standard")
                scored = alignments if standard is aligner else map(standard.align_pair, pairs)
                reviews = list(map(with_sounds, found, scored, strict=True))
    else:
        units = aligner.units(chunk.references, chunk.hypotheses)
    rows: list[Row] = []
    if task.keeps_rows:
        for pair, both, tally, seen in zip(chunk.pairs(), units, tallies, reviews, strict=True):
            texts = as_text(both[0]), as_text(both[1])
            rows.append(Row(pair, aligner.language.code, count([both]), *texts, tally, seen))
        counts = Counts.total(row.counts for row in rows)
    else:
        counts = count(units)
    result = _result(settings, counts, total)
    if any(chunk.hypothesis_segments) and any(
        map(_both_have_speakers, chunk.reference_segments, chunk.hypothesis_segments, strict=True)
    ):
        result = replace(result, has_speakers=True)
    return result, rows


def _both_have_speakers(reference: Sequence[Segment], hypothesis: Sequence[Segment]) -> bool:
    return has_speakers(reference) and has_speakers(hypothesis)


def _result(settings: Settings, counts: Counts, tallies: Tallies | None) -> Result:
    aligner = aligner_for(settings)
    result = Result.of(counts, aligner.language.code, aligner.unit, settings.profile, _signature(settings))
    return replace(result, tallies=tallies) if tallies else result


@lru_cache(maxsize=256)
def _signature(settings: Settings) -> str:
    aligner = aligner_for(settings)
    return signature(settings, aligner.language, aligner.unit, signature_parts(settings))


def aligner_of(pair: Pair, settings: Settings) -> Aligner:
    return aligner_for(_settings_of(pair, settings))


def _settings_of(pair: Pair, settings: Settings) -> Settings:
    """A row's own language wins, unless the settings name a variety of that same language."""
    try:
        return in_language(pair.language, settings) if pair.language else settings
    except InputError as error:
        raise InputError(f"row {pair.id}: {error}") from None


@lru_cache(maxsize=256)
def in_language(language: str, settings: Settings) -> Settings:
    code = language_of(language).code
    is_named = settings.lang and language_of(settings.lang).code.partition("-")[0] == code
    return settings if is_named else replace(settings, lang=code)


def warn_of_unpaired(result: Result, prefix: str = "") -> None:
    kinds = {
        "no hypothesis, counted as all deleted": result.missing_hypotheses,
        "no reference, left out": result.extra_hypotheses,
    }
    for what, ids in kinds.items():
        if ids:
            more = f" and {len(ids) - 5:,} more" if len(ids) > 5 else ""
            warnings.warn(f"{prefix}{what}: {', '.join(ids[:5])}{more}", PolywerWarning, stacklevel=3)
