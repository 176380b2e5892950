"""The formats by name, and which one a file is in."""

import re
from collections.abc import Callable

from polywer.errors import InputError
from polywer.readers.json_files import read_json
from polywer.readers.kaldi import read_kaldi
from polywer.readers.options import ReadOptions, Side
from polywer.readers.plain import read_document, read_plain_lines
from polywer.readers.source import Source
from polywer.readers.table import Table
from polywer.readers.transcript import Transcript

TEXT_READERS: dict[str, Callable[[Source], Transcript]] = {
    "lines": read_plain_lines,
    "document": read_document,
    "kaldi": read_kaldi,
}
TABLE_READERS: dict[str, Callable[[Source, ReadOptions, Side | None], Table | Transcript]] = {
    "json": read_json,
    "jsonl": read_json,
}
FORMATS = (*TEXT_READERS, *TABLE_READERS)
BINARY_FORMATS = ("xlsx", "parquet")
FORMAT_OF_SUFFIX = {f".{name}": name for name in FORMATS if name not in ("lines", "document")} | {".ndjson": "jsonl"}


def find_format(source: Source, named: str | None) -> str | None:
    """None for lines of text, of which only the other side can tell whether they start with IDs."""
    if named and named.lower() not in FORMATS:
        raise InputError(f"There is no format {named!r}. Choose from: {', '.join(FORMATS)}.")
    if known := named or FORMAT_OF_SUFFIX.get(source.suffix):
        return known.lower()
    return "json" if source.head and re.match(r'\[?\s*\{\s*"', source.head[0]) else None
