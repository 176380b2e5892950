"""EmbER, the Embedding Error Rate: a word that is replaced by a similar one costs little."""

from collections.abc import Iterator, Sequence
from itertools import islice

from polywer.metrics import embeddings
from polywer.metrics.counts import count
from polywer.metrics.meter import Utterance
from polywer.metrics.table import DEFAULT_EMBER_THRESHOLD
from polywer.metrics.tallies import Ratio, Tallies
from polywer.settings import Settings

SIMILAR_COST = 0.1


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    settings = utterances[0].settings
    alignments = [utterance.aligned(unit="word") for utterance in utterances]
    substitutions = [
        (alignment.units[0][i], alignment.units[1][j])
        for alignment in alignments
        for action, i, j in alignment.edits
        if action == "replace"
    ]
    similarities = iter(embeddings.embedder_of(settings).similarities(substitutions))
    for counts in (count([alignment.units]) for alignment in alignments):
        similar = sum(cosine >= _threshold(settings) for cosine in islice(similarities, counts.substitutions))
        yield Tallies({"ember": Ratio(counts.errors - similar + SIMILAR_COST * similar, counts.reference_length)})


def signature_parts(settings: Settings) -> dict[str, str]:
    return {**embeddings.signature_parts(settings), "ember": f"{_threshold(settings):g}"}


def _threshold(settings: Settings) -> float:
    return DEFAULT_EMBER_THRESHOLD if settings.ember_threshold is None else settings.ember_threshold
