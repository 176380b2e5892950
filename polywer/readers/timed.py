"""Speech that is placed in time, as in stm and ctm, cut into the utterances that the other side has."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from polywer.readers.ids import loose_matches
from polywer.readers.transcript import ID, Row, Shape, Transcript, document, join_texts, shared_columns

Channel: TypeAlias = tuple[str, str]
"""File and channel, in lower case."""


class Stretch(NamedTuple):
    """A segment of an stm, or a word or alternation of a ctm."""

    begin: float
    end: float
    line: int
    file: str
    channel: str
    text: str | None
    """None where scoring is to ignore the time."""
    speaker: str | None = None

    @property
    def place(self) -> Channel:
        return self.file.lower(), self.channel.lower()


class TimedTranscript(Transcript):
    def __init__(self, name: str, stretches: list[Stretch], has_segments: bool) -> None:
        self.stretches, self.has_segments = stretches, has_segments
        super().__init__(name, Shape.IDS, self._segments() if has_segments else self._recordings(), True)

    def fitted_to(self, other: Transcript) -> Transcript:
        if other.shape is Shape.DOCUMENT and len({stretch.place[0] for stretch in self.stretches}) == 1:
            # One document mixes the channels as they were heard.
            return document(self.name, (each.text for each in sorted(self.stretches, key=lambda each: each.begin)))
        if isinstance(other, TimedTranscript) and other.has_segments:
            self.rows = self._segments() if self.has_segments else self._words_in(other)
        elif self.has_segments and not self._is_known_by_recording(other):
            self.rows = self._segments()
        else:
            self.rows = self._recordings()
            if not self.has_segments and other.shape is Shape.ORDER and len(self.peek(2)) == 1:
                self.shape = Shape.DOCUMENT
        return self

    def _is_known_by_recording(self, other: Transcript) -> bool:
        if other.shape is not Shape.IDS or isinstance(other, TimedTranscript):
            return False
        return bool(loose_matches(self._recording_ids().values(), (row[ID] for row in other.peek(None)), True))

    def _recording_ids(self) -> dict[Channel, str]:
        firsts = {stretch.place: stretch for stretch in reversed(self.stretches)}
        channels = Counter(file for file, _ in firsts)
        return {
            place: first.file if channels[place[0]] == 1 else f"{first.file}-{first.channel}"
            for place, first in firsts.items()
        }

    def _segment_ids(self) -> list[str]:
        ids = [f"{each.file}-{each.channel}-{each.begin:.3f}-{each.end:.3f}" for each in self.stretches]
        counts = Counter(ids)  # Two speakers may share a time.
        return [id if counts[id] == 1 else f"{id}-{each.speaker}" for id, each in zip(ids, self.stretches, strict=True)]

    def _by_channel(self) -> dict[Channel, list[Stretch]]:
        channels = defaultdict(list)
        for stretch in self.stretches:
            channels[stretch.place].append(stretch)
        return {place: sorted(each, key=lambda stretch: stretch.begin) for place, each in channels.items()}

    def _segments(self) -> Iterator[Row]:
        for id, segment in zip(self._segment_ids(), self.stretches, strict=True):
            if segment.text is not None:
                yield segment.line, id, segment.text, None, _columns(segment)

    def _recordings(self) -> Iterator[Row]:
        ids = self._recording_ids()
        for place, stretches in self._by_channel().items():
            yield stretches[0].line, ids[place], self._text(stretches), None, shared_columns(map(_columns, stretches))

    def _words_in(self, other: "TimedTranscript") -> Iterator[Row]:
        """A word goes to the first segment that ends after its midpoint, or else to the last."""
        channels, recording_ids = self._by_channel(), self._recording_ids()
        heard: dict[int, list[Stretch]] = defaultdict(list)
        for place, segments in (theirs := other._by_channel()).items():
            ends = list(accumulate((segment.end for segment in segments[:-1]), max))
            for word in channels.get(place, ()):
                heard[segments[bisect_right(ends, round((word.begin + word.end) / 2, 6))].line].append(word)
        for id, segment in zip(other._segment_ids(), other.stretches, strict=True):
            if segment.text is not None and segment.place in channels:
                yield segment.line, id, self._text(heard[segment.line]), None, None
        for place, words in channels.items():
            if place not in theirs:
                yield words[0].line, recording_ids[place], self._text(words), None, None

    def _text(self, stretches: list[Stretch]) -> str:
        return join_texts((stretch.text for stretch in stretches), self.name)


def seconds(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _columns(stretch: Stretch) -> dict[str, str]:
    columns = {"file": stretch.file, "channel": stretch.channel}
    return columns if stretch.speaker is None else {**columns, "speaker": stretch.speaker}
