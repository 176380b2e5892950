"""Results go to standard output or a file; all else goes to standard error."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import typer

from polywer.outputs import naming_write_errors, write_whole
from polywer.present.terminal import safe, unstyled
from polywer.present.terminal.summary import UNIT_NAMES
from polywer.results import OnRow, Result, Row


def tell(message: str) -> None:
    try:
        print(f"polywer: {safe(message)}", file=sys.stderr)
    except OSError:  # Nobody reads the messages, which must not change the result or the exit code.
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115


def tell_if_neutral(result: Result) -> None:
    if result.language == "und":
        tell(f"no --lang: using language-neutral rules and counting {UNIT_NAMES[result.unit]}s")


@contextmanager
def with_progress(files: int | None, on_row: OnRow) -> Iterator[OnRow]:
    """Give an `on_row` that also moves a progress bar, if there are files to count and a terminal to show it on."""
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


@contextmanager
def output_to(path: Path | None, inputs: Iterable[str | Path] = ()) -> Iterator[TextIO]:
    """The file for a result, or standard output. Open it before the work, so that a bad path fails at once."""
    if path is None:
        with naming_write_errors("standard output"), _standard_output() as file:
            yield file
    else:
        with write_whole(path, inputs) as file:
            yield file


@contextmanager
def _standard_output() -> Iterator[TextIO]:
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # Otherwise Python would flush it again on exit, and print a second error.
        raise


def show(text: str, file: TextIO) -> None:
    """Print the text. It keeps its colours only on a terminal, or where FORCE_COLOR asks for them."""
    has_colour = file.isatty() or (file is sys.stdout and os.environ.get("FORCE_COLOR", "0") not in ("", "0"))
    print(text if has_colour and not os.environ.get("NO_COLOR") else unstyled(text), file=file)


def terminal_columns() -> int:
    from shutil import get_terminal_size

    return get_terminal_size((100, 24)).columns
