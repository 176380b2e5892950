"""Digits that are a string and not an amount, such as a phone number. They may be written and said in any grouping."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice, product

from lang_rules.cache import Cache
from lang_rules.numbers.cues import UNIT_AFTER, Cues
from lang_rules.numbers.expressions import Figure
from lang_rules.numbers.spoken import Grammar
from lang_rules.spans import InOrder, Meaning, OneOf, Phrase, Readings, Span, Surroundings, each_reading

MOST_DIGITS = 32
"""A longer row of digit groups becomes several strings, so that no span is large."""

_PHONE_NUMBER = 7
"""So many digits are a string whatever follows them, unless they are a round number."""
_POSTCODE = 5
"""So many digits may be said with pauses between them."""
_WIDEST_GROUP = 3
_GROUPS = re.compile(r"(?:0\d{2,4}/)?\(?\d+(?:\)? \d+|\)?-\d+|\)\d+)*(?:\.|'\w+)?").fullmatch
_GAP = re.compile(r"\)? ?[-(]? ?").fullmatch
_DIGITS = re.compile(r"\d+").findall
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d").fullmatch


class DigitStrings:
    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        self.grammar, self.cues = grammar, cues
        self.groups = Cache(_groups)
        self.phrases = Cache(self._phrase)
        self.said = Cache(self._say_group)
        self.words = Cache(self._words)
        self.merges = Cache(self._merges)

    def joined(self, text: str, numbers: Iterable[Span], around: Surroundings | None) -> Iterator[Span]:
        """The numbers of a text, with one span for each string of digits."""
        for row in self._rows(text, numbers):
            start, end = row[0].start, row[-1].end
            groups = [group for span in row for group in self.groups[span.phrase]]
            if self._is_string(groups, text, start, end, around):
                yield Span(start, end, self.phrases[text[start:end], tuple(span.phrase for span in row)])
            else:
                yield from row

    def _rows(self, text: str, numbers: Iterable[Span]) -> Iterator[list[Span]]:
        """Groups of digits with only a space, a hyphen or a bracket between them. Any other number stands alone."""
        row: list[Span] = []
        size = 0
        for span in numbers:
            width = sum(map(len, self.groups[span.phrase]))
            follows = size and width and text[row[-1].end - 1].isdigit() and _GAP(text, row[-1].end, span.start)
            if row and not (follows and size + width <= MOST_DIGITS):
                yield row
                row, size = [], 0
            row.append(span)
            size += width
        if row:
            yield row

    def _is_string(self, groups: list[str], text: str, start: int, end: int, around: Surroundings | None) -> bool:
        digits = "".join(groups)
        if len(digits) < 2:
            return False

        def holds(cue: str) -> bool:
            return self.cues.holds(cue, text, start, end - (text[end - 1] == "."), around)

        if digits[0] == "0" or text[start - 1 : start] == "+":
            return len(digits) > 2 or len(groups) > 1 or holds("before.label")
        if len(groups) == 2 and (_may_be_range(*groups) if "-" in text[start:end] else any(map(_YEAR, groups))):
            return False
        if len(groups) > 2 and all(map(_YEAR, groups)):
            return False
        if len(digits) == 2:
            return len(groups) == 2 and holds("before.label")
        if len(groups) > 2 or (len(digits) >= _PHONE_NUMBER and not digits.endswith("000")):
            return not holds(UNIT_AFTER)
        return not holds("after.noun") or (len(groups) == 1 and holds("before.label") and not holds(UNIT_AFTER))

    def _phrase(self, found: tuple[str, Sequence[Phrase]]) -> Phrase:
        written, parts = found
        digits = "".join(_DIGITS(written))
        ending = self.grammar.folded[written.partition("'")[2]]  # As in the Turkish 49'du.
        meaning = Meaning("digits", digits, None, ending or None)

        def readings() -> Readings:
            as_grouped = (InOrder([self._in_string(part), " "]) for part in parts)
            return OneOf([InOrder(as_grouped), InOrder([self.regrouped(digits), ending])])

        is_alone = len(parts) == 1
        if is_alone and digits.endswith("00") and digits[0] != "0" and "-" not in written:  # It is said as an amount.
            return replace(parts[0], meanings=(*parts[0].meanings, meaning))
        return replace(
            parts[0],
            written=written,
            default=parts[0].default if is_alone and "-" not in written else " ".join(map(self._default, parts)),
            readings=readings,
            meanings=tuple(dict.fromkeys([*parts[0].meanings, meaning])) if is_alone else (meaning,),
            rule=parts[0].rule if is_alone else "digits",
            parts=frozenset[Decimal]().union(*(part.parts for part in parts)),
            crosses_pauses=not written.rstrip(".").isdigit() or len(digits) >= _POSTCODE,
        )

    def _default(self, number: Phrase) -> str:
        """Inside a string, 12-34 is no range, and neither 12 345 nor 2345 has thousands."""
        groups = self.groups[number]
        if number.meanings[0].kind == "digits" or "'" in number.written:
            return number.default
        return " ".join(self.grammar.default(["{n:written_group}"], {"n": Figure(group)}) or group for group in groups)

    def _in_string(self, number: Phrase) -> Readings:
        """Elsewhere 05 may be said "five", but a string has no digit to spare."""
        if number.written[0] == "0" and number.written.rstrip(".").isdigit():
            return OneOf([number.default, self.regrouped(number.written.rstrip("."))])
        return OneOf([self._default(number), number.readings() if number.readings else number.default])

    def regrouped(self, digits: str) -> Readings:
        """Every way to say digits in groups. The ways share their ends, so the tree grows only with the length."""
        ways_from: dict[int, dict[str, Readings]] = {}
        for start in reversed(range(len(digits))):
            ways = ways_from[start] = {}
            for end in range(start + 1, min(start + _WIDEST_GROUP, len(digits)) + 1):
                group = digits[start:end]
                rest = [way for then, way in ways_from.get(end, {"": ""}).items() if not self.merges[group, then]]
                if rest and (said := self.said[group]):
                    ways[group] = InOrder([said, " ", OneOf(rest)])
        return OneOf(ways_from[0].values())

    def _say_group(self, group: str) -> Readings | None:
        said = self.grammar.readings(["{n:string_group}"], {"n": Figure(group)})
        return said or (group if len(group) == 1 else None)

    def _merges(self, groups: tuple[str, str]) -> bool:
        """Whether two groups in a row sound like another number: *twenty, five* like 25, or *quatre, vingt* like 80."""
        if not groups[1] or groups[1][0] == "0":
            return False
        first, second = map(int, groups)
        if second > 9 and first % 10 == 0 and self._starts_with_digit(groups[1]):
            second = int(groups[1][0])
        last = first % 10 or first % 100 or first
        products = (second + (last - 1) * base for base in (10, 20, 100) if second // base == 1)
        others = {last + second, *([last + 10 * second] if last >= 100 else products)}
        heard = {head + tail for head, tail in product(self._sounds(last), self._sounds(second))}
        return any(not heard.isdisjoint(self._sounds(other)) for other in others if other < 1000)

    def _starts_with_digit(self, group: str) -> bool:
        """As *four hundred* does, and *forty* does not."""
        return any(words[0] in self._sounds(int(group[0])) for words in self.words[group] if words)

    def _sounds(self, number: int) -> list[str]:
        return list(map("".join, self.words[str(number)]))

    def _words(self, group: str) -> list[list[str]]:
        return list(map(str.split, islice(each_reading(self.said[group] or ""), 50)))


def _groups(number: Phrase) -> list[str]:
    """The groups of digits that a number is written as. There are none in an amount with a sign, a point or a unit."""
    kind = number.meanings[0].kind
    return _DIGITS(number.written) if kind == "digits" or (kind != "date" and _GROUPS(number.written)) else []


def _may_be_range(first: str, second: str) -> bool:
    """Or a score. `555-0187` is neither."""
    if second[0] == "0":
        return False
    is_rising = int(first) < int(second) and (len(first) == len(second) or second[-1] == "0")
    return is_rising or len(first + second) < _PHONE_NUMBER
