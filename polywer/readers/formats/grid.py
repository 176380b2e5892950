"""Rows of cells, as in CSV and spreadsheets, as a table: the header, the title above it, and empty rows."""

from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice
from typing import Any

from polywer.readers.formats.columns import Record, find_header, is_column_number
from polywer.readers.formats.records import Records
from polywer.readers.ids import looks_like_id
from polywer.readers.options import ReadOptions
from polywer.readers.source import Source

TITLE_ROWS = 30
"""How far below the first row that has anything in it the header is looked for."""


def grid_records(source: Source, rows: Iterator[tuple[int, list[Any]]], options: ReadOptions, counts: str) -> Records:
    """The cells are stripped text, or `Unreadable`."""
    rows = dropwhile(lambda row: not any(row[1]), rows)
    if not (top := list(islice(rows, TITLE_ROWS))):
        return Records(source, ["text"], iter(()))
    texts = [[str(cell) for cell in cells] for _, cells in top]
    place = find_header(texts, options)
    if place is None:
        # A title fills one cell. Without a header to tell where the table begins, that is all there is to go by.
        place = next((at for at, cells in enumerate(texts) if any(cells[1:]) or looks_like_id("".join(cells))), 0)
        place = place if 2 * sum(any(cells[1:]) for cells in texts[place:]) > sum(map(any, texts[place:])) else 0
        if names := _names_without_header(source, [*filter(any, texts[place:])], top[place][0], options):
            records = _records(source, names, chain(top[place:], rows), has_header=False)
            return Records(source, names, records, top[place][0], counts)
    records = _records(source, texts[place], chain(top[place + 1 :], rows), has_header=True)
    return Records(source, texts[place], records, top[place][0], counts)


def _names_without_header(source: Source, rows: list[list[str]], line: int, options: ReadOptions) -> list[str]:
    """Empty if the first row is a header after all."""
    from polywer.readers.formats.headerless import column_names, starts_with_data

    named = [name for name in (options.ref_column, options.hyp_column, options.id_column) if name]
    is_data = starts_with_data(rows)
    if is_data is None and any(map(is_column_number, named)):
        raise source.error(
            line,
            f"cannot tell whether this row ({', '.join(rows[0]):.80}) is a header. If it is, name the columns as it "
            "does and not by number. If not, add a header.",
        )
    names = column_names(rows) if is_data else []
    return names if any(map(is_column_number, named)) or {"id", "start"} & {*names} else []


def _records(
    source: Source, header: list[str], rows: Iterator[tuple[int, list[Any]]], has_header: bool
) -> Iterator[tuple[int, Record]]:
    width = max(place for place, name in enumerate(header, 1) if name)
    # With no other column to go by, an empty row is an empty utterance and a word is never a repeated header.
    is_one_column = sum(map(bool, header)) == 1
    for line, cells in rows:
        if not any(cells):
            if is_one_column:
                yield line, dict.fromkeys(header, "")
        elif len(cells) == 1 < width and not has_header and header[0] == "id" and " " not in cells[0]:
            yield line, dict.fromkeys(header, "") | {"id": cells[0]}
        elif len(cells) != width and (len(cells) < width or any(cells[len(header) :])):
            raise source.error(line, _wrong_width(cells, width, has_header))
        elif cells != header or is_one_column:
            yield line, dict(zip(header, cells, strict=False))


def _wrong_width(cells: Sequence[Any], width: int, has_header: bool) -> str:
    where = "the header" if has_header else "the others"
    return (
        f"{len(cells)} cell{'s' * (len(cells) != 1)} in this row, but {width} in {where}. Give each row a cell for "
        "each column, and put quotes around text that holds the separator or a line break."
    )
