"""The chosen metrics for a person: their figures, and what each of them lists."""

from collections import Counter
from collections.abc import Sequence

from polywer.metrics.table import ERROR_RATE, FIGURES, METRICS, Figure
from polywer.metrics.tallies import CriticalError, Tallies
from polywer.present.terminal import DIM, GREEN, RED, percent, safe, styled, table
from polywer.results import Result

LONGEST_LIST = 20
_PARTS = {figure.name for metric in METRICS.values() for figure in metric.parts}


def label(result: Result, name: str = ERROR_RATE) -> str:
    """The error rate goes by the name of the result's own metric."""
    return FIGURES[result.metric if name == ERROR_RATE else name].label_in(result.unit)


def figure(name: str, value: float | None) -> str:
    return percent(value) if FIGURES[name].is_share or value is None else f"{value:.4f}"


def metric_lines(tallies: Tallies, unit: str) -> list[str]:
    """The figures and what each metric lists, each block after an empty line."""
    figures = [_figure_row(FIGURES[name], terms, unit) for name, terms in tallies.ratios.items()]
    blocks = (
        table(figures, "<><") if figures else [],
        speaker_table(tallies),
        critical_list(tallies),
        recall_table(tallies, "keyterms", "key term"),
        recall_table(tallies, "marks", "mark"),
    )
    return [line for block in blocks if block for line in ("", *(f"  {line}" for line in block))]


def _figure_row(shown: Figure, terms: Sequence[float], unit: str) -> list[str]:
    indent = "  " if shown.name in _PARTS else ""
    return [
        indent + shown.label_in(unit),
        figure(shown.name, shown.value(terms)),
        shown.note.format(*terms) if terms[1] else "",
    ]


def speaker_table(tallies: Tallies) -> list[str]:
    """Who stands for whom in cpWER, with the recordings that have the most errors first."""
    matches = tallies.lists.get("speakers", ())
    errors: Counter[str] = Counter()
    for match in matches:
        errors[match.recording] += match.errors
    rows = [
        [
            safe(match.recording),
            "(extra)" if match.reference is None else safe(match.reference) or "(unnamed)",
            "(missed)" if match.hypothesis is None else safe(match.hypothesis) or "(unnamed)",
            percent(match.error_rate),
            *(
                f"{count:,}"
                for count in (match.reference_length, match.substitutions, match.deletions, match.insertions)
            ),
        ]
        for match in sorted(matches, key=lambda match: (-errors[match.recording], match.recording))[: 2 * LONGEST_LIST]
    ]
    missed, extra = (sum(getattr(match, side) is None for match in matches) for side in ("hypothesis", "reference"))
    total = f"speakers: {len(matches) - missed - extra:,} matched, {missed:,} missed, {extra:,} extra"
    header = ["recording", "speaker", "stands against", "rate", "length", "sub", "del", "ins"]
    return [*_listed(header, rows, "<<<>>>>>", len(matches)), total] if matches else []


def critical_list(tallies: Tallies) -> list[str]:
    errors = tallies.critical_errors
    rows = [[safe(error.id), error.kind, in_sentence(error)] for error in errors[:LONGEST_LIST]]
    return _listed(["id", "critical", "reference -> hypothesis"], rows, "<<<", len(errors))


def in_sentence(error: CriticalError) -> str:
    """`Take [15 mg -> 50 mg] daily.`"""
    said, heard = (safe(text) or "∅" for text in (error.reference, error.hypothesis))
    return f"{safe(error.before)}[{styled(said, GREEN)} -> {styled(heard, RED)}]{safe(error.after)}"


def recall_table(tallies: Tallies, name: str, title: str) -> list[str]:
    rows = [
        [safe(term), *(f"{count:,}" for count in counts), *(percent(found.value) for found in counts.ratios().values())]
        for term, counts in tallies.worst_first(name)[:LONGEST_LIST]
    ]
    header = [title, "hits", "missed", "invented", "recall", "precision", "F1"]
    return _listed(header, rows, "<>>>>>>", len(tallies.recalls.get(name, ())))


def _listed(header: list[str], rows: list[list[str]], alignments: str, count: int) -> list[str]:
    if not rows:
        return []
    more = [f"and {count - len(rows):,} more: --format json lists all"] if count > len(rows) else []
    return [*table([[styled(cell, DIM) for cell in header], *rows], alignments), *more]
