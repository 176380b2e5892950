"""NIST's trn: the words, then the ID in brackets."""

from collections.abc import Iterator

from polywer.readers.nist_text import content_lines, parse_text
from polywer.readers.source import Source
from polywer.readers.transcript import Row, Shape, Transcript


def read_trn(source: Source) -> Transcript:
    return Transcript(source.name, Shape.IDS, _rows(source), ignores_id_case=True)


def split_trn(line: str) -> tuple[str, str] | None:
    """The words and the ID. Sphinx writes a score after the ID, inside the brackets."""
    words, bracket, rest = line.rpartition("(")
    if not bracket or not rest.endswith(")") or not (id := rest[:-1].strip()):
        return None
    first, *more = id.split()
    is_scored = len(more) == 1 and more[0].startswith("-") and more[0][1:].isdecimal()
    return words.rstrip(), first if is_scored else id


def _rows(source: Source) -> Iterator[Row]:
    for number, line in content_lines(source):
        if (fields := split_trn(line)) is None:
            raise source.error(number, "no ID at the end. A trn line is `words (id)`.")
        yield number, fields[1], parse_text(fields[0], source, number), None, None
