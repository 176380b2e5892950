"""The formats by name, and which one a file is in."""

import re
from collections.abc import Callable

from polywer.errors import InputError
from polywer.readers.ctm import is_ctm_line, read_ctm
from polywer.readers.delimited import has_header, read_csv, read_tsv
from polywer.readers.json_files import read_json
from polywer.readers.kaldi import read_kaldi
from polywer.readers.options import ReadOptions, Side
from polywer.readers.parquet import read_parquet
from polywer.readers.plain import read_document, read_plain_lines
from polywer.readers.source import Source
from polywer.readers.stm import is_stm_line, read_stm
from polywer.readers.subtitles import CONSOLE_TIMING, TIMING, read_console, read_srt, read_substation, read_vtt
from polywer.readers.table import Table
from polywer.readers.transcript import Transcript
from polywer.readers.trn import read_trn
from polywer.readers.workbook import read_workbook

TEXT_READERS: dict[str, Callable[[Source], Transcript]] = {
    "lines": read_plain_lines,
    "document": read_document,
    "kaldi": read_kaldi,
    "trn": read_trn,
    "stm": read_stm,
    "ctm": read_ctm,
    "srt": read_srt,
    "vtt": read_vtt,
    "console": read_console,
    "ass": read_substation,
}
TABLE_READERS: dict[str, Callable[[Source, ReadOptions, Side | None], Table | Transcript]] = {
    "json": read_json,
    "jsonl": read_json,
    "csv": read_csv,
    "tsv": read_tsv,
    "xlsx": read_workbook,
    "parquet": read_parquet,
}
FORMATS = (*TEXT_READERS, *TABLE_READERS)
BINARY_FORMATS = ("xlsx", "parquet")
FORMAT_OF_SUFFIX = {f".{name}": name for name in FORMATS if name not in ("lines", "document", "console")}
FORMAT_OF_SUFFIX |= {".ndjson": "jsonl", ".xlsm": "xlsx", ".ssa": "ass"}
UNREAD_SUFFIXES = frozenset(
    {".doc", ".docx", ".eaf", ".htm", ".html", ".odt", ".ods", ".pdf", ".rtf", ".textgrid", ".ttml", ".xls", ".xml"}
)
"""Some of these are text, and their markup would be scored as words."""


def find_format(source: Source, options: ReadOptions, named: str | None) -> str | None:
    """None for lines of text, of which only the other side can tell whether they hold IDs."""
    if named and named.lower() not in FORMATS:
        raise InputError(f"There is no format {named!r}. Choose from: {', '.join(FORMATS)}.")
    if known := named or FORMAT_OF_SUFFIX.get(source.suffix):
        return known.lower()
    if source.suffix in UNREAD_SUFFIXES:
        raise source.error(None, f"polywer does not read {source.suffix} files. Save it as text, CSV or xlsx.")
    return _format_of_content(source, options) if source.head else None


def _format_of_content(source: Source, options: ReadOptions) -> str | None:
    head = source.head
    if re.match(r'[\[{\s]*[\[{]\s*"', "".join(line[:100] for line in head[:3])):
        return "json"
    if head[0].startswith("WEBVTT"):
        return "vtt"
    if any(map(TIMING.match, head[:2])):
        return "srt"
    if any(map(CONSOLE_TIMING.match, head)):
        return "console"
    content = [line for line in head if not line.startswith(";;")]
    if content and all(map(is_ctm_line, content)):
        return "ctm"
    if content and all(map(is_stm_line, content)):
        return "stm"
    return "csv" if has_header(source, options) else None
