"""Score any number of utterances, a chunk at a time."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from lang_rules.characters import is_counted_by_character
from polywer.align.aligner import Alignment
from polywer.counts import Counts
from polywer.errors import InputError, PolywerWarning
from polywer.pair import Pair
from polywer.results import Result, Row
from polywer.scorer import Scorer, as_text, language_of, scorer_for
from polywer.settings import Settings

CHUNK_ROWS = 1_000


class Task(NamedTuple):
    """What to do with each chunk."""

    settings: Settings
    group_by: str | None
    keeps_rows: bool


def score_pairs(
    pairs: Iterable[Pair],
    settings: Settings,
    *,
    group_by: str | None = None,
    on_row: Callable[[Row], object] | None = None,
) -> list[Result]:
    """A result for each language, in the order in which they first occur. `on_row` sees every utterance, in order."""
    chunks = _chunks(pairs)
    first = next(chunks, [])
    task = Task(for_script(settings, [pair.reference for pair in first]), group_by, on_row is not None)
    totals: dict[str, Result] = {}
    for results, rows in (score_chunk(task, chunk) for chunk in chain([first], chunks)):
        for result in results:
            totals[result.language] = totals[result.language] + result if result.language in totals else result
        for row in rows if on_row else ():
            on_row(row)  # type: ignore[misc]
    for code in totals:
        if code != "und" and not language_of(code).has_plugin and settings.profile == "standard":
            warnings.warn(f"no rules for {code!r}: using the language-neutral ones", PolywerWarning, stacklevel=3)
    return list(totals.values()) or [scorer_for(task.settings).result(Counts())]


def for_script(settings: Settings, references: Iterable[str]) -> Settings:
    """With no language, the script of the references chooses the unit."""
    if settings.lang or not is_counted_by_character(" ".join(text[:2_000] for text in references)):
        return settings
    return replace(settings, unspaced=True)


def score_chunk(task: Task, pairs: list[Pair]) -> tuple[list[Result], list[Row]]:
    groups: dict[Scorer, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counts))
    measured: dict[Scorer, dict[int, tuple[Pair, Alignment]]] = defaultdict(dict)
    rows = []
    for index, pair in enumerate(pairs):
        scorer = scorer_of(pair, task.settings)
        alignment = scorer.align_pair(pair)
        counts = alignment.counts
        groups[scorer][_group(pair, task.group_by) if task.group_by else ""] += counts
        if task.settings.metrics:
            measured[scorer][index] = pair, alignment
        if task.keeps_rows:
            texts = as_text(alignment.reference_units), as_text(alignment.hypothesis_units)
            rows.append(Row(pair.id, scorer.language.code, counts, *texts, pair.columns))
    results = []
    for scorer, found in groups.items():
        total = None
        if scorer.meter:
            total, each = scorer.meter.measure(measured[scorer].values())
            for index, tallies in zip(measured[scorer], each, strict=True) if rows else ():
                rows[index] = rows[index]._replace(tallies=tallies)
        result = scorer.result(sum(found.values(), Counts()))
        results.append(replace(result, groups=dict(found) if task.group_by else {}, tallies=total))
    return results, rows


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


def _group(pair: Pair, column: str) -> str:
    return (pair.columns or {}).get(column, "")


def _chunks(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    rest = iter(pairs)
    return iter(lambda: list(islice(rest, CHUNK_ROWS)), [])
