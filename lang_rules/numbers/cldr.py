"""Names of units, currencies and months, from CLDR."""

import re
from decimal import Decimal
from functools import cached_property

from babel import Locale
from babel.numbers import get_currency_name, get_currency_unit_pattern
from babel.units import UnknownUnitError, format_unit

SLOT = "#"
"""Where the number stands in a name: `# kilometers`, `時速#キロメートル`."""

_ONE_OF_EACH_PLURAL = tuple(map(Decimal, ("5", "1", "2", "3", "0", "11", "100", "1.5", "1000000")))


class Cldr:
    def __init__(self, locale: str) -> None:
        self.locale = Locale.parse(locale)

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
