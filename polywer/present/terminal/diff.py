"""A reference over its hypothesis, with a line of marks that says what colour alone would."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

import regex
from unicodedata2 import normalize

from lang_rules import UNSPACED
from polywer.analysis.review import Stretch, columns_of
from polywer.present.terminal import BOLD, DIM, GREEN, RED, YELLOW, percent, safe, styled, width
from polywer.present.terminal.summary import counted
from polywer.results import Row

CYAN = "36"
LEGEND = "S substituted   D deleted   I inserted   ~ forgiven: written differently, at no cost"
LONGEST_WHOLE = 6
"""Of an utterance that takes more lines than this, those with nothing marked are left out."""

_LABELS = "  ref  ", "  hyp  ", "       "
_LETTERS = {"replace": "S", "delete": "D", "insert": "I"}
_graphemes = regex.compile(r"\X").findall
_SPACES = regex.compile(r"[ \t\r\n\xa0\u2000-\u200a\u202f\u3000]+")
_STARTS_SYLLABLE = regex.compile(
    rf"(?<!\p{{Logical_Order_Exception}})(?![\p{{lb=CJ}}\p{{lb=NS}}\p{{InPC=Right}}])(?=\p{{L}})[{UNSPACED}]"
).match
_STARTS_WITH_MARK = regex.compile(r"\p{M}").match


class Cell(NamedTuple):
    """A stretch as it is drawn."""

    stretch: Stretch
    width: int


def diff_lines(row: Row, columns: int = 100) -> list[str]:
    """One reviewed row, no wider than `columns`, under its ID."""
    assert row.review, "score with reviews=True"
    counts = row.counts
    size = f"{counted(counts.errors, 'error')} in {counts.reference_length:,}"
    heading = f"{styled(safe(row.id), BOLD)}  {percent(counts.error_rate)}  {styled(size, DIM)}"
    return [heading, *flag_lines(row.review.hallucination), *aligned_lines(columns_of(row.review.stretches), columns)]


def flag_lines(hallucination: str) -> list[str]:
    return [styled(f"  ! likely hallucination: {hallucination}", YELLOW)] if hallucination else []


def aligned_lines(stretches: Iterable[Stretch], columns: int, whole: bool = False) -> list[str]:
    """Wrapped between stretches, and inside only those that are wider than a line."""
    room = max(columns - len(_LABELS[0]), 10)
    lines = list(_wrapped((cell for stretch in stretches for cell in _cells(stretch, room)), room))
    whole = whole or len(lines) <= LONGEST_WHOLE
    drawn: list[str] = []
    for is_shown, group in groupby(lines, key=lambda line: whole or any(c.stretch.status != "equal" for c in line)):
        drawn += [text for line in group for text in _drawn(line)] if is_shown else [styled("  ...", DIM), ""]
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


def _cells(stretch: Stretch, room: int) -> Iterator[Cell]:
    status, *sides, kind = stretch
    said, heard = map(_on_one_line if status == "equal" else visible, sides)
    size = max(width(said), width(heard), status != "equal")
    if size <= room:
        yield Cell(Stretch(status, said, heard, kind), size)
        return
    for mine, theirs in zip_longest(pieces_of(said, room), pieces_of(heard, room), fillvalue=""):
        yield Cell(Stretch(status, mine, theirs, kind), max(width(mine), width(theirs)))


def _wrapped(cells: Iterable[Cell], room: int) -> Iterator[list[Cell]]:
    line: list[Cell] = []
    used = last_break = 0
    for cell in cells:
        if line and _may_break(line[-1], cell):
            last_break = len(line)
        while line and used + cell.width > room:
            cut = last_break or len(line)
            yield line[:cut]
            line, last_break = line[cut:], 0
            used = sum(each.width for each in line)
        if line or not _is_blank(cell):
            line.append(cell)
            used += cell.width
    if line:
        yield line


def _may_break(before: Cell, after: Cell) -> bool:
    """At a space, or between the letters of a script that has none."""
    first, second = (cell.stretch.reference or cell.stretch.hypothesis for cell in (before, after))
    return _is_blank(before) or _is_blank(after) or bool(_STARTS_SYLLABLE(first + second, len(first)))


def _is_blank(cell: Cell) -> bool:
    return cell.stretch.status == "equal" and not (cell.stretch.reference + cell.stretch.hypothesis).strip()


def _drawn(line: Sequence[Cell]) -> list[str]:
    texts = ("".join(parts).rstrip() for parts in zip(*map(_parts, line), strict=True))
    return [
        f"{styled(label, DIM)}{text}" if text or label.strip() else ""
        for label, text in zip(_LABELS, texts, strict=True)
    ]


def _parts(cell: Cell) -> tuple[str, str, str]:
    """The reference, the hypothesis and the mark, equally wide."""
    (status, said, heard, kind), size = cell

    def padded(text: str, style: str = "") -> str:
        return (styled(text, style) if style and text else text) + " " * (size - width(text))

    if status == "equal":
        return padded(said), padded(heard), " " * size
    if status == "forgiven":
        mark = f"~{kind}" if len(kind) < size else ""
        return padded(said, CYAN), padded(heard, CYAN), styled(mark.ljust(size, "~"), CYAN)
    gap = styled("*" * size, DIM)
    mark = styled(_LETTERS[status].ljust(size, "^"), YELLOW)
    return gap if status == "insert" else padded(said, GREEN), gap if status == "delete" else padded(heard, RED), mark
