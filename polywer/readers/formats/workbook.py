"""Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

from polywer.readers.formats.columns import find_header
from polywer.readers.formats.grid import TITLE_ROWS, grid_records
from polywer.readers.formats.records import Records, Unreadable
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import MAX_UNPACKED_BYTES, Source

MOST_COLUMNS = 1000
_AS_TEXT = "Format the column as text and type it again."
_ESCAPE = re.compile(r"_x000[9AD]_", re.IGNORECASE)  # How Excel stores a carriage return, and openpyxl leaves it.


def read_workbook(source: Source, options: ReadOptions, side: PairSide | None) -> Records:
    sheets = _sheets(source)
    tops = {
        name: [[*map(str, cells)] for cells in islice(filter(None, rows), TITLE_ROWS)] for name, rows in sheets.items()
    }
    tables = [name for name, top in tops.items() if find_header(top, options) is not None]
    if len(tables) > 1:
        raise source.error(None, f"the sheets {tables[0]!r} and {tables[1]!r} both hold a table. Keep one in the file.")
    name = next(iter(tables or sheets), "")
    rows = sheets.get(name, [])
    width = max(map(len, rows), default=0)
    numbered = enumerate((cells + [""] * (width - len(cells)) for cells in rows), 1)
    records = grid_records(source, numbered, options, "row")
    records.sheet = name
    return records


def _sheets(source: Source) -> dict[str, list[list[str | Unreadable]]]:
    import openpyxl

    with source.zipped(MAX_UNPACKED_BYTES) as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They concern styles and extensions that would be lost on saving.
        try:
            values = openpyxl.load_workbook(file, read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(file, read_only=True)
            return {
                sheet.title: list(_rows(sheet, formulas[sheet.title]))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
        except Exception as error:  # openpyxl passes on whatever zipfile and its XML parser raise.
            raise source.error(None, f"not a readable xlsx workbook ({error}). Save it again, or as CSV.") from error


def _rows(values: Any, formulas: Any) -> Iterator[list[str | Unreadable]]:
    # Some writers state a wrong size, which would cut rows off.
    values.reset_dimensions()
    formulas.reset_dimensions()
    # One formatted cell can make a row thousands of cells wide, so only the columns that the top rows fill are read.
    filled = (row for row in values.iter_rows(max_col=MOST_COLUMNS, values_only=True) if row.count(None) < len(row))
    top = list(islice(filled, TITLE_ROWS))
    width = max((place for row in top for place, value in enumerate(row, 1) if value is not None), default=0)
    if not width:
        return
    written_rows = formulas.iter_rows(max_col=width)
    read = 0
    for number, cells in enumerate(values.iter_rows(max_col=width), 1):
        row = [_text(cell) for cell in cells]
        # A formula that was never calculated looks like an empty cell. Only such rows are worth a second parse.
        if any(cell.value is None and cell.data_type == "n" for cell in cells):
            written, read = next(islice(written_rows, number - read - 1, None)), number
            for place, cell in enumerate(written):
                if cell.data_type == "f" and cells[place].value is None and cells[place].data_type == "n":
                    row[place] = Unreadable("is a formula without a value. Open the workbook and save it again.")
        while row and row[-1] == "":
            row.pop()
        yield row


def _text(cell: Any) -> str | Unreadable:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Unreadable(f"is the spreadsheet error {value}. {_AS_TEXT}")
    if isinstance(value, str):
        return _ESCAPE.sub(" ", value).strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and abs(value) < 10**15:  # Excel keeps 15 digits.
        if cell.number_format in ("General", "@"):
            return f"{value:.15g}"
        if value == int(value) and not cell.number_format.strip("0"):
            return str(int(value)).zfill(len(cell.number_format))
    return Unreadable(f"was made into a number or date ({value}), so its spelling is lost. {_AS_TEXT}", value)
