"""What `--top` gathers while a corpus is scored."""

from collections.abc import Callable
from heapq import heappush, heappushpop

from lang_rules import Cache, Language
from polywer.analysis.confusions import Confusions
from polywer.results import Analysis, Row
from polywer.settings import language_of


class Collectors:
    """Sees every reviewed row, and hands it on."""

    def __init__(self, top: int, on_row: Callable[[Row], object] | None) -> None:
        self.by_language: Cache[str, _Collector] = Cache(lambda code: _Collector(top, language_of(code)))
        self.on_row = on_row

    def add(self, row: Row) -> None:
        self.by_language[row.language].add(row)
        if self.on_row:
            self.on_row(row)

    def analysis(self, language: str) -> Analysis:
        return self.by_language[language].analysis()


class _Collector:
    def __init__(self, top: int, language: Language) -> None:
        self.top = top
        self.confusions = Confusions(language)
        self.worst, self.hallucinations = _Worst(top), _Worst(top)

    def add(self, row: Row) -> None:
        assert row.review
        if row.counts.errors:
            self.worst.add(row)
            self.confusions.add(row.review)
            if row.review.hallucination:
                self.hallucinations.add(row)

    def analysis(self) -> Analysis:
        most_frequent = self.confusions.most_frequent
        substitutions = most_frequent(self.top, lambda each: each.reference and each.hypothesis)
        return Analysis(
            substitutions,
            most_frequent(self.top, lambda each: not each.hypothesis),
            most_frequent(self.top, lambda each: not each.reference),
            self.worst.rows(),
            self.hallucinations.rows(),
            self.hallucinations.seen,
            self.confusions.is_exact,
            frozenset(each for each in substitutions if each[:2] in self.confusions.sound_alike),
        )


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
