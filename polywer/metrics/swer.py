"""Semantic WER: each error weighs between 0 and 1, by what it does to the meaning."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polywer.align.levenshtein import distance
from polywer.metrics.comparison import Comparison, Range
from polywer.metrics.passages import Passage, passages
from polywer.metrics.tallies import Ratio, Tallies
from polywer.metrics.utterance import Utterance

SAME_MEANING = 0.5
"""Words with this cosine have changed nothing; at 0 they have changed all."""
SENTENCE = 0.05
SPELLING = 0.025
"""These two small weights order the errors that change little, so that none is free."""


class _Run(NamedTuple):
    """Errors in a row."""

    words: tuple[str, str]
    errors: int
    """In the unit that is counted."""
    critical: float
    """The share of them that is part of a critical error."""


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    embedder = utterances[0].meter.embedder
    damaged = [list(_damaged_passages(utterance)) for utterance in utterances]
    pairs = [
        pair
        for each in damaged
        for passage, runs in each
        for pair in ((passage.reference, passage.hypothesis), *(run.words for run in runs))
    ]
    cosines = dict(zip(pairs, embedder.similarities(pairs), strict=True))
    for utterance, each in zip(utterances, damaged, strict=True):
        weighed = errors = 0.0
        for passage, runs in each:
            damage = _damage(passage, runs, cosines[passage.reference, passage.hypothesis], utterance.comparison)
            for run in runs:
                change = max(0, 1 - cosines[run.words] / SAME_MEANING)
                weight = min(1, change + damage)
                weighed += run.errors * (run.critical + (1 - run.critical) * weight)
                errors += run.errors
        # The runs' errors add up to the utterance's, except where the tokens are not the unit.
        counts = utterance.comparison.alignment.counts
        yield Tallies({"swer": Ratio(weighed * (counts.errors / errors) if errors else 0.0, counts.reference_length)})


def _damaged_passages(utterance: Utterance) -> Iterator[tuple[Passage, list[_Run]]]:
    comparison = utterance.comparison
    if not comparison.differences:
        return
    critical = {column for fault in utterance.faults for column in range(*fault.columns)}
    for passage in passages(comparison, utterance.meter.embedder.fits):
        (start, end), runs = passage.columns, []
        for (first, last), _, _ in comparison.differences_in(passage.columns):
            runs.append(_run(comparison, (max(start, first), min(end, last)), critical))
        if runs:
            yield passage, runs


def _run(comparison: Comparison, columns: Range, critical: set[int]) -> _Run:
    mine, theirs = (
        tokens[slice(*at)] for tokens, at in zip(comparison.tokens, comparison.tokens_in(columns), strict=True)
    )
    share = len(critical.intersection(range(*columns))) / (columns[1] - columns[0])
    return _Run(comparison.texts_in(columns, whole_words=True), max(1, comparison.errors_in(mine, theirs)), share)


def _damage(passage: Passage, runs: list[_Run], cosine: float, comparison: Comparison) -> float:
    """What an error costs its passage in meaning and in spelling."""
    length = len(comparison.normalizer.units(comparison.tokens[0][slice(*comparison.tokens_in(passage.columns)[0])]))
    if not length:
        return 1.0  # Nothing was said.
    rate = sum(run.errors for run in runs) / length
    cer = distance(passage.reference, passage.hypothesis) / len(passage.reference)
    return SENTENCE * (1 - cosine) / rate + SPELLING * min(1, cer / rate)
