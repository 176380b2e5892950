"""The plain unit-cost alignment that every count comes from.

Places in an alignment are *columns*: each hit, substitution, deletion and insertion is one.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

type Range = tuple[int, int]
type Edit = tuple[str, int, int]
"""`replace`, `delete` or `insert`, with its position in the reference and in the hypothesis."""
type Block = tuple[str, int, int, int, int]
"""`equal` or one of the edits, with its start and end in the reference and then in the hypothesis."""
type Units = tuple[Sequence[str], Sequence[str]]
"""What is counted of a reference and of its hypothesis."""

BAND = 31
"""rapidfuzz starts with a band this wide and doubles it, which makes long texts fast."""
UNBANDED = 64
"""Up to this length rapidfuzz uses no band, and passing one only costs time."""
LONG = 10_000
"""In characters. The time to align grows with the square of the length, and from here on that shows."""
ANCHOR = 24
"""So many characters, found just once in a stretch of each text, are taken for the same place."""


def edits(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Edit]:
    if len(reference) > LONG and isinstance(reference, str) and isinstance(hypothesis, str):
        # rapidfuzz is much quicker with the first 256 code points, so the commonest characters get those.
        commonest = Counter(reference + hypothesis).most_common()
        codes = {ord(character): code for code, (character, _) in enumerate(commonest)}
        reference, hypothesis = reference.translate(codes), hypothesis.translate(codes)
    return Levenshtein.editops(reference, hypothesis, score_hint=BAND).as_list()  # type: ignore[return-value]


def rough_edits(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Edit]:
    """As `edits`, to find where the errors are but not to count them: a long text is aligned a section at a time."""
    if len(reference) <= LONG or not isinstance(reference, str) or not isinstance(hypothesis, str):
        return edits(reference, hypothesis)
    script: list[Edit] = []
    i = j = 0
    at = LONG // 2
    while at + ANCHOR <= len(reference):
        anchor, expected = reference[at : at + ANCHOR], j + at - i
        near = max(j, expected - LONG // 4), expected + LONG // 4
        if hypothesis.count(anchor, *near) == reference.count(anchor, at - LONG // 4, at + LONG // 4) == 1:
            other = hypothesis.index(anchor, *near)
            script += [(action, i + a, j + b) for action, a, b in edits(reference[i:at], hypothesis[j:other])]
            i, j, at = at, other, at + LONG // 2
        at += ANCHOR
    return script + [(action, i + a, j + b) for action, a, b in edits(reference[i:], hypothesis[j:])]


def blocks(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Block]:
    """The same alignment as `edits`, as runs that cover both texts."""
    return Levenshtein.opcodes(reference, hypothesis, score_hint=BAND).as_list()


def distance(reference: Sequence[str], hypothesis: Sequence[str]) -> int:
    if len(reference) <= UNBANDED:
        return Levenshtein.distance(reference, hypothesis)
    return Levenshtein.distance(reference, hypothesis, score_hint=BAND)


def distances(references: Sequence[Sequence[str]], hypotheses: Sequence[Sequence[str]]) -> list[list[int]]:
    """The distance of every reference to every hypothesis."""
    from rapidfuzz.process import cdist

    return cdist(references, hypotheses, scorer=Levenshtein.distance).tolist()  # type: ignore[no-any-return]


def hull(ranges: Iterable[Range]) -> Range:
    starts, ends = zip(*ranges, strict=True)
    return min(starts), max(ends)


class ErrorRun(NamedTuple):
    """The errors between two hits: their columns, and their positions on each side."""

    columns: Range
    reference: Range
    hypothesis: Range


class Columns:
    """Two texts laid out against each other. Side 0 is the reference and side 1 the hypothesis."""

    def __init__(self, reference: Sequence[str], hypothesis: Sequence[str], script: list[Edit]) -> None:
        self.texts = reference, hypothesis
        self.edits = script
        self.gaps: tuple[list[int], list[int]] = [], []
        """For each side, the positions that the other side's surplus stands before."""
        self.gap_columns: tuple[list[int], list[int]] = [], []
        """For each side, the columns in which it has nothing."""
        runs = []
        run = [0, -1]
        for action, i, j in script:
            column = i + len(self.gaps[0])
            if run[1] != column:
                runs.append(run := [column, column, i, i, j, j])
            run[1] += 1
            run[3] += action != "insert"
            run[5] += action != "delete"
            if action != "replace":
                side = action == "delete"
                self.gaps[side].append(j if side else i)
                self.gap_columns[side].append(column)
        self.runs = [tuple.__new__(ErrorRun, ((a, b), (c, d), (e, f))) for a, b, c, d, e, f in runs]
        self.width = len(reference) + len(self.gaps[0])

    def __iter__(self) -> Iterator[tuple[str, int | None, int | None]]:
        """Each column: `equal` or an edit, and its position on each side that has something there."""
        i = j = 0
        for action, i_next, j_next in self.edits:
            for hit in range(i_next - i):
                yield "equal", i + hit, j + hit
            yield action, None if action == "insert" else i_next, None if action == "delete" else j_next
            i, j = i_next + (action != "insert"), j_next + (action != "delete")
        for hit in range(len(self.texts[0]) - i):
            yield "equal", i + hit, j + hit

    @cached_property
    def of_positions(self) -> tuple[list[int], ...]:
        """For each side, the column of each of its positions."""
        return tuple([at for at in range(self.width) if at not in empty] for empty in map(set, self.gap_columns))

    def positions(self, side: int, columns: Range) -> Range:
        """What one side has in a range of columns."""
        (start, end), empty = columns, self.gap_columns[side]
        return start - bisect_left(empty, start), end - bisect_left(empty, end)

    def text_in(self, side: int, columns: Range) -> Sequence[str]:
        return self.texts[side][slice(*self.positions(side, columns))]

    def runs_in(self, columns: Range) -> list[ErrorRun]:
        """The runs of errors that reach into a range of columns."""
        first = bisect_right(self.runs, columns[0], key=lambda run: run.columns[1])
        return self.runs[first : bisect_left(self.runs, columns[1], key=lambda run: run.columns[0])]
