"""Exit with 1 when a result is worse than a limit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from typer import BadParameter, Exit, Option

from polywer.cli.console import tell
from polywer.metrics.table import ERROR_RATE, FIGURES, METRICS
from polywer.present.terminal.metrics import figure as figure_text
from polywer.present.terminal.metrics import label
from polywer.results import Result

FailAbove = Annotated[
    list[str] | None,
    Option(
        metavar="[FIGURE=]PERCENT",
        help="Exit with 1 if the error rate, or a chosen metric of speakers, is above this. "
        "To limit one figure only, name it, as in cpwer=30.",
    ),
]
FailBelow = Annotated[
    list[str] | None,
    Option(metavar="FIGURE=PERCENT", help="Exit with 1 if a figure that should be high is below this, as in wip=90."),
]
FailCritical = Annotated[
    float | None,
    Option(metavar="PERCENT", min=0, help="Exit with 1 if a kind of critical error is more frequent. 0 allows none."),
]

_METRIC_OF_FIGURE = {figure.name: metric for metric in METRICS.values() for figure in (*metric.figures, *metric.parts)}
_EVERY_RATE = ""
"""Stands for the figure of a limit that names none."""


class Gates(NamedTuple):
    """The limits of a run. They are in percent, but for a figure that is no share."""

    limits: Mapping[str, float]
    """By figure, the worst value that passes."""
    critical: float | None

    @staticmethod
    def of(
        fail_above: Sequence[str] | None, fail_critical: float | None, fail_below: Sequence[str] | None = None
    ) -> Gates:
        limits: dict[str, float] = {}
        for is_floor, given in ((False, fail_above), (True, fail_below)):
            for name, limit in (_limit(each, is_floor) for each in given or ()):
                if name in limits and limits[name] != limit:
                    why = f"it takes one value, but was given both '{limits[name]:g}' and '{limit:g}'."
                    raise _refusal(why, is_floor)
                limits[name] = limit
        return Gates(limits, fail_critical)

    def with_metrics(self, options: dict[str, Any]) -> dict[str, Any]:
        """The options, with the metrics that the limits need."""
        needed = [_METRIC_OF_FIGURE[name].name for name in self.limits if name in _METRIC_OF_FIGURE]
        needed += ["critical"] * (self.critical is not None)
        return options | {"metrics": [*(options["metrics"] or ()), *needed]} if needed else options

    def check(self, results: Iterable[tuple[str, Result, Mapping[str, float | None]]]) -> None:
        """Each result comes with its name, such as its language, and with its figures."""
        tripped = []
        for what, name, value, limit in (each for named in results for each in self._limited(*named)):
            sign, (scale, unit) = FIGURES[name].worse_sign, (100, "%") if FIGURES[name].is_share else (1, "")
            # Rounding keeps 7/100 from being above 7%, and a limit of nan lets nothing pass.
            if value is not None and not sign * round(scale * value, 9) <= sign * limit:
                side = "above" if sign > 0 else "below"
                tripped.append(f"{what} is {figure_text(name, value)}, {side} the limit of {limit:g}{unit}")
        for line in tripped:
            tell(line)
        if tripped:
            raise Exit(1)

    def _limited(
        self, name: str, result: Result, figures: Mapping[str, float | None]
    ) -> Iterator[tuple[str, str, float | None, float]]:
        for figure, rate in {ERROR_RATE: result.error_rate, **figures}.items():
            is_rate = figure == ERROR_RATE or (figure in METRICS and METRICS[figure].needs_speakers)
            if (limit := self.limits.get(figure, self.limits.get(_EVERY_RATE) if is_rate else None)) is not None:
                yield f"{name} {label(result, figure)}", figure, rate, limit
        for part in METRICS["critical"].parts if self.critical is not None else ():
            kind = part.name.removeprefix("critical_")
            yield f"{name}: the rate of critical {kind} errors", part.name, figures.get(part.name), self.critical or 0


def _limit(given: str, is_floor: bool) -> tuple[str, float]:
    name, _, number = (part.strip() for part in given.lower().rpartition("="))
    allowed = [figure.name for figure in FIGURES.values() if figure.higher_is_better == is_floor]
    if is_floor and name not in allowed:
        raise _refusal(f"name a figure for which higher is better, as in wip=90: {', '.join(allowed)}.", is_floor)
    if name not in (_EVERY_RATE, *allowed):
        hint = "Use --fail-below." if name in FIGURES else f"Use one of {', '.join(allowed)}."
        raise _refusal(f"{name!r} is not a rate of errors. {hint}", is_floor)
    try:
        limit = float(number.removesuffix("%"))
    except ValueError:
        example = "wip=90" if is_floor else "15, or as cpwer=30 for one figure"
        raise _refusal(f"{given!r} is not a percentage. Write it as {example}.", is_floor) from None
    if limit < 0:
        raise _refusal(f"{given!r} is below 0.", is_floor)
    return name, limit


def _refusal(why: str, is_floor: bool) -> BadParameter:
    return BadParameter(why, param_hint="'--fail-below'" if is_floor else "'--fail-above'")
