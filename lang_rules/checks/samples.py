"""Texts that try out a language's rules, made from the rules themselves. The same on every run."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from babel import Locale

from lang_rules.language import Language
from lang_rules.numbers.tables import WordTable
from lang_rules.rules.templates import Choice, Field, Template, parse
from lang_rules.spans import InOrder, Readings

NUMBERS = ("0", "007", "-4", "2.5", "2,5", "0.05", "1984", "12%", "$5", "15 km", "10:30", "3.10.2020", "1/2", "10-15")
_ODD_NUMBERS = ("00", "9" * 18, "1" + "0" * 30, "25:61", "0/0", "1.2.3", "-0,00", "1,000.5", "٢٥", "२५", "５", "2½")

_INTEGERS = ("0", "1", "2", "3", "05", "11", "21", "100", "1984", "2000", "21000", "1000000", "9" * 18)
_FIELD_VALUES = {
    "int": _INTEGERS,
    "number": (*_INTEGERS, "0.5", "1.05", "2,50", "12.345"),
    "digits": ("0", "007", "555", "0123", "1234567"),
    "hour": ("0", "1", "09", "12", "13", "24"),
    "joined_hour": ("1", "09", "12"),
    "minute": ("00", "05", "15", "30", "45", "59"),
    "day": ("1", "02", "13", "31"),
    "month": ("1", "02", "12"),
    "year": ("1000", "1905", "2000", "2024"),
    "two_digits": ("00", "05", "99"),
    "roman": ("I", "IV", "XXI", "MCMLXXXIV"),
    "word": ("word",),
}
_TRIES_PER_TEMPLATE = 8


@cache
def integers() -> list[int]:
    """Small ones, and large ones that differ in one digit: a speller's faults are in the ones and zeros."""
    random = Random(0)
    found = {*range(130), *(int("".join(digits)) for digits in product("01", repeat=7))}
    found |= {first * 10**power + last for first in (2, 20, 21) for power in range(2, 10) for last in (0, 1)}
    for _ in range(20):
        digits = str(random.randrange(10 ** random.randint(3, 10)))
        at = random.randrange(len(digits))
        found |= {int(digits[:at] + digit + digits[at + 1 :]) for digit in "012"}
    return sorted(found | {500_250, 501_250})


def words(language: Language) -> list[str]:
    """Names of countries in the language, where CLDR has them."""
    names = Locale.parse(language.cldr_locale).territories if language.cldr_locale else {}
    return [names[code] for code in ("AT", "BR", "CH", "EG", "ES", "GR", "IN", "IS", "JP", "TR") if code in names]


def texts(language: Language) -> list[str]:
    return ["", "...", "İSTANBUL, Straße: it's [x] (y)", ", ".join(words(language)), *NUMBERS, *_ODD_NUMBERS]


def amounts(language: Language) -> Iterator[tuple[str, str, str]]:
    """Five of each unit and currency, after its table and key."""
    for table in ("units", "currencies"):
        symbols = {key: symbol for symbol, key in reversed(_written_forms(language, table))}
        yield from ((table, str(key), f"5 {symbol}") for key, symbol in symbols.items())


def written_numbers(language: Language) -> Iterator[str]:
    """Some ways through the written templates of each pattern, and an amount of each unit."""
    numbers, random = language.rules.numbers, Random(0)
    tables = {name: [form for form, _ in _written_forms(language, name)] for name in numbers.tables}

    def write(template: Template) -> Iterator[str]:
        for part in template:
            if isinstance(part, Choice):
                yield from write(random.choice(part.options))
            elif isinstance(part, Field):
                yield random.choice(tables.get(part.form) or _FIELD_VALUES.get(part.form, _INTEGERS))
            else:
                yield part.replace("_", " ")

    for pattern in numbers.patterns.values():
        for template in pattern.written if pattern.is_on else ():
            yield from ("".join(write(parse(template))) for _ in range(_TRIES_PER_TEMPLATE))
    yield from _INTEGERS
    yield from (text for _, _, text in amounts(language))


def any_reading(readings: Readings, random: Random) -> str:
    if isinstance(readings, str):
        return readings
    parts = readings if isinstance(readings, InOrder) else [random.choice(readings)]
    return "".join(any_reading(part, random) for part in parts)


def _written_forms(language: Language, table: str) -> list[tuple[str, int | str]]:
    return list(WordTable(table, language.rules.numbers.tables[table], language.cldr_locale).written_forms())
