"""Text whose lines begin with speakers or times: typed transcripts, and what recognizers print."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice

from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS, Segment, has_speakers
from polywer.readers.formats import CONSOLE_TIMES
from polywer.readers.formats.labels import TITLE_LINES, are_misheard, are_said, continued, labelled_lines
from polywer.readers.formats.notices import without_notices
from polywer.readers.formats.openings import COLOUR, split_turns
from polywer.readers.formats.times import CLOCK, in_seconds
from polywer.readers.source import Source
from polywer.readers.transcript import HalfPair, Shape, Transcript, document, too_long

LOOKED_AT = 1000
"""The lines that tell whether a text is labelled."""
MOST_LINES = 100_000
_TIME_INSIDE = rf"\[{CLOCK}\]|\([0-9]{{1,2}}:[0-9]{{2}}:[0-9]{{2}}\)|#{CLOCK}-[0-9]#|<{CLOCK}>"
_STOPS = tuple(".?!。？！")
_LOG_LINE = r"^\S+: |^Detect(?:ed|ing) language|[0-9]%|[_/\\\\=]|\w\.\w"


def read_turns(source: Source) -> Transcript:
    turns = _turns(_spoken(source.name, source.all_lines(), is_sure=source.is_format_named))
    if not turns and source.head:
        raise source.no_text("turns")
    name = source.path.name
    halves: list[HalfPair] = [
        (line, str(number), turn.text, None, {"speaker": turn.speaker} if turn.speaker else None, (turn,), name)
        for number, (line, turn) in enumerate(turns, 1)
    ]
    return Transcript(source.name, Shape.TURNS, iter(halves))


def read_document(source: Source) -> Transcript:
    return document_of(source.name, list(source.all_lines()))


def document_of(place: str, lines: list[str]) -> Transcript:
    """One transcript from a text that may have labels."""

    def as_speech(elsewhere: Sequence[str]) -> Transcript | None:
        return None if are_turns(lines, elsewhere) else document(place, map(Segment, lines))

    transcript = document(place, segments := segments_in(place, lines))
    return replace(transcript, as_speech=as_speech) if has_speakers(segments) else transcript


def read_console(source: Source) -> Transcript:
    """What Whisper and its ports print: `[00:00.000 --> 00:02.000]  words`, among lines about their work."""
    lines = [re.sub(COLOUR, "", line) for line in islice(_timed_lines(source), MOST_LINES + 1)]
    if not any(lines) and source.head:
        raise source.no_text("console")
    return document(source.name, (segment for _, segment in _spoken(source.name, lines, is_printout=True)))


def segments_in(place: str, lines: Iterable[str], is_sure: bool = False) -> list[Segment]:
    """The turns of a text that may have labels, or else its lines."""
    return [segment for _, segment in _turns(_spoken(place, lines, is_sure))]


def words_of_document(source: Source) -> Iterator[tuple[int, str]]:
    return ((line, segment.text) for line, segment in _spoken(source.name, source.all_lines()))


def words_of_turns(source: Source) -> Iterator[tuple[int, str]]:
    return (
        (line, segment.text)
        for line, segment in _spoken(source.name, source.all_lines(), is_sure=source.is_format_named)
    )


def words_of_console(source: Source) -> Iterator[tuple[int, str]]:
    return ((line, segment.text) for line, segment in _spoken(source.name, _timed_lines(source), is_printout=True))


def are_turns(lines: Sequence[str], elsewhere: Sequence[str]) -> bool:
    """Whether the first lines of a text are labelled. `elsewhere` are the first texts of the other side."""
    labelled = labelled_lines(_first_parts(lines)) or []
    # Names on lines of their own are hard to tell from short answers, unless empty lines set the turns apart.
    is_dense = all(each.text or each.speaker for each in labelled)
    below = [*(each.text * is_dense for each in labelled[1:]), ""]
    named = [(each.speaker, each.text or words) for each, words in zip(labelled, below, strict=False) if each.speaker]
    if any(each.start is not None for each in labelled):
        return True
    return bool(named) and not (are_said(named, elsewhere) or are_misheard(lines[: len(elsewhere)], elsewhere))


def _timed_lines(source: Source) -> Iterator[str]:
    """All other lines are blank here, but for words that run on below a timed line and above the next."""
    below: list[str] = []
    is_open = False
    for line in source.all_lines():
        if re.match(CONSOLE_TIMES, re.sub(COLOUR, "", line).lstrip()):
            yield from [*below, line]
            below, is_open = [], True
        else:
            is_open = is_open and bool(line.strip()) and not re.search(_LOG_LINE, line[:200])
            below.append(line if is_open else "")


def _spoken(
    place: str, lines: Iterable[str], is_sure: bool = False, is_printout: bool = False
) -> list[tuple[int, Segment]]:
    """The words of each line, with its number."""
    numbered = enumerate(lines, 1)
    head = list(islice(numbered, LOOKED_AT))
    labelled = None
    if is_sure or is_printout or labelled_lines(_first_parts([line for _, line in head])):
        spoken = enumerate(without_notices(line for _, line in chain(head, numbered)), 1)
        all_parts = ((number, part) for number, line in spoken for part in split_turns(line))
        head = parts = list(islice(all_parts, MOST_LINES + 1))
        if len(parts) > MOST_LINES:
            raise InputError(f"{place}: over the limit of {MOST_LINES:,} lines with speakers or times. Split it.")
        labelled = labelled_lines([part for _, part in parts], is_sure=is_sure)
    if labelled is None:
        return [(number, Segment(line.strip())) for number, line in _limited(chain(head, numbered), place)]
    title = 0 if is_printout else _title_length(labelled)
    return [
        (parts[at][0], segment._replace(text=words.strip()))
        for at, segment in continued(labelled)
        for words in re.split(_TIME_INSIDE, segment.text)
        if at >= title and words.strip()
    ]


def _first_parts(lines: Sequence[str]) -> list[str]:
    parts = (part for line in without_notices(lines[:LOOKED_AT]) for part in split_turns(line[:10_000]))
    return [*islice(parts, LOOKED_AT)]


def _limited(lines: Iterable[tuple[int, str]], place: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, for as long as they could be one utterance."""
    length = -1
    for number, line in lines:
        if text := line.strip():
            if (length := length + len(text) + 1) > MAX_UTTERANCE_CHARACTERS:
                raise too_long(place)
            yield number, line


def _title_length(lines: list[Segment]) -> int:
    """A title is short and no sentence. Above a first label without a time, an empty line must set it apart."""
    counts = Counter(line.speaker for line in lines)
    starts = [at for at, line in enumerate(lines) if line.speaker or line.start is not None]
    firsts = starts[:1]
    if 2 * sum(line.text.endswith(_STOPS) for line in lines) > sum(bool(line.text) for line in lines[starts[0] :]):
        # Where the turns are sentences, lines such as `Date: 12 March` above them belong to the title.
        recurring = (at for at in starts if lines[at].start is not None or counts[lines[at].speaker] > 1)
        firsts[:0] = [at for at in islice(recurring, 1) if at > 2 and lines[at - 3].text and lines[at - 2].text]
    for first in firsts:
        above = [line.text for line in lines[:first] if line.text]
        is_title = len(above) <= TITLE_LINES and all(len(text) < 100 and not text.endswith(_STOPS) for text in above)
        if is_title and (lines[first].start is not None or not lines[first - 1].text):
            return first
    return 0


def _turns(spoken: list[tuple[int, Segment]]) -> list[tuple[int, Segment]]:
    """The lines below one time are one turn, which lasts until the next if it states no end."""
    if not any(segment.speaker or segment.start is not None for _, segment in spoken):
        return spoken
    is_timed = any(segment.start is not None for _, segment in spoken)
    groups = [list(group) for _, group in groupby(spoken, lambda each: (each[1][1:], is_timed or each[0]))]
    turns = []
    for group, following in zip(groups, [*groups[1:], None], strict=True):
        first, later = group[0][1], following[0][1].start if following else None
        is_open = first.end is None and first.start is not None and later is not None and later >= first.start
        turns.append(first._replace(text=" ".join(each.text for _, each in group), end=later if is_open else first.end))
    return list(zip((group[0][0] for group in groups), in_seconds(turns), strict=True))
