"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from itertools import dropwhile

from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS
from polywer.readers.formats.columns import is_surely_header, known_names
from polywer.readers.formats.grid import TITLE_ROWS, grid_records
from polywer.readers.formats.records import Records
from polywer.readers.ids import looks_like_id
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import MAX_RECORD_CHARACTERS, Source

LONGEST_CELL = 10 * MAX_UTTERANCE_CHARACTERS
"""So that a quote that is never closed cannot take in a whole file."""
LONGEST_HEADER = 10_000
MOST_COLUMNS = 16_384
"""As in Excel."""
MOST_SEPARATORS = 1_000_000
"""In the text of one row, where most may stand inside quotes."""
_QUOTED_CELL = re.compile(r'""|"[^"]*(?:""[^"]*)+"')


def read_csv(source: Source, options: ReadOptions, side: PairSide | None) -> Records:
    return _read(source, options, ",;\t|")


def read_tsv(source: Source, options: ReadOptions, side: PairSide | None) -> Records:
    return _read(source, options, "\t,;|")


def has_header(source: Source, options: ReadOptions) -> bool:
    """Whether a file of no known extension is a table."""
    rows = (row for separator in ",;\t|" for row in _top_rows(source, separator))
    return any(is_surely_header(row, options) for row in rows)


def _read(source: Source, options: ReadOptions, separators: str) -> Records:
    separator = max(separators, key=lambda each: (_most_names(source, each, options), _fitness(source, each)))
    is_list = separator == "|" and not _most_names(source, separator, options) and '"|"' not in source.head[0]
    is_quoted = _is_quoted_tsv(source) if separator == "\t" else not is_list
    records = grid_records(source, (_quoted_rows if is_quoted else _bare_rows)(source, separator), options, "line")
    records.dialect = separator, is_quoted
    return records


def _most_names(source: Source, separator: str, options: ReadOptions) -> int:
    return max((len(known_names(row, options)) for row in _top_rows(source, separator)), default=0)


def _fitness(source: Source, separator: str) -> tuple[bool, bool, bool]:
    """For a table without a usual header: whether it cuts off an ID, cuts all rows alike, and is rare in speech."""
    rows = list(_top_rows(source, separator))
    is_in_most = 2 * sum(len(row) > 1 for row in rows) > len(rows)
    has_ids = is_in_most and 2 * sum(any(map(looks_like_id, row[:2])) for row in rows) > len(rows)
    return has_ids, is_in_most and len({*map(len, rows)}) == 1, is_in_most and separator in "\t|"


def _top_rows(source: Source, separator: str) -> Iterator[list[str]]:
    lines = (line for line in source.head[:TITLE_ROWS] if len(line) < LONGEST_HEADER)
    return ([cell.strip(' "') for cell in line.split(separator)] for line in lines)


def _quoted_rows(source: Source, separator: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    line, pending = 1, 0

    def lines() -> Iterator[str]:
        nonlocal pending
        for text in source.lines(MAX_RECORD_CHARACTERS):
            # The separators are counted before the row is split, as its cells would take far more memory.
            if pending or len(text) > MOST_COLUMNS or '"' in text:
                pending += text.count(separator) + 1
                if pending > MOST_SEPARATORS:
                    raise _too_wide(source, line)
            yield text + "\n"

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS:
                raise _too_wide(source, line)
            yield line, [*map(str.strip, cells)]
            line, pending = reader.line_num + 1, 0
    except csv.Error as error:
        raise source.error(
            line, f'broken quotes ({error}). Put quotes around the whole cell, and write a " inside it as "".'
        ) from error


def _is_quoted_tsv(source: Source) -> bool:
    """Common Voice writes its cells bare, stray quotes and all; spreadsheets, R and pandas quote as in CSV."""
    lines = [line for line in source.first_lines() if line.strip()]
    lines = list(dropwhile(lambda line: "\t" not in line, lines)) or lines
    if lines[0].startswith('"') and lines[0].rstrip().endswith('"'):
        return True
    tabs = {line.count("\t") for line in lines}
    if len(tabs) == 1 or sum(tabs) > MOST_SEPARATORS:
        return False
    try:
        return len({len(row) for row in csv.reader(lines, delimiter="\t", strict=True)}) == 1
    except csv.Error:
        return False


def _bare_rows(source: Source, separator: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(source.lines(MAX_RECORD_CHARACTERS), 1):
        cells = [*map(str.strip, line.split(separator, MOST_COLUMNS))]
        if len(cells) > MOST_COLUMNS:
            raise _too_wide(source, number)
        if '""' in line:
            cells = [cell[1:-1].replace('""', '"') if _QUOTED_CELL.fullmatch(cell) else cell for cell in cells]
        yield number, cells


def _too_wide(source: Source, line: int) -> InputError:
    return source.error(line, f"over the limit of {MOST_COLUMNS:,} cells in a row. Check its quotes and line ends.")
