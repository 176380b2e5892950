"""The most frequent errors and the worst utterances of a corpus, gathered in bounded memory."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappush, heappushpop, nsmallest
from typing import Any, NamedTuple

from lang_rules import Language
from polywer.analysis.confusions import confusions_in
from polywer.results import Row

MOST_DISTINCT = 200_000
"""With more different errors than this, the rarer half is forgotten."""
LONGEST_CONFUSION = 100
"""In characters. The rest of a longer one is left out."""


class Confusion(NamedTuple):
    """Whole words in lower case. A deletion has no `hypothesis`, and an insertion no `reference`."""

    reference: str
    hypothesis: str
    times: int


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

    def to_dict(self) -> dict[str, Any]:
        return {
            **{
                name: [confusion._asdict() for confusion in getattr(self, name)]
                for name in ("substitutions", "deletions", "insertions")
            },
            "exact": self.is_exact,
            "worst": [row.to_dict() for row in self.worst],
            "hallucination_count": self.hallucination_count,
            "hallucinations": [row.to_dict() for row in self.hallucinations],
        }


class Collector:
    """Sees the reviewed rows of one language."""

    def __init__(self, top: int, language: Language) -> None:
        self.top, self.language = top, language
        self.confusions: Counter[tuple[str, str]] = Counter()
        self.is_exact = True
        self.worst, self.hallucinations = _Worst(top), _Worst(top)

    def add(self, row: Row) -> None:
        assert row.review
        if not row.counts.errors:
            return
        self.worst.add(row)
        if row.review.hallucination:
            self.hallucinations.add(row)
        self.confusions.update((_cut(said), _cut(heard)) for said, heard in confusions_in(row.review, self.language))
        if len(self.confusions) > MOST_DISTINCT:
            self.confusions, self.is_exact = Counter(dict(self.confusions.most_common(MOST_DISTINCT // 2))), False

    def analysis(self) -> Analysis:
        found = [Confusion(*texts, times) for texts, times in self.confusions.items()]
        return Analysis(
            self._most(each for each in found if each.reference and each.hypothesis),
            self._most(each for each in found if not each.hypothesis),
            self._most(each for each in found if not each.reference),
            self.worst.rows(),
            self.hallucinations.rows(),
            self.hallucinations.seen,
            self.is_exact,
        )

    def _most(self, confusions: Iterable[Confusion]) -> tuple[Confusion, ...]:
        return tuple(nsmallest(self.top, confusions, key=lambda each: -each.times))


class _Worst:
    """The rows with the most errors; of those with as many, the shortest and then the first."""

    def __init__(self, size: int) -> None:
        self.size, self.seen = size, 0
        self.heap: list[tuple[int, int, int, Row]] = []

    def add(self, row: Row) -> None:
        self.seen += 1
        entry = row.counts.errors, -row.counts.reference_length, -self.seen, row
        (heappush if len(self.heap) < self.size else heappushpop)(self.heap, entry)

    def rows(self) -> tuple[Row, ...]:
        return tuple(entry[-1] for entry in sorted(self.heap, reverse=True))


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_CONFUSION else f"{text[:LONGEST_CONFUSION]}…"
