"""What `score --top` prints."""

from collections.abc import Sequence
from itertools import zip_longest

from polywer.analysis.confusions import MOST_DISTINCT, Confusion
from polywer.present.terminal import BOLD, DIM, GREEN, RED, YELLOW, percent, safe, styled, table, width
from polywer.present.terminal.diff import pieces_of, visible
from polywer.present.terminal.metrics import label
from polywer.present.terminal.summary import UNIT_NAMES
from polywer.results import Analysis, Result, Row

WIDEST_WORDS = 24
_GAP = "    "


def analysis_lines(result: Result, columns: int = 100) -> list[str]:
    """Its blocks, each after an empty line."""
    if not (analysis := result.analysis):
        return []
    blocks = [*_confusions(analysis, columns), _worst(result, analysis.worst, columns), _hallucinations(analysis)]
    return [line for block in blocks if block for line in ("", *block)]


def _confusions(analysis: Analysis, columns: int) -> list[list[str]]:
    """Side by side if they fit."""
    lists = {"Substituted": analysis.substitutions, "Deleted": analysis.deletions, "Inserted": analysis.insertions}
    blocks = [
        [styled(title, BOLD), *table([_confusion(each, each in analysis.same_sounds) for each in found], "><<")]
        for title, found in lists.items()
        if found
    ]
    if blocks:
        rows = zip_longest(*blocks, fillvalue="")
        joined = table([[cell + _GAP for cell in row] for row in rows], "<" * len(blocks))
        blocks = [joined] if max(map(width, joined)) <= columns else blocks
    note = f"Over {MOST_DISTINCT:,} different errors: rare ones were dropped on the way, so counts may be too low."
    return blocks if analysis.is_exact else [*blocks, [styled(note, DIM)]]


def _confusion(found: Confusion, sounds_alike: bool) -> list[str]:
    said, heard = (_shortened(text, WIDEST_WORDS) for text in (found.reference, found.hypothesis))
    words = styled(said, GREEN) if said else styled(heard, RED)
    written = f"{styled('->', DIM)}  {styled(heard, RED)}" if said and heard else ""
    return [f"  {found.times:,}", words, written + styled("  (same sound)", DIM) if sounds_alike else written]


def _worst(result: Result, rows: Sequence[Row], columns: int) -> list[str]:
    if not rows:
        return []
    header = ["id", label(result), "errors", f"{UNIT_NAMES[result.unit]}s"]
    figures = [
        [safe(row.id), percent(row.counts.error_rate), f"{row.counts.errors:,}", f"{row.counts.reference_length:,}"]
        for row in rows
    ]
    first, *lines = table([[styled(cell, DIM) for cell in header], *figures], "<>>>")
    room = columns - width(first) - 4
    return [
        styled("Utterances with the most errors", BOLD),
        f"  {first}",
        *(f"  {line}  {_note(row, room)}".rstrip() for line, row in zip(lines, rows, strict=True)),
    ]


def _note(row: Row, room: int) -> str:
    if row.hallucination:
        return styled("! likely hallucination", YELLOW)
    return _shortened(row.review.reference.strip(), room) if row.review and room > 10 else ""


def _hallucinations(analysis: Analysis) -> list[str]:
    if not analysis.hallucinations:
        return []
    rows = [[f"  {safe(row.id)}", row.hallucination] for row in analysis.hallucinations]
    more = analysis.hallucination_count - len(rows)
    return [styled("Likely hallucinations", BOLD), *table(rows, "<<"), *([f"  and {more:,} more"] if more else [])]


def _shortened(text: str, room: int) -> str:
    text = visible(text[: 8 * room])
    return text if width(text) <= room else f"{next(pieces_of(text, room - 1)).rstrip()}…"
