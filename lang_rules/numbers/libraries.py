"""The wording that libraries have: whole numbers from three spellers, and names and separators from CLDR."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache, cached_property

from babel import Locale
from babel.numbers import get_currency_name, get_currency_unit_pattern
from babel.units import UnknownUnitError, format_unit

SLOT = "#"
"""Where the number stands in a name: `# kilometers`, `時速#キロメートル`."""
LARGEST = 10**18 - 1
"""ICU answers in digits above this."""

_ONE_OF_EACH_PLURAL = tuple(map(Decimal, ("5", "1", "2", "3", "0", "11", "100", "1.5", "1000000")))


class Cldr:
    def __init__(self, locale: str) -> None:
        self.locale = Locale.parse(locale)

    def separators(self) -> tuple[str, str]:
        """Of decimals and of thousands, the usual one first. Where the comma is decimal, people also type points."""
        symbols = self.locale.number_symbols["latn"]
        if symbols["decimal"] == ".":
            return ".", ","
        return ",.", " .," if symbols["group"].isspace() else ".,"

    def plural(self, count: Decimal) -> str:
        return self.locale.plural_form(count)

    @cached_property
    def _counts(self) -> dict[str, Decimal]:
        return {self.plural(count): count for count in _ONE_OF_EACH_PLURAL}

    def unit_names(self, unit: str) -> dict[str, str]:
        """By plural category. Empty where CLDR has no name, and would answer with a symbol."""
        try:
            names = {plural: _unit_name(unit, count, self.locale) for plural, count in self._counts.items()}
            symbol = _unit_name(unit, Decimal(1), "root")
        except UnknownUnitError:
            return {}
        return {plural: name for plural, name in names.items() if name != symbol}

    def currency_names(self, code: str) -> dict[str, str]:
        return {
            plural: get_currency_unit_pattern(code, count, self.locale).format(SLOT, name)
            for plural, count in self._counts.items()
            if (name := get_currency_name(code, count, self.locale)) != code
        }

    def month_names(self, month: int, width: str) -> list[str]:
        """As inside a date, then as alone. `width` is wide or abbreviated."""
        return [self.locale.months[context][width][month].lower() for context in ("format", "stand-alone")]


def _unit_name(unit: str, count: Decimal, locale: Locale | str) -> str:
    return re.sub(r"<\d+>", SLOT, format_unit(count, unit, "long", format="<0>", locale=locale))


def is_speller(form: str) -> bool:
    return form.startswith(("%", "num2words", "indic_numtowords"))


def spell(number: int, speller: str, locale: str) -> str | None:
    """`speller` is an ICU rule set (`%spellout-ordinal`), `num2words` with arguments (`to=year`) or `indic_numtowords`.

    A `~` stands where ICU knows of a seam inside a word. None means that the library cannot spell the number.
    """
    words = _speller(speller, locale)(number) if 0 <= number <= LARGEST else None
    if not words or re.search(r"\d", words):
        return None
    return words.replace("\xad", "~").replace("\u200b", "~")


@cache
def _speller(speller: str, locale: str) -> Callable[[int], str | None]:
    if speller.startswith("%"):
        from icu4py.messageformat import MessageFormat

        message = MessageFormat(f"{{n,spellout,{speller}}}", locale)
        return lambda number: message.format({"n": number})

    if speller == "indic_numtowords":
        import indic_numtowords

        return lambda number: str(indic_numtowords.num2words(number, lang=locale.partition("_")[0]))

    from num2words import num2words

    arguments = {"lang": locale.partition("_")[0]} | dict(pair.split("=") for pair in speller.split()[1:])

    def with_num2words(number: int) -> str | None:
        try:
            return str(num2words(number, **arguments))
        except ArithmeticError, LookupError, NotImplementedError, TypeError, ValueError:
            return None  # Its languages give up on large numbers each in its own way.

    return with_num2words
