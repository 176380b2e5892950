"""Output files that appear whole or not at all, and JSON as polywer writes it."""

import json
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import IO, TextIO, cast

from polywer.errors import InputError

STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR = range(3)
GZIP_LEVEL = 6
"""That of the gzip program. Python's own 9 takes far longer, for next to no gain."""
_CONTROL = re.compile("[\x80-\x9f\u2028-\u202e\u2066-\u2069]")
"""The control characters that JSON allows as they are, and a terminal obeys."""


@contextmanager
def write_whole(path: str | Path, inputs: Iterable[str | Path] = ()) -> Iterator[TextIO]:
    """A UTF-8 text file that takes its place at `path` only if the block ends well. `-` is standard output.

    A path that ends in `.gz` is compressed.
    """
    with write_whole_bytes(path, inputs) as raw:
        # Others may write to a terminal or a pipe too, so lines go there one by one.
        is_shared = _standard_stream(Path(path)) is not None
        file = TextIOWrapper(raw, "utf-8", "backslashreplace", newline="", line_buffering=is_shared)
        yield file
        file.detach()


@contextmanager
def write_whole_bytes(path: str | Path, inputs: Iterable[str | Path] = ()) -> Iterator[IO[bytes]]:
    """As `write_whole`, for bytes."""
    with naming_write_errors(path), _open_output(Path(path), inputs) as file:
        if Path(path).suffix.lower() != ".gz":
            yield file
            return
        from gzip import GzipFile

        with GzipFile("", "wb", GZIP_LEVEL, file, mtime=0) as compressed:
            yield cast(IO[bytes], compressed)


def json_text(value: object, indent: int | None = 2) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent, default=str)  # A table may hold dates.
    return text if text.isascii() else _CONTROL.sub(lambda match: json.dumps(match[0])[1:-1], text)


def format_suffix(path: str | Path) -> str:
    """The extension that tells the format: `.csv` for `a.CSV` and for `a.csv.gz`."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


@contextmanager
def naming_write_errors(path: str | Path) -> Iterator[None]:
    """A full disk or a bad path becomes an InputError. A closed pipe does not: its reader has had enough."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror or error}). Choose another path.") from error


def refuse_same_file(*outputs: Path | None) -> None:
    """Of two outputs with one path, only the last would be left."""
    files = [path for path in outputs if path and str(path) != "-" and (not _status(path) or path.is_file())]
    for number, path in enumerate(files):
        if os.path.realpath(path) in map(os.path.realpath, files[:number]):
            raise InputError(f"{path}: two outputs cannot go to one file. Give each its own path.")


def refuse_inputs(path: Path | None, inputs: Iterable[str | Path]) -> None:
    found = path and _status(STANDARD_OUTPUT if str(path) == "-" else path)
    if found and stat.S_ISREG(found.st_mode):
        for source in inputs:
            if _is_same(found, STANDARD_INPUT if str(source) == "-" else Path(source)):
                raise InputError(f"{path}: writing here would overwrite the input {source}. Choose another path.")


def is_standard_output(path: Path) -> bool:
    return _standard_stream(path) == STANDARD_OUTPUT


def _open_output(path: Path, inputs: Iterable[str | Path]) -> AbstractContextManager[IO[bytes]]:
    refuse_inputs(path, inputs)
    if (stream := _standard_stream(path)) is not None:
        return os.fdopen(os.dup(stream), "wb")
    found = _status(path)
    if found and not stat.S_ISREG(found.st_mode):
        return path.open("wb")
    return _replacing(Path(os.path.realpath(path)), found)


def _standard_stream(path: Path) -> int | None:
    """/dev/stdout may lead to a file that the shell holds open, which must be neither replaced nor emptied."""
    found = _status(STANDARD_OUTPUT if str(path) == "-" else path)
    return next((each for each in (STANDARD_OUTPUT, STANDARD_ERROR) if found and _is_same(found, each)), None)


@contextmanager
def _replacing(path: Path, old: os.stat_result | None) -> Iterator[IO[bytes]]:
    """The content is gathered in a file without a name, so that even a killed run leaves nothing behind."""
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    if old:
        path.open("ab").close()  # Renaming would get past a read-only file's protection.
    with TemporaryFile(dir=path.parent, buffering=0) as nameless:
        with os.fdopen(os.dup(nameless.fileno()), "wb") as file:
            yield file
        nameless.seek(0)
        draft = path.with_name(f".polywer-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as copy:
                if old:
                    draft.chmod(stat.S_IMODE(old.st_mode))
                copyfileobj(nameless, copy)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _status(file: Path | int) -> os.stat_result | None:
    try:
        return os.fstat(file) if isinstance(file, int) else file.stat()
    except OSError:
        return None


def _is_same(status: os.stat_result, file: Path | int) -> bool:
    other = _status(file)
    return other is not None and os.path.samestat(status, other)
