"""The file of `--utterances`, which has a row for each utterance."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from polywer.errors import InputError
from polywer.outputs import format_suffix, json_text, write_whole
from polywer.results import Row
from polywer.writers.tables import WRITERS, Scalar, new_table

UNWRITTEN_SUFFIXES = frozenset(
    {".arrow", ".bz2", ".feather", ".htm", ".html", ".md", ".ods", ".xls", ".xlsm", ".xml", ".xz", ".zip", ".zst"}
)
"""These name a format, so JSON Lines under such a name would mislead."""
_SCALARS = frozenset(get_args(Scalar.__value__))


@contextmanager
def utterances_to(path: Path, inputs: Iterable[str | Path] = ()) -> Iterator[Callable[[Row], object]]:
    """A function that writes a row. The file is JSON Lines, unless its extension names a kind of table."""
    suffix = format_suffix(path)
    if suffix in UNWRITTEN_SUFFIXES:
        raise InputError(f"{path}: polywer does not write {suffix} files. Use .jsonl, {', '.join(WRITERS)} or .gz.")
    if suffix in WRITERS:
        with new_table(path, inputs) as add:
            yield lambda row: add(
                {name: value if type(value) in _SCALARS else _as_text(value) for name, value in row.items()}
            )
    else:
        with write_whole(path, inputs) as file:
            yield lambda row: file.write(f"{json_text(row.to_dict(), indent=None)}\n")


def _as_text(value: object) -> str:
    return json_text(value, indent=None) if isinstance(value, list | tuple | dict) else str(value)
