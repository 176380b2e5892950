"""Plain building blocks for a terminal, light enough not to slow the start."""

import re
from collections.abc import Sequence

from unicodedata2 import category, east_asian_width

BOLD, DIM, RED, GREEN, YELLOW = "1", "2", "31", "32", "33"
LACKING = "‡"
"""Marks a system that lacks hypotheses."""

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLE = re.compile(r"\x1b\[\d+m")


def safe(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot move the cursor or reorder a line."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m"


def unstyled(text: str) -> str:
    return _STYLE.sub("", text)


def width(text: str) -> int:
    """In terminal cells."""
    text = unstyled(text)
    if text.isascii():
        return len(text)
    return sum(0 if category(c) in ("Mn", "Me", "Cf") else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def table(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """Lines of padded cells. `alignments` has `<` or `>` for each column."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (size - width(cell)) if side == "<" else " " * (size - width(cell)) + cell
            for cell, size, side in zip(row, widths, alignments, strict=True)
        ).rstrip()
        for row in rows
    ]


def percent(rate: float | None) -> str:
    return "n/a" if rate is None else f"{rate:.2%}"
