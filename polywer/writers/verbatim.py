"""An input as it stands, for copies that change as little as they can. The readers say what it means."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import webencodings

from polywer.errors import InputError
from polywer.outputs import format_suffix
from polywer.readers import FORMAT_OF_SUFFIX, FORMATS, Source

BYTE_ORDER_MARK = "\ufeff"
_CHUNK_BYTES = 1 << 18


def verbatim_lines(chunks: Iterator[bytes], encoding: str | None) -> io.TextIOWrapper:
    """The lines that a `Source` numbers, but with their own ends and with any byte-order mark."""
    first = next(chunks, b"")
    _, found = webencodings.decode(first[:4], encoding or "utf-8")
    return io.TextIOWrapper(io.BufferedReader(_Chunks(chain([first], chunks))), found.codec_info.name, newline="")


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks, self.chunk = chunks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self.chunk.readinto(buffer)):
            self.chunk = io.BytesIO(next(self.chunks, b""))
        return size or self.chunk.readinto(buffer)


@contextmanager
def rereadable(path: Path, encoding: str | None) -> Iterator[Callable[[], Source]]:
    """A function that opens the input anew. What comes through a pipe is first saved in a temporary file."""
    if str(path) != "-" and (path.is_file() or path.is_dir() or not path.exists()):
        before = _version(path)
        yield partial(Source, path, encoding)
        if _version(path) != before:
            raise InputError(f"{path}: the file changed while it was read. Run again when it is complete.")
        return
    with TemporaryFile() as saved:
        saved.writelines(Source(path).chunks)

        def reopen() -> Source:
            saved.seek(0)
            source = Source(path, encoding)
            source.chunks = iter(partial(saved.read, _CHUNK_BYTES), b"")
            return source

        yield reopen


def _version(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else None


def refuse_other_format(output: Path, format: str, source: Source) -> None:
    """A copy has its input's format, so its name must not promise another."""
    named = FORMAT_OF_SUFFIX.get(format_suffix(output))
    if not named or format_suffix(output) == source.suffix or FORMATS[named].reader == FORMATS[format].reader:
        return
    # Only an extension tells CSV from TSV, and plain lines may be anything.
    is_guess = source.suffix not in FORMAT_OF_SUFFIX and (format == "lines" or {format, named} == {"csv", "tsv"})
    if FORMATS[named].is_binary or not is_guess:
        raise InputError(
            f"{output}: the copy keeps the format of {source.name}, which is {format}. Give it that extension."
        )
