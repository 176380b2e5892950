"""Lines that programs put into a transcript and that nobody said, such as `Ann started transcription`."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

HEADER_LINES = 24
_NOTICES = (
    r"[^:.?!]{1,60} (?:started|stopped) transcription",  # Teams
    r"Transcribed by https?://\S+",  # Otter
    r"\(Transcribed by [^()]{1,200}\)",  # TurboScribe
    r"(?:Meeting|Transcription) ended after [0-9:]{4,8}\W{0,4}",  # Google Meet
    r"This editable transcript was computer generated .{1,200}",
    r"[\[(](?i:end of (?:transcript|recording|audio|interview|file))[^\])]{0,20}[\])]",  # Typists
    r"(?i:confidence(?: score)?): [01]\.[0-9]+",  # What the vendors' sample programs print
)
_NOTICE = re.compile("|".join(_NOTICES))
_END_OF_HEADER = re.compile(r"(?i)\W{0,3}transcript(?:ion)?\W{0,3}")
_HAS_WORDS_AFTER_LABEL = re.compile(r"[:：].*[.?!。？！]$")
_CLOCK_IN_WORDS = re.compile(r"(?:[0-9]{1,2} (?:hour|minute|second)s?,? ?){1,3}")
"""A transcript that is copied from YouTube has each time twice, the second for screen readers."""


def without_notices(lines: Iterable[str]) -> Iterator[str]:
    """The same number of lines, with each notice blank. So is all down to a line that says only `Transcript`."""
    lines = iter(lines)
    head = list(islice(lines, HEADER_LINES))
    for at, line in enumerate(map(str.strip, head)):
        if _HAS_WORDS_AFTER_LABEL.search(line[:1000]):
            break
        if _END_OF_HEADER.fullmatch(line) and line.strip("#*: ")[0].isupper() and line[-1] not in ".?!":
            head[: at + 1] = [""] * (at + 1)
            break
    above = ""
    for line, below in pairwise(chain(head, lines, [""])):
        text = line.strip().replace("\xa0", " ")
        is_notice = _NOTICE.fullmatch(text) or (_CLOCK_IN_WORDS.fullmatch(text) and _is_same_time(above, text))
        is_cue_number = text.isdecimal() and not above and "-->" in below
        yield "" if is_notice or is_cue_number else line
        above = text


def _is_same_time(clock: str, words: str) -> bool:
    if not re.fullmatch("[0-9]{1,2}(?::[0-9]{2}){1,2}", clock):
        return False
    in_clock, in_words = ([*filter(None, map(int, re.findall("[0-9]+", each)))] for each in (clock, words))
    return in_clock == in_words
