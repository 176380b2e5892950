"""Semantic WER: each error weighs between 0 and 1, by what it does to the meaning."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range, distance
from polywer.metrics import critical, embeddings
from polywer.metrics.counts import count
from polywer.metrics.embeddings import Passage, embedder_of, passages
from polywer.metrics.meter import Utterance
from polywer.metrics.tallies import Ratio, Tallies
from polywer.settings import Settings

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
    embedder = embedder_of(utterances[0].settings)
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
            damage = _damage(passage, runs, cosines[passage.reference, passage.hypothesis], utterance.standard)
            for run in runs:
                change = max(0, 1 - cosines[run.words] / SAME_MEANING)
                weight = min(1, change + damage)
                weighed += run.errors * (run.critical + (1 - run.critical) * weight)
                errors += run.errors
        # The runs' errors add up to the utterance's, except where the tokens are not the unit.
        counts = count([utterance.standard.units])
        yield Tallies({"swer": Ratio(weighed * (counts.errors / errors) if errors else 0.0, counts.reference_length)})


def signature_parts(settings: Settings) -> dict[str, str]:
    return critical.signature_parts(settings) | embeddings.signature_parts(settings)


def _damaged_passages(utterance: Utterance) -> Iterator[tuple[Passage, list[_Run]]]:
    alignment = utterance.standard
    if not alignment.columns.runs:
        return
    harmful = {column for fault in critical.faults_of(utterance) for column in range(*fault.columns)}
    for passage in passages(alignment, embedder_of(utterance.settings).fits):
        (start, end), runs = passage.columns, []
        for (first, last), _, _ in alignment.columns.runs_in(passage.columns):
            runs.append(_run(alignment, (max(start, first), min(end, last)), harmful))
        if runs:
            yield passage, runs


def _run(alignment: Alignment, columns: Range, harmful: set[int]) -> _Run:
    mine, theirs = (alignment.columns.text_in(side, columns) for side in (0, 1))
    share = len(harmful.intersection(range(*columns))) / (columns[1] - columns[0])
    return _Run(alignment.texts_in(columns, whole_words=True), max(1, alignment.errors_in(mine, theirs)), share)


def _damage(passage: Passage, runs: list[_Run], cosine: float, alignment: Alignment) -> float:
    """What an error costs its passage in meaning and in spelling."""
    length = len(alignment.normalizer.units(alignment.columns.text_in(0, passage.columns)))
    if not length:
        return 1.0  # Nothing was said.
    rate = sum(run.errors for run in runs) / length
    cer = distance(passage.reference, passage.hypothesis) / len(passage.reference)
    return SENTENCE * (1 - cosine) / rate + SPELLING * min(1, cer / rate)
