"""A row of a report: the systems that were scored alike, on the same utterances of one language."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lang_rules import english_name
from polywer.errors import InputError
from polywer.reports.cell import Cell
from polywer.results import Result
from polywer.statistics.figures import HIGHER_IS_BETTER
from polywer.statistics.findings import Findings, Interval
from polywer.statistics.sample import Resampling


class Entry(NamedTuple):
    """What a table shows of one figure of one system."""

    value: float | None
    interval: Interval | None = None
    is_best: bool = False
    tied_with: tuple[str, ...] = ()
    """The best systems from which it cannot be told."""

    @property
    def is_tied(self) -> bool:
        return bool(self.tied_with)


@dataclass(frozen=True)
class Line:
    cells: Mapping[str, Cell]
    """By system."""
    findings: Mapping[str, Findings] = field(default_factory=dict, repr=False)
    """By figure. Saved results have no utterances to resample."""

    @property
    def result(self) -> Result:
        """Any system's: they share the language, metric, signature, utterances and reference length."""
        return next(iter(self.cells.values())).result

    @property
    def dataset(self) -> str:
        return next(iter(self.cells.values())).dataset

    @property
    def language_name(self) -> str:
        return english_name(self.result.language)

    def entries(self, figure: str) -> dict[str, Entry]:
        """By system; one that was not scored in this language has none."""
        entries = ranked(figure, {system: cell.value(figure) for system, cell in self.cells.items()})
        findings = self.findings.get(figure, Findings("", 0))
        best = sorted(system for system, entry in entries.items() if entry.is_best)
        for system, entry in entries.items():
            saved = self.cells[system].saved
            interval = saved.get("intervals", {}).get(figure) or findings.intervals.get(system)
            close = saved.get("tied_with", {}).get(figure) or findings.not_told_from(system)
            tied_with = () if entry.is_best else tuple(name for name in best if name in close)
            entries[system] = entry._replace(interval=Interval(*interval) if interval else None, tied_with=tied_with)
        return entries


def ranked(figure: str, values: Mapping[str, float | None]) -> dict[str, Entry]:
    """A system that stands alone is not the best of anything."""
    known = [value for value in values.values() if value is not None]
    best = (max if figure in HIGHER_IS_BETTER else min)(known) if len(known) > 1 else None
    return {system: Entry(value, is_best=best is not None and value == best) for system, value in values.items()}


def lines_of(cells: Iterable[Cell], figures: Sequence[str], resampling: Resampling, intervals: bool) -> list[Line]:
    """Cells that differ in their signature or their references get lines of their own, and so are never compared."""
    alike: dict[object, dict[str, Cell]] = defaultdict(dict)
    for cell in cells:
        result = cell.result
        found = alike[cell.dataset, result.signature, result.utterances, result.reference_length, cell.references]
        if found.setdefault(cell.system, cell) is not cell:
            raise InputError(f"there are two results for {cell.name}. Leave one out, or rename its system.")
    lines = [Line(found, _findings(found, figures, resampling, intervals)) for found in alike.values()]
    return sorted(lines, key=lambda line: (line.dataset, line.language_name, line.result.signature, [*line.cells]))


def _findings(
    cells: Mapping[str, Cell], figures: Sequence[str], resampling: Resampling, intervals: bool
) -> dict[str, Findings]:
    findings = {}
    for figure in figures:
        samples = {name: cell.sample for name, cell in cells.items() if cell.sample and cell.value(figure) is not None}
        if len(samples) > (0 if intervals else 1):
            from polywer.statistics.paired import resample

            findings[figure] = resample(figure, dict(sorted(samples.items())), resampling, intervals)
    return findings
