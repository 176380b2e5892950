"""The chosen metrics for a person: their figures, the critical errors and the key terms."""

from polywer.metrics.tallies import CRITICAL_KINDS, CriticalError, Ratio, Tallies
from polywer.present.terminal import DIM, GREEN, RED, percent, safe, styled, table
from polywer.present.terminal.summary import METRIC_LABELS
from polywer.results import Result
from polywer.statistics.figures import ERROR_RATE

LONGEST_LIST = 20
LABELS = {
    **METRIC_LABELS,
    "mer": "MER",
    "wil": "WIL",
    "wip": "WIP",
    "ser": "SER",
    "critical": "Critical errors",
    "critical_number": "Numbers and units",
    "critical_negation": "Negations",
    "critical_keyterm": "Key terms",
    "keyterm_recall": "Key-term recall",
    "keyterm_precision": "Key-term precision",
    "keyterm_f1": "Key-term F1",
    "major": "Major-error rate",
    "ember": "EmbER",
    "semdist": "SemDist",
    "swer": "Semantic WER",
}
_KINDS = {f"critical_{kind}" for kind in CRITICAL_KINDS}


def label(result: Result, name: str = ERROR_RATE) -> str:
    """The error rate goes by the name of the result's own metric."""
    return LABELS[result.metric if name == ERROR_RATE else name]


def figure(name: str, value: float | None) -> str:
    """SemDist is a distance; all others are shares."""
    return f"{value:.4f}" if name == "semdist" and value is not None else percent(value)


def metric_lines(tallies: Tallies) -> list[str]:
    """Up to three blocks, each after an empty line."""
    figures = [
        [("  " if name in _KINDS else "") + LABELS[name], figure(name, found.value), _note(name, found)]
        for name, found in tallies.ratios.items()
    ]
    blocks = table(figures, "<><") if figures else [], critical_list(tallies), term_table(tallies)
    return [line for block in blocks if block for line in ("", *(f"  {line}" for line in block))]


def critical_list(tallies: Tallies) -> list[str]:
    errors = tallies.critical_errors
    rows = [[safe(error.id), error.kind, in_sentence(error)] for error in errors[:LONGEST_LIST]]
    return _listed(["id", "critical", "reference -> hypothesis"], rows, "<<<", len(errors))


def in_sentence(error: CriticalError) -> str:
    """`Take [15 mg -> 50 mg] daily.`"""
    said, heard = (safe(text) or "∅" for text in (error.reference, error.hypothesis))
    return f"{safe(error.before)}[{styled(said, GREEN)} -> {styled(heard, RED)}]{safe(error.after)}"


def term_table(tallies: Tallies) -> list[str]:
    rows = [
        [safe(term), *(f"{count:,}" for count in counts), *(percent(found.value) for found in counts.ratios().values())]
        for term, counts in tallies.worst_terms()[:LONGEST_LIST]
    ]
    header = ["key term", "hits", "missed", "invented", "recall", "precision", "F1"]
    return _listed(header, rows, "<>>>>>>", len(tallies.terms))


def _listed(header: list[str], rows: list[list[str]], alignments: str, count: int) -> list[str]:
    if not rows:
        return []
    more = [f"and {count - len(rows):,} more: --format json lists all"] if count > len(rows) else []
    return [*table([[styled(cell, DIM) for cell in header], *rows], alignments), *more]


def _note(name: str, found: Ratio) -> str:
    if name == "semdist":
        return "mean over utterances"
    is_count = name in _KINDS or name in ("critical", "keyterm_recall", "keyterm_precision")
    return f"{found.part:,.0f} of {found.whole:,.0f}" if is_count and found.whole else ""
