"""Find the mistakes of a rule file at once, and name their keys. Built-in rules are checked by tests instead."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

import regex
from babel import Locale

from lang_rules.language import Language
from lang_rules.numbers.expressions import expression
from lang_rules.numbers.spellers import is_speller
from lang_rules.numbers.tables import Table
from lang_rules.numbers.written import WrittenForms
from lang_rules.rule_files import LanguageError, common_rules
from lang_rules.templates import Choice, Field, Template, as_list, parse

_OPTIONAL_KEYS = ("deep", "extends", "include", "locale")
_BUILT_IN_FORMS = ("", "digits", "figure")


def check_rules(language: Language) -> None:
    rules = language.rules
    _check_keys("", rules, common_rules())
    _check_keys("numbers.", rules["numbers"], common_rules()["numbers"])
    if language.unit not in ("word", "char"):
        raise LanguageError(f"unit: use word or char, not {language.unit!r}")
    if language.cldr_locale:
        with _at("locale (or set numbers.cldr = false)"):
            Locale.parse(language.cldr_locale)
    for key, pairs in (("folds", rules["folds"]), ("numbers.variants", rules["numbers"]["variants"])):
        _check_each(key, pairs, lambda pair: _check_substitution(*pair))
    for key in ("fillers", "tags", "spellings", "contractions", "abbreviations", "symbols"):
        _check_each(key, [*rules[key], *(rules[key].values() if isinstance(rules[key], dict) else ())], parse)
    for name, rule in rules["word_rules"].items():
        with _at(f"word_rules.{name}"):
            _check_substitution(rule["match"], rule.get("said", ""))
            str(rule["kind"])
    _check_numbers(language)


def fields_of(source: str) -> Iterator[Field]:
    """Of a template that may start with a condition."""
    return _fields(parse(source.rpartition(" ? ")[2]))


def said_templates(language: Language) -> Iterator[tuple[str, str]]:
    """Every template of the number rules that gives readings, after its key."""
    numbers = language.rules["numbers"]
    for name, templates in numbers["forms"].items():
        yield from ((f"numbers.forms.{name}", template) for template in as_list(templates))
    for name, pattern in numbers["patterns"].items():
        yield from ((f"numbers.patterns.{name}.said", template) for template in as_list(pattern.get("said", [])))


def _check_numbers(language: Language) -> None:
    numbers = language.rules["numbers"]
    with _at("numbers.anchor"):
        re.compile(numbers["anchor"])
    defined = {*numbers["forms"], *numbers["tables"], *_BUILT_IN_FORMS}
    for key, template in said_templates(language):
        with _at(key):
            expression(template.rpartition(" ? ")[0] or "True")
            for value, form in fields_of(template):
                expression(value or "n")
                if form not in defined and not is_speller(form):
                    raise ValueError(f"there is no form or table {form!r}")
    tables = {name: Table(name, rows, language.cldr_locale) for name, rows in numbers["tables"].items()}
    for name, pattern in numbers["patterns"].items():
        with _at(f"numbers.patterns.{name}"):
            expression(pattern["means"])
            expression(pattern.get("when", "True"))
            written = {name: as_list(pattern["written"])} if pattern.get("said") else {}
            WrittenForms(written, tables, (numbers["decimal"], numbers["group"]), language.prepare, regex.compile(""))


def _fields(template: Template) -> Iterator[Field]:
    for part in template:
        if isinstance(part, Field):
            yield part
        elif isinstance(part, Choice):
            yield from (field for option in part.options for field in _fields(option))


def _check_keys(place: str, table: Any, model: Any) -> None:
    """A plugin may add keys for its own code, but none that looks like a misspelling."""
    for key, value in table.items():
        if key in model and type(value) is not type(model[key]):
            expected = {dict: "a table", list: "a list", str: "text", bool: "true or false"}[type(model[key])]
            raise LanguageError(f"{place}{key}: must be {expected}")
        close = get_close_matches(key, [*model, *_OPTIONAL_KEYS], n=1, cutoff=0.85)
        if close and close != [key]:
            raise LanguageError(f"{place}{key}: did you mean {close[0]}?")


def _check_each(key: str, items: list[Any], check: Callable[[Any], object]) -> None:
    for item in items:
        with _at(f"{key}: {item!r}"):
            check(item)


def _check_substitution(pattern: str, replacement: str) -> None:
    # The empty choice always matches, so a group that the replacement names wrongly shows.
    regex.compile(pattern)
    regex.sub(f"{pattern}\n|", replacement, "")


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise LanguageError(f"{key}: {error} is missing") from None
    except Exception as error:  # Each parser has its own kind.
        raise LanguageError(f"{key}: {error}") from None
