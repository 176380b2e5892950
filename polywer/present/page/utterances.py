"""The utterances of a line, in the form that `scripts/transcripts.js` reads."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from polywer.analysis.review import Review, Stretch
from polywer.metrics.table import ERROR_RATE, FIGURES
from polywer.metrics.tallies import CriticalError
from polywer.present.page.overview import counts_note
from polywer.present.terminal import safe
from polywer.present.terminal.metrics import figure
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.reports.model import Cell, Line
from polywer.results import Row

WORSE_THAN_ANY_RATE = 1e9
_BREAK = re.compile(r"[\t\n\r]")


def utterances_of(line: Line, cells: Sequence[Cell], figures: Sequence[str]) -> list[dict[str, Any]]:
    """Each has the `rows` of all systems side by side, where their likeness packs well. A saved result has none."""
    return [
        {"rows": [row and _row(cell, row, figures) for cell, row in zip(cells, rows, strict=True)]}
        for rows in _side_by_side(cells)
    ]


def _side_by_side(cells: Sequence[Cell]) -> list[list[Row | None]]:
    """A table may list each system in an order of its own. Where the systems' IDs differ, the references pair them."""
    share_ids = len({frozenset(row.id for row in cell.rows) for cell in cells if cell.rows}) == 1
    found: dict[tuple[str, int], list[Row | None]] = {}
    for at, cell in enumerate(cells):
        seen = Counter[str]()
        for row in cell.rows:
            name = row.id if share_ids else row.reference
            seen[name] += 1
            found.setdefault((name, seen[name]), [None] * len(cells))[at] = row
    return list(found.values())


def _row(cell: Cell, row: Row, figures: Sequence[str]) -> dict[str, Any]:
    review = row.review or Review((Stretch("equal", row.reference, row.hypothesis),))
    rarer = {
        "lacks": cell.lacks(row),
        "hallucination": safe(review.hallucination),
        "critical": row.tallies and [*_critical(row.tallies.critical_errors, review)],
        "turns": [
            turn._replace(reference=_plain(turn.reference), hypothesis=_plain(turn.hypothesis))._asdict()
            for turn in review.turns
        ],
    }
    return {
        "id": safe(row.id),
        "errors": row.counts.errors,
        "figures": [_figure(cell, row, name) for name in figures],
        "stretches": [*map(_stretch, review.stretches)],
        **{key: value for key, value in rarer.items() if value},
    }


def _figure(cell: Cell, row: Row, name: str) -> dict[str, Any]:
    """The note gives the figure's own denominator, and `badness` orders the utterances."""
    counts = row.counts
    if name in (ERROR_RATE, cell.result.metric):
        value = counts.error_rate
        note = f"{counted(counts.errors, 'error')} in {counted(counts.reference_length, UNIT_NAMES[cell.result.unit])}"
    else:
        value, note = row.metrics.get(name), counts_note(name, row.tallies)
    if value is not None:
        badness = FIGURES[name].worse_sign * value
    else:  # Speech over an empty reference has no rate, but nothing is worse.
        is_charged = counts.errors and (FIGURES[name].terms or (row.tallies and row.tallies.ratios.get(name, (0,))[0]))
        badness = WORSE_THAN_ANY_RATE + counts.errors if is_charged else None
    return {"text": figure(name, value), "note": note, "badness": badness and round(badness, 6)}


def _critical(errors: Sequence[CriticalError], review: Review) -> Iterator[dict[str, Any]]:
    if not errors:
        return
    reference, hypothesis = ShownText(review.reference), ShownText(review.hypothesis)
    for error in errors:
        said = reference.range_of(error.reference, error.reference_offset)
        heard = hypothesis.range_of(error.hypothesis, error.hypothesis_offset)
        yield {
            "kind": error.kind,
            "change": error.change,
            **_in_sentence(error.before, error.reference, error.hypothesis, error.after),
            **({"range": said, "heardRange": heard} if said and heard else {}),
        }


class ShownText:
    """A text as the page has it, where offsets count UTF-16 units and control characters are spelled out."""

    def __init__(self, text: str) -> None:
        self._text = text
        is_as_written = _length(text) == len(text)
        self._offsets = range(len(text) + 1) if is_as_written else [0, *accumulate(map(_length, text))]

    def range_of(self, part: str, start: int) -> tuple[int, int] | None:
        """None if the part is not there, as under a profile whose page shows the texts as they were scored."""
        return (self._offsets[start], self._offsets[start + len(part)]) if self._text.startswith(part, start) else None


def _in_sentence(*texts: str) -> dict[str, str]:
    return dict(zip(("before", "said", "heard", "after"), map(_plain, texts), strict=True))


def _length(text: str) -> int:
    return len(_plain(text).encode("utf-16-le")) // 2


def _stretch(stretch: Stretch) -> str | list[str]:
    """Most are the same on both sides, and need only their text."""
    if stretch.status == "equal" and stretch.reference == stretch.hypothesis:
        return _plain(stretch.reference)
    return [stretch.status, _plain(stretch.reference), _plain(stretch.hypothesis), _plain(stretch.kind)]


def _plain(text: str) -> str:
    return text if text.isprintable() else safe(_BREAK.sub(" ", text))
