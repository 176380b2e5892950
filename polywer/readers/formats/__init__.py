"""The formats by name, and which one a file is in. A format's module is loaded when a file needs it."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NamedTuple

from polywer.errors import InputError
from polywer.readers.formats.times import CLOCK
from polywer.readers.ids import looks_like_id
from polywer.readers.options import ReadOptions
from polywer.readers.source import Source


class FileFormat(NamedTuple):
    reader: str
    """`module.function`, in this folder."""
    suffixes: tuple[str, ...] = ()
    has_columns: bool = False
    """If so, its reader takes the options and the side too, and may give `Records`."""
    is_binary: bool = False
    spoken: str | None = None
    """The function that tells where a file holds its words, for whoever rewrites only those."""

    def read(self, *arguments: Any) -> Any:
        return _function(self.reader)(*arguments)

    def spoken_in(self, source: Source) -> Iterator[tuple[int, str]] | None:
        """Line numbers in order, each with words just as they stand in that line. A line may come several times."""
        return _function(self.spoken)(source) if self.spoken else None


def _function(name: str) -> Any:
    module, function = name.split(".")
    return getattr(import_module(f"{__name__}.{module}"), function)


FORMATS = {
    "lines": FileFormat("lines.read_plain_lines", spoken="lines.words_of_lines"),
    "document": FileFormat("turns.read_document", spoken="turns.words_of_document"),
    "turns": FileFormat("turns.read_turns", (".lrc", ".sbv"), spoken="turns.words_of_turns"),
    "kaldi": FileFormat("lines.read_kaldi", (".kaldi",), spoken="lines.words_of_kaldi"),
    "trn": FileFormat("nist.read_trn", (".trn",), spoken="nist.words_of_trn"),
    "stm": FileFormat("nist.read_stm", (".stm",), spoken="nist.words_of_stm"),
    "ctm": FileFormat("nist.read_ctm", (".ctm",), spoken="nist.words_of_ctm"),
    "srt": FileFormat("subtitles.read_srt", (".srt",), spoken="subtitles.words_of_srt"),
    "vtt": FileFormat("subtitles.read_vtt", (".vtt",), spoken="subtitles.words_of_vtt"),
    "console": FileFormat("turns.read_console", spoken="turns.words_of_console"),
    "ass": FileFormat("subtitles.read_substation", (".ass", ".ssa"), spoken="subtitles.words_of_substation"),
    "nlp": FileFormat("corpora.read_nlp", (".nlp",), spoken="corpora.words_of_nlp"),
    "chat": FileFormat("corpora.read_chat", (".cha",), spoken="corpora.words_of_chat"),
    "textgrid": FileFormat("corpora.read_textgrid", (".textgrid",), has_columns=True),
    "docx": FileFormat("word.read_docx", (".docx",), has_columns=True, is_binary=True),
    "recogs": FileFormat("toolkits.read_recogs", has_columns=True, spoken="toolkits.words_of_recogs"),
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
    {".doc", ".eaf", ".htm", ".html", ".odt", ".ods", ".pdf", ".rtf", ".rttm", ".ttml", ".xls", ".xml"}
)
"""Some of these are text, and their markup would be scored as words."""

CUE_TIMES = rf"({CLOCK})\s*-->\s*({CLOCK})(?:\s[^\]]*)?$"
CONSOLE_TIMES = rf"\[\s*(?:{CLOCK}|[0-9]+\.[0-9]+s?)\s+-{{1,2}}>\s+(?:{CLOCK}|[0-9]+\.[0-9]+s?|Nones?)\]"
RECOGS_LINE = r"(\S+):\s+(ref|hyp)="
_FIRST_LINES = {
    "vtt": "WEBVTT",
    "ass": r"\[Script Info\]",
    "nlp": r"token\|speaker\|",
    "chat": "@(?:UTF8|Begin)$",
    "textgrid": 'File type = "ooTextFile',
}
_CTM_LINE = r"\S+\s+[A-Za-z0-9]\s+(?:[0-9]+\.[0-9]+\s+[0-9]+\.[0-9]+|\*\s+\*)\s+\S+(?:\s+[-0-9.]+)?$"
_STM_LINE = r"\S+\s+[A-Za-z0-9]\s+\S+\s+[0-9]+\.[0-9]+\s+[0-9]+\.[0-9]+(?:\s|$)"


def find_format(source: Source, options: ReadOptions, named: str | None) -> str | None:
    """None for lines of text, of which only the other side can tell whether they hold IDs."""
    if named and named.lower() not in FORMATS:
        raise InputError(f"There is no format {named!r}. Choose from: {', '.join(FORMATS)}.")
    source.is_format_named = bool(named)
    known = named.lower() if named else FORMAT_OF_SUFFIX.get(source.suffix)
    if known == "trn" and not named and source.head and "::" in source.head[0].split():
        return "kaldi"  # KsponSpeech gives its lists of `path :: text` this extension.
    if known == "kaldi" and _is_list_with_columns(source):
        return "tsv"
    if known:
        return known
    if source.suffix in UNREAD_SUFFIXES:
        raise source.error(None, f"polywer does not read {source.suffix} files. Save it as text, CSV or xlsx.")
    return _format_of_content(source, options) if source.head else None


def _format_of_content(source: Source, options: ReadOptions) -> str | None:
    from polywer.readers.formats.delimited import has_header

    head = source.head
    if re.match(r'[\[{\s]*[\[{]\s*"', "".join(line[:100] for line in head[:3])):
        return "json"
    for name, pattern in _FIRST_LINES.items():
        if re.match(pattern, head[0]):
            return name
    if any(re.match(RECOGS_LINE, line) for line in head[:5]):
        return "recogs"
    if any(re.fullmatch(rf"{CLOCK}\s*-->\s*{CLOCK}(?:\s+\w+:\S+)*", line) for line in head[:2]):
        return "srt" if head[0].isdecimal() else "turns"
    if printed := [line[found.end() :] for line in head if (found := re.match(CONSOLE_TIMES, line))]:
        return "console" if 2 * sum(map(bool, printed)) > len(printed) or len(printed) == len(head) else "turns"
    content = [line for line in head if not line.startswith(";;")]
    for name, pattern in (("ctm", _CTM_LINE), ("stm", _STM_LINE)):
        if content and all(re.match(pattern, line) for line in content):
            return name
    if has_header(source, options):
        return "csv"
    source.lines()  # Whatever else it is, its first lines must not be overlong.
    return "tsv" if _is_list_with_columns(source) or _has_numbered_columns(source, options) else None


def _is_list_with_columns(source: Source) -> bool:
    """Whether it is a table with IDs but no header, and not just `id|text` on every line: say, `path|speaker|text`."""
    for separator in "\t|":
        lines = [line for line in source.head if separator in line.strip(separator)]
        rows = [[cell.strip(' "') for cell in line.split(separator, 50)] for line in lines]
        if len({*map(len, rows)}) != 1 or 2 * len(rows) < len(source.head):
            continue
        others = (line.strip(separator + " ") for line in source.head if separator not in line.strip(separator))
        is_plain = len(rows[0]) == 2 and looks_like_id(lines[0].partition(separator)[0].strip())
        has_title = not looks_like_id(source.head[0].partition(separator)[0].strip())
        if is_plain and not (has_title or "" in others):
            continue
        if any(all(looks_like_id(row[at]) for row in rows) for at in (0, 1, -1)):
            from polywer.readers.formats.headerless import column_names

            if {"id", "recording"} & {*column_names(rows)}:
                return True
    return False


def _has_numbered_columns(source: Source, options: ReadOptions) -> bool:
    has_cells = any(all(separator in line for line in source.head) for separator in "\t|")
    return has_cells and any(name and name.isdecimal() for name in (options.ref_column, options.hyp_column))
