"""What reading hands to scoring."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

MAX_UTTERANCE_CHARACTERS = 2_000_000


class Segment(NamedTuple):
    """A stretch of speech: a turn, a cue or a timed word. Times are in seconds."""

    text: str
    speaker: str | None = None
    channel: str | None = None
    start: float | None = None
    end: float | None = None


def has_speakers(segments: Iterable[Segment]) -> bool:
    return any(segment.speaker is not None for segment in segments)


class ColumnsWithRecord(dict[str, str]):
    """A pair's columns, together with the table's row that they come from."""

    __slots__ = ("record",)
    record: Mapping[str, object]
    """The row as the file has it, with its own names and types."""

    def __bool__(self) -> bool:
        return True  # The record is worth keeping even if it has no column to group by.


class Pair(NamedTuple):
    """One utterance: what was said and what the recognizer wrote."""

    id: str
    reference: str
    hypothesis: str
    language: str | None = None
    """The row's own language, as typed."""
    columns: Mapping[str, str] | None = None
    """What else is known of the row, for grouping: `speaker`, `file`, `dataset`..."""
    other_references: tuple[str, ...] = ()
    """Further references; the one with the fewest errors counts."""
    reference_segments: tuple[Segment, ...] = ()
    """Empty where the file gives no speaker, channel or time. Else their texts, joined by spaces, are `reference`."""
    hypothesis_segments: tuple[Segment, ...] = ()
    recording: str | None = None
    """The conversation that the pair is a part of, within which speaker labels hold. None if it stands alone."""
