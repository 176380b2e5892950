"""Every figure as a function of sums over utterances, so that resampling needs no rescoring."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from polywer.results import Row

if TYPE_CHECKING:
    from polywer.statistics.bootstrap import Numbers

ERROR_RATE = "error_rate"
HIGHER_IS_BETTER = frozenset({"wip", "keyterm_recall", "keyterm_precision", "keyterm_f1"})


def figures_of(metrics: Iterable[str]) -> tuple[str, ...]:
    """The error rate, and the figures that stand for the chosen metrics in a table."""
    of_keyterms = ("keyterm_recall", "keyterm_precision", "keyterm_f1")
    return (ERROR_RATE, *(figure for name in metrics for figure in (of_keyterms if name == "keyterms" else [name])))


def terms_of(figure: str, row: Row) -> tuple[float, ...]:
    """What one utterance adds to the sums. The first term is the numerator and the second the denominator."""
    counts = row.counts
    if figure == ERROR_RATE:
        return counts.errors, counts.reference_length
    if figure == "mer":
        return counts.errors, counts.hits + counts.errors
    if figure == "ser":
        return counts.wrong_utterances, counts.utterances
    if figure in ("wip", "wil"):
        return counts.hits, counts.reference_length, counts.hypothesis_length
    return row.tallies.ratios.get(figure, (0, 0)) if row.tallies else (0, 0)


def from_sums(figure: str, sums: "Numbers") -> "Numbers":
    """The last axis holds the sums of `terms_of`."""
    values = sums[..., 0] / sums[..., 1]
    if figure in ("wip", "wil"):
        values = values * sums[..., 0] / sums[..., 2].clip(min=1)
    return 1 - values if figure == "wil" else values
