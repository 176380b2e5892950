"""A file or standard input, read once, as lines of text."""

import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO

import webencodings

from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS

MAX_RECORD_CHARACTERS = 50_000_000
"""For a file that is read whole or a table's row, which may hold much besides an utterance."""
MAX_LINES = 1_000_000
"""For a file that is read whole, line by line."""
MAX_UNPACKED_BYTES = 80_000_000
"""For a binary file that must be unpacked in memory."""
CHUNK_BYTES = 1 << 18
HEAD_LINES = 200


class Source:
    """Its `head` can be looked at before its lines are taken, so that pipes work as well as files."""

    def __init__(self, path: str | Path, encoding: str | None = None, takes_encoding: bool = True) -> None:
        """`takes_encoding` says whether --encoding applies to this file, and so whether a message may advise it."""
        self._takes_encoding = takes_encoding
        self.path = Path(path)
        self.is_standard_input = str(path) == "-"
        self.name = "standard input" if self.is_standard_input else str(path)
        self.is_compressed = self.path.suffix.lower() == ".gz"
        self.suffix = (self.path.with_suffix("") if self.is_compressed else self.path).suffix.lower()
        self.is_format_named = False
        """Whether the user has said what format it is in, which settles doubts."""
        self.encoding = encoding or "utf-8"
        self._longest_line = MAX_RECORD_CHARACTERS
        self.chunks = self._read_bytes()
        """The bytes, unpacked. Whoever needs them twice may replace this before anything is read."""
        self._batches = self._read_batches()
        self._read_ahead: list[str] = []

    def error(self, line: int | None, message: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {message}" if line else f"{self.name}: {message}")

    def no_text(self, format: str) -> InputError:
        return self.error(
            None,
            f"read as {format}, it holds no speech, though it has text ({self.head[0]!r:.80}). Name another format "
            "with --ref-format or --hyp-format, or name none.",
        )

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, stripped."""
        found: list[str] = []
        for batch in self._batches:
            self._read_ahead += batch
            found += filter(None, map(str.strip, batch))
            if len(found) >= HEAD_LINES or sum(map(len, found[:-1])) > MAX_UTTERANCE_CHARACTERS:
                break
            if len(self._read_ahead) > MAX_LINES:
                raise self.error(None, f"it starts with over {MAX_LINES:,} lines that are blank. Check the file.")
        return found[:HEAD_LINES]

    def first_lines(self) -> list[str]:
        """At least the lines of the `head`, as they stand."""
        return self._read_ahead if self.head else []

    def lines(self, longest: int = MAX_UTTERANCE_CHARACTERS) -> Iterator[str]:
        """Every line, without its end. Only LF, CRLF and CR end a line."""
        self._longest_line = longest
        for number, line in enumerate(self._read_ahead, 1):
            self._check_length(number, len(line))
        return chain(self._read_ahead, chain.from_iterable(self._batches))

    def all_lines(self, most: int = MAX_LINES) -> Iterator[str]:
        """The `lines` of a file that is to be held whole, so that its size has a limit."""
        self.first_lines()  # Its reader may want the head afterwards.
        self.lines()
        return chain.from_iterable(self._limited(chain([self._read_ahead], self._batches), most))

    def text(self) -> str:
        self._longest_line = MAX_RECORD_CHARACTERS
        batches = self._limited(chain([self._read_ahead], self._batches), 10 * MAX_LINES)
        return "\n".join(map("\n".join, filter(None, batches)))

    def binary(self) -> IO[bytes]:
        """For the libraries of binary formats, which jump about in a file."""
        if self.is_standard_input or self.is_compressed or not self.path.is_file():
            content = io.BytesIO()
            for chunk in self.chunks:
                content.write(chunk)
                if self.is_compressed:
                    self._check_unpacked_size(content.tell(), MAX_UNPACKED_BYTES)
            content.seek(0)
            return content
        try:
            return self.path.open("rb")
        except OSError as error:
            raise self._unreadable(error) from error

    def zipped(self, most_bytes: int) -> IO[bytes]:
        """An Office file, if its text is not too large. `zipfile` unpacks no more than the sizes that it states."""
        import zipfile

        file = self.binary()
        try:
            with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(file) as archive:  # Its reader will say so.
                sizes = [(part.filename, part.file_size) for part in archive.infolist()]
                texts = (size for name, size in sizes if "/media/" not in name or name.endswith(".xml"))
                self._check_unpacked_size(sum(texts), most_bytes)
                self._check_unpacked_size(sum(size for _, size in sizes), 2 * MAX_UNPACKED_BYTES)
        except InputError:
            file.close()
            raise
        return file

    def _check_unpacked_size(self, size: int, most: int) -> None:
        if size > most:
            raise self.error(None, f"over the limit of {most:,} bytes when unpacked. Split it, or save it as text.")

    def _limited(self, batches: Iterator[list[str]], most_lines: int) -> Iterator[list[str]]:
        lines = characters = 0
        for batch in batches:
            lines += len(batch)
            characters += sum(map(len, batch))
            if lines > most_lines or characters > MAX_RECORD_CHARACTERS:
                limits = f"{most_lines:,} lines or {MAX_RECORD_CHARACTERS:,} characters"
                raise self.error(None, f"over the limit of {limits} in a file that is read whole. Split it.")
            yield batch

    def _open(self) -> AbstractContextManager[IO[bytes] | io.BufferedIOBase]:
        if self.is_standard_input:
            return nullcontext(sys.stdin.buffer)
        if self.is_compressed:
            import gzip

            return gzip.open(self.path)
        return self.path.open("rb")

    def _read_bytes(self) -> Iterator[bytes]:
        try:
            with self._open() as file:
                while chunk := file.read(CHUNK_BYTES):
                    yield chunk
        except (OSError, EOFError, zlib.error) as error:
            raise self._unreadable(error) from error

    def _unreadable(self, error: Exception) -> InputError:
        return self.error(None, f"cannot be read ({getattr(error, 'strerror', None) or error}).")

    def _read_batches(self) -> Iterator[list[str]]:
        if webencodings.lookup(self.encoding) is None:
            raise InputError(
                f"--encoding {self.encoding} is unknown. Use a name such as utf-8, utf-16le, shift_jis, gbk, "
                "big5, euc-kr or windows-1252."
            )
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        line, unfinished, length = 1, list[str](), 0
        try:
            for chunk in webencodings.iter_decode(self.chunks, self.encoding, errors="strict")[0]:
                # Files that were joined with `cat` have byte-order marks in the middle.
                text = newlines.decode(chunk).replace("\ufeff", "")
                if "\0" in text:
                    raise self._not_text(line + text.count("\n", 0, text.index("\0")))
                *batch, rest = text.split("\n")
                self._check_length(line, length + len(batch[0] if batch else rest))
                if batch:
                    batch[0] = "".join([*unfinished, batch[0]])
                    line, unfinished, length = line + len(batch), [], 0
                    yield batch
                unfinished.append(rest)
                length += len(rest)
        except UnicodeDecodeError as error:
            raise self._not_text(line + error.object.count(b"\n", 0, error.start)) from error
        if newlines.decode("", final=True) or length:
            yield ["".join(unfinished)]

    def _not_text(self, line: int) -> InputError:
        if not self._takes_encoding:
            return self.error(line, "this is not UTF-8 text. Save it as UTF-8.")
        return self.error(
            line,
            f"this is not {self.encoding} text. If it is a transcript and not a binary file, name its encoding "
            "with --encoding (such as shift_jis, gbk, windows-1252 or utf-16le).",
        )

    def _check_length(self, line: int, length: int) -> None:
        if length > self._longest_line:
            raise self.error(
                line,
                f"over the limit of {MAX_UTTERANCE_CHARACTERS:,} characters in a line of text, or "
                f"{MAX_RECORD_CHARACTERS:,} in a line of JSON or of a table. Split it.",
            )


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a text file, a `.gz` file or, for `-`, standard input."""
    return Source(path, encoding, takes_encoding=encoding is not None).lines()
