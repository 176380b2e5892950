"""One side of a comparison, whatever format it came in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, islice
from typing import Final, TypeAlias

from lang_rules import InOrder, Readings, TextWithChoices
from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS

Row: TypeAlias = tuple[int, str, str | None, str | None, Mapping[str, str] | None]
"""Line, ID, text (None if the recognizer gave none), language and other columns. A bare tuple is quickest to make."""
LINE: Final = 0
ID: Final = 1
TEXT: Final = 2
LANGUAGE: Final = 3
COLUMNS: Final = 4


class Shape(Enum):
    """What a row's partner is found by."""

    IDS = auto()
    ORDER = auto()
    DOCUMENT = auto()
    """Nothing: the rows are pieces of one utterance."""


@dataclass
class Transcript:
    name: str
    shape: Shape
    rows: Iterator[Row]
    ignores_id_case: bool = False
    options_used: frozenset[str] = frozenset()
    """The column options that named something in it."""

    def fitted_to(self, other: "Transcript") -> "Transcript":
        """Only timed formats have utterances that depend on the other side."""
        return self

    def peek(self, count: int | None) -> list[Row]:
        head = list(islice(self.rows, count))
        self.rows = chain(head, self.rows)
        return head

    def joined(self, id: str) -> "Transcript":
        """The same words as one utterance."""
        rows = list(self.rows)
        languages = {row[LANGUAGE] for row in rows} - {None}
        if len(languages) > 1:
            raise InputError(f"{self.name}: rows in several languages cannot be one document. Split it by language.")
        text = join_texts((row[TEXT] for row in rows), self.name)
        row = (1, id, text, next(iter(languages), None), shared_columns(row[COLUMNS] for row in rows))
        return Transcript(self.name, Shape.DOCUMENT, iter([row]), self.ignores_id_case)


def document(name: str, texts: Iterable[str | None]) -> Transcript:
    return Transcript(name, Shape.DOCUMENT, iter([(1, "1", join_texts(texts, name), None, None)]))


def shared_columns(rows: Iterable[Mapping[str, str] | None]) -> dict[str, str] | None:
    first, *rest = [columns or {} for columns in rows] or [{}]
    return {name: value for name, value in first.items() if all(row.get(name) == value for row in rest)} or None


def join_texts(texts: Iterable[str | None], place: str) -> str:
    """With a space between them, keeping any choices that they state."""
    pieces, length = [], -1
    for text in texts:
        if isinstance(text, TextWithChoices) or (text := (text or "").strip()):
            pieces.append(text)
            length += len(text) + 1
        if length > MAX_UTTERANCE_CHARACTERS:
            raise too_long(place)
    if not any(isinstance(piece, TextWithChoices) for piece in pieces):
        return " ".join(pieces)
    parts: list[Readings] = []
    for piece in pieces:
        parts += [" ", *piece.parts] if isinstance(piece, TextWithChoices) else [" ", piece]
    return TextWithChoices(InOrder(parts[1:]))


def too_long(place: str) -> InputError:
    return InputError(f"{place}: over the limit of {MAX_UTTERANCE_CHARACTERS:,} characters in an utterance. Split it.")
