"""A progress bar over the files of a folder."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import typer

from polywer.results import Row

OnRow: TypeAlias = Callable[[Row], object] | None


@contextmanager
def with_progress(files: int | None, on_row: OnRow) -> Iterator[OnRow]:
    """`on_row`, made to move a bar as well if there are files to count and a terminal to show it on."""
    if not files or not sys.stderr.isatty():
        yield on_row
        return
    scored: set[str] = set()
    with typer.progressbar(length=files, label="Scoring files", show_pos=True, file=sys.stderr) as bar:

        def advance(row: Row) -> None:
            if row.columns and row.columns["file"] not in scored:
                scored.add(row.columns["file"])
                bar.update(1)
            if on_row:
                on_row(row)

        yield advance
