"""`--group-by`: which utterances belong together."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, log10
from typing import NamedTuple

from polywer.errors import InputError
from polywer.readers import plain_name
from polywer.reports.statistics.sample import CLUSTER_COLUMNS, UTTERANCE, Resampling, Sample, labels_in

type GroupBy = str | Iterable[str] | None
"""Columns, in a list or with commas between them."""

BINS = 5
MOST_VALUES = 12
"""A column of numbers with more different values than this is put into bins."""
EACH = "each"
_NUMBER = re.compile(r"[-+]?(?:(?:0|[1-9][0-9]*)(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
"""With a leading zero, digits are a code."""
_NO_NUMBER = ("", "nan", "na", "n/a", "null", "none")
_NAMES_A_THING = re.compile(r"(?:^|[._])(?:id|no|number|code|speaker|channel|session|chapter|call)$")
"""Whole numbers under such a name are labels, and neighbours among them have nothing in common."""


class Column(NamedTuple):
    """`duration`, `duration:5:10` with the edges of its bins, or `age:each` for no bins."""

    name: str
    edges: tuple[float, ...] = ()
    may_be_binned: bool = True

    @staticmethod
    def of(given: str) -> Column:
        name, *rest = (part.strip() for part in given.split(":"))
        if [part.lower() for part in rest] == [EACH]:
            return Column(name, may_be_binned=False)
        if not rest or not all(map(_NUMBER.fullmatch, rest)):
            return Column(given.strip())
        edges = tuple(map(float, rest))
        if any(low >= high for low, high in pairwise(edges)):
            raise InputError(f"the edges of the bins must rise, as in {name}:5:10:20, not {given}")
        return Column(name, edges)

    def places(self, samples: Sequence[Sample]) -> list[tuple[int | None, str]]:
        """For each utterance, the number of its bin if the column has bins, and its label."""
        labels = labels_in(samples, plain_name(self.name)) or [""] * len(samples[0].ids)
        distinct = dict.fromkeys(labels)
        numbers = {label: float(label.replace(",", ".")) for label in distinct if _NUMBER.fullmatch(label)}
        words = [label for label in distinct if label not in numbers and label.lower() not in _NO_NUMBER]
        if self.edges and words:
            raise InputError(f"the column {self.name!r} holds {words[0]!r}, which is no number and fits no bin.")
        edges = self.edges
        if not (edges or words) and self._is_a_measure(numbers.values()):
            edges = _round_edges(sorted(numbers[label] for label in labels if label in numbers))
        places: dict[str, tuple[int | None, str]] = {label: (None, label) for label in distinct}
        if edges:
            names = [*_bin_names(edges), ""]
            bins = {
                label: bisect_right(edges, numbers[label]) if label in numbers else len(edges) + 1 for label in distinct
            }
            places = {label: (at, names[at]) for label, at in bins.items()}
        return [places[label] for label in labels]

    def _is_a_measure(self, numbers: Iterable[float]) -> bool:
        name, values = plain_name(self.name), set(numbers)
        is_label = name in CLUSTER_COLUMNS or (_NAMES_A_THING.search(name) and all(map(float.is_integer, values)))
        return self.may_be_binned and len(values) > MOST_VALUES and not is_label


def _round_edges(values: Sequence[float]) -> tuple[float, ...]:
    """Edges that cut rising values into bins of about one size. Each is the roundest number near its quantile."""
    edges = set()
    for bin in range(1, BINS):
        low, middle, high = (values[int(len(values) * (bin + shift) / BINS)] for shift in (-0.4, 0, 0.4))
        power = ceil(log10(abs(middle) or 1))
        steps = (10.0**exponent / parts for exponent in range(power, power - 15, -1) for parts in (1, 2))
        rounded = (float(f"{round(middle / step) * step:.15g}") for step in steps)
        edges.add(next((edge for edge in rounded if low <= edge <= high), middle))
    # Where most values are the lowest one, all the others make the second bin.
    return tuple(sorted(edges - {values[0]})) or (values[bisect_right(values, values[0])],)


def _bin_names(edges: Sequence[float]) -> list[str]:
    texts = [f"{edge:.15g}" for edge in edges]
    return [f"under {texts[0]}", *(f"{low} to {high}" for low, high in pairwise(texts)), f"{texts[-1]} and over"]


class Members(NamedTuple):
    """The utterances of one group."""

    labels: Mapping[str, str]
    """By column. A label is empty where the rows have no value."""
    positions: list[int]
    bins: tuple[int, ...]
    """Its bin in each column that has bins."""

    @property
    def name(self) -> str:
        return name_of(self.labels)


def name_of(labels: Mapping[str, str]) -> str:
    """`female / under 5`. A label that has the separator in it is quoted, so that no two groups share a name."""
    if len(labels) == 1:
        return "".join(labels.values())
    return " / ".join(repr(label) if "/" in label else label or "(none)" for label in labels.values())


@dataclass(frozen=True)
class Grouping:
    """Some columns. There is a group for each combination of their values that occurs."""

    columns: tuple[Column, ...] = ()

    @staticmethod
    def of(group_by: GroupBy) -> Grouping:
        listed = [group_by] if isinstance(group_by, str) else list(group_by or ())
        if not all(isinstance(each, str) for each in listed):
            raise InputError(f"group_by takes the names of columns, not {group_by!r}")
        columns = (Column.of(each) for each in ",".join(listed).split(",") if each.strip())
        return Grouping(tuple({plain_name(column.name): column for column in columns}.values()))

    def __bool__(self) -> bool:
        return bool(self.columns)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def check(self, samples: Sequence[Sample]) -> None:
        """A column may be empty in one language, but not in all."""
        for name in self.names:
            if not any(sample.has(name) for sample in samples):
                known = ", ".join(sorted(set().union(*(sample.columns for sample in samples)))[:30])
                hint = f" The columns are: {known}." if known else ""
                raise InputError(f"no row has a value in the column {name!r}, so there is nothing to group by.{hint}")

    def groups(self, samples: Sequence[Sample]) -> list[Members]:
        """In the order of their bins and labels. The samples are those of some systems on the same utterances."""
        found = defaultdict(list)
        for at, places in enumerate(zip(*(column.places(samples) for column in self.columns), strict=True)):
            found[places].append(at)
        return [
            Members(
                dict(zip(self.names, (label for _, label in places), strict=True)),
                found[places],
                tuple(bin for bin, _ in places if bin is not None),
            )
            for places in sorted(found, key=lambda places: [(bin or 0, not label, label) for bin, label in places])
        ]

    def within_groups(self, resampling: Resampling) -> Resampling:
        """A group that is one speaker or file has no others to draw, so its utterances are drawn."""
        names = {plain_name(name) for name in self.names}
        is_one_cluster = plain_name(resampling.by) in names if resampling.by else names & CLUSTER_COLUMNS.keys()
        return replace(resampling, by=UTTERANCE) if is_one_cluster else resampling
