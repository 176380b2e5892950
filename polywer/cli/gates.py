"""Exit with 1 when a result is worse than a limit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from typer import BadParameter, Exit, Option

from polywer.cli.console import tell
from polywer.metrics.table import ERROR_RATE, FIGURES, METRICS
from polywer.present.terminal import percent
from polywer.present.terminal.metrics import label
from polywer.results import Result

FailAbove = Annotated[
    list[str] | None,
    Option(
        metavar="[FIGURE=]PERCENT",
        help="Exit with 1 if the error rate, or a chosen metric of speakers, is higher. cpwer=30 limits one figure.",
    ),
]
FailCritical = Annotated[
    float | None,
    Option(metavar="PERCENT", min=0, help="Exit with 1 if a kind of critical error has a higher rate; 0 allows none."),
]

_METRIC_OF_FIGURE = {figure.name: metric for metric in METRICS.values() for figure in (*metric.figures, *metric.parts)}
_EVERY_RATE = ""
"""Stands for the figure of a limit that names none."""


class Gates(NamedTuple):
    """The limits of a run, in percent."""

    above: Mapping[str, float]
    critical: float | None

    @staticmethod
    def of(fail_above: Sequence[str] | None, fail_critical: float | None) -> "Gates":
        limits: dict[str, float] = {}
        for name, limit in map(_limit, fail_above or ()):
            if name in limits and limits[name] != limit:
                raise _refusal(f"it takes one value, but was given both '{limits[name]:g}' and '{limit:g}'.")
            limits[name] = limit
        return Gates(limits, fail_critical)

    def with_metrics(self, options: dict[str, Any]) -> dict[str, Any]:
        """The options, with the metrics that the limits need."""
        needed = [_METRIC_OF_FIGURE[name].name for name in self.above if name in _METRIC_OF_FIGURE]
        needed += ["critical"] * (self.critical is not None)
        return options | {"metrics": [*(options["metrics"] or ()), *needed]} if needed else options

    def check(self, results: Iterable[tuple[str, Result, Mapping[str, float | None]]]) -> None:
        """Each result comes with its name, such as its language, and with its figures."""
        above = [
            f"{what} is {percent(rate)}, above the limit of {limit:g}%"
            for named in results
            for what, rate, limit in self._limited(*named)
            # Rounding keeps 7/100 from being above 7%, and a limit of nan lets nothing pass.
            if rate and not round(100 * rate, 9) <= limit
        ]
        for line in above:
            tell(line)
        if above:
            raise Exit(1)

    def _limited(
        self, name: str, result: Result, figures: Mapping[str, float | None]
    ) -> Iterator[tuple[str, float | None, float]]:
        for figure, rate in {ERROR_RATE: result.error_rate, **figures}.items():
            is_rate = figure == ERROR_RATE or (figure in METRICS and METRICS[figure].needs_speakers)
            if (limit := self.above.get(figure, self.above.get(_EVERY_RATE) if is_rate else None)) is not None:
                yield f"{name} {label(result, figure)}", rate, limit
        for part in METRICS["critical"].parts if self.critical is not None else ():
            kind = part.name.removeprefix("critical_")
            yield f"{name}: the rate of critical {kind} errors", figures.get(part.name), self.critical or 0


def _limit(given: str) -> tuple[str, float]:
    name, _, number = (part.strip() for part in given.lower().rpartition("="))
    allowed = [figure.name for figure in FIGURES.values() if figure.is_share and not figure.higher_is_better]
    if name not in (_EVERY_RATE, *allowed):
        raise _refusal(f"{name!r} is not a rate of errors. Use one of {', '.join(allowed)}.")
    try:
        limit = float(number.removesuffix("%"))
    except ValueError:
        raise _refusal(f"{given!r} is not a percentage. Write it as 15, or as cpwer=30 for one figure.") from None
    if limit < 0:
        raise _refusal(f"{given!r} is below 0.")
    return name, limit


def _refusal(why: str) -> BadParameter:
    return BadParameter(why, param_hint="'--fail-above'")
