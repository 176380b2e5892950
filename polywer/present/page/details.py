"""What a click on a cell shows. It is packed for each line, and the browser unpacks only the lines that are opened."""

import zlib
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import orjson

from polywer.comparison import verdict
from polywer.metrics.table import METRICS
from polywer.present.page.names import line_title
from polywer.present.page.overview import counts_note
from polywer.present.page.texts import direction
from polywer.present.page.utterances import utterances_of
from polywer.present.tables.views import interval_text
from polywer.present.terminal import percent, safe
from polywer.present.terminal.metrics import figure, label
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.reports.model import Cell, Line
from polywer.reports.report import Report


class Fact(NamedTuple):
    name: str
    value: str
    remark: str


def packed_details(report: Report, line: Line) -> str:
    """JSON, deflated, in Base64."""
    cells = [line.cells[system] for system in report.systems if system in line.cells]
    details = {
        "title": safe(line_title(report, line)),
        "lang": line.result.language,
        "dir": direction(line),
        "figures": [{"name": name, "label": label(line.result, name)} for name in report.figures],
        "cells": [
            {"system": safe(cell.system), "facts": [*map(list, _facts(report, line, cell))], "saved": bool(cell.saved)}
            for cell in cells
        ],
        "verdicts": _verdicts(line, [cell.system for cell in cells], report),
        "utterances": utterances_of(line, cells, report.figures),
    }
    return b64encode(zlib.compress(orjson.dumps(details))).decode()


def _facts(report: Report, line: Line, cell: Cell) -> Iterator[Fact]:
    """The error rate with its counts, the chosen metrics with their parts, and then what casts doubt on them."""
    result, (error_rate, *metrics) = cell.result, report.figures
    yield _ranked_fact(line, cell, error_rate)
    if result.error_rate is not None:
        band = report.bands.name_of(result.error_rate)
        yield Fact("Band", band, report.bands.ranges()[band])
    yield Fact("Errors", f"{result.errors:,}", f"in {counted(result.reference_length, UNIT_NAMES[result.unit])}")
    edits = result.substitutions, result.deletions, result.insertions
    yield Fact("Of which", " / ".join(f"{count:,}" for count in edits), "substituted / deleted / inserted")
    yield from (_ranked_fact(line, cell, name) for name in metrics)
    for name in (part.name for metric in METRICS.values() for part in metric.parts if part.name in cell.metrics):
        yield Fact(label(result, name), figure(name, cell.metrics[name]), counts_note(name, result.tallies))
    if rest := line.without_suspects:
        rank = f"{label(result)}, rank {rest.rank_of(cell.system)} (was {line.rank_of(cell.system)})"
        yield Fact("Without the suspects", percent(rest.standings()[cell.system].value), rank)
    if missing := len(result.missing_hypotheses):
        yield Fact("Missing hypotheses", f"{missing:,} of {result.utterances:,}", "count as all deleted")


def _ranked_fact(line: Line, cell: Cell, name: str) -> Fact:
    standing = line.standings(name)[cell.system]
    rank = "best" if standing.is_best else "cannot be told from the best" if standing.is_tied else ""
    remark = " ".join(filter(None, (counts_note(name, cell.result.tallies), interval_text(name, standing), rank)))
    return Fact(label(cell.result, name), figure(name, standing.value), remark)


def _verdicts(line: Line, systems: list[str], report: Report) -> dict[str, list[str]]:
    """What the tests say of each pair of systems, by their positions, as in `0-2`."""
    positions = {system: at for at, system in enumerate(systems)}
    verdicts: dict[str, list[str]] = {}
    for name in report.figures:
        if evidence := line.rankings[name].evidence:
            for pair in evidence.differences:
                key = "{}-{}".format(*sorted((positions[pair.first], positions[pair.second])))
                sentence = verdict(replace(evidence, differences=(pair,)))
                verdicts.setdefault(key, []).append(safe(f"{label(line.result, name)}: {sentence}"))
    return verdicts
