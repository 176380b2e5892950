"""What scoring returns, and its JSON form."""

# So that `inspect.signature` works on public names whose annotations are imported only for type checkers.
from __future__ import annotations

from collections.abc import Callable, ItemsView, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from polywer.analysis.hallucination import hallucination_in_scored
from polywer.errors import InputError
from polywer.metrics.counts import Counts, fields_of
from polywer.metrics.table import ALWAYS_GIVEN, METRIC_OF_UNIT
from polywer.pair import ColumnsWithRecord, Pair

if TYPE_CHECKING:
    from polywer.analysis.confusions import Confusion
    from polywer.analysis.explanation import Change, Matrix
    from polywer.analysis.review import Review, Stretch
    from polywer.metrics.tallies import Tallies

FORMAT_VERSION = 1
_GIVEN_FIELDS = {
    "id": "id",
    "language": "language",
    "reference": "original_reference",
    "hypothesis": "original_hypothesis",
}
"""Columns of an input, and the fields of a row that repeat them."""


def metrics_of(counts: Counts, tallies: Tallies | None) -> dict[str, float | None]:
    chosen = tallies.figures() if tallies else {}
    return {**{name: counts.figure(name) for name in ALWAYS_GIVEN}, **chosen}


class GroupFigures(NamedTuple):
    """What is known of a group besides its counts."""

    labels: Mapping[str, str]
    """Its value, or its bin, in each column that was grouped by."""
    metrics: Mapping[str, float | None]
    """The figures of the chosen metrics."""
    intervals: Mapping[str, tuple[float, float]]
    """The 95% interval of `error_rate` and of each of those figures, where there was enough to resample."""


def group_fields(name: str, counts: Counts, figures: GroupFigures | None) -> dict[str, Any]:
    """A group, as the JSON formats give it."""
    fields: dict[str, Any] = {"group": name, "utterances": counts.utterances, **counts.count_fields()}
    if figures:
        intervals = {figure: [*ends] for figure, ends in figures.intervals.items()}
        fields |= {"columns": dict(figures.labels), "metrics": dict(figures.metrics), "intervals": intervals}
    return fields


class _NoRowsError(InputError, AttributeError):
    """It is an AttributeError too, so that tools which look at every attribute of a result pass over `rows`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Result(Counts):
    """The counts of a corpus in one language, and how they were made. Results with one signature add up."""

    language: str
    unit: str
    profile: str
    signature: str
    groups: Mapping[str, Counts] = field(default_factory=dict, repr=False, hash=False)
    """The counts of each group that `group_by` asked for; for folders, of each file."""
    group_figures: Mapping[str, GroupFigures] = field(default_factory=dict, repr=False, compare=False)
    """For each group that `group_by` asked for. A sum of results has none."""
    missing_hypotheses: tuple[str, ...] = ()
    """References that had no hypothesis and count as all deleted: those of the whole input, in any language."""
    extra_hypotheses: tuple[str, ...] = ()
    """Hypotheses that had no reference and are left out."""
    excluded: tuple[str, ...] = ()
    """The IDs that `exclude` left out."""
    tallies: Tallies | None = field(default=None, repr=False, hash=False)
    """What the chosen metrics counted, with the critical errors and the key terms; None if none was chosen."""
    has_speakers: bool = field(default=False, repr=False, compare=False)
    """Whether both sides of some utterance name their speakers."""
    analysis: Analysis | None = field(default=None, repr=False, hash=False)
    """The most frequent errors and the worst utterances, if `top` asked for them. A sum of results has none."""
    kept_rows: tuple[Row, ...] | None = field(default=None, repr=False, compare=False)

    @staticmethod
    def of(counts: Counts, language: str, unit: str, profile: str, signature: str) -> Result:
        return Result(*fields_of(counts), language=language, unit=unit, profile=profile, signature=signature)

    @property
    def rows(self) -> tuple[Row, ...]:
        """The score of each utterance, in order, if `rows=True` asked for them."""
        if self.kept_rows is None:
            raise _NoRowsError("this result has kept no rows. Score with rows=True.")
        return self.kept_rows

    @property
    def counts(self) -> Counts:
        return Counts() + self

    @property
    def metric(self) -> str:
        return METRIC_OF_UNIT[self.unit]

    @property
    def metrics(self) -> dict[str, float | None]:
        return metrics_of(self, self.tallies)

    def __add__(self, other: Counts) -> Result:
        if not isinstance(other, Result):
            return NotImplemented
        if other.signature != self.signature:
            raise InputError(f"results with different signatures do not add up: {self.signature} and {other.signature}")
        if self.metrics.keys() != other.metrics.keys():
            raise InputError("results with different metrics do not add up: ask for the same ones in both")
        shared = {name: self.groups[name] + other.groups[name] for name in self.groups.keys() & other.groups.keys()}
        return replace(
            Result.of(self.counts + other, self.language, self.unit, self.profile, self.signature),
            groups={**self.groups, **other.groups, **shared},
            missing_hypotheses=self.missing_hypotheses + other.missing_hypotheses,
            extra_hypotheses=self.extra_hypotheses + other.extra_hypotheses,
            excluded=self.excluded + other.excluded,
            tallies=self.tallies + other.tallies if self.tallies and other.tallies else None,
            has_speakers=self.has_speakers or other.has_speakers,
            kept_rows=None if None in (self.kept_rows, other.kept_rows) else self.rows + other.rows,
        )

    def to_dict(self) -> dict[str, Any]:
        """What `score --format json` prints."""
        details = {
            "groups": [group_fields(*group, self.group_figures.get(group[0])) for group in self.listed_groups()],
            "missing_hypotheses": list(self.missing_hypotheses),
            "extra_hypotheses": list(self.extra_hypotheses),
            "excluded": list(self.excluded),
            "analysis": self.analysis and self.analysis.to_dict(),
        }
        return {
            "format_version": FORMAT_VERSION,
            **{name: getattr(self, name) for name in ("language", "unit", "metric", "profile", "signature")},
            "utterances": self.utterances,
            "wrong_utterances": self.wrong_utterances,
            **self.count_fields(),
            "metrics": self.metrics,
            **(self.tallies.details() if self.tallies else {}),
            **{name: found for name, found in details.items() if found},
        }

    def listed_groups(self) -> list[tuple[str, Counts]]:
        """Bins stand in their own order, and other groups worst first."""
        return [(name, self.groups[name]) for name in self.group_figures] or self.worst_groups()

    def worst_groups(self) -> list[tuple[str, Counts]]:
        return sorted(
            self.groups.items(), key=lambda item: (-item[1].errors / (item[1].reference_length or 1), item[0])
        )


class Row(Mapping[str, Any]):
    """One utterance's score. As a mapping it is one flat row of a table, so `pandas.DataFrame` takes a list of them."""

    def __init__(
        self,
        pair: Pair,
        language: str,
        counts: Counts,
        reference: str,
        hypothesis: str,
        tallies: Tallies | None = None,
        review: Review | None = None,
    ) -> None:
        self.pair = pair
        """The utterance as it was given, with its original texts."""
        self.language = language
        self.counts = counts
        self.reference = reference
        """As it was scored, like `hypothesis`. From these two texts any other tool can confirm the counts."""
        self.hypothesis = hypothesis
        self.tallies = tallies
        self.review = review
        """The alignment in the original spelling, if it was asked for."""

    @property
    def id(self) -> str:
        return self.pair.id

    @property
    def columns(self) -> Mapping[str, str] | None:
        return self.pair.columns

    @property
    def error_rate(self) -> float | None:
        return self.counts.error_rate

    @property
    def metrics(self) -> dict[str, float | None]:
        return metrics_of(self.counts, self.tallies)

    def terms(self, figure: str) -> tuple[float, ...]:
        """What this utterance adds to the sums that a figure is made of."""
        if self.tallies and figure in self.tallies.ratios:
            return self.tallies.ratios[figure]
        return self.counts.terms(figure)

    @property
    def hallucination(self) -> str:
        """Empty, or in a few words why the hypothesis looks made up."""
        return hallucination_in_scored(self.reference, self.hypothesis, self.counts)

    def to_dict(self) -> dict[str, Any]:
        """A line of `--utterances` in JSON."""
        return self._with_own_columns(self.scores())

    def __getitem__(self, name: str) -> Any:
        return self._cells[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def items(self) -> ItemsView[str, Any]:
        return self._cells.items()  # Several times as fast as the inherited way.

    def __repr__(self) -> str:
        shown = ("id", "error_rate", "reference", "hypothesis")
        return f"Row({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    @cached_property
    def _cells(self) -> dict[str, Any]:
        cells: dict[str, Any] = {}
        for name, value in self.scores().items():
            if name == "metrics":
                cells |= value
            else:
                cells[name] = value  # The list of critical errors takes the place of their number.
        return self._with_own_columns(cells)

    def _with_own_columns(self, fields: dict[str, Any]) -> dict[str, Any]:
        """An input's column whose name is taken becomes `input_NAME`, unless it says the same as a field."""
        columns = self.pair.columns or {}
        for name, value in (columns.record if isinstance(columns, ColumnsWithRecord) else columns).items():
            if name in _GIVEN_FIELDS and str(value) == fields[_GIVEN_FIELDS[name]]:
                continue
            while name in fields:
                name = f"input_{name}"
            fields[name] = value
        return fields

    def scores(self) -> dict[str, Any]:
        """The row as a result's JSON has it. Results get published, so the input's other columns are left out."""
        return {
            "id": self.id,
            "language": self.language,
            **self.counts.count_fields(),
            "metrics": self.metrics,
            **(self.tallies.details() if self.tallies else {}),
            "reference": self.reference,
            "hypothesis": self.hypothesis,
            "original_reference": self.pair.reference,
            "original_hypothesis": self.pair.hypothesis,
            **({"other_references": list(self.pair.other_references)} if self.pair.other_references else {}),
            "hallucination": self.hallucination or None,
            **({"stretches": [stretch.to_dict() for stretch in self.review.stretches]} if self.review else {}),
            **({"turns": [turn._asdict() for turn in self.review.turns]} if self.review and self.review.turns else {}),
        }


type OnRow = Callable[[Row], object] | None
"""A function that is to see each row, if there is one."""


@dataclass(frozen=True)
class Analysis:
    """Each list has at most `top` entries, the largest first."""

    substitutions: tuple[Confusion, ...] = ()
    deletions: tuple[Confusion, ...] = ()
    insertions: tuple[Confusion, ...] = ()
    worst: tuple[Row, ...] = ()
    """By their number of errors, which is what they add to the rate."""
    hallucinations: tuple[Row, ...] = ()
    hallucination_count: int = 0
    is_exact: bool = True
    """False if rare errors had to be forgotten, so that `times` may be too low."""
    same_sounds: frozenset[Confusion] = frozenset()
    """Those of the listed errors that sound the same. Only the metric `sound` looks for them."""

    def to_dict(self) -> dict[str, Any]:
        return {
            **{
                name: [
                    each._asdict() | ({"same_sound": True} if each in self.same_sounds else {})
                    for each in getattr(self, name)
                ]
                for name in ("substitutions", "deletions", "insertions")
            },
            "exact": self.is_exact,
            "worst": [row.scores() for row in self.worst],
            "hallucination_count": self.hallucination_count,
            "hallucinations": [row.scores() for row in self.hallucinations],
        }


@dataclass(frozen=True)
class Explanation:
    reference: str
    hypothesis: str
    result: Result
    changes: tuple[Change, ...]
    review: Review
    alignment: tuple[Stretch, ...]
    """One for each hit, substitution, deletion and insertion, with the units as they were counted."""
    matrix: Matrix | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `explain --format json` prints."""
        return {
            **self.result.to_dict(),
            "reference": self.reference,
            "hypothesis": self.hypothesis,
            "hallucination": self.review.hallucination or None,
            "changes": [change._asdict() for change in self.changes],
            "stretches": [stretch.to_dict() for stretch in self.review.stretches],
            "alignment": [step.to_dict() for step in self.alignment],
            **({"matrix": self.matrix._asdict()} if self.matrix else {}),
        }
