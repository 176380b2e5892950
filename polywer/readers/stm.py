"""NIST's stm: `file channel speaker begin end [<labels>] text`."""

import re

from polywer.readers.nist_text import content_lines, parse_text
from polywer.readers.source import Source
from polywer.readers.timed import Stretch, TimedTranscript, seconds

_LABELS = re.compile(r"<[^\s>]*>(?:\s+|$)")
_IGNORED = re.compile("IGNORE_?TIME_?SEGMENT_?IN_?SCORING", re.IGNORECASE)
_USUAL_LINE = re.compile(r"\S+\s+[A-Za-z0-9]\s+\S+\s+[0-9]+\.[0-9]+\s+[0-9]+\.[0-9]+(?:\s|$)")


def read_stm(source: Source) -> TimedTranscript:
    segments = [_segment(source, number, line) for number, line in content_lines(source)]
    return TimedTranscript(source.name, segments, has_segments=True)


def is_stm_line(line: str) -> bool:
    return _USUAL_LINE.match(line) is not None


def _segment(source: Source, number: int, line: str) -> Stretch:
    fields = line.split(maxsplit=5)
    begin, end = map(seconds, fields[3:5]) if len(fields) >= 5 else (None, None)
    if begin is None or end is None:
        raise source.error(number, "expected `file channel speaker begin end [<labels>] text`, with times in seconds.")
    if end < begin:
        raise source.error(number, f"the segment ends at {end}, before it begins. Give its end, not its duration.")
    words = "".join(fields[5:])
    if labels := _LABELS.match(words):
        words = words[labels.end() :]
    text = None if _IGNORED.search(words) else parse_text(words, source, number)
    return Stretch(begin, end, number, fields[0], fields[1], text, fields[2])
