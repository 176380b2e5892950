"""Languages by systems."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum, inf
from pathlib import Path
from typing import Any

from polywer.reports.bands import Bands
from polywer.reports.cell import Cell
from polywer.reports.line import Entry, Line, ranked
from polywer.results import FORMAT_VERSION
from polywer.statistics.figures import ERROR_RATE
from polywer.statistics.sample import Resampling


@dataclass(frozen=True)
class Report:
    lines: Sequence[Line]
    """In the order of their data sets and their languages' names."""
    figures: Sequence[str] = (ERROR_RATE,)
    """The error rate, then the chosen metrics."""
    bands: Bands = field(default_factory=Bands)
    resampling: Resampling = field(default_factory=Resampling)
    options: Mapping[str, object] = field(default_factory=dict)
    """Those that were given and can change a figure, but are not in the signatures."""
    inputs: Sequence[Path] = field(default=(), repr=False)

    @cached_property
    def systems(self) -> list[str]:
        """Those that have every line, best first; then the others by name."""
        names = sorted({system for line in self.lines for system in line.cells})
        return sorted(names, key=lambda name: inf if (mean := _mean(self.lines, name, ERROR_RATE)) is None else mean)

    @cached_property
    def datasets(self) -> dict[str, list[Line]]:
        """The lines of each. A report without data sets has one, whose name is empty."""
        names = dict.fromkeys(line.dataset for line in self.lines)
        return {name: [line for line in self.lines if line.dataset == name] for name in names}

    def cells(self) -> Iterator[Cell]:
        return (line.cells[system] for line in self.lines for system in self.systems if system in line.cells)

    def means(self, dataset: str, figure: str = ERROR_RATE) -> dict[str, Entry]:
        """The mean over the languages of a data set, for the systems that have all of them. Of one there is none."""
        lines = self.datasets[dataset]
        if len(lines) == 1 or len({line.result.language for line in lines}) < len(lines):
            return {}
        means = {system: _mean(lines, system, figure) for system in self.systems}
        return ranked(figure, {system: mean for system, mean in means.items() if mean is not None})

    def lines_by_band(self, system: str) -> dict[str, list[Line]]:
        """Only the bands that one of the system's rates is in."""
        found: dict[str, list[Line]] = {}
        for line in self.lines:
            if system in line.cells and (rate := line.cells[system].result.error_rate) is not None:
                found.setdefault(self.bands.name_of(rate), []).append(line)
        return found

    def to_dict(self) -> dict[str, Any]:
        """What `report --format json` prints."""
        means = [
            {**({"dataset": dataset} if dataset else {}), "system": system, "figure": figure, "mean": entry.value}
            for dataset in self.datasets
            for figure in self.figures
            for system, entry in self.means(dataset, figure).items()
        ]
        return {
            "format_version": FORMAT_VERSION,
            "results": [result for line in self.lines for result in self._results(line)],
            "means_over_languages": means,
            "band_thresholds": list(self.bands.thresholds),
            "seed": self.resampling.seed,
            "resamples": self.resampling.resamples,
            "options": dict(self.options),
        }

    def _results(self, line: Line) -> Iterator[dict[str, Any]]:
        entries = {figure: line.entries(figure) for figure in self.figures}
        for system, cell in sorted(line.cells.items()):
            entry, spelling = entries[ERROR_RATE][system], cell.spelling
            further = {
                "dataset": cell.dataset,
                "references": cell.references,
                "intervals": {figure: [*span] for figure, each in entries.items() if (span := each[system].interval)},
                "tied_with": {figure: [*best] for figure, each in entries.items() if (best := each[system].tied_with)},
                "spelling": spelling
                and {
                    "profiles": {profile: counts.count_fields() for profile, counts in spelling.counts.items()},
                    "forgiven": dict(spelling.forgiven),
                },
            }
            yield {
                **(cell.saved or cell.result.to_dict()),
                "system": system,
                "band": None if entry.value is None else self.bands.name_of(entry.value),
                "best": entry.is_best,
                **{name: value for name, value in further.items() if value},
            }


def _mean(lines: Sequence[Line], system: str, figure: str) -> float | None:
    values = [line.cells[system].value(figure) for line in lines if system in line.cells]
    known = [value for value in values if value is not None]
    return fsum(known) / len(known) if len(known) == len(lines) else None
