"""SemDist: 1 minus the cosine similarity of the two sentences."""

from collections.abc import Iterator, Sequence

from polywer.metrics.embeddings import embedder_of, passages
from polywer.metrics.embeddings import signature_parts as signature_parts
from polywer.metrics.meter import Utterance
from polywer.metrics.tallies import Ratio, Tallies


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    embedder = embedder_of(utterances[0].settings)
    alignments = [utterance.aligned() for utterance in utterances]
    cut = [list(passages(each, embedder.fits)) if each.columns.runs else [] for each in alignments]
    pairs = [(passage.reference, passage.hypothesis) for each in cut for passage in each]
    similarities = iter(embedder.similarities(pairs))
    for alignment, each in zip(alignments, cut, strict=True):
        mean = sum((1 - next(similarities)) * (end - start) / alignment.columns.width for (start, end), *_ in each)
        yield Tallies({"semdist": Ratio(mean, 1)})
