"""The utterances of a line, in the form that `scripts/transcripts.js` reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from polywer.analysis.review import Review, Stretch
from polywer.metrics.table import ERROR_RATE, FIGURES
from polywer.metrics.tallies import CriticalError
from polywer.present.page.overview import counts_note
from polywer.present.page.suspects import suspects_by_id
from polywer.present.page.texts import Offsets, in_sentence, shown
from polywer.present.terminal import safe
from polywer.present.terminal.metrics import figure
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.reports.model import Cell, Line
from polywer.results import Row

WORSE_THAN_ANY_RATE = 1e9


def utterances_of(line: Line, cells: Sequence[Cell], figures: Sequence[str]) -> list[dict[str, Any]]:
    """Each has the `rows` of all systems side by side, where their likeness packs well. A saved result has none."""
    suspects = suspects_by_id(line)
    return [
        {
            "rows": [row and _row(cell, row, figures) for cell, row in zip(cells, rows, strict=True)],
            "suspect": next((suspects[row.id] for row in rows if row and row.id in suspects), None),
        }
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
        "critical": row.tallies and [*_critical(row.tallies.critical_errors, review, cell.result.profile)],
        "turns": [
            turn._replace(reference=shown(turn.reference), hypothesis=shown(turn.hypothesis))._asdict()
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
    counts, tallies = row.counts, row.tallies
    if name in (ERROR_RATE, cell.result.metric):
        value = counts.error_rate
        note = f"{counted(counts.errors, 'error')} in {counted(counts.reference_length, UNIT_NAMES[cell.result.unit])}"
    else:
        value, note = FIGURES[name].value(row.terms(name)), counts_note(name, tallies)
    badness: float | None
    if value is not None:
        badness = FIGURES[name].worse_sign * value
    else:  # Speech over an empty reference has no rate, but nothing is worse.
        is_charged = counts.errors and (FIGURES[name].terms or row.terms(name)[0])
        badness = WORSE_THAN_ANY_RATE + counts.errors if is_charged else None
    return {"text": figure(name, value), "note": note, "badness": badness and round(badness, 6)}


def _critical(errors: Sequence[CriticalError], review: Review, profile: str) -> Iterator[dict[str, Any]]:
    """Their offsets are in the original texts, which a review under the `whisper` profile does not have."""
    if not errors:
        return
    reference, hypothesis = Offsets(review.reference), Offsets(review.hypothesis)
    for error in errors:
        said = reference.range_of(error.reference, error.reference_offset)
        heard = hypothesis.range_of(error.hypothesis, error.hypothesis_offset)
        yield {
            "kind": error.kind,
            "change": error.change,
            **in_sentence(error.before, error.reference, error.hypothesis, error.after),
            **({"range": said, "heardRange": heard} if said and heard and profile != "whisper" else {}),
        }


def _stretch(stretch: Stretch) -> str | list[str]:
    """Most are the same on both sides, and need only their text."""
    if stretch.status == "equal" and stretch.reference == stretch.hypothesis:
        return shown(stretch.reference)
    return [stretch.status, shown(stretch.reference), shown(stretch.hypothesis), shown(stretch.kind)]
