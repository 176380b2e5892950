"""The output of `score --diff`. It is held back until all is scored, so that bad input leaves no partial result."""

from collections.abc import Iterator
from contextlib import contextmanager
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO, TextIO

from polywer.cli.console import show, terminal_columns
from polywer.outputs import json_text
from polywer.present.terminal import DIM, styled
from polywer.present.terminal.diff import LEGEND, SOUND_LEGEND, diff_lines
from polywer.results import Row

MOST_IN_MEMORY = 10_000_000


class Diff:
    """Gathers the rows that have an error, something forgiven or a wrong speaker."""

    def __init__(self, spool: IO[str], out: TextIO, as_json: bool) -> None:
        self.spool, self.out, self.as_json = spool, out, as_json
        self.columns = terminal_columns()
        self.is_empty = True
        self.legend = LEGEND

    def add(self, row: Row) -> None:
        if not row.review or not row.review.has_marks:
            return
        if self.as_json:
            self.spool.write(f"{'' if self.is_empty else ','}\n    {json_text(row.scores(), indent=None)}")
        else:
            self.spool.write("\n".join([*diff_lines(row, self.columns), "\n"]))
            if row.tallies and "sound" in row.tallies.ratios:
                self.legend = f"{LEGEND}\n{SOUND_LEGEND}"
        self.is_empty = False

    def show_with(self, results: str) -> None:
        """Print the results. The rows come before them in text, and as their last key in JSON."""
        self.spool.seek(0)
        if self.as_json:
            self.out.write(results.removesuffix("\n}") + ',\n  "diff": [')
            copyfileobj(self.spool, self.out)
            self.out.write("\n  ]\n}\n")
            return
        while lines := self.spool.readlines(100_000):
            show("".join(lines).removesuffix("\n"), self.out)
        show(results if self.is_empty else f"{styled(self.legend, DIM)}\n\n{results}", self.out)


@contextmanager
def diff_to(out: TextIO, as_json: bool) -> Iterator[Diff]:
    with SpooledTemporaryFile(MOST_IN_MEMORY, "w+", encoding="utf-8", errors="backslashreplace") as spool:
        yield Diff(spool, out, as_json)
