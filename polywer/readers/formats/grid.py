"""Rows of cells, as in CSV and spreadsheets, as a table: the header, the title above it, and empty rows."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from polywer.readers.formats.columns import Record, find_header
from polywer.readers.formats.records import Records
from polywer.readers.options import ReadOptions
from polywer.readers.source import Source

TITLE_ROWS = 30
"""How far down the header is looked for."""


def grid_records(source: Source, rows: Iterator[tuple[int, list[Any]]], options: ReadOptions, counts: str) -> Records:
    """The cells are stripped text, or `Unreadable`."""
    top = list(islice(rows, TITLE_ROWS))
    found = find_header([[str(cell) for cell in cells] for _, cells in top], options)
    place = next((place for place, (_, cells) in enumerate(top) if any(cells)), None) if found is None else found
    if place is None:
        return Records(source, ["text"], iter(()))
    line, cells = top[place]
    header = [str(cell) for cell in cells]
    return Records(source, header, _records(source, header, chain(top[place + 1 :], rows)), line, counts)


def _records(source: Source, header: list[str], rows: Iterator[tuple[int, list[Any]]]) -> Iterator[tuple[int, Record]]:
    width = max(place for place, name in enumerate(header, 1) if name)
    # With no other column to go by, an empty row is an empty utterance and a word is never a repeated header.
    is_one_column = sum(map(bool, header)) == 1
    for line, cells in rows:
        if not any(cells):
            if is_one_column:
                yield line, dict.fromkeys(header, "")
        elif len(cells) != width and (len(cells) < width or any(cells[len(header) :])):
            raise source.error(line, _wrong_width(cells, width))
        elif cells != header or is_one_column:
            yield line, dict(zip(header, cells, strict=False))


def _wrong_width(cells: Sequence[Any], width: int) -> str:
    return (
        f"{len(cells)} cell{'s' * (len(cells) != 1)} in this row, but {width} in the header. Give each row a cell for "
        "each column, and put quotes around text that holds the separator or a line break."
    )
