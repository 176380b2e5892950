"""A table in no format yet. Its texts are plain, and each format escapes them."""

from collections.abc import Sequence
from typing import NamedTuple

MISSING, TIED = "–", "†"


class Field(NamedTuple):
    text: str
    is_bold: bool = False
    after: str = ""
    """What follows the text and is never bold."""


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    alignments: str
    """`<` or `>` for each column."""
    rows: Sequence[Sequence[Field]]
    summary_rows: int = 0
    """How many of the last rows sum up the others."""


class Document(NamedTuple):
    tables: Sequence[Table]
    notes: Sequence[str]
