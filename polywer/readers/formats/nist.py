"""NIST's trn, stm and ctm. In their text `{ um / uh / @ }` is any one of these, and `(word)` is optional."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lang_rules import InOrder, OneOf, Readings, TextWithChoices
from polywer.pair import Segment
from polywer.readers.formats.lines import split_trn
from polywer.readers.formats.times import seconds
from polywer.readers.source import Source
from polywer.readers.transcript import SEGMENTS, HalfPair, IgnoredTime, Shape, Transcript

MAX_DEPTH = 20
_OPTIONAL = r"(?<![^\s{])\(+(?P<optional>[^(){}]*)\)+(?![^\s}])"
_TOKEN = re.compile(rf"{_OPTIONAL}|[{{}}]|[^\s{{}}]+")
_SPACED_TOKEN = re.compile(rf"{_OPTIONAL}|\S+")
_MARKUP = re.compile(r"[{}(@]")
_TAGS = re.compile(r"(?<=[^\s\\]);\S+")
_STM_LABELS = re.compile(r"<[^\s>]*>(?:\s+|$)")
_IGNORED = re.compile("IGNORE_?TIME_?SEGMENT_?IN_?SCORING", re.IGNORECASE)
_SPEAKER_OF_ID = re.compile(r"[^-_]+(?=[-_])|[0-9][0-9A-Za-z]{2}(?=[A-Za-z][0-9A-Za-z]{4}$)")
"""As in sclite: what stands before the first - or _, or the first three characters of a Wall Street Journal ID."""
_SPEAKER_AS_CHANNEL = re.compile(r"(?:speaker|spk)_?[0-9]+", re.IGNORECASE)
_NOT_GIVEN = ("NA", "<NA>", "NULL", "UNKNOWN")
_ALTERNATION_MARKS = ("<ALT_BEGIN>", "<ALT>", "<ALT_END>")
_CTM_LAYOUT = "expected `file channel begin duration word [confidence]`: one word, with times in seconds."


def read_trn(source: Source) -> Transcript:
    return Transcript(source.name, Shape.IDS, _trn_halves(source), is_nist=True)


def read_stm(source: Source) -> Transcript:
    halves = [_stm_half(source, number, line) for number, line in _content_lines(source.all_lines())]
    return Transcript(source.name, Shape.TIMED_SEGMENTS, iter(halves), is_nist=True)


def read_ctm(source: Source) -> Transcript:
    channels: dict[tuple[str, str | None], list[Segment]] = defaultdict(list)
    first_lines: dict[tuple[str, str | None], int] = {}
    for number, file, word in _ctm_words(source):
        channels[file, word.channel].append(word)
        first_lines.setdefault((file, word.channel), number)
    halves: list[HalfPair] = [
        (first_lines[file, channel], file, "", None, {"file": file, "channel": channel or ""}, tuple(words), file)
        for (file, channel), words in channels.items()
    ]
    return Transcript(source.name, Shape.TIMED_WORDS, iter(halves), is_nist=True)


def words_of_trn(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in _content_lines(source.lines()):
        yield number, _trn_fields(source, number, line)[0]


def words_of_stm(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in _content_lines(source.lines()):
        if type(_stm_half(source, number, line)[SEGMENTS][0]) is not IgnoredTime:
            yield number, _stm_words(line)


def words_of_ctm(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in _content_lines(source.lines()):
        fields = _ctm_fields(source, number, line)
        if fields[4].upper() not in (*_ALTERNATION_MARKS, "@"):
            _ctm_word(source, number, fields)
            yield number, fields[4]


def _ctm_fields(source: Source, number: int, line: str) -> list[str]:
    fields = re.split("[ \t]+", line)  # A no-break space belongs to its word.
    if len(fields) < 5:
        raise source.error(number, _CTM_LAYOUT)
    return fields


def _trn_fields(source: Source, number: int, line: str) -> tuple[str, str]:
    if (fields := split_trn(line)) is None:
        raise source.error(number, "no ID at the end. A trn line is `words (id)`.")
    return fields


def _stm_words(line: str) -> str:
    words = "".join(line.split(maxsplit=5)[5:])
    return words[labels.end() :] if (labels := _STM_LABELS.match(words)) else words


def _content_lines(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Numbered and stripped, without blank lines and comments."""
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith(";;"):
            yield number, line


def _trn_halves(source: Source) -> Iterator[HalfPair]:
    for number, line in _content_lines(source.lines()):
        words, id = _trn_fields(source, number, line)
        speaker = _SPEAKER_OF_ID.match(id)
        yield number, id, parse_text(words, source, number), None, speaker and {"speaker": speaker[0]}, (), None


def _stm_half(source: Source, number: int, line: str) -> HalfPair:
    fields = line.split(maxsplit=5)
    begin, end = map(seconds, fields[3:5]) if len(fields) >= 5 else (None, None)
    if begin is None or end is None:
        raise source.error(number, "expected `file channel speaker begin end [<labels>] text`, with times in seconds.")
    if end < begin:
        raise source.error(number, f"the segment ends at {end}, before it begins. Give its end, not its duration.")
    file, channel, speaker = fields[:3]
    words = _stm_words(line)
    if _IGNORED.search(words):
        segment: Segment = IgnoredTime("", None, channel, begin, end)
    else:
        segment = Segment(parse_text(words, source, number), speaker, channel, begin, end)
    return number, file, segment.text, None, {"file": file, "channel": channel, "speaker": speaker}, (segment,), file


def _ctm_words(source: Source) -> Iterator[tuple[int, str, Segment]]:
    """Each word or alternation, with its line number and the name of its recording."""
    alternatives: list[list[Segment]] = []
    opened = 0
    for number, line in _content_lines(source.lines()):
        fields = _ctm_fields(source, number, line)
        marker = fields[4].upper()
        if marker == "<ALT_BEGIN>" and not alternatives:
            alternatives, opened = [[]], number
        elif marker == "<ALT>" and alternatives:
            alternatives.append([])
        elif marker == "<ALT_END>" and alternatives:
            if any(alternatives):
                yield opened, fields[0], _ctm_alternation(alternatives)
            alternatives = []
        elif marker in _ALTERNATION_MARKS:
            raise source.error(number, f"{marker} is out of place. The order is <ALT_BEGIN>, <ALT>, <ALT_END>.")
        elif not alternatives:
            yield number, fields[0], _ctm_word(source, number, fields)
        elif marker != "@":
            alternatives[-1].append(_ctm_word(source, number, fields))
    if alternatives:
        raise source.error(opened, "this <ALT_BEGIN> has no <ALT_END>. Add one.")


def _ctm_word(source: Source, number: int, fields: list[str]) -> Segment:
    begin, duration = seconds(fields[2]), seconds(fields[3])
    has_second_word = len(fields) > 5 and seconds(fields[5]) is None and fields[5].upper() not in _NOT_GIVEN
    if begin is None or duration is None or has_second_word:
        raise source.error(number, _CTM_LAYOUT)
    # The long form has the speaker in its eighth field. NeMo's diarization writes it in place of the channel.
    speaker = fields[7] if len(fields) > 7 and fields[7].upper() not in _NOT_GIVEN else None
    if len(fields[1]) > 1 and _SPEAKER_AS_CHANNEL.fullmatch(fields[1]):
        speaker = speaker or fields[1]
    return Segment(parse_text(fields[4], source, number), speaker, fields[1], begin, begin + duration)


def _ctm_alternation(alternatives: list[list[Segment]]) -> Segment:
    words = [word for alternative in alternatives for word in alternative]
    choices = OneOf(spaced([as_readings(word.text) for word in each]) for each in alternatives)
    start, end = min(word.start or 0 for word in words), max(word.end or 0 for word in words)
    return words[0]._replace(text=as_text(choices), start=start, end=end)


def parse_text(text: str, source: Source, line: int) -> str:
    """Plain text, or a `TextWithChoices` if it states any."""
    if ";" in text:  # In `word;tag` only the word is spoken.
        text = _TAGS.sub("", text).replace("\\;", ";")
    if not _MARKUP.search(text):
        return text
    # The alternatives so far of each open brace, above the text itself.
    levels: list[list[list[Readings]]] = [[[]]]
    for token in (_SPACED_TOKEN if _are_braces_letters(text) else _TOKEN).finditer(text):
        word, optional = token[0], token["optional"]
        if word == "{":
            levels.append([[]])
            if len(levels) > MAX_DEPTH + 1:
                raise source.error(line, f"over the limit of {MAX_DEPTH} alternations inside each other. Flatten them.")
        elif word == "}":
            if len(levels) == 1:
                raise source.error(line, "a } closes no alternation. Write one as { um / uh / @ }.")
            choices = OneOf(map(spaced, levels.pop()))
            levels[-1][-1].append(choices)
        elif optional is not None:
            levels[-1][-1].append(OneOf(["", optional.strip()]))
        else:
            for count, piece in enumerate(word.split("/") if len(levels) > 1 else [word]):
                if count:
                    levels[-1].append([])
                if piece not in ("", "@"):
                    levels[-1][-1].append(piece)
    if len(levels) > 1:
        raise source.error(line, "a { is never closed. Write an alternation as { um / uh / @ }.")
    return as_text(spaced(levels[0][0]))


def _are_braces_letters(text: str) -> bool:
    """Whether a brace that touches a word belongs to it, as in Buckwalter's spelling. `{um/uh}` is an alternation."""
    if "/" not in text:
        return True
    words = text.split()
    return words.count("{") == words.count("}") > 0 and not any("/" in word and word != "/" for word in words)


def spaced(items: list[Readings]) -> Readings:
    """The items with a space between them; runs of plain words become one string."""
    parts: list[Readings] = []
    words: list[str] = []
    for item in items:
        if isinstance(item, str):
            words.append(item)
        else:
            parts += [" ".join([*words, ""]), item]
            words = [""]
    return InOrder(filter(None, [*parts, " ".join(words)])) if parts else " ".join(words)


def as_text(readings: Readings) -> str:
    if isinstance(readings, str):
        return readings
    return TextWithChoices(readings if isinstance(readings, InOrder) else InOrder([readings]))


def as_readings(text: str | None) -> Readings:
    return text.parts if isinstance(text, TextWithChoices) else text or ""
