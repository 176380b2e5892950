"""Audit a line whose cells kept their rows, and rank its systems without the suspects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from polywer.align.aligner import aligner_for
from polywer.analysis.audit import FEWEST_SYSTEMS, Attempts, Heard, suspects_of
from polywer.corpus import for_script
from polywer.reports.model import Cell, Line
from polywer.reports.statistics.sample import Resampling
from polywer.settings import Settings


def audited(line: Line, settings: Settings, resampling: Resampling) -> Line:
    cells = [cell for cell in line.cells.values() if cell.rows]
    if len(cells) < FEWEST_SYSTEMS:
        return line
    rows = cells[0].rows
    settings = replace(settings, lang=None if line.language == "und" else line.language)
    aligner = aligner_for(for_script(settings, [row.pair.reference for row in rows]))
    suspects = suspects_of(_attempts(cells), aligner.align_pair)
    ids = {suspect.id for suspect in suspects}
    others = [at for at, row in enumerate(rows) if row.id not in ids]
    has_both = suspects and others and len(cells) == len(line.cells)
    return replace(line, suspects=suspects, without_suspects=line.part(others, resampling) if has_both else None)


def _attempts(cells: Sequence[Cell]) -> Iterator[Attempts]:
    """Those at the utterances on which most systems are charged, as no other can be a suspect."""
    is_by_character = cells[0].result.unit == "char"
    for rows in zip(*(cell.rows for cell in cells), strict=True):
        answered = {cell.system: row for cell, row in zip(cells, rows, strict=True) if not cell.lacks(row)}
        if 2 * sum(row.counts.wrong_utterances for row in answered.values()) > len(answered):
            yield {
                system: Heard(row.pair, texts if is_by_character else (texts[0].split(), texts[1].split()))
                for system, row in answered.items()
                for texts in [(row.reference, row.hypothesis)]
            }
