"""The results of many systems, as `report` and `compare` both hold them.

A `Cell` is one system's result on one test set. A `Line` has the cells that may be compared, and a `Ranking` of them
for each figure.
"""

# So that `inspect.signature` works on public names whose annotations are imported only for type checkers.
from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from lang_rules import english_name
from polywer.errors import InputError
from polywer.metrics.table import ERROR_RATE, FIGURES
from polywer.metrics.timing import Timing
from polywer.reports.groups import Grouping, name_of
from polywer.reports.statistics import Evidence, Interval
from polywer.reports.statistics.sample import UTTERANCE, Resampling, Sample
from polywer.results import GroupFigures, Result, Row, group_fields

if TYPE_CHECKING:
    from polywer.analysis.audit import Suspect
    from polywer.reports.spelling import Spelling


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
    spelling: Spelling | None = field(default=None, repr=False)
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

    def part(self, positions: Sequence[int]) -> Cell:
        """The cell of those utterances alone."""
        assert self.sample
        sample, whole = self.sample.part(positions), self.result
        result = Result.of(self.sample.counts_at(positions), whole.language, whole.unit, whole.profile, whole.signature)
        result = replace(result, missing_hypotheses=tuple(filter(self._missing.__contains__, sample.ids)))
        return Cell(self.system, result, self.dataset, sample=sample, is_part=True)

    @cached_property
    def _missing(self) -> frozenset[str]:
        return frozenset(self.result.missing_hypotheses)

    def fits(self, other: Cell) -> bool:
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
    def of(figure: str, cells: Mapping[str, Cell], resampling: Resampling) -> Ranking:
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
    groups: Sequence[Group] = field(default=(), repr=False)
    """Those that `group_by` asked for."""
    suspects: Sequence[Suspect] = field(default=(), repr=False)
    """The references that may be wrong, worst first, if the line was audited."""
    without_suspects: Line | None = field(default=None, repr=False)
    """The line of the other utterances. None where there are no suspects, or no others."""

    @staticmethod
    def of(cells: Mapping[str, Cell], figures: Iterable[str], resampling: Resampling) -> Line:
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

    def part(self, positions: Sequence[int], resampling: Resampling) -> Line:
        """The systems ranked on those utterances alone."""
        cells = {system: cell.part(positions) for system, cell in self.cells.items()}
        if resampling.by and not any(cell.sample and cell.sample.has(resampling.by) for cell in cells.values()):
            resampling = replace(resampling, by=UTTERANCE)  # The whole line has the column, but these rows lack it.
        return Line.of(cells, self.rankings, resampling)

    def grouped(self, grouping: Grouping, resampling: Resampling) -> Line:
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
