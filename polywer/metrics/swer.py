"""Semantic WER: each error weighs between 0 and 1, by what it does to the meaning. The formula is polywer's own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lang_rules import RunningText
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range, distance
from polywer.metrics import critical, embeddings
from polywer.metrics.counts import count
from polywer.metrics.embeddings import Passage, embedder_of, passages
from polywer.metrics.major import wrong_asides
from polywer.metrics.mentions import LONGEST_REPEAT
from polywer.metrics.meter import Utterance
from polywer.metrics.tallies import Ratio, Tallies
from polywer.settings import Settings

SAME_MEANING = 0.5
"""Words with this cosine have changed nothing; at 0 they have changed all."""
SENTENCE = 0.05
SPELLING = 0.025
"""These two small weights order the errors that change little, so that none is free."""
LOST_SPEECH = 3
"""So many lost words in a row weigh in full, and so does half of a short utterance."""
NEIGHBOURS = 3
"""Fewer, and inserted words, are weighed among so many words on each side."""


class _Run(NamedTuple):
    """Errors in a row."""

    errors: int
    """In the unit that is counted."""
    in_full: float
    """The share of them that weighs 1 whatever the model says: critical errors and lost speech."""
    texts: tuple[str, str]
    """What the model compares."""
    dilution: float = 1
    """Where the texts hold the neighbours too: how many words they have."""

    def change(self, cosine: float) -> float:
        return max(0, 1 - (1 - (1 - cosine) * self.dilution) / SAME_MEANING)


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    embedder = embedder_of(utterances[0].settings)
    damaged = [list(_damaged_passages(utterance)) for utterance in utterances]
    pairs = [
        pair
        for each in damaged
        for passage, runs in each
        for pair in ((passage.reference, passage.hypothesis), *(run.texts for run in runs))
    ]
    cosines = dict(zip(pairs, embedder.similarities(pairs), strict=True))
    for utterance, each in zip(utterances, damaged, strict=True):
        weighed = errors = 0.0
        for passage, runs in each:
            damage = _damage(passage, runs, cosines[passage.reference, passage.hypothesis], utterance.standard)
            for run in runs:
                weight = min(1, run.change(cosines[run.texts]) + damage)
                weighed += run.errors * (run.in_full + (1 - run.in_full) * weight)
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
    asides = {column for aside in wrong_asides(alignment, 0) for column in range(*aside)}
    for passage in passages(alignment, embedder_of(utterance.settings).fits):
        (start, end), runs = passage.columns, []
        for (first, last), _, _ in alignment.columns.runs_in(passage.columns):
            runs.append(_run(alignment, (max(start, first), min(end, last)), harmful, asides))
        if runs:
            yield passage, runs


def _run(alignment: Alignment, columns: Range, harmful: set[int], asides: set[int]) -> _Run:
    errors = max(1, alignment.errors_in(*(alignment.columns.text_in(side, columns) for side in (0, 1))))
    harm, aside = (len(each.intersection(range(*columns))) / (columns[1] - columns[0]) for each in (harmful, asides))
    said, written = texts = alignment.texts_in(columns, whole_words=True)
    side = int(not said)
    text = alignment.hypothesis.scored_text if side else alignment.reference.text
    lost = _count_words(said, text) - _count_words(written, text)
    if lost <= 0 and said:
        return _Run(errors, harm, texts)
    place = alignment.columns.positions(side, columns)
    around, without = _with_and_without(text, *place)
    words_around = _count_words(around, text)
    if lost * (1 - aside) >= min(LOST_SPEECH, words_around / 2) and not any(text.repeats_of(*place, LONGEST_REPEAT)):
        return _Run(errors, max(harm, 1 - len(written) / len(said)), texts)
    # The model finds an empty text similar to most words, so it is shown the gap among its neighbours.
    return _Run(errors, harm, texts) if said and written else _Run(errors, harm, (around, without), words_around)


def _with_and_without(text: RunningText, start: int, end: int) -> tuple[str, str]:
    """A range of tokens among its neighbours, and the neighbours alone."""
    first, last = start, end
    for _ in range(NEIGHBOURS):
        first, last = text.whole_words(max(0, first - 1), min(len(text.tokens), last + 1))
    without = (" " * text.language.spaced).join([text.text_of(first, start), text.text_of(end, last)])
    return text.text_of(first, last), without.strip()


def _count_words(words: str, text: RunningText) -> int:
    return len(words.split() if text.language.spaced else text.language.segment(words))


def _damage(passage: Passage, runs: list[_Run], cosine: float, alignment: Alignment) -> float:
    """What an error costs its passage in meaning and in spelling."""
    if not (passage.reference and passage.hypothesis):
        return 1.0  # Nothing was said, or nothing was heard.
    length = len(alignment.normalizer.units(alignment.columns.text_in(0, passage.columns)))
    rate = sum(run.errors for run in runs) / length
    cer = distance(passage.reference, passage.hypothesis) / len(passage.reference)
    return SENTENCE * (1 - cosine) / rate + SPELLING * min(1, cer / rate)
