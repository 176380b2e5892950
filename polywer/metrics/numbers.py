"""Numbers and units whose value changed."""

from bisect import bisect_right, insort
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from operator import attrgetter, itemgetter
from typing import NamedTuple

from lang_rules import Phrase, Quantity, QuantityFinder, as_ranges, roman_numerals
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import hull
from polywer.align.sides import AlignedText
from polywer.metrics.mentions import (
    LONGEST_REPEAT,
    Fault,
    Mention,
    Place,
    as_one,
    overlapping,
    places,
    unmatched,
)

MONTH_REACH = len(" the ") + 1
SHORTEST_STRING = 4
"""So many digits may be said in any groups, unless they measure something."""

_COLUMNS = attrgetter("columns")
_Found = tuple[int, int, Quantity | Phrase]
"""With its place in the running text."""


class _Number(NamedTuple):
    quantities: tuple[Quantity, ...]
    """Several for a written date, time or price."""
    in_range: tuple[Quantity, ...]
    """The same, with the unit and the scale of the number beside them."""
    written: tuple[Phrase, ...]
    """Those of its parts that were written in digits."""

    @property
    def digits(self) -> str:
        return "".join(quantity.digits for quantity in self.quantities)

    @property
    def is_doubtful(self) -> bool:
        return not self.written and all(quantity.is_doubtful for quantity in self.quantities)


def wrong_numbers(alignment: Alignment, numbers: Sequence[list[Mention]], finder: QuantityFinder) -> Iterator[Fault]:
    """`numbers` are those of the reference and, if it has errors, of the hypothesis."""
    for place in places(alignment.columns, numbers[0], numbers[1]) if alignment.columns.runs else ():
        if (faults := list(_faults(place, alignment))) and not _is_same_time(place, alignment, finder):
            yield from faults


def numbers_in(side: AlignedText, finder: QuantityFinder) -> list[Mention]:
    found = _found(side, finder)
    quantities = sorted(what for *_, what in found if isinstance(what, Quantity))
    in_range = dict(zip(quantities, as_ranges(quantities, side.text), strict=True))
    mentions = []
    for group in _groups(found):
        phrases = tuple(what for *_, what in group if isinstance(what, Phrase))
        own = tuple(what for *_, what in group if isinstance(what, Quantity))
        number = _Number(own, tuple(map(in_range.__getitem__, own)), phrases)
        if key := number.digits or "".join(phrase.written for phrase in phrases):
            mentions.append(Mention(side.columns(*hull(each[:2] for each in group)), key, number))
    return _without_stutters(mentions, side)


def _found(side: AlignedText, finder: QuantityFinder) -> list[_Found]:
    text = side.text
    written: list[_Found] = [
        (text.starts[start], text.ends[end - 1], phrase)
        for start, end, phrase in side.normalized.spans()
        if phrase.kind == "number" and start < end
        if any(map(str.isdigit, phrase.written))  # A Roman numeral may be a word.
    ]
    pauses = {text.starts[at] for at in side.pauses if at < len(text.starts)}
    # Two written numbers are two, even where their words could be one: `20 5`.
    pauses |= {after[0] for before, after in pairwise(written) if after[0] - before[1] < 2}
    quantities = [*finder.find(text, pauses), *roman_numerals(text, side.normalized)]
    return written + [(quantity.start, quantity.end, quantity) for quantity in quantities]


def _groups(found: list[_Found]) -> list[list[_Found]]:
    """A written number with the quantities that say it, and a month with the numbers beside it."""
    groups: list[list[_Found]] = []
    reached = 0
    for start, end, what in sorted(found, key=itemgetter(0)):
        reach = MONTH_REACH if isinstance(what, Quantity) and what.month else 0
        if not groups or start - reach >= reached:
            groups.append([])
        groups[-1].append((start, end, what))
        reached = max(reached, end + reach)
    return groups


def _without_stutters(mentions: list[Mention], side: AlignedText) -> list[Mention]:
    """*Two, two tablets* is one number. In a string of digits, each of them counts."""
    kept = mentions[:1]
    for at, (first, again) in enumerate(pairwise(mentions)):
        if first.key == again.key and _is_stutter(mentions[max(0, at - 1) : at + 3], first, again, side):
            kept[-1] = again._replace(columns=(kept[-1].columns[0], again.columns[1]))
        else:
            kept.append(again)
    return kept


def _is_stutter(around: list[Mention], first: Mention, again: Mention, side: AlignedText) -> bool:
    (start, end), (next_start, _) = side.tokens(first.columns), side.tokens(again.columns)
    if next_start - start not in side.text.repeats_of(start, end, LONGEST_REPEAT):
        return False
    if next_start > end or any(quantity.is_measure for quantity in again.detail.quantities):
        return True
    touching = sum(side.tokens(a.columns)[1] == side.tokens(b.columns)[0] for a, b in pairwise(around))
    return touching == 1 and bisect_right(side.pauses, end) > bisect_right(side.pauses, end - 1)


def _faults(place: Place, alignment: Alignment) -> Iterator[Fault]:
    pairs, lost, added = unmatched(place)
    for said, written in pairs:
        if not _agree([said], [written]):
            insort(lost, said, key=_COLUMNS)
            insort(added, written, key=_COLUMNS)
    # Numbers that ran together or fell apart are one error: `5 to 10` and `510`.
    is_regrouped = _digits(lost) == _digits(added) and len(lost) != len(added)
    tangles = list(overlapping(lost, added, [place.columns] * is_regrouped))
    if lost and added and _agree(lost, added):
        return
    faults = [
        Fault(as_one(mine), as_one(theirs))
        for _, mine, theirs in tangles
        if mine and theirs and not _agree(mine, theirs)
    ]
    lost = [mention for _, mine, theirs in tangles if not theirs for mention in mine]
    added = [mention for _, mine, theirs in tangles if not mine for mention in theirs]
    sure_first = (sorted(each, key=lambda mention: mention.detail.is_doubtful) for each in (lost, added))
    faults += [Fault(said, written) for said, written in zip_longest(*sure_first)]
    yield from (fault for fault in sorted(faults, key=_COLUMNS) if _is_real(fault, alignment))


def _digits(mentions: list[Mention]) -> str:
    return "".join(str(mention.key) for mention in mentions)


def _agree(said: list[Mention], written: list[Mention]) -> bool:
    sides = [[mention.detail for mention in side] for side in (said, written)]
    mine, theirs = ([each for number in side for each in number.quantities] for side in sides)
    in_range = [[each for number in side for each in number.in_range] for side in sides]
    if in_range != [mine, theirs] and _groups_in(in_range[0]) == _groups_in(in_range[1]) and _are_alike(*in_range):
        return True
    if _digits(said) != _digits(written) or not _are_alike(mine, theirs):
        return False
    # `$1.50` and `150` are said with the same digits; `24½` and `24.5` have the same value.
    match [number.written for side in sides for number in side]:
        case [[one], [other]] if "." not in _digits(said) and one.contradicts(other):
            return False
    return _groups_in(mine) == _groups_in(theirs) or _may_regroup(*sides)


def _groups_in(quantities: Sequence[Quantity]) -> list[str]:
    return [group for quantity in quantities for group in quantity.groups]


def _are_alike(*sides: list[Quantity]) -> bool:
    """Whether all but the digits agrees: the months, the counters and the units."""
    for name in ("month", "counter"):
        mine, theirs = ({getattr(quantity, name) for quantity in side} - {0, ""} for side in sides)
        if mine and theirs and mine != theirs:
            return False
    said, written = ([unit for quantity in side for unit in quantity.units] for side in sides)
    # `15 mg a day` and `15 mg daily` agree as far as both go.
    return bool(said) == bool(written) and all(map(frozenset.__and__, said, written, strict=False))


def _may_regroup(*sides: list[_Number]) -> bool:
    """Whether the digits are a string, as a year or a phone number is, and not *two 25 mg* or *5 to 10*."""
    rows = [[quantity for number in side for quantity in number.quantities] for side in sides]
    for before, after in (pair for side in sides for pair in pairwise(side)):
        if before.quantities and after.quantities and after.quantities[0].start > before.quantities[-1].end + 1:
            return False
    groups = max(map(_groups_in, rows), key=len)
    if len(groups) > 2 and all(len(group) == 1 for group in groups):
        return True
    is_measure = any(quantity.is_measure for row in rows for quantity in row if len(row) == 1 or quantity is row[-1])
    is_date = any(quantity.month for row in rows for quantity in row)
    return is_date or (not is_measure and (len("".join(groups)) >= SHORTEST_STRING or max(map(len, sides)) == 1))


def _is_same_time(place: Place, alignment: Alignment, finder: QuantityFinder) -> bool:
    """Whether one side's hours and minutes are the other's time: *four forty-five*, *quarter to five*."""
    mine, theirs = ([each for mention in side for each in mention.detail.quantities] for side in place[1:])
    said, written = (text.replace(" ", "") for text in alignment.texts_in(place.columns))
    return said != written and any(
        other and finder.says_time(_groups_in(plain), side.text, other[0].start, other[-1].end)
        for plain, other, side in ((mine, theirs, alignment.hypothesis), (theirs, mine, alignment.reference))
    )


def _is_real(fault: Fault, alignment: Alignment) -> bool:
    runs = alignment.columns.runs_in(fault.columns)
    if not runs:
        return False
    numbers: list[_Number] = [mention.detail for mention in fault if mention]
    units = [[unit for quantity in number.quantities for unit in quantity.units] for number in numbers]
    if len(numbers) == 2:
        # Of two doubtful ones inside longer words, only those with the same ending: 三个 and 四个.
        are_whole = all(quantity.is_whole for number in numbers for quantity in number.quantities)
        end_alike = runs[-1].columns[1] <= fault.columns[1] and units[0] == units[1]
        return are_whole or end_alike or not all(number.is_doubtful for number in numbers)
    # `one day` and `the day` differ only in their article.
    keeps_unit = numbers[0].digits == "1" and units[0] and runs[-1].columns[1] < fault.columns[1]
    return not (numbers[0].is_doubtful or keeps_unit)
