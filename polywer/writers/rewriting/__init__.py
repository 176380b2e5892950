"""A copy of a file in which only the spoken text is changed. IDs, speakers, times and other columns stay."""

import warnings
from collections.abc import Iterator
from itertools import tee
from pathlib import Path
from typing import TextIO

from polywer.errors import InputError, PolywerWarning
from polywer.outputs import format_suffix
from polywer.readers import FORMATS, ReadOptions, Records, Source, find_format
from polywer.readers.formats.lines import line_formats
from polywer.readers.ids import looks_like_id
from polywer.readers.options import PairSide
from polywer.writers.rewriting.places import Change, TextColumns, keeping_labels
from polywer.writers.verbatim import refuse_other_format, rereadable, verbatim_lines


def rewrite(path: Path, options: ReadOptions, change: Change, file: TextIO, name: Path | None = None) -> None:
    """`name` is the path of `file`, if it has one."""
    source = Source(path, options.encoding)
    source.chunks, chunks = tee(source.chunks)
    format = find_format(source, options, options.ref_format) or _format_of_lines(source)
    if name and format == "docx" and format_suffix(name) == ".docx":
        raise InputError(f"{name}: a Word document is normalized into plain text. Give it the extension .txt.")
    if name:
        refuse_other_format(name, "lines" if format == "docx" else format, source)
    if not FORMATS[format].has_columns and (column := options.ref_column or options.hyp_column):
        raise source.error(None, f"read as {format}, it has no column {column!r}. Name its format with --ref-format.")
    if format == "lines":
        del chunks  # Or it would hold every byte that is read.
        file.writelines(f"{change(line, None)}\n" for line in source.lines())
    elif format in ("xlsx", "parquet"):
        _rewrite_binary(path, format, options, change, file)
    else:
        file.writelines(_rewritten(source, format, options, change, chunks))


def _format_of_lines(source: Source) -> str:
    """A wrong guess here shows in the output, so a doubt is worth a warning and not an error."""
    head = source.head
    try:
        return line_formats([source], frozenset())[source]
    except InputError:
        starts = [line.split(maxsplit=1)[0] for line in head]
        are_ids = all(looks_like_id(start) for start in starts)
        guess, other = ("IDs", "lines") if are_ids else ("words", "kaldi")
        message = f"{source.name}: taking the starts of its lines ({', '.join(starts[:3]):.100}) for {guess}."
        warnings.warn(f"{message} If that is wrong, give --ref-format {other}.", PolywerWarning, stacklevel=4)
        return "kaldi" if are_ids else "lines"


def _rewritten(
    source: Source, format: str, options: ReadOptions, change: Change, chunks: Iterator[bytes]
) -> Iterator[str]:
    from polywer.writers.rewriting import cells, json_values, lines

    if format == "docx":
        return lines.of_word_document(source, options, change)
    verbatim = verbatim_lines(chunks, options.encoding)
    if not source.head:
        return verbatim
    if format == "textgrid":
        return lines.in_textgrid(source, options, change, verbatim.read())
    if format == "kaldi":
        change = keeping_labels(change, [[" ".join(line.split()[1:]) for line in source.head]])
    if format == "recogs" or not FORMATS[format].has_columns:
        return lines.in_lines(source, format, change, verbatim)
    side = PairSide.HYPOTHESIS if options.hyp_column and not options.ref_column else PairSide.REFERENCE
    table = FORMATS[format].read(source, options, side)
    if not isinstance(table, Records):
        return json_values.in_reply(source, options, change, verbatim.read())
    columns = TextColumns(table, options)
    write = cells.in_delimited if table.dialect else json_values.in_records
    return write(table, columns, keeping_labels(change, columns.first_texts), verbatim)


def _rewrite_binary(path: Path, format: str, options: ReadOptions, change: Change, file: TextIO) -> None:
    from polywer.writers.rewriting import cells

    if file.isatty() or not hasattr(file, "buffer"):
        raise InputError(f"{path}: the copy is a file of the format {format}, not text. Give it a path with --output.")
    with rereadable(path, options.encoding) as reopen:
        table = FORMATS[format].read(reopen(), options, None)
        write = cells.in_workbook if format == "xlsx" else cells.in_parquet
        columns = TextColumns(table, options)
        write(table, columns, keeping_labels(change, columns.first_texts), reopen, file.buffer)
