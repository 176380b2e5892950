"""NIST's ctm: `file channel begin duration word [confidence]`."""

import re
from collections.abc import Iterator

from lang_rules import OneOf
from polywer.readers.nist_text import as_readings, as_text, content_lines, parse_text, spaced
from polywer.readers.source import Source
from polywer.readers.timed import Stretch, TimedTranscript, seconds

_USUAL_LINE = re.compile(r"\S+\s+[A-Za-z0-9]\s+(?:[0-9]+\.[0-9]+\s+[0-9]+\.[0-9]+|\*\s+\*)\s+\S+(?:\s+[-0-9.]+)?")
_LAYOUT = "expected `file channel begin duration word [confidence]`: one word, with times in seconds."


def read_ctm(source: Source) -> TimedTranscript:
    return TimedTranscript(source.name, list(_words(source)), has_segments=False)


def is_ctm_line(line: str) -> bool:
    return _USUAL_LINE.fullmatch(line) is not None


def _words(source: Source) -> Iterator[Stretch]:
    alternatives: list[list[Stretch]] = []
    opened = 0
    for number, line in content_lines(source):
        fields = re.split("[ \t]+", line)  # A no-break space belongs to its word.
        if len(fields) < 5:
            raise source.error(number, _LAYOUT)
        marker = fields[4].upper()
        if marker == "<ALT_BEGIN>" and not alternatives:
            alternatives, opened = [[]], number
        elif marker == "<ALT>" and alternatives:
            alternatives.append([])
        elif marker == "<ALT_END>" and alternatives:
            yield from _alternation(alternatives)
            alternatives = []
        elif marker in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            raise source.error(number, f"{marker} is out of place. The order is <ALT_BEGIN>, <ALT>, <ALT_END>.")
        elif not alternatives:
            yield _word(source, number, fields)
        elif marker != "@":
            alternatives[-1].append(_word(source, number, fields))
    if alternatives:
        raise source.error(opened, "this <ALT_BEGIN> has no <ALT_END>. Add one.")


def _word(source: Source, number: int, fields: list[str]) -> Stretch:
    begin, duration = seconds(fields[2]), seconds(fields[3])
    has_second_word = len(fields) > 5 and seconds(fields[5]) is None and fields[5].upper() not in ("NA", "<NA>")
    if begin is None or duration is None or has_second_word:
        raise source.error(number, _LAYOUT)
    return Stretch(begin, begin + duration, number, fields[0], fields[1], parse_text(fields[4], source, number))


def _alternation(alternatives: list[list[Stretch]]) -> Iterator[Stretch]:
    if words := [word for alternative in alternatives for word in alternative]:
        choices = OneOf(spaced([as_readings(word.text) for word in each]) for each in alternatives)
        begin, end = min(word.begin for word in words), max(word.end for word in words)
        yield words[0]._replace(begin=begin, end=end, text=as_text(choices))
