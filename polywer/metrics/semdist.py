"""SemDist: 1 minus the cosine similarity of the two sentences."""

from collections.abc import Iterator, Sequence

from polywer.metrics.comparison import Comparison
from polywer.metrics.passages import passages
from polywer.metrics.tallies import Ratio, Tallies
from polywer.metrics.utterance import Utterance


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    meter = utterances[0].meter
    comparisons = [Comparison(utterance.aligned(), meter.scorer.normalizer) for utterance in utterances]
    cut = [list(passages(each, meter.embedder.fits)) if each.differences else [] for each in comparisons]
    pairs = [(passage.reference, passage.hypothesis) for each in cut for passage in each]
    similarities = iter(meter.embedder.similarities(pairs))
    for comparison, each in zip(comparisons, cut, strict=True):
        mean = sum((1 - next(similarities)) * (end - start) / comparison.width for (start, end), *_ in each)
        yield Tallies({"semdist": Ratio(mean, 1)})
