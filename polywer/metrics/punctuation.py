"""Punctuation marks, compared where they stand in the alignment of the words."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter

from lang_rules import Language, MarkFinder
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import edits
from polywer.align.sides import PlacedUnits
from polywer.metrics.mentions import Mention, overlapping
from polywer.metrics.meter import Utterance, meaning_signature
from polywer.metrics.tallies import Ratio, Tallies, TermCounts

signature_parts = meaning_signature
PAUSE = "comma"


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        alignment = utterance.of_words()
        said, missed, invented, errors, columns = Counter[str](), Counter[str](), Counter[str](), 0, 0
        for _, reference, hypothesis in overlapping(_marks(alignment, 0), _marks(alignment, 1)):
            mine, theirs = _counted(reference, hypothesis), _counted(hypothesis, reference)
            said.update(mine)
            columns += len(mine)
            for action, i, j in edits(mine, theirs) if mine != theirs else ():
                missed.update(mine[i : i + (action != "insert")])
                invented.update(theirs[j : j + (action != "delete")])
                errors, columns = errors + 1, columns + (action == "insert")
        marks = {name: TermCounts(said[name] - missed[name], missed[name], invented[name]) for name in said | invented}
        total = TermCounts(*map(sum, zip(*marks.values(), strict=True)))
        parts = {f"punctuation_{name}": found for name, found in total.ratios().items()}
        yield Tallies({"punctuation": Ratio(errors, columns), **parts}, recalls={"marks": marks})


@lru_cache(maxsize=256)
def _finder(language: Language) -> MarkFinder:
    return MarkFinder(language)


def _marks(alignment: Alignment, side: int) -> list[Mention]:
    """The key is a mark's name, and the detail whether it is sure to be one.

    Its columns are the gaps that it may stand in, which are several where the other side has more words.
    """
    own, other = alignment.placed_units[side], alignment.placed_units[not side]
    columns = alignment.unit_columns
    at_columns = [-1, *columns.of_positions[side], columns.width]
    holds_silence = cache(partial(_holds_silence, own))
    marks: dict[tuple[int, str], Mention] = {}
    for start, end, name, is_sure in _finder(alignment.normalizer.language).find(own.text):
        following = bisect_right(own.places, start, key=itemgetter(0))
        first, last = at_columns[following] + 1, at_columns[following + 1]
        rules = [place for place, _ in own.marks_in(start, end)]
        if following and own.places[following - 1][1] > start:
            rules.append(own.places[following - 1])
        # A mark inside `3.5` or `May 5, 2020` is part of a spelling, and so is one in the words that say it.
        if any(stop > end for _, stop in rules) or _is_one_wording(other, columns.positions(not side, (first, last))):
            continue
        is_sure = (is_sure and not rules) or not own.text[end : end + 2].strip()
        if (name == PAUSE or not following) and holds_silence(following):
            is_sure = False  # It belongs to the filler, as in *Um. I, uh, think*.
        # The same mark twice in one gap is one: `!!`, or `Yes. Um.` once the filler has gone.
        if is_sure or (following, name) not in marks:
            marks[following, name] = Mention((first, last + 1), name, is_sure)
    return list(marks.values())


def _is_one_wording(side: PlacedUnits, units: tuple[int, int]) -> bool:
    """Whether a rule made the units on both sides of a range together."""
    start, end = units
    return start > 0 and end < len(side.places) and side.places[start - 1] == side.places[end]


def _holds_silence(side: PlacedUnits, following: int) -> bool:
    """Whether the gap before a unit holds a filler or a tag, which is not counted."""
    start = side.places[following - 1][1] if following else 0
    first, last = side.wording_in(start, side.places[following][0] if following < len(side.places) else len(side.text))
    return first < last


def _counted(marks: list[Mention], others: list[Mention]) -> list[str]:
    """A doubtful mark, such as the point of `etc.`, counts only as the partner of one on the other side."""
    wanted = {mark.key for mark in others if mark.detail} - {mark.key for mark in marks if mark.detail}
    return [str(mark.key) for mark in marks if mark.detail or mark.key in wanted]
