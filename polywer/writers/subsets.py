"""Copies of a table that have only some of its rows. The rows themselves stay as they are."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain, islice, pairwise
from typing import IO, Any

from polywer.readers import Records, Source
from polywer.writers.tables import parquet_batches, set_text
from polywer.writers.verbatim import BYTE_ORDER_MARK, verbatim_lines


def write_subsets(
    table: Records, format: str, source: Source, numbers: Sequence[int], places: Sequence[int], files: list[IO[bytes]]
) -> None:
    """Copy the rows of `table` from `source`, which is its file opened anew.

    For each row, `numbers` has the number that the reader gave it, and `places` the index of the file that takes it.
    A row whose place is past the last file is dropped.
    """
    if format == "parquet":
        _copy_parquet(source, places, files)
    elif format == "xlsx":
        _copy_workbook(table, source, dict(zip(numbers, places, strict=True)), files)
    else:
        lines = verbatim_lines(source.chunks, source.encoding)
        if table.counts == "item":
            _copy_items(lines.read(), lines.encoding, places, files)
        else:
            _copy_lines(lines, lines.encoding, numbers, places, files)


def _copy_lines(
    lines: Iterator[str], encoding: str, numbers: Sequence[int], places: Sequence[int], files: list[IO[bytes]]
) -> None:
    """A row reaches up to the next one. What stands above the first, such as the header, goes to every file."""
    first = next(lines, "")
    lines = chain([first.removeprefix(BYTE_ORDER_MARK)], lines)
    top = BYTE_ORDER_MARK * first.startswith(BYTE_ORDER_MARK)
    top += "".join(islice(lines, numbers[0] - 1 if numbers else None))
    for file in files:
        file.write(top.encode(encoding))
    for (start, end), place in zip(pairwise(chain(numbers, [0])), places, strict=True):
        row = "".join(islice(lines, end - start if end else None))
        if place < len(files):
            files[place].write((row if row.endswith(("\n", "\r")) else row + "\n").encode(encoding))


def _copy_items(text: str, encoding: str, places: Sequence[int], files: list[IO[bytes]]) -> None:
    """The items of a JSON array, each with the white space before it."""
    decoder, space = json.JSONDecoder(), re.compile(r"\s*")
    opening = at = text.index("[") + 1
    items: list[list[str]] = [[] for _ in files]
    for place in places:
        start = at + text.startswith(",", at)
        _, end = decoder.raw_decode(text, space.match(text, start).end())  # type: ignore[union-attr]
        at = space.match(text, end).end()  # type: ignore[union-attr]
        if place < len(files):
            items[place].append(text[start:end])
    closing = text[len(text[:at].rstrip()) :]
    for file, its_items in zip(files, items, strict=True):
        file.write(f"{text[:opening]}{','.join(its_items)}{closing}".encode(encoding))


def _copy_parquet(source: Source, places: Sequence[int], files: list[IO[bytes]]) -> None:
    import pyarrow.parquet

    with source.binary() as stream:
        table, done = pyarrow.parquet.ParquetFile(stream), 0
        writers = [pyarrow.parquet.ParquetWriter(file, table.schema_arrow) for file in files]
        try:
            for batch in parquet_batches(table):
                its_places, done = places[done : done + len(batch)], done + len(batch)
                for place, writer in enumerate(writers):
                    if place in its_places:
                        writer.write_batch(batch.filter(pyarrow.array([each == place for each in its_places])))
        finally:
            for writer in writers:
                writer.close()


def _copy_workbook(table: Records, source: Source, places: dict[int, int], files: list[IO[bytes]]) -> None:
    """Only the table's sheet, with values in place of formulas, since those would point at rows that have moved."""
    import openpyxl

    books = [openpyxl.Workbook(write_only=True) for _ in files]
    with source.binary() as stream, ExitStack() as stack:
        sheets = [stack.enter_context(closing(book.create_sheet(table.sheet))) for book in books]
        old: Any = openpyxl.load_workbook(stream, read_only=True, data_only=True)[table.sheet or ""]
        old.reset_dimensions()
        top = min(places, default=table.header_line + 1)
        for number, cells in enumerate(old.iter_rows(), 1):
            for place, sheet in enumerate(sheets):
                if number < top or places.get(number) == place:
                    sheet.append([_copy_of_cell(cell, sheet) for cell in cells])
    for book, file in zip(books, files, strict=True):
        book.save(file)


def _copy_of_cell(cell: Any, sheet: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if cell.value is None:
        return None
    copy = WriteOnlyCell(sheet, cell.value)
    if cell.data_type == "s":
        set_text(copy, cell.value)
    if cell.has_style:
        copy.number_format, copy.font, copy.fill = cell.number_format, cell.font, cell.fill
    return copy
