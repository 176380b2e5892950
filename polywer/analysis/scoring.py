"""Scoring that also lists what went wrong."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from polywer.corpus import score_pairs
from polywer.errors import InputError
from polywer.pair import Pair
from polywer.parallel import Jobs
from polywer.results import Result, Row
from polywer.scorer import language_of
from polywer.settings import Settings


def analyze_pairs(
    pairs: Iterable[Pair],
    settings: Settings,
    top: int,
    *,
    group_by: str | None = None,
    on_row: Callable[[Row], object] | None = None,
    reviews: bool = False,
    jobs: Jobs = 1,
) -> list[Result]:
    """`score_pairs`; unless `top` is 0, each result has an `analysis` with lists of that length."""
    if top < 0:
        raise InputError(f"top must be 0 or more, not {top}")
    if not top:
        return score_pairs(pairs, settings, group_by=group_by, on_row=on_row, reviews=reviews, jobs=jobs)
    from polywer.analysis.top import Collector

    @cache
    def collector(code: str) -> Collector:
        return Collector(top, language_of(code))

    def collect(row: Row) -> None:
        collector(row.language).add(row)
        if on_row:
            on_row(row)

    results = score_pairs(pairs, settings, group_by=group_by, on_row=collect, reviews=True, jobs=jobs)
    return [replace(result, analysis=collector(result.language).analysis()) for result in results]
