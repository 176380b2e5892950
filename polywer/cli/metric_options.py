"""The options that choose metrics, and the gate on critical errors."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from polywer.cli.gates import fail_if_above
from polywer.metrics.choices import DEFAULT_EMBER_THRESHOLD, DEFAULT_MODEL, NAMES
from polywer.results import Result

if TYPE_CHECKING:
    from polywer.reports.cell import Cell

Metrics = Annotated[
    list[str] | None, Option("--metrics", "-m", metavar="A,B", help=f"Further figures: {', '.join(NAMES)}.")
]
Keyterms = Annotated[
    Path | None, Option(metavar="FILE", help="Terms that matter, one on each line. Gives their recall and precision.")
]
Model = Annotated[
    str | None, Option(metavar="NAME", help=f"A sentence-transformers model or its folder. Default: {DEFAULT_MODEL}.")
]
EmberThreshold = Annotated[
    float | None,
    Option(metavar="COSINE", help=f"How similar two words must be for ember. Default: {DEFAULT_EMBER_THRESHOLD}."),
]
FailCritical = Annotated[
    float | None,
    Option(metavar="PERCENT", min=0, help="Exit with 1 if a kind of critical error has a higher rate; 0 allows none."),
]


def with_gate(metrics: list[str] | None, fail_critical: float | None) -> list[str]:
    """The metrics that were asked for, and the one that the gate needs."""
    return [*(metrics or ()), *(() if fail_critical is None else ("critical",))]


def fail_if_critical(limit: float | None, results: Iterable[tuple[str, "Result | Cell"]]) -> None:
    """Each result comes with its name, such as its language."""
    if limit is not None:
        fail_if_above(limit, _critical_rates(results))


def _critical_rates(results: Iterable[tuple[str, "Result | Cell"]]) -> Iterator[tuple[str, float | None]]:
    from polywer.metrics.tallies import CRITICAL_KINDS

    for name, result in results:
        figures = result.metrics
        for kind in CRITICAL_KINDS:
            yield f"{name}: the rate of critical {kind} errors", figures.get(f"critical_{kind}")
