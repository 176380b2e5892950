"""What resampling keeps of one system's utterances."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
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


class Sample:
    """A few numbers for each utterance, and no text."""

    def __init__(self, figures: Sequence[str], by: str | None) -> None:
        self.ids: list[str] = []
        self.references = array("d")
        """A checksum of each."""
        self.terms = {figure: array("d") for figure in figures}
        """Those of all utterances, one after the other."""
        self.clusters: dict[str, dict[int, str]] = {
            plain_name(column): {} for column in ([by] if by else CLUSTER_COLUMNS)
        }
        """For each column that may be resampled, its values by the utterance's position."""

    def add(self, row: Row) -> None:
        for name, value in row.columns.items() if row.columns else ():
            if (values := self.clusters.get(_plain_name(name))) is not None and value.strip():
                values[len(self.ids)] = value.strip()
        self.ids.append(row.id)
        self.references.append(crc32(row.reference.encode(errors="surrogatepass")))
        for figure, terms in self.terms.items():
            terms.extend(row.terms(figure))
