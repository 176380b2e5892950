"""New tables, in the format that a file's extension names. Whatever is text in a row stays text in the file."""

import csv
import pickle
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from io import TextIOWrapper
from itertools import batched, chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from polywer.errors import InputError
from polywer.outputs import format_suffix, write_whole_bytes

type Scalar = str | int | float | bool | None
type Kinds = Mapping[str, set[type]]
"""The name of each column, and the types of its cells."""

MOST_SHEET_ROWS, MOST_CELL_CHARACTERS = 1_048_576, 32_767
"""Excel's limits."""
PARQUET_BATCH, PARQUET_BATCH_BYTES = 5_000, 32_000_000
_FORMULA = re.compile(r"\s*(?![-+][0-9.]+(?:[Ee][-+]?[0-9]+)?$)[-+=@]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@contextmanager
def new_table(path: Path, inputs: Iterable[str | Path]) -> Iterator[Callable[[Mapping[str, Scalar]], None]]:
    """A function that adds a row. A late row may bring a new column, so the rows wait in a temporary file."""
    write = WRITERS[format_suffix(path)]
    if write is _write_parquet:
        _pyarrow()
    kinds: dict[str, set[type]] = defaultdict(set)
    with write_whole_bytes(path, inputs) as file, TemporaryFile() as waiting:

        def add(row: Mapping[str, Scalar]) -> None:
            for name, cell in row.items():
                kinds[name].add(type(cell))
            pickle.dump(row, waiting)

        yield add
        pickle.dump(None, waiting)
        waiting.seek(0)
        try:
            write(file, kinds, ([*map(row.get, kinds)] for row in iter(lambda: pickle.load(waiting), None)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def without_formula(text: str) -> str:
    """A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe stands before it."""
    return f"'{text}" if _FORMULA.match(text) else text


def set_text(cell: Any, text: str) -> None:
    """Left to itself, openpyxl makes a formula of `=1` and an error of `#N/A`, and cuts a long text short."""
    text = _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text)
    if len(text) > MOST_CELL_CHARACTERS:
        raise InputError(f"a workbook's cell holds at most {MOST_CELL_CHARACTERS:,} characters. Use CSV or JSON Lines.")
    cell.value = text
    cell.data_type = "s"


def _write_delimited(separator: str) -> Callable[[IO[bytes], Kinds, Iterator[Sequence[Scalar]]], None]:
    def write(file: IO[bytes], kinds: Kinds, rows: Iterator[Sequence[Scalar]]) -> None:
        text = TextIOWrapper(file, "utf-8", "backslashreplace", newline="")
        csv.writer(text, delimiter=separator).writerows(
            [without_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in chain([kinds], rows)
        )
        text.detach()

    return write


def _write_workbook(file: IO[bytes], kinds: Kinds, rows: Iterator[Sequence[Scalar]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def as_cell(value: Scalar) -> object:
        if not isinstance(value, str) and not (isinstance(value, int) and abs(value) >= 10**15):
            return value
        set_text(cell := WriteOnlyCell(sheet), str(value))  # Excel would round a number of over 15 digits.
        return cell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    with closing(sheet):
        for number, row in enumerate(chain([kinds], rows), 1):
            if number > MOST_SHEET_ROWS:
                raise InputError(f"a workbook holds at most {MOST_SHEET_ROWS:,} rows. Use CSV or Parquet.")
            sheet.append([*map(as_cell, row)])
    workbook.save(file)


def _write_parquet(file: IO[bytes], kinds: Kinds, rows: Iterator[Sequence[Scalar]]) -> None:
    pyarrow = _pyarrow()
    numbers = {"bool": pyarrow.bool_(), "int": pyarrow.int64()} | dict.fromkeys(
        ("float", "float int"), pyarrow.float64()
    )
    types = [numbers.get(" ".join(sorted(kind.__name__ for kind in found - {type(None)}))) for found in kinds.values()]
    schema = pyarrow.schema([(name, kind or pyarrow.string()) for name, kind in zip(kinds, types, strict=True)])
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        for batch in batched(rows, PARQUET_BATCH, strict=False):
            columns = [
                cells if kind else [None if cell is None else str(cell) for cell in cells]
                for kind, cells in zip(types, zip(*batch, strict=True), strict=True)
            ]
            try:
                writer.write_table(pyarrow.table(columns, schema=schema))
            except (OverflowError, pyarrow.ArrowInvalid) as error:
                raise InputError(f"a number is too large for Parquet ({error}). Use CSV or JSON Lines.") from None


def parquet_batches(file: Any) -> Iterator[Any]:
    """The batches of a `ParquetFile`, small enough for memory even where each row carries its audio."""
    size = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
    rows = PARQUET_BATCH_BYTES * file.metadata.num_rows // (size or 1)
    for group in range(file.num_row_groups):  # Given several groups, pyarrow keeps all that it has read.
        yield from file.iter_batches(batch_size=max(1, min(rows, PARQUET_BATCH)), row_groups=[group])


def _pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise InputError("writing Parquet needs an extra: pip install 'polywer[parquet]'") from None
    return pyarrow


WRITERS = {
    ".csv": _write_delimited(","),
    ".tsv": _write_delimited("\t"),
    ".xlsx": _write_workbook,
    ".parquet": _write_parquet,
}
