"""Turn the `said` side of number patterns into readings."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from typing import Any

import regex

from lang_rules.cache import Cache
from lang_rules.language import Language
from lang_rules.numbers.cues import SIDES, CuesOfSide
from lang_rules.numbers.expressions import Figure, Values, expression
from lang_rules.numbers.libraries import SLOT, Cldr, is_speller, spell
from lang_rules.numbers.tables import Key, Mention, WordTable, literal
from lang_rules.numbers.written import Fields
from lang_rules.rules.templates import Choice, Field, Part, Template, parse, paths
from lang_rules.spans import InOrder, OneOf, Readings, default_reading, each_reading

BUILT_IN_FORMS = ("digits", "figure")
_MOST_KEPT = 20_000
type _Request = tuple[str, str, str, bool]
"""A form, and the digits, decimals and grouping of a number."""
_ABSENT_FIELDS = {"sign": 1, "scale": 1, **{side: CuesOfSide(side, (), set()) for side in SIDES}}


def values_of(fields: Fields) -> Values:
    """What expressions see: a table's row as its key, and None for a field that the text does not have."""

    def value(name: str) -> Any:
        found = fields.get(name, _ABSENT_FIELDS.get(name))
        return found.key if isinstance(found, Mention) else found

    return value


class Grammar:
    """A language's forms: named lists of templates, each of which may start with a condition and ` ? `."""

    def __init__(self, language: Language, fold: Callable[[str], str]) -> None:
        rules, in_cldr = language.rules.numbers, language.cldr_locale
        self.forms = rules.forms
        point, group = Cldr(in_cldr).separators() if in_cldr and None in (rules.decimal, rules.group) else (".,", ",.")
        self.separators = rules.decimal or point, group if rules.group is None else rules.group
        self.point = self.separators[0][0]
        self.tables = {name: WordTable(name, rows, in_cldr) for name, rows in rules.tables.items()}
        self.locale = rules.locale or language.locale
        self.variants = [(regex.compile(pattern), template) for pattern, template in rules.variants]
        self.spelled = Cache(self._spell)
        self.of_number_alone: tuple[dict[_Request, Readings | None], ...] = ({}, {})
        """The defaults, and all readings, of forms that looked at no field but `n`. They are the same anywhere."""
        self.folded: Cache[str, str] = Cache(lambda text: _fold_keeping_edges(text, fold))

    def default(self, templates: Iterable[str], fields: Fields) -> str | None:
        """The first reading, or None if there is none."""
        readings = _Speaker(self, every=False).any_of(templates, fields)
        return None if readings is None else " ".join(default_reading(readings).split())

    def readings(self, templates: Iterable[str], fields: Fields) -> Readings | None:
        return _Speaker(self, every=True).any_of(templates, fields)

    def _spell(self, request: tuple[int, str]) -> str | None:
        words = spell(*request, self.locale)
        if words is None:
            return None
        for pattern, template in self.variants:
            words = pattern.sub(template, words)
        return words.replace("~", "")


class _Speaker:
    """Says one match. None stands for "cannot be said so", and drops the template that holds it."""

    def __init__(self, grammar: Grammar, every: bool) -> None:
        self.grammar = grammar
        self.every = every
        self.said: dict[_Request, Readings | None] = {}
        self.kept = grammar.of_number_alone[every]
        self.other_looks = 0
        """How often it has looked at a field other than `n`."""

    def _values(self, fields: Fields) -> Values:
        def value(name: str) -> Any:
            if name == "n":
                return fields.get(name)
            self.other_looks += 1
            found = fields.get(name, _ABSENT_FIELDS.get(name))
            return found.key if isinstance(found, Mention) else found

        return value

    def any_of(self, templates: Iterable[str], fields: Fields) -> Readings | None:
        return self._choose(self._possible(templates, fields))

    def _possible(self, templates: Iterable[str], fields: Fields) -> Iterator[Readings | None]:
        values = self._values(fields)
        for condition, template in map(_conditional, templates):
            try:
                if not condition or expression(condition)(values):
                    yield self._template(template, fields)
            except ArithmeticError:  # A division by zero, or more digits than Decimal keeps.
                continue

    def _choose(self, options: Iterable[Readings | None]) -> Readings | None:
        possible = (option for option in options if option is not None)
        if not self.every:
            return next(possible, None)
        found = OneOf(possible)
        return found if len(found) > 1 else next(iter(found), None)

    def _template(self, template: Template, fields: Fields) -> Readings | None:
        parts = []
        for part in template:
            said: Readings | None
            if isinstance(part, str):
                said = self.grammar.folded[part]
            elif isinstance(part, Choice):
                said = self._choose(self._template(option, fields) for option in part.options)
            else:
                said = self._field(part, fields)
            if said is None:
                return None
            parts.append(said)
        return parts[0] if len(parts) == 1 else InOrder(parts)

    def _field(self, field: Field, fields: Fields) -> Readings | None:
        if not field.value:
            return self._form(field.form, fields)
        is_name = field.value.isidentifier()
        self.other_looks += is_name and field.value != "n"
        value = fields.get(field.value) if is_name else expression(field.value)(self._values(fields))
        if value is None:
            return ""
        if isinstance(value, Mention):
            return self._entry(value, field, fields)
        if isinstance(value, str):
            return self.grammar.folded[value]
        if isinstance(value, CuesOfSide) or value < 0:
            return None
        number, form = Figure.of(value), field.form or "cardinal"
        if form in self.grammar.tables:
            return self._row(form, int(number), fields) if number == int(number) else None
        key = (form, number.digits, number.decimals, number.grouped)
        if key in self.kept:
            return self.kept[key]
        if key in self.said:  # Forms that call themselves on the rest of a number would otherwise branch out.
            self.other_looks += 1
            return self.said[key]
        looks = self.other_looks
        said = self.said[key] = self._form(form, {**fields, "n": number})
        if looks == self.other_looks and len(self.kept) < _MOST_KEPT:
            self.kept[key] = said
        return said

    def _form(self, form: str, fields: Fields) -> Readings | None:
        if form in self.grammar.forms:
            return self.any_of(self.grammar.forms[form], fields)
        number = fields["n"]
        assert isinstance(number, Figure)
        if form == "digits":
            return self._template(parse(" ".join(f"{{{digit}:digit}}" for digit in number.digits)), fields)
        if form == "figure":
            minus = "-" if self._values(fields)("sign") < 0 else ""
            return minus + (number.digits or "0") + (self.grammar.point + number.decimals if number.places else "")
        if not is_speller(form):
            raise ValueError(f"the rules name a form {form!r} that they do not define")
        words = self.grammar.spelled[int(number), form] if number == int(number) else None
        return None if words is None else self.any_of([words], fields)

    def _row(self, table: str, key: Key, fields: Fields) -> Readings | None:
        return self.any_of(self.grammar.tables[table].templates(key, _number(fields)), fields)

    def _entry(self, entry: Mention, field: Field, fields: Fields) -> Readings | None:
        """`{u}` is the row's name, `{u:cents}` its row in another table, `{u:amount}` its name around a form."""
        if field.form in self.grammar.tables:
            return self._row(field.form, entry.key, fields)
        count = _count_for(field.value, fields)
        names = entry.table.templates(entry.key, count)
        written = literal(entry.written)
        if self._is_among(written, names, fields):
            names.insert(0, written)  # A word that is written out stays as it is.
        elif entry.table.name in ("units", "currencies", "scales"):
            names.append(written)
        if not field.form:
            return self.any_of([name.replace(SLOT, " ") for name in names], fields)
        slot = f"{{n:{field.form}}}"
        return self.any_of([_with_slot(name).replace(SLOT, slot) for name in names], fields)

    def _is_among(self, written: str, names: list[str], fields: Fields) -> bool:
        if not written[0].isalpha():
            return False
        plain = [name.removeprefix(SLOT) for name in names if "{" not in name and SLOT not in name[1:]]
        readings = _Speaker(self.grammar, every=True).any_of(plain, fields)
        folded = self.grammar.folded[written].split()
        return readings is not None and any(reading.split() == folded for reading in each_reading(readings))


def _number(fields: Fields) -> Decimal:
    number = fields.get("n")
    return number if isinstance(number, Figure) else Decimal(1)


def _count_for(name: str, fields: Fields) -> Decimal:
    """The number that a field's plural follows: all of it for a unit, the digits for a scale, else one."""
    values = values_of(fields)
    if name != "u":
        return _number(fields) if name == "scale" else Decimal(1)
    if values("whole") and values("d"):
        return Decimal(values("whole") + Decimal("0.5"))
    return Decimal(_number(fields) * values("scale"))


def _with_slot(name: str) -> str:
    condition, mark, template = name.rpartition(" ? ")
    return name if SLOT in name else f"{condition}{mark}{SLOT} ({template})"


@lru_cache(maxsize=20_000)
def _conditional(source: str) -> tuple[str, Template]:
    condition, _, template = source.rpartition(" ? ")
    return condition, _whole_words(parse(template))


def _whole_words(template: Template) -> Template:
    """Multiply out choices inside a word, such as `met(er|re)s`, so that a wrong word costs one error."""
    parts: list[Part] = []
    for _, group in groupby(template, key=lambda part: isinstance(part, str) and part.isspace()):
        word = tuple(group)
        ways = list(paths(word)) if 1 < len(word) < 6 else []
        if ways and not any(isinstance(part, Field) for way in ways for part in way):
            parts.append(Choice(tuple(("".join(map(str, way)),) for way in ways)))
        else:
            parts += [Choice(tuple(map(_whole_words, p.options))) if isinstance(p, Choice) else p for p in word]
    return tuple(parts)


def _fold_keeping_edges(text: str, fold: Callable[[str], str]) -> str:
    """Fold a piece of a reading, and keep what tells whether it joins its neighbours."""
    folded = fold(text)
    if not folded:
        return " " if text else ""
    before, after = (" " if regex.match(r"[\s\p{P}]", edge) else "" for edge in (text[0], text[-1]))
    return before + folded + after
