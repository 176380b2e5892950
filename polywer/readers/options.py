"""What a user can say about how to read the files."""

from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left at None is found from the files. A column is a name or a dotted JSON path."""

    ref_format: str | None = None
    hyp_format: str | None = None
    ref_column: str | None = None
    hyp_column: str | None = None
    id_column: str | None = None
    lang_column: str | None = None
    encoding: str | None = None
    """For files without a byte-order mark; UTF-8 by default."""
    document: bool = False
    """Join each side into one utterance."""
    keeps_records: bool = False
    """Whether a pair's `columns` also carry the table's row as it stands, for whoever writes rows out."""

    def format_of(self, side: PairSide) -> str | None:
        return self.ref_format if side is PairSide.REFERENCE else self.hyp_format

    def column_of(self, side: PairSide) -> str | None:
        return self.ref_column if side is PairSide.REFERENCE else self.hyp_column


class PairSide(Enum):
    """The value is how that side's options begin."""

    REFERENCE = "--ref"
    HYPOTHESIS = "--hyp"
