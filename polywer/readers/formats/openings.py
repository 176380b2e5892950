"""One line taken apart into the times and the name that it may begin with, and its words.

Whether those are structure or speech is for `labels` to say, which sees the whole text.
"""

import re
from typing import NamedTuple

from polywer.readers.formats.times import CLOCK, seconds

_TIME = rf"{CLOCK}|[0-9]{{1,9}}(?:\.[0-9]{{1,20}})?(?: ?m?s\b)?"
_TO = r"\s*(?:-{1,2}>|=>|[-–—→~,|]|to)\s*|\s+"
_END = rf"{_TIME}|Nones?"
"""Transformers gives `None` for the end of its last chunk."""
_TIMES = rf"(?P<open>[\[(<])?\s*(?P<start>{_TIME})(?:(?P<to>{_TO})(?P<end>{_END}))?(?(open)\s*[\])>]|(?![^\s:|*]))"
_ONE_TIME = rf"(?P<open>)(?P<start>{_TIME})(?P<to>)(?P<end>)(?![^\s:|*])"
_GAP = r"(?P<gap>(?:\s|[|:*]|[-–—](?=\s))*)"
_NAMED_TIMES = (
    rf"(?i)^\[?start(?:[ _]time)? ?[:=] ?({_TIME})[\s,|-]+(?:end|stop)(?:[ _]time)? ?[:=] ?({_TIME})\]?"
    r"[\s,|:-]*(?:text ?[:=])?"
)
"""`Start: 0.0, End: 2.5, Text:` and `start=0.0s stop=2.5s`."""
COLOUR = r"\x1b\[[0-9;]*m"
NUMBERED = r"(?i:speaker|spkr?)(?:[\s_-]?[0-9]{1,3}|[\s_](?:[A-Z]|\?|(?i:unknown)))(?!\w)"
_LEAD = r"(?:>>|&gt;&gt;|[-–]\s|\*\*)?\s*"
_SPAN = rf"[\[(](?:{CLOCK}|[0-9]+\.[0-9]+s?(?:{_TO})[0-9])[^\])]{{0,20}}[\])]"
_LABELS = (
    # `(speaker 0)`
    rf"{_LEAD}[\[(<]{{1,2}}(?P<name>{NUMBERED})[\])>]{{1,2}}",
    # `SPEAKER: S1`
    r"SPEAKER: (?P<name>[A-Z]{1,2}[0-9]{0,3})$",
    # `Speaker 2:` and `Speaker 2  0:04`
    rf"{_LEAD}(?P<name>{NUMBERED})(?=\**\s*(?:[:：|\t]|$|{_SPAN}|[0-9]+:[0-9])|\s+[-–—]\s)",
    # `SPEAKER_00 words`
    r"(?P<name>(?i:speaker|spk)_?[0-9]{1,3})(?=\s)",
    # `[Host]:`
    rf"{_LEAD}\[(?P<name>[^\W\d][^\[\]]{{0,58}})\](?=\s*[:：])",
    # `[Host] words`
    rf"{_LEAD}[\[【](?P<name>(?![a-z _]*\])[^\W\d][^\[\]】]{{0,58}})[\]】](?=\s*\w)",
    # `Host (00:04)` and `Host  0:04`
    rf"{_LEAD}(?P<name>[^\W\d][^:：\t]{{0,58}}?)\**(?=\s*{_SPAN}|\s+{CLOCK}:?$|(?:\t| {{2,}}){CLOCK}\s)",
    # `Host:`
    rf"{_LEAD}(?P<name>[\w+][^:：?!。\t]{{0,58}}?)\**\s?(?=：|:(?:[\s*]|$|[^\0-\x7f\d]))",
)
_SURE_LABELS = 4
"""The first few of the labels are never speech."""
_NAME_IN_A_COLUMN = r"(?P<name>[^\t|]{1,40}?)\s*[\t|]\s*(?=\S)"
_NEW_TURN = rf"\[(?:{CLOCK})(?:(?:{_TO})(?:{CLOCK}))?\]|[\[(<]{NUMBERED}[\])>]|{NUMBERED}:"
_CAPITALIZED = r"[A-ZÀ-ÞА-Я][\w'-]{0,20}+(?: [A-ZÀ-ÞА-Я0-9][\w'-]{0,20}+){0,2}: "
_NEW_TURNS = (
    _NEW_TURN,
    rf"\({CLOCK}(?: - {CLOCK})?\)",
    r"\[[0-9]+\.[0-9]+s? ?(?:-{1,2}>|-) ?[0-9]+\.[0-9]+s?\]",
    r"00:[0-9]{2}:[0-9]{2}\s",
    r"\[S[0-9]{1,2}\]",
)
"""What may start each of several turns in one line."""
_AFTER_LABEL = r"^[\s*]*(?:[:：|]|[-–—]\s)?[\s*]*"
_QUOTES = ('"', "“", "«", "„", "‘")


class Opening(NamedTuple):
    """What a line may begin with, and what is left of it."""

    words: str
    unnamed: str
    """What is left if the name is speech after all."""
    name: str | None = None
    is_sure_name: bool = False
    start: float | None = None
    end: float | None = None
    is_sure_time: bool = False
    written_start: str = ""


def split_turns(line: str) -> list[str]:
    """A line that begins with a time or a speaker, cut before each further one of that kind."""
    for pattern in _NEW_TURNS:
        if re.match(pattern, line.lstrip()):
            return re.split(rf"(?<=\s)(?={pattern})", line.strip())
    if line.count(": ") > 2 and re.match(_CAPITALIZED, line):
        parts = re.split(rf"(?<=[.?!] )(?={_CAPITALIZED})", line)
        if 1 < len({part.partition(":")[0] for part in parts}) < len(parts):  # Speakers take turns and come back.
            return parts
    return [line]


def is_name(label: str) -> bool:
    """Whether it looks like a name or a role, and not like the start of a sentence."""
    words = re.sub(r"\(.*\)", "", label).split() if len(label) < 80 else []
    is_capitalized = 0 < len(words) <= 4 and not (words[0].islower() or words[-1].islower())
    is_phrase = len(label) > 12 and label.lower() == label.upper() and len(words) == 1
    return (is_capitalized or len(words) == 1) and not is_phrase and not label[0].isdigit()


def opening_of(line: str, with_times: bool) -> Opening:
    if line.startswith("\x1b"):
        line = re.sub(COLOUR, "", line)
    if not re.search(r"[0-9:：\[(【]|(?i:sp)", line[:80]):
        return Opening(line, line)
    line = re.sub(rf"^\[({NUMBERED})[ ,|]+(?=[0-9])", r"\1 [", line)  # One bracket may hold a speaker and times.
    if with_times:
        line = re.sub(_NAMED_TIMES, r"[\1 -> \2] ", line)
    times = _times_in(line.removeprefix("- ").lstrip("*")) if with_times else None
    rest = times.string[times.end() :] if times else line
    for kind, pattern in enumerate((*_LABELS, _NAME_IN_A_COLUMN) if times else _LABELS):
        if label := re.match(pattern, rest):
            name, words = " ".join(label["name"].split()), re.sub(_AFTER_LABEL, "", rest[label.end() :])
            if kind >= _SURE_LABELS and words.startswith(_QUOTES) and not _ends_in_a_name(name):
                continue  # In `She said: "Not yet."` the narrator speaks.
            if kind >= _SURE_LABELS and not with_times and re.fullmatch(rf"\s+{CLOCK}", rest[label.end() :]):
                continue  # Where times are speech, so is all of `Alarm 7:30`.
            later = None if times or not with_times else _times_in(words)
            if later and rest[label.end()] in ":：" and not (later["open"] or later.end() == len(words)):
                later = None  # In `Host: 10:30 suits me` the time is speech.
            words = words[later.end() :] if later else words
            if later and not (kind < _SURE_LABELS or (is_name(name) and (later["open"] or not name.islower()))):
                continue
            is_sure = kind < _SURE_LABELS or bool(later)
            if later and kind < _SURE_LABELS:
                return _timed(Opening(words, words, name, True), later)._replace(is_sure_time=True)
            if times := times or later:
                return _timed(Opening(words, words if later else rest, name, is_sure), times)
            return Opening(words, rest, name, is_sure)
    return _timed(Opening(rest, rest), times) if times else Opening(line, line)


def _times_in(text: str) -> re.Match[str] | None:
    found = re.match(_TIMES + _GAP, text)
    if found and found["end"] and not found["open"] and not re.search(r"[\t|]", found["gap"]):
        is_unlike = ":" in found["start"] and ":" not in found["end"]
        if is_unlike or (found["to"].isspace() and found["end"].isdecimal() and not found["start"].isdecimal()):
            found = re.match(_ONE_TIME + _GAP, text)  # In `0:05 20 cups` the number is speech.
    if not found or (found["open"] == "<" and ":" not in found["start"]):  # `<0.00>` is a decoder's token.
        return None
    if not (found["end"] or ":" in found["start"] or found["open"] == "[" or "\t" in found["gap"]):
        return None
    is_whole_number = found["start"].isdecimal() and (found["end"] or "0").isdecimal()
    is_set_apart = found["end"] and (found["open"] or re.search(r"[>\t|]", found["to"]))
    return found if is_set_apart or not is_whole_number else None


def _timed(opening: Opening, times: re.Match[str]) -> Opening:
    is_marked = times["open"] or re.search(r"[>→\t|]", (times["to"] or "") + times["gap"])
    is_sure = bool(is_marked) and not (times["open"] == "(" and times["start"].isdecimal())
    start, end = (seconds(times[each]) if times[each] else None for each in ("start", "end"))
    return opening._replace(start=start, end=end, is_sure_time=is_sure, written_start=times["start"])


def _ends_in_a_name(label: str) -> bool:
    first = label.rpartition(" ")[2][:1]
    return first.isupper() or label[-1:].isdigit()
