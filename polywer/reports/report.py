"""A report: lines of results, with their means, bands and speeds. A leaderboard is the same turned on its side."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import fsum, inf
from pathlib import Path
from typing import Any, NamedTuple

from polywer.errors import InputError
from polywer.metrics.table import ERROR_RATE
from polywer.metrics.timing import WEIGHTED, Timing
from polywer.reports.model import Cell, Line, Standing, standings_of
from polywer.reports.statistics.sample import Resampling
from polywer.results import FORMAT_VERSION

BAND_NAMES = ("Excellent", "High accuracy", "Good", "Moderate", "Poor")


@dataclass(frozen=True)
class Bands:
    """Accuracy bands, as vendors publish them."""

    thresholds: tuple[float, ...] = (5, 10, 25, 50)
    """The highest error rate of each band but the last, in percent."""

    @staticmethod
    def of(thresholds: str | Iterable[float] | None) -> Bands:
        if thresholds is None:
            return Bands()
        listed = thresholds.replace("%", "").split(",") if isinstance(thresholds, str) else thresholds
        try:
            limits = tuple(map(float, listed))
        except ValueError:
            limits = ()
        if len(limits) != len(BAND_NAMES) - 1 or not (limits[0] >= 0 and all(a < b for a, b in pairwise(limits))):
            raise InputError(f"the thresholds must be four rising percentages, such as 5,10,25,50, not {thresholds}")
        return Bands(limits)

    def name_of(self, rate: float) -> str:
        # Rounding keeps 7/100 from being above 7%.
        return BAND_NAMES[bisect_left(self.thresholds, round(100 * rate, 9))]

    def ranges(self) -> dict[str, str]:
        limits = [*(f"up to {limit:g}%" for limit in self.thresholds), f"over {self.thresholds[-1]:g}%"]
        return dict(zip(BAND_NAMES, limits, strict=True))


@dataclass(frozen=True)
class Report:
    """Languages by systems."""

    lines: Sequence[Line]
    """In the order of their data sets and their languages' names."""
    figures: Sequence[str] = (ERROR_RATE,)
    """The error rate, then the chosen metrics."""
    bands: Bands = field(default_factory=Bands)
    resampling: Resampling = field(default_factory=Resampling)
    options: Mapping[str, object] = field(default_factory=dict)
    """Those that were given and can change a figure, but are not in the signatures."""
    inputs: Sequence[Path] = field(default=(), repr=False)
    is_leaderboard: bool = False
    """Whether it was made from the files of a leaderboard, which are best shown with a row for each system."""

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

    def means(self, dataset: str, figure: str = ERROR_RATE) -> dict[str, Standing]:
        """The mean over the languages of a data set, for the systems that have all of them. Of one there is none."""
        lines = self.datasets[dataset]
        if len(lines) == 1 or len({line.result.language for line in lines}) < len(lines):
            return {}
        return self._means(lines, figure)

    def overall_means(self, figure: str = ERROR_RATE) -> dict[str, Standing]:
        """The mean over all data sets and languages, as a leaderboard gives it, for the systems that have them all."""
        if len(self.lines) == 1 or len({(line.dataset, line.language) for line in self.lines}) < len(self.lines):
            return {}
        return self._means(self.lines, figure)

    def rtfx(self, system: str) -> float | None:
        """All the audio over all the time. Speed depends on the audio, so only a system with every line has it."""
        timings = [line.cells[system].timing if system in line.cells else Timing() for line in self.lines]
        return Timing.total(timings).rtfx if all(each.time for each in timings) else None

    def _means(self, lines: Sequence[Line], figure: str) -> dict[str, Standing]:
        means = {system: _mean(lines, system, figure) for system in self.systems}
        standings = standings_of(figure, {system: mean for system, mean in means.items() if mean is not None})
        return {
            system: standings[system]._replace(missing=sum(line.standings()[system].missing for line in lines))
            for system in self.systems
            if system in standings
        }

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
            {**({"dataset": dataset} if dataset else {}), "system": system, "figure": figure, "mean": standing.value}
            for dataset in self.datasets
            for figure in self.figures
            for system, standing in self.means(dataset, figure).items()
        ]
        further = {
            "means_over_datasets": [
                {"system": system, "figure": figure, "mean": standing.value}
                for figure in (self.figures if len(self.datasets) > 1 else ())
                for system, standing in self.overall_means(figure).items()
            ],
            "rtfx": {system: round(rtfx, 6) for system in self.systems if (rtfx := self.rtfx(system))},
        }
        return {
            "format_version": FORMAT_VERSION,
            "results": [result for line in self.lines for result in self._results(line)],
            "means_over_languages": means,
            **{name: value for name, value in further.items() if value},
            "band_thresholds": list(self.bands.thresholds),
            "seed": self.resampling.seed,
            "resamples": self.resampling.resamples,
            "options": dict(self.options),
        }

    def _results(self, line: Line) -> Iterator[dict[str, Any]]:
        standings = {figure: line.standings(figure) for figure in self.figures}
        for system, cell in sorted(line.cells.items()):
            standing, spelling = standings[ERROR_RATE][system], cell.spelling
            further = {
                "dataset": cell.dataset,
                "references": cell.references,
                "timing": cell.timing.duration and cell.timing.to_dict(),
                "rtfx": cell.timing.rtfx and round(cell.timing.rtfx, 6),
                "groups": [group.to_dict(system) for group in line.groups],
                "intervals": {figure: [*span] for figure, each in standings.items() if (span := each[system].interval)},
                "tied_with": {
                    figure: [*best] for figure, each in standings.items() if (best := each[system].tied_with)
                },
                "spelling": spelling
                and {
                    "profiles": {profile: counts.count_fields() for profile, counts in spelling.counts.items()},
                    "forgiven": dict(spelling.forgiven),
                },
            }
            yield {
                **(cell.saved.json if cell.saved else cell.result.to_dict()),
                "system": system,
                "band": None if standing.value is None else self.bands.name_of(standing.value),
                "best": standing.is_best,
                **{name: value for name, value in further.items() if value},
            }


def _mean(lines: Sequence[Line], system: str, figure: str) -> float | None:
    """Each line weighs the same, but for the rate that is weighted by duration: there each second does."""
    cells = [line.cells[system] for line in lines if system in line.cells]
    known = [
        (value, cell.timing.duration if figure == WEIGHTED else 1)
        for cell in cells
        if (value := cell.value(figure)) is not None
    ]
    if len(known) < len(lines) or not all(weight for _, weight in known):
        return None
    return fsum(value * weight for value, weight in known) / fsum(weight for _, weight in known)


class Leaderboard(NamedTuple):
    """One figure, with a row for each system and a column for each line."""

    columns: list[tuple[str, Mapping[str, Standing]]]
    """Each with its heading. The mean comes first, where there is one."""
    systems: list[str]
    """Best first, by the first column."""
    speeds: list[float | None]
    """Each system's RTFx. The list is empty if none has one."""

    @staticmethod
    def of(report: Report, figure: str) -> Leaderboard:
        means = report.overall_means(figure)
        lines = zip(_headings(report), (line.standings(figure) for line in report.lines), strict=True)
        columns = [*([("Mean", means)] if means else []), *lines]
        values = {system: standing.value for system, standing in columns[0][1].items()}
        systems = [*dict.fromkeys([*standings_of(figure, values), *report.systems])]
        speeds = [report.rtfx(system) for system in systems]
        return Leaderboard(columns, systems, speeds if any(speeds) else [])


def _headings(report: Report) -> list[str]:
    """Each line's data set and, where they differ, its language.

    The leaderboard's files name a data set as `owner-collection_set_split`. A collection that all share is left out.
    """
    [collection, *others] = {name[: name.find("_") + 1] for name in report.datasets}
    start = len(collection) if collection.count("-") > 1 and not others else 0
    has_several = len({line.language for line in report.lines}) > 1
    return [
        ", ".join(filter(None, (line.dataset[start:], line.language_name * (has_several or not line.dataset))))
        for line in report.lines
    ]
