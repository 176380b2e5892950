"""Cutting timed transcripts, such as stm, ctm and SegLST, into the utterances that the other side has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property

from polywer.pair import Segment
from polywer.readers.ids import loose_matches, without_media_suffix
from polywer.readers.pairing.overlaps import in_time_order, owners, settle_times
from polywer.readers.transcript import (
    COLUMNS,
    ID,
    LANGUAGE,
    LINE,
    RECORDING,
    SEGMENTS,
    TEXT,
    HalfPair,
    IgnoredTime,
    Shape,
    Transcript,
    join_halves,
    join_segments,
)

type _Channel = tuple[str, str]
"""The names of a recording and of one of its channels, in lower case. Mixed channels have an empty name."""
_TIMED = (Shape.TIMED_SEGMENTS, Shape.TIMED_WORDS)
MOST_TURNS = 200_000
"""A table of more timed rows than this is no single recording."""


def fit_times(transcripts: list[Transcript]) -> list[Transcript]:
    """The reference first and the hypothesis last, each in a shape that can be paired."""
    reference, *rest = transcripts
    timed = {id(each): _Recordings(each) for each in transcripts if each.shape in _TIMED}
    ours, theirs = timed.get(id(reference)), timed.get(id(rest[-1]))
    if ours and theirs:
        return _fit_to_each_other(ours, theirs, [timed.get(id(each), each) for each in rest[:-1]])

    def fit(transcript: Transcript, other: Transcript) -> Transcript:
        if transcript.shape is Shape.TURNS:
            return replace(transcript, shape=Shape.ORDER) if _are_same_turns(transcript, other) else _whole(transcript)
        return timed[id(transcript)].fitted_to(other) if transcript.shape in _TIMED else transcript

    first = fit(reference, rest[-1])
    return [first, *(fit(each, first) for each in rest)]


def _fit_to_each_other(
    ours: _Recordings, theirs: _Recordings, others: list[_Recordings | Transcript]
) -> list[Transcript]:
    is_by_segment = ours.has_segments and (not theirs.has_segments or theirs.has_times_of(ours))
    mixed = {
        file
        for file in ours.channels.keys() & theirs.channels.keys()
        if ours.channels[file].isdisjoint(theirs.channels[file])
        or (not is_by_segment and theirs.has_segments and ours.channels[file] != theirs.channels[file])
    }

    def fit(each: _Recordings | Transcript) -> Transcript:
        if isinstance(each, Transcript):
            return replace(each, shape=Shape.ORDER) if each.shape is Shape.TURNS else each
        if not is_by_segment:
            return each.cut(each.by_recording(mixed, ours if each is theirs else None))
        return each.cut(each.by_segment(ours) if each.has_segments else each.words_in(ours, mixed))

    return [*map(fit, [ours, *others, theirs])]


def _are_same_turns(transcript: Transcript, other: Transcript) -> bool:
    """Whether timed rows pair one by one. Rows that a recognizer cut at its own times do not."""
    if other.shape is Shape.DOCUMENT:
        return False
    ours, theirs = transcript.peek(MOST_TURNS), other.peek(MOST_TURNS)
    while theirs and len(theirs) > len(ours) and not (theirs[-1][TEXT] or "").strip():
        theirs.pop()
    times = [[half[SEGMENTS][0][3:] for half in side if half[SEGMENTS]] for side in (ours, theirs)]
    has_own_turns = other.shape is Shape.TURNS or (other.shape is Shape.ORDER and any(x[SEGMENTS] for x in theirs))
    is_cut_alike = not has_own_turns or (times[0] == times[1] and (None, None) not in times[0])
    if len(ours) == MOST_TURNS:
        return True
    return len(ours) == len(theirs) and is_cut_alike and (other.shape is Shape.IDS or _line_up(ours, theirs))


def _line_up(ours: Sequence[HalfPair], theirs: Sequence[HalfPair]) -> bool:
    """Two texts may have equally many lines by chance. Then they differ far more line by line than as wholes."""
    from rapidfuzz.distance.Levenshtein import distance

    said, heard = ([re.sub(r"\W", "", (x[TEXT] or "")[:2000].casefold()) for x in side[:50]] for side in (ours, theirs))
    return sum(map(distance, said, heard, strict=False)) <= 1.5 * distance("".join(said), "".join(heard)) + 2


def _whole(transcript: Transcript) -> Transcript:
    """Timed rows as one document. Times that start again show that the rows are not of one recording."""
    halves = list(transcript.halves)
    starts = [half[SEGMENTS][0].start for half in halves]
    if None not in starts and len(set(starts)) > 0.9 * len(starts):
        halves.sort(key=lambda half: half[SEGMENTS][0].start or 0)
    return replace(transcript, halves=iter(halves)).joined("1")


class _Recordings:
    """A timed transcript, which can be cut in several ways."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        files: dict[str, list[HalfPair]] = defaultdict(list)
        for half in transcript.peek(None):
            if (name := without_media_suffix(half[ID])) != half[ID]:  # `call.wav` is the recording `call`.
                half = half[LINE], name, *half[TEXT:]
            files[name.lower()].append(half)
        self._halves = [half for halves in files.values() for half in halves]
        self.has_segments = transcript.shape is Shape.TIMED_SEGMENTS
        self.channels: dict[str, set[str]] = defaultdict(set)
        for file, channel in map(_channel_of, self._halves):
            self.channels[file].add(channel)

    def cut(self, halves: Iterator[HalfPair], shape: Shape = Shape.IDS) -> Transcript:
        return replace(self._transcript, shape=shape, halves=halves)

    def fitted_to(self, other: Transcript) -> Transcript:
        """Against a transcript that has no recordings and times of its own."""
        is_one_file = len(self.channels) == 1
        if other.shape is Shape.IDS:
            ids = [half[ID] for half in other.peek(None)]
            is_by_channel = bool(loose_matches(self._recording_ids(set()).values(), ids, True))
            named = loose_matches(self._recording_ids(self.channels.keys()).values(), ids, True)
            if named or is_by_channel or not self.has_segments:
                return self.cut(self.by_recording({file.lower() for file in named}))
        elif is_one_file and (other.shape is not Shape.ORDER or not self._has_a_part_for_each_line_of(other)):
            return self.cut(self.by_recording(self.channels.keys()), Shape.DOCUMENT)
        return self.cut(self.by_segment(self) if self.has_segments else self.by_recording(set()))

    def has_times_of(self, reference: _Recordings) -> bool:
        """Whether the recognizer was given the reference's segments, rather than finding its own."""
        ids = [id.lower() for id in self._segment_ids(with_speakers=False)]
        is_timed = all(half[SEGMENTS][0].end is not None for half in self._halves)
        known = map(str.lower, reference._segment_ids(with_speakers=True))
        return is_timed and len(set(ids)) == len(ids) and set(ids).issubset(known)

    def by_segment(self, reference: _Recordings) -> Iterator[HalfPair]:
        ignored = {id.lower() for id, half in reference._named_segments() if _is_ignored(half)}
        for id, half in self._named_segments():
            if not _is_ignored(half) and id.lower() not in ignored:
                yield half[LINE], id, *half[TEXT:]

    def by_recording(self, mixed: Set[str], reference: _Recordings | None = None) -> Iterator[HalfPair]:
        """An utterance for each channel, or for all channels of a recording that is `mixed`."""
        ids, name = self._recording_ids(mixed), self._transcript.name
        said = reference._by_channel(mixed) if reference else {}
        for (file, channel), halves in self._by_channel(mixed).items():
            segments = _segments_of(halves)
            if (file, channel) in said:  # Pairing does this too, but cannot once recordings are joined as a document.
                segments = settle_times(_segments_of(said[file, channel]), segments)
            line, _, _, language, columns, _, _ = join_halves([_bare(half) for half in halves], "", name)
            text, kept = join_segments(segments, name)
            recording = halves[0][RECORDING] if len(self.channels[file]) > 1 and file not in mixed else None
            yield line, ids[file, channel], text, language, columns, kept, recording

    def words_in(self, reference: _Recordings, mixed: Set[str]) -> Iterator[HalfPair]:
        """The words of each of the reference's segments, then those of channels that it lacks."""
        ours, theirs = self._by_channel(mixed), reference._by_channel(mixed)
        heard: dict[int, list[Segment]] = defaultdict(list)
        for channel in ours.keys() & theirs.keys():
            halves = sorted(theirs[channel], key=lambda half: half[SEGMENTS][0].start or 0)
            words = _segments_of(ours[channel])
            for word, owner in zip(words, owners([half[SEGMENTS][0] for half in halves], words), strict=True):
                heard[halves[owner][LINE]].append(word)
        for id, half in reference._named_segments():
            if not _is_ignored(half) and _channel_of(half, mixed) in ours:
                text, segments = join_segments(heard[half[LINE]], self._transcript.name)
                yield half[LINE], id, text, None, None, segments, half[RECORDING]
        if not ours.keys() <= theirs.keys():
            yield from (
                half for channel, half in zip(ours, self.by_recording(mixed), strict=True) if channel not in theirs
            )

    def _has_a_part_for_each_line_of(self, other: Transcript) -> bool:
        count = len(parts := [half for half in self._halves if not _is_ignored(half)])
        lines = other.peek(count + 1000)
        is_as_many = len(lines) >= count and not any((half[TEXT] or "").strip() for half in lines[count:])
        return is_as_many and (_line_up(parts, lines) if self.has_segments else count > 1)

    def _by_channel(self, mixed: Set[str]) -> dict[_Channel, list[HalfPair]]:
        channels = defaultdict(list)
        for half in self._halves:
            channels[_channel_of(half, mixed)].append(half)
        return channels

    def _recording_ids(self, mixed: Set[str]) -> dict[_Channel, str]:
        ids = {}
        for (file, channel), (first, *_) in self._by_channel(mixed).items():
            is_alone = file in mixed or len(self.channels[file]) == 1
            ids[file, channel] = first[ID] if is_alone else f"{first[ID]}-{first[SEGMENTS][0].channel}"
        return ids

    def _named_segments(self) -> Iterator[tuple[str, HalfPair]]:
        return zip(self._segment_ids(with_speakers=True), self._halves, strict=True)

    def _segment_ids(self, with_speakers: bool) -> list[str]:
        """`file-channel-start-end`. Segments that share all four are told apart by speaker, and then by line."""
        ids = self._ids_of_times
        if with_speakers and len(set(ids)) < len(ids):
            ids = _told_apart(ids, [half[SEGMENTS][0].speaker for half in self._halves])
            ids = _told_apart(ids, [half[LINE] for half in self._halves])
        return ids

    @cached_property
    def _ids_of_times(self) -> list[str]:
        ids = []
        for half in self._halves:
            _, _, channel, start, end = half[SEGMENTS][0]
            times = [f"{time:.3f}" for time in (start, end) if time is not None]
            ids.append("-".join(filter(None, [half[ID], channel, *times])))
        return ids


def _told_apart(ids: list[str], marks: Sequence[object]) -> list[str]:
    counts = Counter(ids)
    return [id if counts[id] == 1 else f"{id}-{mark}" for id, mark in zip(ids, marks, strict=True)]


def _channel_of(half: HalfPair, mixed: Set[str] = frozenset()) -> _Channel:
    file = half[ID].lower()
    return file, "" if file in mixed else (half[SEGMENTS][0].channel or "").lower()


def _segments_of(halves: list[HalfPair]) -> list[Segment]:
    return in_time_order([segment for half in halves for segment in half[SEGMENTS]])


def _is_ignored(half: HalfPair) -> bool:
    return type(half[SEGMENTS][0]) is IgnoredTime


def _bare(half: HalfPair) -> HalfPair:
    return half[LINE], half[ID], "", half[LANGUAGE], half[COLUMNS], (), None
