"""What a click on a cell shows. It is packed for each line, and the browser unpacks only the lines that are opened."""

import json
import re
import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest

from unicodedata2 import bidirectional

from polywer.analysis.review import Stretch
from polywer.metrics.counts import Counts
from polywer.metrics.table import ERROR_RATE
from polywer.present.page.chart import line_title
from polywer.present.tables.views import interval_text
from polywer.present.terminal import safe
from polywer.present.terminal.metrics import figure, label
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.reports.model import Cell, Line, Report, Standing
from polywer.results import Row

_BREAK = re.compile(r"[\t\n\r]")


def packed_details(report: Report, line: Line) -> str:
    """JSON, deflated, in Base64. `utterances` has the systems side by side, where their likeness packs well."""
    cells = [line.cells.get(system) for system in report.systems]
    standings = {name: line.standings(name) for name in report.figures}
    details = {
        "title": safe(line_title(report, line)),
        "lang": line.result.language,
        "dir": _direction(line),
        "unit": UNIT_NAMES[line.result.unit],
        "labels": [label(line.result, name) for name in report.figures],
        "cells": [cell and _cell(report, line, cell, standings) for cell in cells],
        "utterances": [
            *zip_longest(*([_row(report, cell, row) for row in cell.rows] if cell else [] for cell in cells))
        ],
    }
    text = json.dumps(details, ensure_ascii=False, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode())).decode()


def _cell(report: Report, line: Line, cell: Cell, standings: dict[str, Mapping[str, Standing]]) -> dict[str, object]:
    """Each fact is a name, a value and a remark."""
    result, facts = cell.result, []
    for name in report.figures:
        standing = standings[name][cell.system]
        rank = "best" if standing.is_best else "cannot be told from the best" if standing.is_tied else ""
        facts.append(
            (label(result, name), figure(name, standing.value), f"{interval_text(name, standing)} {rank}".strip())
        )
    if result.error_rate is not None:
        band = report.bands.name_of(result.error_rate)
        facts.append(("Band", band, report.bands.ranges()[band]))
    facts += [
        ("Errors", f"{result.errors:,}", f"in {counted(result.reference_length, UNIT_NAMES[result.unit])}"),
        ("Of which", " / ".join(f"{count:,}" for count in _edits(result)), "substituted / deleted / inserted"),
    ]
    return {"system": safe(cell.system), "facts": facts, "saved": bool(cell.saved)}


def _row(report: Report, cell: Cell, row: Row) -> list[object]:
    """In the order that utterance.js reads."""
    own = (ERROR_RATE, cell.result.metric)
    values = [figure(name, row.counts.error_rate if name in own else row.metrics.get(name)) for name in report.figures]
    stretches = row.review.stretches if row.review else [Stretch("equal", row.reference, row.hypothesis)]
    critical = row.tallies.critical_errors if row.tallies else ()
    return [
        safe(row.id),
        row.counts.reference_length,
        row.counts.errors,
        values,
        [*map(_stretch, stretches)],
        safe(row.review.hallucination) if row.review else "",
        [[error.kind, _plain(error.reference), _plain(error.hypothesis)] for error in critical],
    ]


def _stretch(stretch: Stretch) -> str | list[str]:
    """Most are the same on both sides, and need only their text."""
    if stretch.status == "equal" and stretch.reference == stretch.hypothesis:
        return _plain(stretch.reference)
    return [*map(_plain, stretch)]


def _plain(text: str) -> str:
    return text if text.isprintable() else safe(_BREAK.sub(" ", text))


def _edits(counts: Counts) -> tuple[int, int, int]:
    return counts.substitutions, counts.deletions, counts.insertions


def _direction(line: Line) -> str:
    """A browser goes by the first letter, which is wrong for a right-to-left sentence that starts with a Latin name."""
    rows = next((cell.rows for cell in line.cells.values() if cell.rows), ())
    classes = Counter(bidirectional(letter) for row in rows[:100] for letter in row.reference[:200])
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "auto"
