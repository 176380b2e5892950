"""SemDist, which is 1 minus the cosine similarity of the two sentences, and the figure that adds CER to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polywer.metrics.counts import count_errors
from polywer.metrics.embeddings import embedder_of, passages
from polywer.metrics.embeddings import signature_parts as signature_parts
from polywer.metrics.meter import Utterance
from polywer.metrics.tallies import Ratio, Tallies


class PreferenceTerms(NamedTuple):
    """The terms of CER, and then those of SemDist."""

    errors: int
    characters: int
    distance: float
    utterances: int


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    asked = utterances[0].settings.metrics
    for utterance, distance in zip(utterances, _distances(utterances), strict=True):
        ratios: dict[str, tuple[float, ...]] = {"semdist": Ratio(distance, 1)} if "semdist" in asked else {}
        if "preference" in asked:
            ratios["preference"] = PreferenceTerms(*count_errors([utterance.aligned("char").units]), distance, 1)
        yield Tallies(ratios)


def _distances(utterances: Sequence[Utterance]) -> Iterator[float]:
    embedder = embedder_of(utterances[0].settings)
    alignments = [utterance.aligned() for utterance in utterances]
    cut = [list(passages(each, embedder.fits)) if each.columns.runs else [] for each in alignments]
    pairs = [(passage.reference, passage.hypothesis) for each in cut for passage in each]
    similarities = iter(embedder.similarities(pairs))
    for alignment, each in zip(alignments, cut, strict=True):
        yield sum((1 - next(similarities)) * (end - start) / alignment.columns.width for (start, end), *_ in each)
