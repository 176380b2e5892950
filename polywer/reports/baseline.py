"""What got worse since a saved report."""

import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from polywer.errors import InputError, PolywerWarning
from polywer.reports.cell import Cell, name_key
from polywer.reports.report import Report
from polywer.statistics.figures import ERROR_RATE, worse_sign

_MUST_AGREE = ("unit", "profile")


class Regression(NamedTuple):
    baseline: Cell
    figure: str
    before: float
    now: float | None
    """None where the cell or its figure is gone."""


def regressions(report: Report, baseline: Iterable[Cell], tolerance: float = 0) -> Iterator[Regression]:
    """`tolerance` is in percentage points."""
    cells = {name_key(cell.name): cell for cell in report.cells()}
    saved = {name_key(cell.name): cell for cell in baseline}
    if not cells.keys() & saved.keys():
        raise InputError(
            f"the baseline has none of the report's cells, such as {next(report.cells()).name}. "
            "Save one with report --format json."
        )
    for name, old in saved.items():
        if new := cells.get(name):
            _check_comparable(old, new)
        for figure in report.figures if new else (ERROR_RATE,):
            before, now = old.value(figure), new.value(figure) if new else None
            sign = worse_sign(figure)
            if before is not None and (now is None or not round(100 * sign * (now - before), 9) <= tolerance):
                yield Regression(old, figure, before, now)


def _check_comparable(old: Cell, new: Cell) -> None:
    before, now = old.result, new.result
    for name in _MUST_AGREE:
        if getattr(before, name) != getattr(now, name):
            raise InputError(
                f"{old.name}: the baseline's {name} is {getattr(before, name)}, not {getattr(now, name)}. "
                "Use the same one, or save a new baseline."
            )
    if changed := sorted(set(before.signature.split("|")) - set(now.signature.split("|"))):
        warnings.warn(
            f"{now.language}: the baseline was scored with {', '.join(changed)}", PolywerWarning, stacklevel=3
        )
    elif (before.utterances, before.reference_length) != (now.utterances, now.reference_length):
        warnings.warn(f"{now.language}: the baseline had other references", PolywerWarning, stacklevel=3)
