"""Text whose lines begin with speakers or times: typed transcripts, and what recognizers print."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from polywer.pair import Segment
from polywer.readers.formats import CONSOLE_TIMES
from polywer.readers.formats.labels import TITLE_LINES, are_said, continued, labelled_lines, split_turns
from polywer.readers.formats.times import in_seconds
from polywer.readers.source import Source
from polywer.readers.transcript import HalfPair, Shape, Transcript, document


def read_turns(source: Source) -> Transcript:
    turns = _turns(_spoken(source.all_lines(), is_sure=source.is_format_named))
    if not turns and source.head:
        raise source.no_text("turns")
    halves: list[HalfPair] = [
        (line, str(number), turn.text, None, {"speaker": turn.speaker} if turn.speaker else None, (turn,), "1")
        for number, (line, turn) in enumerate(turns, 1)
    ]
    return Transcript(source.name, Shape.TURNS, iter(halves))


def read_document(source: Source) -> Transcript:
    return document(source.name, segments_in(source.all_lines()))


def read_console(source: Source) -> Transcript:
    """What Whisper and its ports print: `[00:00.000 --> 00:02.000]  words`, among lines about their work."""
    lines = list(_timed_lines(source))
    if not any(lines) and source.head:
        raise source.no_text("console")
    return document(source.name, (segment for _, segment in _spoken(lines, is_printout=True)))


def segments_in(lines: Iterable[str], is_sure: bool = False) -> list[Segment]:
    """The turns of a text that may have labels, or else its lines."""
    return [segment for _, segment in _turns(_spoken(lines, is_sure))]


def words_of_document(source: Source) -> Iterator[tuple[int, str]]:
    return ((line, segment.text) for line, segment in _spoken(source.all_lines()))


def words_of_turns(source: Source) -> Iterator[tuple[int, str]]:
    return ((line, segment.text) for line, segment in _spoken(source.all_lines(), is_sure=source.is_format_named))


def words_of_console(source: Source) -> Iterator[tuple[int, str]]:
    return ((line, segment.text) for line, segment in _spoken(_timed_lines(source), is_printout=True))


def are_turns(lines: Sequence[str], elsewhere: Sequence[str]) -> bool:
    """Whether the first lines of a text are labelled. `elsewhere` are the first texts of the other side."""
    labelled = labelled_lines([part for line in lines[:1000] for part in split_turns(line[:10_000])]) or []
    named = [(each.speaker, each.text) for each in labelled if each.speaker]
    return any(each.start is not None for each in labelled) or bool(named and not are_said(named, elsewhere))


def _timed_lines(source: Source) -> Iterator[str]:
    return (line if re.match(CONSOLE_TIMES, line.lstrip()) else "" for line in source.all_lines())


def _spoken(lines: Iterable[str], is_sure: bool = False, is_printout: bool = False) -> list[tuple[int, Segment]]:
    """The words of each line, with its number."""
    parts = [(number, part) for number, line in enumerate(lines, 1) for part in split_turns(line)]
    labelled = labelled_lines([part for _, part in parts], is_sure=is_sure)
    if labelled is None:
        return [(number, Segment(part.strip())) for number, part in parts if part.strip()]
    title = 0 if is_printout else _title_length(labelled)
    return [(parts[at][0], segment) for at, segment in continued(labelled) if at >= title]


def _title_length(lines: list[Segment]) -> int:
    """Lines above the first time are a title. Above a first name they must be set apart, and be no sentence."""
    first = next(at for at, line in enumerate(lines) if line.speaker or line.start is not None)
    above = [line.text for line in lines[:first] if line.text]
    is_set_apart = first > 0 and not lines[first - 1].text and not any(text[-1] in ".?!。？！" for text in above)
    is_short = len(above) <= TITLE_LINES and all(len(text) < 100 for text in above)
    return first if is_short and (is_set_apart or lines[first].start is not None) else 0


def _turns(spoken: list[tuple[int, Segment]]) -> list[tuple[int, Segment]]:
    """The lines below one time are one turn, which lasts until the next if it states no end."""
    if all(segment.start is None for _, segment in spoken):
        return spoken
    groups = [list(group) for _, group in groupby(spoken, key=lambda each: each[1][1:])]
    turns = []
    for group, following in zip(groups, [*groups[1:], None], strict=True):
        first, later = group[0][1], following[0][1].start if following else None
        is_open = first.end is None and first.start is not None and later is not None and later >= first.start
        turns.append(first._replace(text=" ".join(each.text for _, each in group), end=later if is_open else first.end))
    return list(zip((group[0][0] for group in groups), in_seconds(turns), strict=True))
