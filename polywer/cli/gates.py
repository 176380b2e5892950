"""Exit with 1 when a result is worse than a limit."""

from collections.abc import Iterable

import typer

from polywer.cli.console import tell
from polywer.present.terminal import percent


def fail_if_above(limit: float | None, rates: Iterable[tuple[str, float | None]]) -> None:
    """`limit` is in percent, and each rate comes with its name."""
    # Rounding keeps 7/100 from being above 7%, and a limit of nan lets nothing pass.
    above = [(name, rate) for name, rate in rates if limit is not None and rate and not round(100 * rate, 9) <= limit]
    for name, rate in above:
        tell(f"{name} is {percent(rate)}, above the limit of {limit:g}%")
    if above:
        raise typer.Exit(1)
