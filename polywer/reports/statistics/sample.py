"""What is kept of one system's utterances, to resample them and to score any part of them."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, zip_longest
from math import fsum
from typing import Any
from unicodedata import normalize
from zlib import crc32

from polywer.errors import InputError
from polywer.metrics.counts import Counts, fields_of
from polywer.metrics.table import ERROR_RATE, FIGURES, METRICS
from polywer.readers import plain_name
from polywer.results import Row

UTTERANCE = "utterance"
RECORDING = "(recording)"
"""Stands among the columns for `Pair.recording`. That also fills the column `recording`, where a row has none."""
CLUSTER_COLUMNS = {
    **dict.fromkeys(("speaker", "speaker_id", "spk", "spk_id", "client_id"), "speaker"),
    **dict.fromkeys(("file", "file_id", "file_name", "filename"), "file"),
    **dict.fromkeys(("recording", "recording_id"), "recording"),
}
"""Utterances that share one of these err together. The first that the rows have is resampled."""
OF_RECORDINGS = frozenset(each.name for metric in METRICS.values() if metric.needs_speakers for each in metric.figures)
"""The figures that match speakers over a whole recording, and so cannot be had for a part of one."""


@dataclass(frozen=True)
class Resampling:
    seed: int = 0
    resamples: int = 10_000
    by: str | None = None
    """A column, or `utterance`. By default the speaker or else the file, where a column gives one."""
    intervals: bool = False
    """Whether each system's figure gets an interval. The tests between systems need none."""
    difference_intervals: bool = False

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise InputError(f"the seed must be 0 or more, not {self.seed}")
        if not 1_000 <= self.resamples <= 1_000_000:
            raise InputError(f"resamples must be from 1,000 to 1,000,000, not {self.resamples:,}")

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.by,) if self.by else ()


class Sample:
    """A few numbers and labels for each utterance, and no text."""

    def __init__(self, figures: Iterable[str], columns: Iterable[str] = ()) -> None:
        self.ids: list[str] = []
        self.references = array("I")
        """A checksum of each."""
        self.counts = array("I")
        """The fields of each utterance's `Counts`, one utterance after the other."""
        self.terms = {figure: array("d") for figure in (ERROR_RATE, *figures)}
        """Likewise the terms of each figure."""
        self.labels: dict[str, list[str]] = {plain_name(name): [] for name in (*columns, *CLUSTER_COLUMNS, RECORDING)}
        """The values of each column that may be needed. A list ends at the last utterance that has one."""
        self.columns: dict[str, list[str] | None] = {}
        """Every column that the rows had, as they name it, with its list of labels if that is kept."""

    def add(self, row: Row) -> None:
        pair, columns = row.pair, self.columns
        for name, value in pair.columns.items() if pair.columns else ():
            if name not in columns:
                columns[name] = self.labels.get(plain_name(name))
            if (labels := columns[name]) is not None:
                self._put(labels, value)
        if "language" in self.labels:  # Readers take this column out of the others.
            self._put(self.labels["language"], row.language)
        if pair.recording:
            self._put(self.labels[RECORDING], pair.recording)
            self._put(self.labels["recording"], pair.recording)
        self.ids.append(pair.id)
        self.references.append(crc32(row.reference.encode("utf-8", "surrogatepass")))
        self.counts.extend(fields_of(row.counts))
        for figure, terms in self.terms.items():
            terms.extend(row.terms(figure))

    def _put(self, labels: list[str], value: str) -> None:
        """The first value that a row gives counts."""
        if (gap := len(self.ids) - len(labels)) >= 0 and (label := label_of(value)):
            if gap:
                labels += [""] * gap
            labels.append(label)

    @property
    def checksum(self) -> str:
        """Of all the references, whatever their order."""
        return f"{sum(self.references) % 2**32:08x}"

    def has(self, column: str) -> bool:
        """Whether some utterance has a value in it."""
        return any(self.labels.get(plain_name(column), ()))

    def counts_at(self, positions: Iterable[int]) -> Counts:
        return Counts(*map(sum, zip(*self._items(self.counts, positions), strict=True)))

    def part(self, positions: Sequence[int]) -> Sample:
        """Those utterances alone. A figure of whole recordings is left out if the part cuts through one."""
        part = Sample(())
        part.ids = [self.ids[at] for at in positions]
        part.references.extend(self.references[at] for at in positions)
        part.counts.extend(chain.from_iterable(self._items(self.counts, positions)))
        for name, labels in self.labels.items():
            part.labels[name] = [labels[at] for at in positions if at < len(labels)]
        part.terms = {
            figure: array("d", chain.from_iterable(self._items(terms, positions)))
            for figure, terms in self.terms.items()
            if not (figure in OF_RECORDINGS and self._is_cut_by(part))
        }
        return part

    def values(self) -> dict[str, float | None]:
        """Each figure, from the sums of its terms."""
        widths = {figure: len(terms) // len(self.ids) for figure, terms in self.terms.items()}
        return {
            figure: FIGURES[figure].value([fsum(terms[at :: widths[figure]]) for at in range(widths[figure])])
            for figure, terms in self.terms.items()
        }

    def _items(self, numbers: array[Any], positions: Iterable[int]) -> Iterator[array[Any]]:
        """The numbers of each of those utterances."""
        width = len(numbers) // len(self.ids)
        return (numbers[at * width : (at + 1) * width] for at in positions)

    def _is_cut_by(self, part: Sample) -> bool:
        return any(name and size < self._sizes[name] for name, size in Counter(part.labels[RECORDING]).items())

    @cached_property
    def _sizes(self) -> Counter[str]:
        """How many utterances each recording has."""
        return Counter(self.labels[RECORDING])


def labels_in(samples: Sequence[Sample], column: str) -> list[str]:
    """Each utterance's value, from the first system that gives one. The list is empty if none has the column."""
    given = [sample.labels[column] for sample in samples if sample.has(column)]
    labels = given[0] if len(given) == 1 else [next(filter(None, each), "") for each in zip_longest(*given)]
    return labels and labels + [""] * (len(samples[0].ids) - len(labels))


@lru_cache(maxsize=10_000)
def label_of(value: str) -> str:
    """Values that differ only in Unicode composition or outer spaces are one. The cache also lets rows share it."""
    return normalize("NFC", value.strip())
