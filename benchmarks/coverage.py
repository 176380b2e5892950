"""Simulate test sets whose true rate is known: how often do the intervals hold it, and equal systems seem to differ?"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

import polywer
from polywer.metrics.table import ERROR_RATE
from polywer.reports.statistics.bootstrap import Numbers
from polywer.reports.statistics.paired import resample_terms
from polywer.reports.statistics.sample import Resampling

MANY = 13
TestSet = tuple[Numbers, float]
"""Errors and lengths by system, term and cluster, and the true rate of the first system."""
Source = Callable[[np.random.Generator, int], TestSet]


@dataclass(frozen=True)
class World:
    """Systems that are equally good, on utterances of skewed length and difficulty."""

    utterances: int
    rate: float = 0.1
    bursts: float = 0
    """The share of utterances in which a system invents about as many words as were said."""
    speakers: int = 0
    knows_speakers: bool = True

    def __call__(self, random: np.random.Generator, systems: int) -> TestSet:
        def around_one(shape: float, *size: int) -> Numbers:
            return random.gamma(shape, 1 / shape, size)

        size = self.utterances
        lengths = np.ceil(random.lognormal(2.6, 0.6, size))
        rates = self.rate * around_one(1.5, size) * around_one(3, systems, size)
        if self.speakers:
            who = random.choice(self.speakers, size, p=random.dirichlet([3] * self.speakers))
            rates *= (around_one(4, self.speakers) * around_one(10, systems, self.speakers))[:, who]
        rates += random.random((systems, size)) < self.bursts
        terms = np.stack(np.broadcast_arrays(random.poisson(rates * lengths), lengths), axis=1)
        if self.speakers and self.knows_speakers:
            terms = terms @ (who[:, None] == np.unique(who))
        return terms, self.rate + self.bursts


def from_transcripts(languages: list[Numbers], size: int, random: np.random.Generator, systems: int) -> TestSet:
    """Real counts as the population. Each system takes each utterance from any real one, so that all are equal."""
    population = languages[random.integers(len(languages))]
    utterances = random.integers(population.shape[2], size=size)
    if systems == 1:
        one = population[random.integers(len(population))]
        return one[None, :, utterances], one[0].sum() / one[1].sum()
    mixed = population[random.integers(len(population), size=(systems, size)), :, utterances]
    return mixed.transpose(0, 2, 1), population[:, 0].sum() / population[:, 1].sum()


def coverage(source: Source, trials: int, resamples: int = 10_000) -> float:
    """The share of intervals that hold the true rate. A test set that is too small for one is not counted."""
    random, held = np.random.default_rng(1), []
    for _ in range(trials):
        terms, truth = source(random, 1)
        found = resample_terms(ERROR_RATE, "a", "", terms, Resampling(resamples=resamples, intervals=True))
        held += [low <= truth <= high for low, high in found.intervals.values()]
    return sum(held) / len(held)


def false_findings(source: Source, systems: int, trials: int, resamples: int = 10_000) -> float:
    """The share of test sets in which any two of some equal systems are called different."""
    random, names, count = np.random.default_rng(2), [*map(str, range(systems))], 0
    for _ in range(trials):
        found = resample_terms(ERROR_RATE, names, "", source(random, systems)[0], Resampling(resamples=resamples))
        count += any(each.is_significant for each in found.differences)
    return count / trials


def sources(benchmark: Path | None) -> Iterator[tuple[str, Source]]:
    for size in (30, 100, 1_000, 5_000):
        yield f"{size:,} utterances", World(size)
    for size in (30, 100, 1_000, 5_000):
        yield f"{size:,} utterances, with bursts", World(size, bursts=0.01)
    for size in (30, 100):
        yield f"{size:,} utterances, 2% errors", World(size, rate=0.02)
    yield "10 utterances", World(10)
    for size, speakers in ((300, 12), (1_000, 30), (5_000, 100)):
        yield f"{size:,} utterances by {speakers} speakers", World(size, speakers=speakers)
    yield "1,000 by 30 speakers, resampled by utterance", World(1_000, speakers=30, knows_speakers=False)
    if benchmark:
        languages = [
            np.array([np.reshape(cell.sample.terms[ERROR_RATE], (-1, 2)).T for cell in cells if cell.sample])
            for line in polywer.report(benchmark).lines
            for cells in [line.cells.values()]
        ]
        for size in (30, 100, 1_000):
            yield f"{size:,} utterances of real output", partial(from_transcripts, languages, size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2_000, help="Test sets for each figure.")
    parser.add_argument("--data", type=Path, help="A benchmark folder, whose counts are drawn from as well.")
    options = parser.parse_args()
    print(f"| Test set | Interval holds the rate | 2 equal systems differ | Any of {MANY} differ |")
    print("| --- | ---: | ---: | ---: |")
    for name, source in sources(options.data):
        shares = coverage(source, options.trials), *(false_findings(source, each, options.trials) for each in (2, MANY))
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    main()
