"""Kaldi's `text`: an ID, then the words."""

from collections.abc import Iterator

from polywer.readers.source import Source
from polywer.readers.transcript import Row, Shape, Transcript


def read_kaldi(source: Source) -> Transcript:
    return Transcript(source.name, Shape.IDS, _rows(source))


def _rows(source: Source) -> Iterator[Row]:
    for number, line in enumerate(source.lines(), 1):
        if fields := line.split(maxsplit=1):
            yield number, fields[0], fields[1].rstrip() if len(fields) > 1 else "", None, None
