"""Numbers and units whose value changed."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from operator import itemgetter
from typing import NamedTuple

from lang_rules import Phrase, Quantity, QuantityFinder
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import hull
from polywer.align.sides import AlignedText
from polywer.metrics.mentions import Check, Fault, Mention, Place, places, unmatched

MONTH_REACH = len(" the ") + 1

_Found = tuple[int, int, Quantity | Phrase]
"""With its place in the running text."""


class _Number(NamedTuple):
    quantities: tuple[Quantity, ...]
    """Several for a written date, time or price."""
    written: Phrase | None
    """Where it was written in digits."""

    @property
    def digits(self) -> str:
        return "".join(quantity.digits for quantity in self.quantities)

    @property
    def units(self) -> list[frozenset[str]]:
        return [unit for quantity in self.quantities for unit in quantity.units]

    @property
    def is_doubtful(self) -> bool:
        return not self.written and all(quantity.is_doubtful for quantity in self.quantities)


def check_numbers(alignment: Alignment, finder: QuantityFinder) -> Check:
    said = _mentions(alignment.reference, finder)
    found = places(alignment.columns, said, _mentions(alignment.hypothesis, finder)) if alignment.columns.runs else ()
    faults = [fault for place in found for fault in _faults(place, alignment)]
    wrong = {fault.said.columns for fault in faults if fault.said}
    return Check(sum(not (each.detail.is_doubtful or each.columns in wrong) for each in said), faults)


def _mentions(side: AlignedText, finder: QuantityFinder) -> list[Mention]:
    mentions = []
    for group in _groups(_found(side, finder)):
        phrase = next((found for *_, found in group if isinstance(found, Phrase)), None)
        number = _Number(tuple(found for *_, found in group if isinstance(found, Quantity)), phrase)
        if key := number.digits or (phrase and phrase.written):
            mentions.append(Mention(side.columns(*hull(found[:2] for found in group)), key, number))
    return mentions


def _found(side: AlignedText, finder: QuantityFinder) -> list[_Found]:
    text = side.text
    written: list[_Found] = [
        (text.starts[start], text.ends[end - 1], phrase)
        for start, end, phrase in side.normalized.spans()
        if phrase.kind == "number" and start < end
        if any(map(str.isdigit, phrase.written))  # A Roman numeral may be a word.
    ]
    pauses = {text.starts[at] for at in side.normalized.pauses() if at < len(text.starts)}
    # Two written numbers are two, even where their words could be one: `20 5`.
    pauses |= {after[0] for before, after in pairwise(written) if after[0] - before[1] < 2}
    return written + [(quantity.start, quantity.end, quantity) for quantity in finder.find(text, pauses)]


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


def _faults(place: Place, alignment: Alignment) -> Iterator[Fault]:
    pairs, lost, added = unmatched(place)
    if lost and added and _agree(lost, added):
        lost, added = [], []  # Only the commas differ: *one, two* and *one two*.
    faults = [Fault(said, written) for said, written in pairs if not _agree([said], [written])]
    sure_first = (sorted(each, key=lambda mention: mention.detail.is_doubtful) for each in (lost, added))
    faults += [Fault(said, written) for said, written in zip_longest(*sure_first)]
    yield from (fault for fault in sorted(faults, key=lambda fault: fault.columns) if _is_real(fault, alignment))


def _agree(said: list[Mention], written: list[Mention]) -> bool:
    phrases = [mention.detail.written for mention in (*said, *written)]
    digits = ["".join(str(mention.key) for mention in side) for side in (said, written)]
    # `$1.50` and `150` are said with the same digits; `24½` and `24.5` have the same value.
    if len(phrases) == 2 and all(phrases) and "." not in digits[0] and phrases[0].contradicts(phrases[1]):
        return False
    months = [{each.month for mention in side for each in mention.detail.quantities} - {0} for side in (said, written)]
    if all(months) and months[0] != months[1]:
        return False
    mine, theirs = ([unit for mention in side for unit in mention.detail.units] for side in (said, written))
    # `15 mg a day` and `15 mg daily` agree as far as both go.
    return digits[0] == digits[1] and bool(mine) == bool(theirs) and all(map(frozenset.__and__, mine, theirs))


def _is_real(fault: Fault, alignment: Alignment) -> bool:
    runs = alignment.columns.runs_in(fault.columns)
    if not runs:
        return False
    numbers: list[_Number] = [mention.detail for mention in fault if mention]
    if len(numbers) == 2:
        # Of two doubtful ones inside longer words, only those with the same ending: 三个 and 四个.
        are_whole = all(quantity.is_whole for number in numbers for quantity in number.quantities)
        end_alike = runs[-1].columns[1] <= fault.columns[1] and numbers[0].units == numbers[1].units
        return are_whole or end_alike or not all(number.is_doubtful for number in numbers)
    # `one day` and `the day` differ only in their article.
    keeps_unit = numbers[0].digits == "1" and numbers[0].units and runs[-1].columns[1] < fault.columns[1]
    return not (numbers[0].is_doubtful or keeps_unit)
