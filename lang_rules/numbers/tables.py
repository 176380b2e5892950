"""The words that stand beside numbers: units, currencies, months, scales, signs and a language's own."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from lang_rules.cache import Cache
from lang_rules.numbers.libraries import SLOT, Cldr
from lang_rules.rules.number_schema import TableWord
from lang_rules.rules.templates import wordings

Key = int | str

_LONG_TIMES = ("duration-week", "duration-month", "duration-year")


class Mention(NamedTuple):
    """A row of a table, as a text wrote it."""

    table: WordTable
    key: Key
    written: str


class WordTable:
    """A row has `written` forms and is said by plural category, then `said`, then CLDR's names, then `also`.

    A row that is one template is both written and said so; in the tables that CLDR fills, it is `also`.
    """

    def __init__(self, name: str, rows: Mapping[str, TableWord | str], locale: str | None) -> None:
        self.name = name
        self.locale = locale
        self.rows: dict[Key, TableWord] = {
            int(key) if re.fullmatch(r"-?\d+", key) else key: self._whole(row) for key, row in rows.items()
        }
        self._cldr_names = Cache(self._ask_cldr)

    def _whole(self, row: TableWord | str) -> TableWord:
        if not isinstance(row, str):
            return row
        return TableWord(also=(row,)) if self.name in ("units", "currencies") else TableWord((row,), said=(row,))

    @cached_property
    def cldr(self) -> Cldr | None:
        return Cldr(self.locale) if self.locale else None

    def written_forms(self) -> Iterator[tuple[str, Key]]:
        for key, row in self.rows.items():
            forms = [form for template in row.written for form in wordings(template)]
            if self.name == "months" and self.cldr:
                short = self.cldr.month_names(int(key), "abbreviated")
                forms += self.cldr.month_names(int(key), "wide")
                forms += [name.rstrip(".") + dot for name in short for dot in ("", ".")]
            yield from ((form, key) for form in dict.fromkeys(forms) if not form[0].isdigit())

    def templates(self, key: Key, count: Decimal) -> list[str]:
        """The ways to say a row after `count`, the default first."""
        if key not in self.rows:
            return []
        row = self.rows[key]
        plural = self.cldr.plural(count) if self.cldr else "other"
        return [
            *_preferring(plural, row.plurals()),
            *row.said,
            *(_preferring(plural, self._cldr_names[key]) if row.cldr else ()),
            *row.also,
        ]

    def names(self) -> Iterator[str]:
        """The usual names of the rows. Hours and days are left out, as they also follow a time of day."""
        keys = {*self.rows, *(_LONG_TIMES if self.name == "units" else ())} - {"duration-hour", "duration-day"}
        for key in keys:
            row = self.rows.get(key, TableWord())
            own = [name for name in (*row.plurals().values(), *row.said, *row.also) if "{" not in name]
            names = [wording for name in own for wording in wordings(name)]
            if self.name == "units":
                names += self._cldr_names[key].values()
            yield from (name.replace(SLOT, "").strip() for name in names)

    def _ask_cldr(self, key: Key) -> dict[str, str]:
        names: dict[str, str] = {}
        if self.cldr and self.name == "units":
            names = self.cldr.unit_names(str(key))
        elif self.cldr and self.name == "currencies":
            names = self.cldr.currency_names(str(key))
        elif self.cldr and self.name == "months":
            names = dict(zip(("other", "alone"), self.cldr.month_names(int(key), "wide"), strict=True))
        return {plural: literal(name) for plural, name in names.items() if name.replace(SLOT, "").strip()}


def literal(text: str) -> str:
    """A template that says just this."""
    return re.sub(r"[(){}\[\]|\\]", " ", text)


def _preferring(plural: str, names: dict[str, str]) -> list[str]:
    ordered = [names.get(plural), names.get("other"), *names.values()]
    return [name for name in dict.fromkeys(ordered) if name]
