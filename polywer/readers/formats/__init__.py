"""The formats by name, and which one a file is in. A format's module is loaded when a file needs it."""

import re
from importlib import import_module
from typing import Any, NamedTuple

from polywer.errors import InputError
from polywer.readers.formats.times import CLOCK
from polywer.readers.options import ReadOptions
from polywer.readers.source import Source


class FileFormat(NamedTuple):
    reader: str
    """`module.function`, in this folder."""
    suffixes: tuple[str, ...] = ()
    has_columns: bool = False
    """If so, its reader takes the options and the side too, and may give `Records`."""
    is_binary: bool = False

    def read(self, *arguments: Any) -> Any:
        module, function = self.reader.split(".")
        return getattr(import_module(f"{__name__}.{module}"), function)(*arguments)


FORMATS = {
    "lines": FileFormat("lines.read_plain_lines"),
    "document": FileFormat("lines.read_document"),
    "kaldi": FileFormat("lines.read_kaldi", (".kaldi",)),
    "trn": FileFormat("nist.read_trn", (".trn",)),
    "stm": FileFormat("nist.read_stm", (".stm",)),
    "ctm": FileFormat("nist.read_ctm", (".ctm",)),
    "srt": FileFormat("subtitles.read_srt", (".srt",)),
    "vtt": FileFormat("subtitles.read_vtt", (".vtt",)),
    "console": FileFormat("subtitles.read_console"),
    "ass": FileFormat("subtitles.read_substation", (".ass", ".ssa")),
    "json": FileFormat("json_files.read_json", (".json",), has_columns=True),
    "jsonl": FileFormat("json_files.read_json", (".jsonl", ".ndjson"), has_columns=True),
    "seglst": FileFormat("json_files.read_json", (".seglst",), has_columns=True),
    "csv": FileFormat("delimited.read_csv", (".csv",), has_columns=True),
    "tsv": FileFormat("delimited.read_tsv", (".tsv",), has_columns=True),
    "xlsx": FileFormat("workbook.read_workbook", (".xlsx", ".xlsm"), has_columns=True, is_binary=True),
    "parquet": FileFormat("parquet.read_parquet", (".parquet",), has_columns=True, is_binary=True),
}
FORMAT_OF_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}
UNREAD_SUFFIXES = frozenset(
    {".doc", ".docx", ".eaf", ".htm", ".html", ".odt", ".ods", ".pdf", ".rtf", ".textgrid", ".ttml", ".xls", ".xml"}
)
"""Some of these are text, and their markup would be scored as words."""

CUE_TIMES = rf"({CLOCK})\s*-->\s*({CLOCK})(?:\s[^\]]*)?$"
CONSOLE_TIMES = rf"\[({CLOCK}) +-{{1,2}}> +({CLOCK})\]"
_CTM_LINE = r"\S+\s+[A-Za-z0-9]\s+(?:[0-9]+\.[0-9]+\s+[0-9]+\.[0-9]+|\*\s+\*)\s+\S+(?:\s+[-0-9.]+)?$"
_STM_LINE = r"\S+\s+[A-Za-z0-9]\s+\S+\s+[0-9]+\.[0-9]+\s+[0-9]+\.[0-9]+(?:\s|$)"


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
    from polywer.readers.formats.delimited import has_header

    head = source.head
    if re.match(r'[\[{\s]*[\[{]\s*"', "".join(line[:100] for line in head[:3])):
        return "json"
    if head[0].startswith("WEBVTT"):
        return "vtt"
    if any(re.match(CUE_TIMES, line) for line in head[:2]):
        return "srt"
    if any(re.match(CONSOLE_TIMES, line) for line in head):
        return "console"
    content = [line for line in head if not line.startswith(";;")]
    for name, pattern in (("ctm", _CTM_LINE), ("stm", _STM_LINE)):
        if content and all(re.match(pattern, line) for line in content):
            return name
    return "csv" if has_header(source, options) else None
