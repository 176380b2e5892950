"""Subtitles, without markup, as one document.

pysubs2 reads only SubStation here. Its SRT and WebVTT readers drop a last cue that is a number, and take WebVTT's
notes and cue names for speech.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from polywer.pair import Segment
from polywer.readers.source import Source
from polywer.readers.transcript import Transcript
from polywer.readers.transcript import document as of_segments

_TIME = r"(?:[0-9]+:)?[0-9]{1,2}:[0-9]{1,2}(?:[.,:][0-9]{1,3})?"
TIMING = re.compile(rf"{_TIME}\s*-->\s*{_TIME}(?:\s[^\]]*)?$")
CONSOLE_TIMING = re.compile(rf"\[{_TIME} +-{{1,2}}> +{_TIME}\]")
# Ruby text spells out the word that it stands over. `<unk>` and `a < b` are no markup.
_MARKUP = re.compile(
    r"<rt>[^<]*|</?(?:[bcisuv]|font|lang|ruby|rt|span|em|strong)(?:[\s.][^<>]*)?>|<[0-9]+:[0-9:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br\s*/?>|\\[Nh]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")


def document(name: str, texts: Iterator[str]) -> Transcript:
    return of_segments(name, map(Segment, texts))


def read_srt(source: Source) -> Transcript:
    return document(source.name, map(_without_markup, _srt_lines(source)))


def read_vtt(source: Source) -> Transcript:
    return document(source.name, map(_without_markup, _vtt_lines(source)))


def read_console(source: Source) -> Transcript:
    """What Whisper and whisper.cpp print: `[00:00.000 --> 00:02.000]  words`, among lines about their work."""
    timings = map(CONSOLE_TIMING.match, source.lines())
    return document(source.name, (timing.string[timing.end() :] for timing in timings if timing))


def read_substation(source: Source) -> Transcript:
    import pysubs2

    try:
        events = pysubs2.SSAFile.from_string(source.text(), format_="ass") if source.head else []
    except (pysubs2.Pysubs2Error, ValueError, IndexError) as error:
        raise source.error(None, f"broken SubStation subtitles ({error}). Save them as SRT.") from error
    if source.head and not events:
        raise source.error(None, "no SubStation dialogue in it. Name its real format.")
    spoken = sorted((event for event in events if event.is_text), key=lambda event: event.start)
    return document(source.name, (event.plaintext.replace("\n", " ") for event in spoken))


def _srt_lines(source: Source) -> Iterator[str]:
    lines = [(number, line) for number, line in enumerate(map(str.strip, source.lines()), 1) if line]
    is_timing = [_is_timing(source, number, line) for number, line in lines]
    cues, is_numbered = 0, False
    for (number, line), timing, precedes_timing in zip(lines, is_timing, [*is_timing[1:], False], strict=False):
        if timing:
            cues += 1
        elif precedes_timing and line.isdecimal() and (is_numbered or not cues):
            is_numbered = True
        elif cues:
            yield line
        else:
            raise source.error(number, "text before the first cue's times. If this is not SRT, name its real format.")


def _vtt_lines(source: Source) -> Iterator[str]:
    # Only an empty line ends a block: YouTube puts a line of one space inside its cues.
    for is_block, numbered in groupby(enumerate(source.lines(), 1), key=lambda each: each[1] != ""):
        block = [(number, line.strip()) for number, line in numbered if is_block and line.strip()]
        timings = [place for place, (number, line) in enumerate(block) if TIMING.match(line)]
        if timings:
            for number, line in block[timings[0] + 1 :]:
                if _is_timing(source, number, line):
                    raise source.error(number, "a cue inside a cue. Put an empty line before it.")
                yield line
        elif block and not _NOT_A_CUE.match(block[0][1]):
            raise source.error(block[0][0], "text outside a cue. Give it times, or remove the empty line above it.")


def _is_timing(source: Source, number: int, line: str) -> bool:
    if TIMING.match(line):
        return True
    if re.match(r"-?[0-9]+:[0-9]+\S*\s*-+\s?>", line):
        raise source.error(number, "broken times. Write them as 00:00:01,000 --> 00:00:02,500.")
    return False


def _without_markup(line: str) -> str:
    import html

    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _BREAK.sub(" ", _MARKUP.sub("", line)))
