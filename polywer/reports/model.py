"""The results of many systems, as `report` and `compare` both hold them.

A `Cell` is one system's result on one test set. A `Line` has the cells that may be compared, and a `Ranking` of them
for each figure. A `Report` is a list of lines.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import fsum, inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from lang_rules import english_name
from polywer.errors import InputError
from polywer.metrics.table import ERROR_RATE, FIGURES
from polywer.metrics.timing import WEIGHTED, Timing
from polywer.reports.groups import Grouping, name_of
from polywer.reports.statistics import Evidence, Interval
from polywer.reports.statistics.sample import UTTERANCE, Resampling, Sample
from polywer.results import FORMAT_VERSION, GroupFigures, Result, Row, group_fields

if TYPE_CHECKING:
    from polywer.analysis.audit import Suspect
    from polywer.reports.spelling import Spelling

BAND_NAMES = ("Excellent", "High accuracy", "Good", "Moderate", "Poor")


def name_key(name: str) -> str:
    """Names of systems and data sets are the same in any letter case, width and composition."""
    return normalize("NFKC", name).casefold()


class Saved(NamedTuple):
    """What a saved result holds in place of its utterances. The first three are by figure."""

    metrics: Mapping[str, float | None]
    intervals: Mapping[str, Interval]
    tied_with: Mapping[str, Sequence[str]]
    json: Mapping[str, Any]
    """The object as it was read. It is only ever written back, so that saving it again loses nothing."""


@dataclass(frozen=True)
class Cell:
    """One system's result in one language and data set."""

    system: str
    result: Result
    dataset: str = ""
    references: str = ""
    """A hash of the references in any order. It is empty in a saved result that does not give one."""
    sample: Sample | None = field(default=None, repr=False)
    rows: Sequence[Row] = field(default=(), repr=False)
    """Kept only on request, each with its review."""
    spelling: "Spelling | None" = field(default=None, repr=False)
    saved: Saved | None = field(default=None, repr=False)
    timing: Timing = field(default=Timing(), repr=False)
    is_part: bool = field(default=False, repr=False)
    """Whether it holds only some of the utterances that were scored. Its result then has the counts alone."""

    @property
    def name(self) -> str:
        return "/".join(filter(None, (self.dataset, self.result.language, self.system)))

    @cached_property
    def metrics(self) -> Mapping[str, float | None]:
        if self.is_part and self.sample:
            return self.sample.values()
        return self.saved.metrics if self.saved else self.result.metrics

    def part(self, positions: Sequence[int]) -> "Cell":
        """The cell of those utterances alone."""
        assert self.sample
        sample, whole = self.sample.part(positions), self.result
        result = Result.of(self.sample.counts_at(positions), whole.language, whole.unit, whole.profile, whole.signature)
        result = replace(result, missing_hypotheses=tuple(filter(self._missing.__contains__, sample.ids)))
        return Cell(self.system, result, self.dataset, sample=sample, is_part=True)

    @cached_property
    def _missing(self) -> frozenset[str]:
        return frozenset(self.result.missing_hypotheses)

    def fits(self, other: "Cell") -> bool:
        """Whether the two have the same references, as far as is known. Samples must also have them in one order."""
        if self.sample and other.sample:
            return self.sample.references == other.sample.references
        return self.references == other.references or not (self.references and other.references)

    def lacks(self, row: Row) -> bool:
        """Whether the system gave no hypothesis for this row, so that it counts as all deleted."""
        return row.id in self._missing

    def value(self, figure: str) -> float | None:
        return self.result.error_rate if figure in (ERROR_RATE, self.result.metric) else self.metrics.get(figure)


class Standing(NamedTuple):
    """Where one system stands in a ranking."""

    value: float | None
    interval: Interval | None = None
    is_best: bool = False
    tied_with: tuple[str, ...] = ()
    """The best systems from which it cannot be told."""
    missing: int = 0
    """How many hypotheses the system lacks. They count as all deleted."""

    @property
    def is_tied(self) -> bool:
        return bool(self.tied_with)


@dataclass(frozen=True)
class Ranking:
    """The systems in the order of one figure."""

    standings: Mapping[str, Standing]
    """By system, best first. Those that have nothing to measure come last."""
    evidence: Evidence | None = None
    """None where nothing was resampled. In each of its differences, the first system is the one that is ahead."""

    @staticmethod
    def of(figure: str, cells: Mapping[str, Cell], resampling: Resampling) -> "Ranking":
        standings = standings_of(figure, {system: cell.value(figure) for system, cell in cells.items()})
        measured = sorted(system for system, standing in standings.items() if standing.value is not None)
        samples = {system: sample for system in measured if (sample := cells[system].sample)}
        evidence = None
        if len(samples) > (0 if resampling.intervals else 1):
            from polywer.reports.statistics.paired import resample

            evidence = resample(figure, samples, resampling).in_order([*standings])
        best = [system for system, standing in standings.items() if standing.is_best]
        for system, standing in standings.items():
            interval, close = None, set()
            if saved := cells[system].saved:
                interval, close = saved.intervals.get(figure), set(saved.tied_with.get(figure, ()))
            elif evidence:
                interval, close = evidence.intervals.get(system), evidence.not_told_from(system)
            tied_with = () if standing.is_best else tuple(name for name in best if name in close)
            missing = len(cells[system].result.missing_hypotheses)
            standings[system] = standing._replace(interval=interval, tied_with=tied_with, missing=missing)
        return Ranking(standings, evidence)


def standings_of(figure: str, values: Mapping[str, float | None]) -> dict[str, Standing]:
    """Best first, and equals by name. A system that stands alone is not the best of anything."""
    known = {system: FIGURES[figure].worse_sign * value for system, value in values.items() if value is not None}
    best = min(known.values()) if len(known) > 1 else inf
    order = sorted(values, key=lambda system: (known.get(system, inf), system))
    return {system: Standing(values[system], is_best=known.get(system) == best) for system in order}


@dataclass(frozen=True)
class Line:
    """The systems that were scored alike, on the same utterances of one language."""

    cells: Mapping[str, Cell]
    """By system."""
    rankings: Mapping[str, Ranking] = field(repr=False)
    """By figure: `error_rate`, then the chosen metrics."""
    _: KW_ONLY
    groups: Sequence["Group"] = field(default=(), repr=False)
    """Those that `group_by` asked for."""
    suspects: Sequence["Suspect"] = field(default=(), repr=False)
    """The references that may be wrong, worst first, if the line was audited."""
    without_suspects: "Line | None" = field(default=None, repr=False)
    """The line of the other utterances. None where there are no suspects, or no others."""

    @staticmethod
    def of(cells: Mapping[str, Cell], figures: Iterable[str], resampling: Resampling) -> "Line":
        return Line(cells, {figure: Ranking.of(figure, cells, resampling) for figure in figures})

    @property
    def result(self) -> Result:
        """Any system's: they share the language, metric, signature, utterances and reference length."""
        return next(iter(self.cells.values())).result

    @property
    def dataset(self) -> str:
        return next(iter(self.cells.values())).dataset

    @property
    def language(self) -> str:
        return self.result.language

    @property
    def language_name(self) -> str:
        return english_name(self.language)

    def standings(self, figure: str = ERROR_RATE) -> Mapping[str, Standing]:
        return self.rankings[figure].standings

    def rank_of(self, system: str) -> int:
        """By the error rate, from 1. Systems with the same rate share a rank."""
        errors = self.cells[system].result.errors
        return 1 + sum(cell.result.errors < errors for cell in self.cells.values())

    @property
    def samples(self) -> list[Sample]:
        return [cell.sample for _, cell in sorted(self.cells.items()) if cell.sample]

    def part(self, positions: Sequence[int], resampling: Resampling) -> "Line":
        """The systems ranked on those utterances alone."""
        cells = {system: cell.part(positions) for system, cell in self.cells.items()}
        if resampling.by and not any(cell.sample and cell.sample.has(resampling.by) for cell in cells.values()):
            resampling = replace(resampling, by=UTTERANCE)  # The whole line has the column, but these rows lack it.
        return Line.of(cells, self.rankings, resampling)

    def grouped(self, grouping: Grouping, resampling: Resampling) -> "Line":
        if not grouping:
            return self
        within, found = grouping.within_groups(resampling), grouping.groups(self.samples)
        return replace(self, groups=[Group(each.labels, self.part(each.positions, within)) for each in found])


class Group(NamedTuple):
    """The utterances of a line that have the same values in the columns of `group_by`."""

    labels: Mapping[str, str]
    """By column."""
    line: Line

    @property
    def name(self) -> str:
        return name_of(self.labels)

    def to_dict(self, system: str) -> dict[str, Any]:
        """As `score` gives a group, and how the system stands among the others."""
        cell, standings = (
            self.line.cells[system],
            {name: self.line.standings(name)[system] for name in self.line.rankings},
        )
        values = {name: each.value for name, each in standings.items() if name != ERROR_RATE}
        intervals = {name: each.interval for name, each in standings.items() if each.interval}
        return {
            **group_fields(self.name, cell.result, GroupFigures(self.labels, values, intervals)),
            "best": standings[ERROR_RATE].is_best,
            "tied_with": {name: [*each.tied_with] for name, each in standings.items() if each.tied_with},
        }


def lines_of(cells: Iterable[Cell], figures: Sequence[str], resampling: Resampling) -> list[Line]:
    """Cells that differ in their signature or their references get lines of their own, and so are never compared."""
    alike: dict[object, list[dict[str, Cell]]] = defaultdict(list)
    for cell in cells:
        result = cell.result
        test_set = result.utterances, result.reference_length, frozenset(result.excluded)
        rivals = alike[cell.dataset, result.signature, test_set]
        if not (found := next((each for each in rivals if all(map(cell.fits, each.values()))), {})):
            rivals.append(found)
        if found.setdefault(cell.system, cell) is not cell:
            raise InputError(f"there are two results for {cell.name}. Leave one out, or rename its system.")
    lines = [Line.of(found, figures, resampling) for rivals in alike.values() for found in rivals]
    return sorted(lines, key=lambda line: (line.dataset, line.language_name, line.result.signature, [*line.cells]))


@dataclass(frozen=True)
class Bands:
    """Accuracy bands, as vendors publish them."""

    thresholds: tuple[float, ...] = (5, 10, 25, 50)
    """The highest error rate of each band but the last, in percent."""

    @staticmethod
    def of(thresholds: str | Iterable[float] | None) -> "Bands":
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
        return BAND_NAMES[
            bisect_left(self.thresholds, round(100 * rate, 9))
        ]  # Rounding keeps 7/100 from being above 7%.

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
