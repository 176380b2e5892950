"""The groups of one system's result, as `score` gives them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from operator import add

from polywer.metrics.counts import Counts, fields_of
from polywer.metrics.table import ERROR_RATE, figures_of
from polywer.pair import Pair
from polywer.readers import SYSTEM_NAMES
from polywer.reports.groups import GroupBy, Grouping, Members
from polywer.reports.statistics import FEWEST_CLUSTERS
from polywer.reports.statistics.sample import Resampling, Sample, label_of
from polywer.results import GroupFigures, Result, Row
from polywer.settings import Settings


def breakdown_of(
    group_by: GroupBy, settings: Settings, first: Pair | None, has_files: bool
) -> Breakdown | GroupCounts | None:
    """Unasked, the files of folders are groups, and so are the systems of a table."""
    if grouping := Grouping.of(group_by):
        return Breakdown(grouping, figures_of(settings.metrics))
    column = "file" if has_files else next(filter(((first and first.columns) or {}).get, SYSTEM_NAMES), None)
    return GroupCounts(column, fewest=1 if has_files else 2) if column else None


class GroupCounts:
    """Adds up the counts for each value of one column. It keeps nothing of the rows, so it suits any number of them."""

    def __init__(self, column: str, fewest: int) -> None:
        self.column, self.fewest = column, fewest
        self.sums: dict[str, dict[str, Sequence[int]]] = defaultdict(dict)

    def add(self, row: Row) -> None:
        sums, label = self.sums[row.language], label_of((row.columns or {}).get(self.column, ""))
        fields = fields_of(row.counts)
        sums[label] = [*map(add, sums[label], fields, strict=True)] if label in sums else fields

    def added_to(self, results: list[Result]) -> list[Result]:
        groups = ({name: Counts(*each) for name, each in self.sums[result.language].items()} for result in results)
        return [
            replace(result, groups=own) if len(own) >= self.fewest else result
            for result, own in zip(results, groups, strict=True)
        ]


class Breakdown:
    """Sees the rows of one system, and then gives its results their groups, with figures and intervals."""

    def __init__(self, grouping: Grouping, figures: Sequence[str]) -> None:
        self.grouping = grouping
        self.samples: dict[str, Sample] = defaultdict(lambda: Sample(figures, grouping.names))

    def add(self, row: Row) -> None:
        self.samples[row.language].add(row)

    def added_to(self, results: list[Result]) -> list[Result]:
        if not self.samples:
            return results
        self.grouping.check([*self.samples.values()])
        return [self._with_groups(result, self.samples[result.language]) for result in results]

    def _with_groups(self, result: Result, sample: Sample) -> Result:
        groups = self.grouping.groups([sample])
        result = replace(result, groups={group.name: sample.counts_at(group.positions) for group in groups})
        by_size = sorted(groups, key=lambda group: len(group.positions))  # Groups of one size share their draws.
        figures = {group.name: self._figures(group, sample) for group in by_size}
        order = [group.name for group in groups] if groups[0].bins else [name for name, _ in result.worst_groups()]
        return replace(result, group_figures={name: figures[name] for name in order})

    def _figures(self, group: Members, sample: Sample) -> GroupFigures:
        part = sample.part(group.positions)
        values, intervals = dict.fromkeys(sample.terms) | part.values(), {}
        if len(group.positions) >= FEWEST_CLUSTERS:
            from polywer.reports.statistics.paired import resample

            resampling = self.grouping.within_groups(Resampling(intervals=True))
            found = {name: resample(name, {"": part}, resampling) for name in values if values[name] is not None}
            intervals = {name: each.intervals[""] for name, each in found.items() if each.intervals}
        return GroupFigures(group.labels, {name: values[name] for name in values if name != ERROR_RATE}, intervals)
