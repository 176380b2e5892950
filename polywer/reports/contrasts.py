"""The utterances on which systems differ most. Scoring keeps no text, so these few are read again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from heapq import nsmallest
from typing import Any, NamedTuple

from polywer.analysis.review import Review, review
from polywer.corpus import aligner_of, for_script
from polywer.metrics.table import ERROR_RATE
from polywer.pair import Pair
from polywer.reports.jobs import Job, pairs_in
from polywer.reports.scoring import Work
from polywer.reports.statistics.sample import Sample
from polywer.settings import Settings


class Contrast(NamedTuple):
    id: str
    reference_length: int
    errors: Mapping[str, int]
    """By system, fewest first."""
    reviews: Mapping[str, Review]
    missing: frozenset[str] = frozenset()
    """The systems that gave no hypothesis for it."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "reference_length": self.reference_length,
            "reference": next(iter(self.reviews.values())).reference,
            "systems": [
                {"system": system, "errors": errors, "hypothesis": self.reviews[system].hypothesis}
                | ({"missing": True} if system in self.missing else {})
                for system, errors in self.errors.items()
            ],
        }


def contrasts_of(languages: Sequence[Mapping[str, Sample]], job: Job, work: Work, top: int) -> list[list[Contrast]]:
    """For each language of a job, the utterances with the widest gap between the fewest errors and the most."""
    chosen = [(samples, _widest(list(samples.values()), top)) for samples in languages]
    if not any(places for _, places in chosen):
        return [[] for _ in languages]
    settings, reviews, missing = replace(work.settings, lang=job.language), {}, {}
    for system, source in job.opened(work.reading):
        ids = {samples[system].ids[at] for samples, places in chosen for at in places}
        reviews[system] = _reviews(ids, work.exclusion.kept(pairs_in(source), job.language, [], job.dataset), settings)
        missing[system] = ids.intersection(source.missing_hypotheses)

    def contrast(samples: Mapping[str, Sample], at: int) -> Contrast:
        errors = {system: int(sample.terms[ERROR_RATE][2 * at]) for system, sample in samples.items()}
        first = next(iter(samples.values()))
        return Contrast(
            first.ids[at],
            int(first.terms[ERROR_RATE][2 * at + 1]),
            dict(sorted(errors.items(), key=lambda item: item[1])),
            {system: reviews[system][sample.ids[at]] for system, sample in samples.items()},
            frozenset(system for system, sample in samples.items() if sample.ids[at] in missing[system]),
        )

    return [[contrast(samples, at) for at in places] for samples, places in chosen]


def _widest(samples: Sequence[Sample], top: int) -> list[int]:
    first, errors = samples[0], zip(*(sample.terms[ERROR_RATE][::2] for sample in samples), strict=True)
    gaps = ((min(each) - max(each), first.references[at], first.ids[at], at) for at, each in enumerate(errors))
    return [at for gap, *_, at in nsmallest(top, gaps) if gap]


def _reviews(ids: set[str], pairs: Iterable[Pair], settings: Settings) -> dict[str, Review]:
    pairs = list(pairs)
    settings = for_script(settings, [pair.reference for pair in pairs if not pair.language])
    chosen = (pair for pair in pairs if pair.id in ids)
    return {pair.id: review(aligner_of(pair, settings).align_pair(pair)) for pair in chosen}
