"""The words that numbers are made of, learned by having a language's grammar say some."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import Enum, auto
from itertools import islice, product
from typing import NamedTuple

from lang_rules.language import Language
from lang_rules.meaning.arithmetic import SCALES, numbers_in
from lang_rules.meaning.facts import facts_of, folded_wordings
from lang_rules.numbers.expressions import Figure
from lang_rules.numbers.finder import NumberFinder
from lang_rules.numbers.libraries import SLOT
from lang_rules.numbers.tables import WordTable
from lang_rules.rules.templates import wordings
from lang_rules.spans import Readings, each_reading

UNIT_TABLES = ("units", "currencies", "cents", "periods", "counters")
"""A table holds units if its name ends in one of these."""
VALUE_TABLES = ("scales", "decades", "number_words")
"""These name values by their keys. The last is for words that no digits are read as, such as *twice*."""
_MOST_READINGS = 60


class Role(Enum):
    LEAD = auto()
    """A unit, or a joined *and*, that stands before its number."""
    SIGN = auto()
    NUMBER = auto()
    FACTOR = auto()
    """A word for one that is no number by itself: the *a* of *a hundred*."""
    DIGIT = auto()
    """No number by itself: the *oh* of *four oh five*, the *quarters* of *three quarters*."""
    JOINER = auto()
    POINT = auto()
    UNIT = auto()
    PER = auto()
    MONTH = auto()


class Word(NamedTuple):
    role: Role
    value: Decimal = Decimal()
    units: frozenset[str] = frozenset()
    """A pound is a weight or a currency, so there can be several."""
    is_ordinal: bool = False


class Vocabulary:
    """Its words have no spaces, as spacing inside a number is free."""

    def __init__(self, finder: NumberFinder, language: Language) -> None:
        self.finder, self.grammar = finder, finder.grammar
        self.values: dict[str, Decimal] = {}
        self.joiners: set[str] = set()
        self.factors: set[str] = set()
        self.points = set(self._said("{:point}"))
        tables = self.grammar.tables.values()
        self.counters = {str(key) for table in tables if table.name.endswith("counters") for key in table.rows}
        self._learn_numbers()
        cardinals = set(self.values)
        self._learn_ordinals()
        self.ordinals = self.values.keys() - cardinals
        self._learn_halves()
        self.words: dict[str, list[Word]] = defaultdict(list)
        for text, word in self._all_words():
            self.words[text].append(word)
        for meaning, template in facts_of(language).numbers.items():
            value, *unit = meaning.split()
            for text in folded_wordings([template], language):
                if (text := text.replace(" ", "")) not in self.values:
                    self.words[text].append(Word(Role.NUMBER, Decimal(value), frozenset(unit)))
        self.beginnings = {text[:end] for text in self.words for end in range(1, len(text) + 1)}

    def _learn_numbers(self) -> None:
        for number in range(100):
            self._know(self._cardinals(number), number)
        for scale in SCALES:
            # One comes late, so that *hundred* is learned before *one hundred*.
            for multiple in (2, 3, 5, 1, 4, 6, 7, 8, 9):
                self._learn_multiples(multiple * scale)
            for first, rest in [
                *((scale, rest) for rest in (5, 1, 3, 8, 15, 21, 80)),
                *((n * scale, 5) for n in range(2, 10)),
            ]:
                for text in self._cardinals(first + rest):
                    self._learn_sum(text, first, rest)
        for scale in SCALES:
            for multiple in (11, 12, 21, 31):
                self._learn_multiples(multiple * scale)
        self._learn_joined_thousands()
        for table in filter(None, map(self.grammar.tables.get, VALUE_TABLES)):
            for value in (key for key in table.rows if isinstance(key, int)):
                self._know((text for text in self._said(f"{{n:{table.name}}}", value) if len(text) > 2), value)

    def _learn_joined_thousands(self) -> None:
        """Some languages make one new word of each count of thousands. A sample shows whether this one does."""
        if any(self._value(text) != 42_005 for text in islice(self._cardinals(42_005), 1)):
            for thousands in range(10_000, 100_000, 1_000):
                self._learn_multiples(thousands)
                for text in self._cardinals(thousands + 5):
                    self._learn_sum(text, thousands, 5)

    def _learn_ordinals(self) -> None:
        """They have the value of their cardinals. A written ending selects a gender or a case."""
        endings = {key: ending for ending, key in self.grammar.tables["ordinals"].written_forms()}.values()
        for number in (*range(1, 101), *range(200, 1001, 100)):
            written = [text for ending in endings for text in self.read(f"{number}{ending}")]
            texts = [*self._said("{n:ordinal}", number), *(text.replace(" ", "") for text in written)]
            self._know([text for text in texts if self._value(text) != number], number)

    def _learn_halves(self) -> None:
        others = [" ", *self._cardinals(2)]  # Of *half*, *one over two* and *January second*, only the first.
        for text in self.read("1/2"):
            if not any(other in text for other in others):
                self._know([text], Decimal("0.5"))
        for text in self._said("{n:decimal}", Decimal("1.5")):
            if not any(point in text for point in self.points):
                self._learn_sum(text, 1, Decimal("0.5"))

    def _learn_multiples(self, number: int) -> None:
        for text in self._cardinals(number):
            self._learn_multiple(text, number)

    def _learn_multiple(self, text: str, number: int) -> None:
        """Of a factor and a scale, such as *two* and *hundred*, keep the one that is new; or else the whole."""
        if self._value(text) == number:
            return None
        for cut in range(len(text) - 1, 0, -1):
            head, tail = text[:cut], text[cut:]
            factor, scale = self._value(head), self.values.get(tail)
            if factor and scale is None and number / factor in SCALES:
                return self._know([tail], number / factor)
            starts_large = any(self.values.get(head[:end], 0) >= 100 for end in range(cut))
            if factor is None and scale in SCALES and number / scale in range(1, 100) and not starts_large:
                self.factors |= {head} if number == scale else set()
                return self._know([head], number / scale)
        return self._know([text], number)

    def _learn_sum(self, text: str, first: int, rest: int | Decimal) -> None:
        """Of two parts and what joins them, such as *hundred*, *and* and *five*, keep the one that is new."""
        if self._value(text) == first + rest:
            return
        head = next((end for end in range(1, len(text)) if self._value(text[:end]) == first), 0)
        tail = next((at for at in range(head or 1, len(text)) if self._value(text[at:]) == rest), 0)
        if head and tail > head:
            self.joiners.add(text[head:tail])
        elif head and not tail:
            self._know([text[head:]], rest)
        elif tail and not head:
            self._know([text[:tail]], first)
        else:
            self._know([text], first + rest)

    def _value(self, text: str) -> Decimal | None:
        numbers = numbers_in(self._split(text) or ())
        return numbers[0] if len(numbers) == 1 else None

    def _split(self, text: str) -> list[Decimal] | None:
        """The values of the known words that a text consists of."""
        if not text:
            return []
        for end in range(len(text), 0, -1):
            word = text[:end]
            is_known = word in self.values or (word in self.joiners and end < len(text))
            if is_known and (rest := self._split(text[end:])) is not None:
                return [self.values[word], *rest] if word in self.values else rest
        return None

    def _know(self, texts: Iterable[str], number: int | Decimal) -> None:
        for text in texts:
            if not any(map(str.isdigit, text)):
                self.values.setdefault(text, Decimal(number))

    def _cardinals(self, number: int) -> list[str]:
        """Cases and genders may be under any of these forms, but from 100 the last two also have short cuts."""
        forms = ("{n}", "{n:integer}", "{n:bare}") if number < 100 else ("{n}",)
        texts = (text for form in forms for text in self._said(form, number))
        digit_by_digit = self._said("{n:digits}", number) if 10 <= number < 100 else []
        return [text for text in dict.fromkeys(texts) if text not in digit_by_digit]

    def _said(self, template: str, number: int | Decimal = 1) -> list[str]:
        return [text.replace(" ", "") for text in self._spaced(template, number)]

    def _spaced(self, template: str, number: int | Decimal) -> list[str]:
        return _texts(self.grammar.readings([template], {"n": Figure.of(number)}) or "")

    def read(self, written: str) -> list[str]:
        """The readings of a written number, with their spaces."""
        phrases = (phrase for start, end, phrase in self.finder.find(written) if end - start == len(written))
        return [text for phrase in phrases if phrase.readings for text in _texts(phrase.readings())]

    def _parts(self) -> dict[str, int]:
        """The words that are a number only after another: *oh* and the denominators of fractions."""
        parts = {text: digit for digit in range(10) for text in self._said("{n:digit}", digit)}
        for above, below in product((1, 2), (*range(2, 20), *range(20, 101, 10))):
            for words in map(str.split, self.read(f"{above}/{below}")):
                if len(words) == 2 and self.values.get(words[0]) == above:
                    parts.setdefault(words[1], below)
        return {text: value for text, value in parts.items() if text not in self.values and not text.isdigit()}

    def _all_words(self) -> Iterator[tuple[str, Word]]:
        for text, value in self.values.items():
            yield (
                text,
                Word(Role.FACTOR if text in self.factors else Role.NUMBER, value, is_ordinal=text in self.ordinals),
            )
        yield from ((text, Word(Role.DIGIT, Decimal(value))) for text, value in self._parts().items())
        for month in range(1, 13):
            names = (text for text in self._spaced("{n:months}", month) if not self._has_number(text))
            yield from ((text.replace(" ", ""), Word(Role.MONTH, Decimal(month))) for text in names)
        # Where *and* is written on to the next word, it also stands so before a number of its own: وخمسون.
        last_words = {text.split()[-1] for text in self._spaced("{n}", 105) if " " in text}
        yield from (
            (text, Word(Role.LEAD))
            for text in self.joiners
            if any(word.startswith(text) and word not in self.values for word in last_words)
        )
        signs = [text for name in self.grammar.tables["signs"].templates(-1, Decimal(1)) for text in self._said(name)]
        marks = {Role.JOINER: self.joiners, Role.POINT: self.points, Role.SIGN: signs, Role.PER: self._said("{:per}")}
        yield from ((text, Word(role)) for role, texts in marks.items() for text in texts)
        units: dict[tuple[str, Role], set[str]] = defaultdict(set)
        for table in self.grammar.tables.values():
            for text, role, key in self._unit_names(table) if table.name.endswith(UNIT_TABLES) else ():
                units[text, role].add("cent" if table.name == "cents" else key)
        yield from ((text, Word(role, units=frozenset(keys))) for (text, role), keys in units.items())

    def _has_number(self, month: str) -> bool:
        return month[0].isdigit() or any(part in self.values for part in (month[:-1], *month.split()))

    def _unit_names(self, table: WordTable) -> Iterator[tuple[str, Role, str]]:
        for key, row in table.rows.items():
            for name in table.templates(key, Decimal(1)):
                for wording in wordings(name.rpartition(" ? ")[2]) if "{" not in name else ():
                    before, _, after = wording.rpartition(SLOT)
                    for part, role in ((before, Role.LEAD), (after, Role.UNIT)):
                        if text := self.grammar.folded[part].replace(" ", ""):
                            yield text, role, str(key)
            for symbol in (symbol for template in row.written for symbol in wordings(template)):
                # Where a language has names for its units, a letter or a symbol like `in.` is more likely a word.
                is_clear = len(symbol) > 1 and symbol.islower() and not symbol.endswith(".")
                text = self.grammar.folded[symbol].replace(" ", "")
                if text and not text.isalnum():
                    yield from ((text, role, str(key)) for role in (Role.LEAD, Role.UNIT))
                elif text and (is_clear or not self.values):
                    yield text, Role.UNIT, str(key)


def _texts(readings: Readings) -> list[str]:
    texts = (" ".join(text.lower().split()) for text in islice(each_reading(readings), _MOST_READINGS))
    return list(filter(None, dict.fromkeys(texts)))
