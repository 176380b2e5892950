"""Transcripts as the page has them: on one line, with control characters spelled out, and counted in UTF-16 units."""

import re
from collections import Counter
from itertools import accumulate

from unicodedata2 import bidirectional

from polywer.present.terminal import safe
from polywer.reports.model import Line

_BREAK = re.compile(r"[\t\n\r]")


def shown(text: str) -> str:
    return text if text.isprintable() else safe(_BREAK.sub(" ", text))


def in_sentence(before: str, said: str, heard: str, after: str) -> dict[str, str]:
    """A place that the page shows as `Take 15 mg → 50 mg daily`."""
    return {"before": shown(before), "said": shown(said), "heard": shown(heard), "after": shown(after)}


class Offsets:
    """From places in a text to places in what the page shows of it."""

    def __init__(self, text: str) -> None:
        self._text = text
        is_as_written = _length(text) == len(text)
        self._offsets = range(len(text) + 1) if is_as_written else [0, *accumulate(map(_length, text))]

    def range_of(self, part: str, start: int) -> tuple[int, int] | None:
        """None if the part is not there."""
        return (self._offsets[start], self._offsets[start + len(part)]) if self._text.startswith(part, start) else None


def direction(line: Line) -> str:
    """A browser goes by the first letter, which is wrong for a right-to-left sentence that starts with a Latin name."""
    rows = next((cell.rows for cell in line.cells.values() if cell.rows), ())
    classes = Counter(bidirectional(letter) for row in rows[:100] for letter in row.reference[:200])
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "auto"


def _length(text: str) -> int:
    return len(shown(text).encode("utf-16-le")) // 2
