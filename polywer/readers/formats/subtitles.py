"""SRT, WebVTT and SubStation subtitles as one document, without markup and without what repeats for display.

pysubs2 is not used: it drops a last cue that is a number, takes WebVTT's notes and cue names for speech, and does not
heed SubStation's `Format` line.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, islice

from polywer.pair import MAX_UTTERANCE_CHARACTERS, Segment
from polywer.readers.formats import CUE_TIMES
from polywer.readers.formats.cues import Cue, said_once
from polywer.readers.formats.labels import are_said, labelled_lines
from polywer.readers.formats.times import seconds
from polywer.readers.source import Source
from polywer.readers.transcript import Transcript, document, too_long

MOST_CUES = 100_000
"""That is ten hours of speech with a cue for each word."""
MOST_LINES = 5 * MOST_CUES
_TIMING = re.compile(CUE_TIMES)
# Ruby text spells out the word that it stands over. `<unk>` and `a < b` are no markup.
MARKUP = re.compile(
    r"<r[tp](?:\.[^<>]*)?>[^<]*|</?(?:[bcisuv]|font|lang|ruby|r[tp]|span|em|strong)(?:[\s.][^<>]*)?>"
    r"|<[0-9]+:[0-9:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
BREAK = re.compile(r"<br\s*/?>|\\[Nh]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_SUBSTATION_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"


def read_srt(source: Source) -> Transcript:
    return _read(source, _srt_cues)


def read_vtt(source: Source) -> Transcript:
    return _read(source, _vtt_cues)


def read_substation(source: Source) -> Transcript:
    return _read(source, _substation_cues)


def words_of_srt(source: Source) -> Iterator[tuple[int, str]]:
    return _words(_all(source, _srt_cues))


def words_of_vtt(source: Source) -> Iterator[tuple[int, str]]:
    return _words(_all(source, _vtt_cues))


def words_of_substation(source: Source) -> Iterator[tuple[int, str]]:
    return _words(_all(source, _substation_cues))


def without_markup(line: str) -> str:
    if "<" in line or "\\" in line or "&" in line:
        line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), BREAK.sub(" ", MARKUP.sub("", line)))
    return line.strip()


def _all(source: Source, parse: Callable[[Source], Iterator[Cue]]) -> list[Cue]:
    cues = list(islice(parse(source), MOST_CUES + 1))
    if len(cues) > MOST_CUES or sum(len(cue.lines) for cue in cues) > 2 * MOST_CUES:
        raise source.error(None, f"over the limit of {MOST_CUES:,} cues of two lines. Split it.")
    return cues


def _read(source: Source, parse: Callable[[Source], Iterator[Cue]]) -> Transcript:
    cues = said_once(_all(source, parse), without_markup, _marks)
    parts, length = [], 0
    for cue in cues:
        for voice, text in (voiced for _, line in cue.lines for voiced in _voices(line)):
            parts.append((cue, voice, text))
            if (length := length + len(text) + 5) > 2 * MAX_UTTERANCE_CHARACTERS:
                raise too_long(source.name)
    labelled = _labelled([text for _, _, text in parts], [cue for cue, _, _ in parts])

    def as_speech(elsewhere: Sequence[str]) -> Transcript | None:
        named = [(line.speaker, line.text) for line in labelled if line.speaker]
        if not (named and are_said(named, elsewhere)):
            return None
        return _document(source.name, parts, [Segment(text) for _, _, text in parts])

    return replace(_document(source.name, parts, labelled), as_speech=as_speech)


def _document(name: str, parts: list[tuple[Cue, str | None, str]], lines: list[Segment]) -> Transcript:
    segments, speaker = [], None
    for (cue, voice, _), line in zip(parts, lines, strict=True):
        speaker = voice or cue.speaker or line.speaker or speaker
        segments.append(Segment(line.text, speaker, None, cue.start, cue.end))
    runs = groupby(segments, key=lambda segment: segment[1:])
    return document(name, (Segment(" ".join(filter(None, (x.text for x in run))), *key) for key, run in runs))


def _words(cues: list[Cue]) -> Iterator[tuple[int, str]]:
    """Each line of each cue, with its markup but without a speaker's label."""
    lines = [(cue, number, line) for cue in cues for number, line in cue.lines]
    labelled = _labelled([line for _, _, line in lines], [cue for cue, _, _ in lines])
    return ((number, each.text) for (_, number, _), each in zip(lines, labelled, strict=True) if each.text)


def _labelled(texts: list[str], cues: list[Cue]) -> list[Segment]:
    firsts = {at for at, cue in enumerate(cues) if at == 0 or cue is not cues[at - 1]}
    return labelled_lines(texts, firsts) or [Segment(text.replace("[SPEAKER_TURN]", "").strip()) for text in texts]


def _voices(line: str) -> Iterator[tuple[str | None, str]]:
    """The stretches of a line, each with the name in its `<v Name>`."""
    first, *rest = _VOICE.split(line)
    if text := without_markup(first):
        yield None, text
    for name, words in zip(rest[::2], rest[1::2], strict=True):
        yield without_markup(name), without_markup(words)


def _marks(text: str) -> tuple[int, ...]:
    """How many characters stand before each tag of a cue."""
    return tuple(accumulate(len("".join(part.split())) for part in MARKUP.split(_VOICE.sub("", text))[:-1]))


def _srt_cues(source: Source) -> Iterator[Cue]:
    cue, is_numbered = None, False
    above: list[tuple[int, str]] = []
    for number, line in enumerate(map(str.strip, source.all_lines(MOST_LINES)), 1):
        lines = cue.lines if cue else above
        if following := _cue_at(source, number, line):
            if lines and lines[-1][1].isdecimal() and (is_numbered or not cue):
                is_numbered = bool(lines.pop())
            if above:
                break
            if cue:
                yield cue
            cue = following
        elif line:
            lines.append((number, line))
    if above:
        raise source.error(above[0][0], "text before the first cue's times. If this is not SRT, name its real format.")
    if cue:
        yield cue


def _vtt_cues(source: Source) -> Iterator[Cue]:
    # Only an empty line ends a block: YouTube puts a line of one space inside its cues.
    for is_block, numbered in groupby(enumerate(source.all_lines(MOST_LINES), 1), key=lambda each: each[1] != ""):
        cues: list[Cue] = []
        first, is_after_space, is_named = None, False, False
        for number, line in ((number, line.strip()) for number, line in numbered if is_block):
            if cue := _cue_at(source, number, line):
                if not cues:
                    is_named = first is not None and not _NOT_A_CUE.match(first[1])
                elif cues[-1].lines and (is_after_space or (is_named and cues[-1].lines[-1][1].isdecimal())):
                    cues[-1].lines.pop()  # It is the next cue's name.
                cues.append(cue)
            elif line and cues:
                is_after_space = bool(cues[-1].lines) and cues[-1].lines[-1][0] < number - 1
                cues[-1].lines.append((number, line))
            elif line:
                first = first or (number, line)
        if first and not cues and not _NOT_A_CUE.match(first[1]):
            raise source.error(first[0], "text outside a cue. Give it times, or remove the empty line above it.")
        yield from cues


def _cue_at(source: Source, number: int, line: str) -> Cue | None:
    if ">" not in line:
        return None
    if timing := _TIMING.match(line):
        return Cue(seconds(timing[1]), seconds(timing[2]), [])
    if re.match(r"-?[0-9]+:[0-9]+\S*\s*-+\s?>", line):
        raise source.error(number, "broken times. Write them as 00:00:01,000 --> 00:00:02,500.")
    return None


def _substation_cues(source: Source) -> Iterator[Cue]:
    names, section, has_events = _SUBSTATION_FIELDS.split(","), "", False
    for number, line in enumerate(map(str.strip, source.all_lines(MOST_LINES)), 1):
        kind, _, rest = line.partition(":")
        if line.startswith("["):
            section = line.lower()
            has_events = has_events or section == "[events]"
        elif kind == "Format" and section == "[events]":
            names = [name.strip() for name in rest.lower().split(",", 99)]
        elif kind == "Dialogue":
            has_events = True
            fields = dict(zip(names, rest.split(",", len(names) - 1), strict=False))
            if "text" not in fields:
                raise source.error(number, "broken SubStation dialogue: it has fewer fields than the Format line.")
            if not re.search(r"\{[^{}]*\\p[1-9]", fields["text"]):  # That is a drawing.
                # Braces without a backslash hold a comment.
                lines = [(number, each) for each in re.split(r"\\[Nn]|(?<!\S)\{(?!\\)[^{}]*\}", fields["text"])]
                speaker = fields.get("name", fields.get("actor", "")).strip()
                yield Cue(seconds(fields.get("start")), seconds(fields.get("end")), lines, speaker or None)
    if source.head and not has_events:
        raise source.error(None, "no SubStation dialogue in it. Name its real format.")
