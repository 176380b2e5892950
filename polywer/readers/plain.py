"""Plain text: an utterance a line, or one in the whole file."""

from itertools import count, repeat

from polywer.readers.source import Source
from polywer.readers.transcript import Shape, Transcript, document


def read_plain_lines(source: Source) -> Transcript:
    rows = zip(count(1), map(str, count(1)), source.lines(), repeat(None), repeat(None))
    return Transcript(source.name, Shape.ORDER, rows)


def read_document(source: Source) -> Transcript:
    return document(source.name, source.lines())
