"""Every figure as a function of sums over utterances, so that resampling needs no rescoring."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from polywer.results import METRIC_OF_UNIT, Row

if TYPE_CHECKING:
    from polywer.reports.statistics.bootstrap import Numbers

ERROR_RATE = "error_rate"
HIGHER_IS_BETTER = frozenset({"wip", "keyterm_recall", "keyterm_precision", "keyterm_f1"})


def figures_of(metrics: Iterable[str]) -> tuple[str, ...]:
    """The error rate, and the figures that stand for the chosen metrics in a table."""
    of_keyterms = ("keyterm_recall", "keyterm_precision", "keyterm_f1")
    return (ERROR_RATE, *(figure for name in metrics for figure in (of_keyterms if name == "keyterms" else [name])))


def worse_sign(figure: str) -> int:
    """Times this, a higher figure is a worse one."""
    return -1 if figure in HIGHER_IS_BETTER else 1


def terms_of(figure: str, row: Row) -> tuple[float, ...]:
    """What one utterance adds to the sums. The first term is the numerator and the second the denominator."""
    counts = row.counts
    if row.tallies and figure in row.tallies.ratios:
        return row.tallies.ratios[figure]
    if figure == ERROR_RATE or figure in METRIC_OF_UNIT.values():  # The unit's own rate has no tally.
        return counts.errors, counts.reference_length
    if figure == "mer":
        return counts.errors, counts.hits + counts.errors
    if figure == "ser":
        return counts.wrong_utterances, counts.utterances
    if figure in ("wip", "wil"):
        return counts.hits, counts.reference_length, counts.hypothesis_length
    return 0, 0


def as_ratio(figure: str, terms: "Numbers") -> tuple["Numbers", "Numbers"]:
    """Numerators and denominators by system and cluster, from `terms_of` by system, term and cluster."""
    parts, wholes = terms[:, 0], terms[:, 1]
    if figure in ("wip", "wil"):
        # WIP is hits * precision / N. These numerators have that sum, and vary with a cluster as it does.
        precision = parts.sum(axis=1, keepdims=True) / terms[:, 2].sum(axis=1, keepdims=True).clip(min=1)
        parts = precision * (2 * parts - precision * terms[:, 2])
    return wholes - parts if figure == "wil" else parts, wholes
