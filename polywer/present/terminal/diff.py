"""A reference over its hypothesis, with a line of marks that says what colour alone would."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, chain, zip_longest
from operator import attrgetter
from typing import NamedTuple

import regex
from unicodedata2 import normalize

from lang_rules import UNSPACED, Cache
from polywer.analysis.review import SAME_SOUND, Review, Stretch, Turn, columns_of
from polywer.present.terminal import BOLD, DIM, GREEN, RED, YELLOW, percent, safe, styled, width
from polywer.present.terminal.summary import counted
from polywer.results import Row

MAGENTA, CYAN = "35", "36"
LEGEND = "S substituted   D deleted   I inserted   ~ forgiven: written differently, at no cost"
SOUND_LEGEND = "= an error that sounds the same"
LONGEST_WHOLE = 6
"""Of an utterance that takes more lines than this, those with nothing marked are left out."""

_LABELS = styled("  ref  ", DIM), styled("  hyp  ", DIM)
_INDENT = " " * width(_LABELS[0])
_WIDTH = attrgetter("width")
_LETTERS = {"replace": "S", "delete": "D", "insert": "I"}
_graphemes = regex.compile(r"\X").findall
_SPACES = regex.compile(r"[ \t\r\n\xa0\u2000-\u200a\u202f\u3000]+")
_STARTS_SYLLABLE = regex.compile(
    rf"(?<!\p{{Logical_Order_Exception}})(?![\p{{lb=CJ}}\p{{lb=NS}}\p{{InPC=Right}}])(?=\p{{L}})[{UNSPACED}]"
).match
_STARTS_WITH_MARK = regex.compile(r"\p{M}").match


class Box(NamedTuple):
    """A stretch as it is drawn: three equally wide texts, one above the other."""

    reference: str
    hypothesis: str
    mark: str
    width: int
    text: str
    """One side's bare text, which tells where a line may break."""
    is_marked: bool

    @property
    def is_blank(self) -> bool:
        return not (self.is_marked or self.text.strip())


class Line(NamedTuple):
    boxes: list[Box]
    speakers: str = ""


def diff_lines(row: Row, columns: int = 100) -> list[str]:
    """One reviewed row, no wider than `columns`, under its ID."""
    assert row.review, "score with reviews=True"
    counts = row.counts
    size = f"{counted(counts.errors, 'error')} in {counts.reference_length:,}"
    heading = f"{styled(safe(row.id), BOLD)}  {percent(counts.error_rate)}  {styled(size, DIM)}"
    review = row.review
    lines = _turn_lines(review, columns) if review.turns else aligned_lines(columns_of(review.stretches), columns)
    return [heading, *flag_lines(row.review.hallucination), *lines]


def _turn_lines(review: Review, columns: int) -> list[str]:
    """Each turn under the names of its speakers."""
    lines: list[Line] = []
    for turn, end in zip(review.turns, [*(turn.start for turn in review.turns[1:]), None], strict=True):
        boxes = _boxes_of(columns_of(review.stretches[turn.start : end]), _room(columns))
        if turn.wrong_speaker:
            boxes = [box if box.is_marked or box.is_blank else _of_wrong_speaker(box) for box in boxes]
        heading = _speakers(turn, _room(columns))
        lines += [Line(line, heading) for line in _wrapped(boxes, _room(columns))]
    return _shown(lines)


def _speakers(turn: Turn, room: int) -> str:
    said, heard = (visible(name) for name in (turn.reference, turn.hypothesis))
    text = f"{said} -> {heard} (wrong speaker)" if turn.wrong_speaker else " = ".join(filter(None, (said, heard)))
    return "\n".join(styled(f"  {part}", MAGENTA if turn.wrong_speaker else BOLD) for part in pieces_of(text, room))


def _of_wrong_speaker(box: Box) -> Box:
    return box._replace(mark=styled("@" * box.width, MAGENTA), is_marked=True)


def flag_lines(hallucination: str) -> list[str]:
    return [styled(f"  ! likely hallucination: {hallucination}", YELLOW)] if hallucination else []


def aligned_lines(stretches: Iterable[Stretch], columns: int, whole: bool = False) -> list[str]:
    """Wrapped between stretches, and inside only those that are wider than a line."""
    lines = _wrapped(_boxes_of(stretches, _room(columns)), _room(columns))
    return _shown(list(map(Line, lines)), whole)


def _room(columns: int) -> int:
    return max(columns - len(_INDENT), 10)


def _shown(lines: list[Line], whole: bool = False) -> list[str]:
    drawn: list[str] = []
    speakers, has_gap = "", False
    for line in lines:
        if whole or len(lines) <= LONGEST_WHOLE or any(box.is_marked for box in line.boxes):
            drawn += [line.speakers] if line.speakers not in ("", speakers) else []
            drawn += _drawn(line.boxes)
            speakers, has_gap = line.speakers, False
        elif not has_gap:
            drawn += [styled("  ...", DIM), ""]
            speakers, has_gap = "", True
    return drawn[:-1] if drawn and not drawn[-1] else drawn


def visible(text: str) -> str:
    """Users' text on one line. A space or a mark that stands alone gets something to be seen by."""
    text = _on_one_line(text)
    return "␣" if text == " " else f"◌{text}" if _STARTS_WITH_MARK(text) else text


def pieces_of(text: str, room: int) -> Iterator[str]:
    """The text in parts that fit, none of which parts a letter from its marks."""
    piece, used = "", 0
    for grapheme in _graphemes(text):
        if piece and used + width(grapheme) > room:
            yield piece
            piece, used = "", 0
        piece, used = piece + grapheme, used + width(grapheme)
    yield piece


def _on_one_line(text: str) -> str:
    return text if text.isascii() and text.isalnum() else safe(normalize("NFC", _SPACES.sub(" ", text)))


def _boxes_of(stretches: Iterable[Stretch], room: int) -> list[Box]:
    return list(chain.from_iterable(map(_known_boxes(room).__getitem__, stretches)))


@lru_cache(maxsize=4)
def _known_boxes(room: int) -> Cache[Stretch, list[Box]]:
    return Cache(partial(_boxes, room=room))


def _boxes(stretch: Stretch, room: int) -> list[Box]:
    status, *sides, kind = stretch
    said, heard = map(_on_one_line if status == "equal" else visible, sides)
    if max(width(said), width(heard)) <= room:
        return [_box(status, said, heard, kind)]
    pieces = zip_longest(pieces_of(said, room), pieces_of(heard, room), fillvalue="")
    return [_box(status, mine, theirs, kind) for mine, theirs in pieces]


def _box(status: str, said: str, heard: str, kind: str) -> Box:
    size = max(width(said), width(heard), status != "equal")

    def padded(text: str, style: str = "") -> str:
        return (styled(text, style) if style and text else text) + " " * (size - width(text))

    if status == "equal":
        return Box(padded(said), padded(heard), " " * size, size, said if said.strip() else heard or said, False)
    if status == "forgiven":
        mark = f"~{kind}" if len(kind) < size else ""
        texts = padded(said, CYAN), padded(heard, CYAN), styled(mark.ljust(size, "~"), CYAN)
    else:
        mark = "=" * size if kind == SAME_SOUND else _LETTERS[status].ljust(size, "^")
        gap, mark = styled("*" * size, DIM), styled(mark, YELLOW)
        texts = (
            gap if status == "insert" else padded(said, GREEN),
            gap if status == "delete" else padded(heard, RED),
            mark,
        )
    return Box(*texts, size, said or heard, True)


def _wrapped(boxes: list[Box], room: int) -> list[list[Box]]:
    edges = list(accumulate(map(_WIDTH, boxes), initial=0))
    lines, start = [], 0
    while start < len(boxes):
        if boxes[start].is_blank:
            start += 1
            continue
        end = max(bisect_right(edges, edges[start] + room) - 1, start + 1)
        if end < len(boxes):
            end = next((at for at in range(end, start, -1) if _may_break(boxes[at - 1], boxes[at])), end)
        lines.append(boxes[start:end])
        start = end
    return lines


def _may_break(before: Box, after: Box) -> bool:
    """At a space, or between the letters of a script that has none."""
    return before.is_blank or after.is_blank or bool(_STARTS_SYLLABLE(before.text + after.text, len(before.text)))


def _drawn(line: Sequence[Box]) -> tuple[str, str, str]:
    said, heard, marks, *_ = zip(*line, strict=True)
    marked = "".join(marks).rstrip()
    return _LABELS[0] + "".join(said).rstrip(), _LABELS[1] + "".join(heard).rstrip(), marked and _INDENT + marked
