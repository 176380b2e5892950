"""Exit with 1 when a result is worse than a limit."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from polywer.cli.console import tell
from polywer.metrics.table import METRICS
from polywer.present.terminal import percent
from polywer.results import Result

if TYPE_CHECKING:
    from polywer.reports.model import Cell

FailAbove = Annotated[float | None, Option(metavar="PERCENT", min=0, help="Exit with 1 if an error rate is higher.")]
FailCritical = Annotated[
    float | None,
    Option(metavar="PERCENT", min=0, help="Exit with 1 if a kind of critical error has a higher rate; 0 allows none."),
]


def with_gate(options: dict[str, Any], fail_critical: float | None) -> dict[str, Any]:
    """The options, with the metric that the gate on critical errors needs."""
    return options if fail_critical is None else options | {"metrics": [*(options["metrics"] or ()), "critical"]}


def fail_if_above(limit: float | None, rates: Iterable[tuple[str, float | None]]) -> None:
    """`limit` is in percent, and each rate comes with its name."""
    # Rounding keeps 7/100 from being above 7%, and a limit of nan lets nothing pass.
    above = [(name, rate) for name, rate in rates if limit is not None and rate and not round(100 * rate, 9) <= limit]
    for name, rate in above:
        tell(f"{name} is {percent(rate)}, above the limit of {limit:g}%")
    if above:
        raise Exit(1)


def fail_if_critical(limit: float | None, results: Iterable[tuple[str, "Result | Cell"]]) -> None:
    """Each result comes with its name, such as its language."""
    if limit is not None:
        fail_if_above(limit, _critical_rates(results))


def _critical_rates(results: Iterable[tuple[str, "Result | Cell"]]) -> Iterator[tuple[str, float | None]]:
    for name, result in results:
        figures = result.metrics
        for kind in (part.name.removeprefix("critical_") for part in METRICS["critical"].parts):
            yield f"{name}: the rate of critical {kind} errors", figures.get(f"critical_{kind}")
