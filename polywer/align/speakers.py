"""Who spoke each unit of an alignment, and which speaker of the hypothesis stands for which of the reference."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, product

from polywer.align.aligner import as_text
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import blocks
from polywer.align.sides import SourceUnits
from polywer.pair import Pair, Segment, has_speakers


def recordings(pairs: Sequence[Pair]) -> list[list[int]]:
    """For each conversation, the positions of its pairs. Labels of speakers hold only within one."""
    found: dict[object, list[int]] = {}
    for at, pair in enumerate(pairs):
        found.setdefault(at if pair.recording is None else pair.recording, []).append(at)
    return list(found.values())


def segments_of_units(alignment: Alignment, side: int, segments: Sequence[Segment]) -> list[int]:
    """For each unit of one side, the position of its segment. The segments' texts, joined, are that side's text."""
    if len(segments) == 1:
        return [0] * len(alignment.units[side])
    placed = alignment.placed_units[side]
    if isinstance(placed, SourceUnits):
        starts = list(accumulate(len(segment.text) + 1 for segment in segments[:-1]))
    else:
        starts = _starts_in_scored(alignment, segments, placed.text)
    return [bisect_right(starts, start) for start, _ in placed.places]


def _starts_in_scored(alignment: Alignment, segments: Sequence[Segment], scored: str) -> list[int]:
    """Where the units have no place in the source, each segment is normalized alone and found in the scored text."""
    normalizer = alignment.normalizer
    texts = [as_text(normalizer.units(normalizer(segment.text).compact)) for segment in segments]
    found = [block for block in blocks("".join(texts), scored) if block[1] < block[2]]
    ends = [block[2] for block in found]
    starts = []
    for start in accumulate(map(len, texts[:-1])):
        at = bisect_right(ends, start)
        starts.append(min(found[at][3] + start - found[at][1], found[at][4]) if at < len(found) else len(scored))
    return starts


def cheapest_assignment(costs: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """The rows and columns of a matrix, paired for the least total. The longer side's surplus is left out."""
    if not (costs and costs[0]):
        return []
    if len(costs) == 1 or len(costs[0]) == 1:  # This spares most runs the import of NumPy.
        return [min(product(range(len(costs)), range(len(costs[0]))), key=lambda cell: costs[cell[0]][cell[1]])]
    import lap
    import numpy as np

    matrix = np.array(costs, dtype=float)
    _, columns, _ = lap.lapjv(matrix - matrix.min(), extend_cost=True)
    return [(row, column) for row, column in enumerate(columns.tolist()) if column >= 0]


class Attribution:
    """The speakers of the units of one recording's alignments, matched so that the most paired units agree."""

    def __init__(self, pairs: Sequence[Pair], alignments: Sequence[Alignment]) -> None:
        self.speakers = [
            (
                _speakers_of_units(alignment, 0, pair.reference_segments),
                _speakers_of_units(alignment, 1, pair.hypothesis_segments),
            )
            for pair, alignment in zip(pairs, alignments, strict=True)
        ]
        """For each pair, the speaker of each unit on its two sides. It is empty where the file names none."""
        self.paired = [
            Counter((said[i], heard[j]) for _, i, j in alignment.unit_columns if i is not None and j is not None)
            for alignment, (said, heard) in zip(alignments, self.speakers, strict=True)
        ]
        """For each pair, how many hits and substitutions each two speakers share."""
        total: Counter[tuple[str, str]] = Counter()
        for counts in self.paired:
            total.update(counts)
        # In the order of their first words, so that their names decide no tie.
        mine, theirs = ([*dict.fromkeys(both[side] for both in total)] for side in (0, 1))
        chosen = cheapest_assignment([[-total[row, column] for column in theirs] for row in mine])
        self.matched = {(mine[row], theirs[column]) for row, column in chosen}


def _speakers_of_units(alignment: Alignment, side: int, segments: Sequence[Segment]) -> list[str]:
    if not has_speakers(segments):
        return [""] * len(alignment.units[side])
    return [segments[at].speaker or "" for at in segments_of_units(alignment, side, segments)]
