"""Changing the text columns of CSV, TSV, workbooks and Parquet."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from typing import IO, Any

from polywer.readers import Records, Source
from polywer.writers.rewriting.places import Change, TextColumns
from polywer.writers.tables import parquet_batches, set_text, without_formula
from polywer.writers.verbatim import BYTE_ORDER_MARK


def in_delimited(table: Records, columns: TextColumns, change: Change, lines: Iterator[str]) -> Iterator[str]:
    """Only the text's cells are cut out and replaced, so all other cells keep their quotes and spaces."""
    assert table.dialect
    separator, is_quoted = table.dialect
    places = {_place_of(name, table): name for name in columns.names}
    bare = rf"[^{re.escape(separator)}\r\n]*"
    cell = re.compile(rf'{BYTE_ORDER_MARK}?( *"(?:[^"]|"")*+"|{bare})' if is_quoted else rf"{BYTE_ORDER_MARK}?({bare})")

    def written(text: str, old_text: str, old_cell: str) -> str:
        if without_formula(old_text) == old_text:
            text = without_formula(text)
        if is_quoted and (old_cell.lstrip(" ").startswith('"') or re.search(rf'["\r\n{re.escape(separator)}]', text)):
            return '"{}"'.format(text.replace('"', '""'))
        return text.replace(separator, " ") if not is_quoted else text

    for (start, record), (end, _) in pairwise(chain([(1, None)], table.rows, [(0, None)])):
        row = "".join(islice(lines, end - start if end else None))
        done = at = 0
        for place in range(max(places) + 1 if record else 0):
            found: Any = cell.match(row, at)
            old = record[places[place]] if record and place in places else ""
            if record and old and (new := change(old, columns.language_of(record))) != old:
                yield row[done : found.start(1)] + written(new, old, found[1])
                done = found.end()
            at = found.end() + 1
        yield row[done:]


def in_workbook(
    table: Records, columns: TextColumns, change: Change, reopen: Callable[[], Source], file: IO[bytes]
) -> None:
    """Formulas become their values. openpyxl cannot keep both, and a formula without its value cannot be scored."""
    import openpyxl

    with reopen().binary() as stream:
        workbook = openpyxl.load_workbook(stream, data_only=True)
    sheet = workbook[table.sheet or ""]
    places = {name: _place_of(name, table) + 1 for name in columns.names}
    for number, record in table.rows:
        for name, place in places.items():
            if not isinstance(old := record[name], str):
                raise table.source.error(None, f"in row {number}, {name!r} {old.reason}")
            if old:
                set_text(sheet.cell(number, place), change(old, columns.language_of(record)))
    workbook.save(file)


def in_parquet(
    table: Records, columns: TextColumns, change: Change, reopen: Callable[[], Source], file: IO[bytes]
) -> None:
    import pyarrow.parquet

    places = {name: _place_of(name, table) for name in columns.names}
    with reopen().binary() as stream:
        old = pyarrow.parquet.ParquetFile(stream)
        with pyarrow.parquet.ParquetWriter(file, old.schema_arrow) as writer:
            for batch in parquet_batches(old):
                records = [record for _, record in islice(table.rows, len(batch))]
                for name, place in places.items():
                    if not all(isinstance(record.get(name, b""), str | None) for record in records):
                        raise table.source.error(None, f"the column {name!r} does not hold text. Name another one.")
                    texts = [record[name] and change(record[name], columns.language_of(record)) for record in records]
                    field = batch.schema.field(place)
                    batch = batch.set_column(place, field, pyarrow.array(texts, field.type))
                writer.write_batch(batch)


def _place_of(name: str, table: Records) -> int:
    if name not in table.names:
        raise table.source.error(None, f"only a whole column can be rewritten here, not the path {name!r}.")
    return table.names.index(name)
