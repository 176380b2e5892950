"""EmbER, the Embedding Error Rate: a word that is replaced by a similar one costs little."""

from collections.abc import Iterator, Sequence
from itertools import islice

from polywer.metrics.tallies import Ratio, Tallies
from polywer.metrics.utterance import Utterance

SIMILAR_COST = 0.1


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    meter = utterances[0].meter
    alignments = [utterance.aligned(unit="word") for utterance in utterances]
    substitutions = [
        (alignment.reference_units[i], alignment.hypothesis_units[j])
        for alignment in alignments
        for action, i, j in alignment.edits
        if action == "replace"
    ]
    similarities = iter(meter.embedder.similarities(substitutions))
    for counts in (alignment.counts for alignment in alignments):
        similar = sum(cosine >= meter.ember_threshold for cosine in islice(similarities, counts.substitutions))
        yield Tallies({"ember": Ratio(counts.errors - similar + SIMILAR_COST * similar, counts.reference_length)})
