"""What resampling keeps of one system's utterances."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from unicodedata import normalize
from zlib import crc32

from polywer.errors import InputError
from polywer.readers import plain_name
from polywer.results import Row

UTTERANCE = "utterance"
CLUSTER_COLUMNS = {
    **dict.fromkeys(("speaker", "speaker_id", "spk", "spk_id", "client_id"), "speaker"),
    **dict.fromkeys(("file", "file_id", "file_name", "filename", "recording", "recording_id"), "file"),
}
"""Utterances that share one of these err together. The first that the rows have is resampled."""
_plain_name = lru_cache(maxsize=256)(plain_name)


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
        self.references = array("d")
        """A checksum of each."""
        self.terms = {figure: array("d") for figure in figures}
        """Those of all utterances, one after the other."""
        self.labels: dict[str, list[str]] = {plain_name(column): [] for column in (*columns, *CLUSTER_COLUMNS)}
        """The values of each column that may be needed. A list ends at the last utterance that has one."""

    def add(self, row: Row) -> None:
        for name, value in row.columns.items() if row.columns else ():
            if (labels := self.labels.get(_plain_name(name))) is not None and (label := _label(value)):
                labels[len(self.ids) :] = [""] * (len(self.ids) - len(labels)) + [label]
        self.ids.append(row.id)
        self.references.append(crc32(row.reference.encode(errors="surrogatepass")))
        for figure, terms in self.terms.items():
            terms.extend(row.terms(figure))


def labels_in(samples: Sequence[Sample], column: str) -> list[str]:
    """Each utterance's value, from the first system that gives one. The list is empty if none has the column."""
    given = [sample.labels[column] for sample in samples if sample.labels[column]]
    labels = [next(filter(None, each), "") for each in zip_longest(*given)]
    return labels and labels + [""] * (len(samples[0].ids) - len(labels))


@lru_cache(maxsize=10_000)
def _label(value: str) -> str:
    """Values that differ only in Unicode composition or outer spaces are one. The cache also lets rows share it."""
    return normalize("NFC", value.strip())
