"""One side of a comparison, whatever format it came in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import chain, islice
from typing import Final

from lang_rules import InOrder, Readings, TextWithChoices
from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS, Segment

type HalfPair = tuple[int, str, str | None, str | None, Mapping[str, str] | None, tuple[Segment, ...], str | None]
"""One side of a `Pair`, with its line number. It is a bare tuple because that is quickest to make."""
LINE: Final = 0
ID: Final = 1
TEXT: Final = 2
"""None if the recognizer gave no text."""
LANGUAGE: Final = 3
COLUMNS: Final = 4
SEGMENTS: Final = 5
RECORDING: Final = 6


class IgnoredTime(Segment):
    """A stretch of a reference that is not scored. It has no text, and pairing takes it out."""

    __slots__ = ()


class Shape(Enum):
    """What a transcript's halves are. Pairing turns the last three into one of the first three."""

    IDS = auto()
    """Utterances that find their partners by ID."""
    ORDER = auto()
    """Utterances that find their partners by position."""
    DOCUMENT = auto()
    """One utterance that is the whole file."""
    TURNS = auto()
    """Timed rows of one recording, without IDs."""
    TIMED_SEGMENTS = auto()
    """One segment each, of any number of named recordings, as in an stm."""
    TIMED_WORDS = auto()
    """The words of one channel of a named recording each, as in a ctm."""


@dataclass
class Transcript:
    name: str
    shape: Shape
    halves: Iterator[HalfPair]
    is_nist: bool = False
    """In NIST's formats IDs match in any letter case, and a word may be a fragment."""
    options_used: frozenset[str] = frozenset()
    """The column options that named something in it."""
    as_speech: Callable[[Sequence[str]], Transcript | None] | None = None
    """From the other side's first texts to this one with its labels kept as words, if they prove to be said."""

    def peek(self, count: int | None) -> list[HalfPair]:
        head = list(islice(self.halves, count))
        self.halves = chain(head, self.halves)
        return head

    def joined(self, id: str) -> Transcript:
        """The same words as one utterance."""
        return replace(self, shape=Shape.DOCUMENT, halves=iter([join_halves(list(self.halves), id, self.name)]))


def document(name: str, segments: Iterable[Segment]) -> Transcript:
    text, kept = join_segments(segments, name)
    return Transcript(name, Shape.DOCUMENT, iter([(1, "1", text, None, None, kept, None)]))


def join_halves(halves: Sequence[HalfPair], id: str, place: str) -> HalfPair:
    languages = {half[LANGUAGE] for half in halves} - {None}
    if len(languages) > 1:
        raise InputError(f"{place}: rows in several languages cannot be one document. Split it by language.")
    recordings = {half[RECORDING] for half in halves}
    is_one_clock = len(halves) == 1 or (len(recordings) == 1 and None not in recordings)
    text, segments = join_utterances([(half[TEXT], half[SEGMENTS]) for half in halves], is_one_clock, place)
    columns = shared_columns(half[COLUMNS] for half in halves)
    return halves[0][LINE] if halves else 1, id, text, next(iter(languages), None), columns, segments, None


def join_utterances(
    utterances: Sequence[tuple[str | None, Sequence[Segment]]], is_one_clock: bool, place: str
) -> tuple[str, tuple[Segment, ...]]:
    """Texts and their segments as one. Times are dropped unless they all count from the same moment."""
    if not any(segments for _, segments in utterances):
        return join_texts((text for text, _ in utterances), place), ()
    parts = (part for text, segments in utterances for part in segments or [Segment(text or "")])
    return join_segments(parts if is_one_clock else (Segment(*part[:3]) for part in parts), place)


def join_segments(segments: Iterable[Segment], place: str) -> tuple[str, tuple[Segment, ...]]:
    """The text, and the segments that have any. No segments are kept if none has a speaker, channel or time."""
    kept, length = [], -1
    for segment in segments:
        text = segment.text
        if type(text) is str and (text := text.strip()) is not segment.text:
            segment = segment._replace(text=text)
        if text or has_words(text) or type(segment) is IgnoredTime:
            kept.append(segment)
            length += len(text) + 1
            if length > MAX_UTTERANCE_CHARACTERS:
                raise too_long(place)
    is_bare = all(segment[1:] == (None, None, None, None) for segment in kept)
    return join_texts((segment.text for segment in kept), place), () if is_bare else tuple(kept)


def has_words(text: str) -> bool:
    """Optional words count, though the text that states them is empty as a string."""
    return bool(text) or isinstance(text, TextWithChoices)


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
    if TextWithChoices not in set(map(type, pieces)):
        return " ".join(pieces)
    parts: list[Readings] = []
    for piece in pieces:
        parts += [" ", *piece.parts] if isinstance(piece, TextWithChoices) else [" ", piece]
    return TextWithChoices(InOrder(parts[1:]))


def too_long(place: str) -> InputError:
    return InputError(f"{place}: over the limit of {MAX_UTTERANCE_CHARACTERS:,} characters in an utterance. Split it.")
