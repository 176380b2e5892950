"""Find the mistakes inside the regexes, templates and conditions of rules, which their types do not show."""

import ast
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from string import ascii_lowercase

import regex
from babel import Locale

from lang_rules.language import Language
from lang_rules.numbers.cues import SIDES
from lang_rules.numbers.expressions import ATTRIBUTES, expression
from lang_rules.numbers.libraries import is_speller
from lang_rules.numbers.spoken import BUILT_IN_FORMS, Grammar
from lang_rules.numbers.written import FIELD_KINDS
from lang_rules.rules.contexts import Contexts
from lang_rules.rules.files import common_layers, rules_from
from lang_rules.rules.number_schema import NumberRules
from lang_rules.rules.records import RuleError, suggestion
from lang_rules.rules.schema import Rules
from lang_rules.rules.templates import Choice, Field, Template, parse

_GIVEN_FIELDS = ("next_word", *SIDES)
"""What a pattern is told about the text around it."""


def check_rules(language: Language) -> None:
    """Raises a `RuleError`."""
    if language.cldr_locale:
        with _at("locale", advice="; or set numbers.cldr = false"):
            Locale.parse(language.cldr_locale)
    _check_words(language.rules)
    _check_numbers(language.rules.numbers)
    with _at("numbers", "tables"):
        for table in Grammar(language, str).tables.values():
            list(table.written_forms())


def fields_of(source: str) -> Iterator[Field]:
    """Of a template that may start with a condition."""
    return _fields(parse(source.rpartition(" ? ")[2]))


def said_templates(numbers: NumberRules) -> Iterator[tuple[tuple[str, ...], str]]:
    """Every template of the number rules that gives readings, after its keys."""
    for name, templates in numbers.forms.items():
        yield from ((("forms", name), template) for template in templates)
    for name, pattern in numbers.patterns.items():
        yield from ((("patterns", name, "said"), template) for template in pattern.said)
    for name, table in numbers.tables.items():
        for key, word in table.items():
            names = (word,) if isinstance(word, str) else (*word.plurals().values(), *word.said, *word.also)
            yield from ((("tables", name, key), template) for template in names)


def _check_words(rules: Rules) -> None:
    for pair in rules.folds:
        with _at("folds", advice=f" in {list(pair)}"):
            _check_substitution(*pair)
    contexts = Contexts(rules.contexts)
    for name in rules.contexts:
        with _at("contexts", name):
            regex.compile(contexts.expanded(rules.contexts[name]))
    for key in ("fillers", "set_off_fillers", "tags", "spellings", "stems", "contractions", "abbreviations", "symbols"):
        listed = getattr(rules, key)
        said = (template for templates in listed.values() for template in templates) if isinstance(listed, dict) else ()
        for template in (*listed, *said):
            with _at(key):
                when, _, template = template.rpartition(" ? ")
                if when:
                    _check_name("context", when, rules.contexts)
                parse(template)
    for name, rule in rules.word_rules.items():
        with _at("word_rules", name):
            if rule.when:
                _check_name("context", rule.when, rules.contexts)
            _check_substitution(contexts.expanded(rule.match), rule.said if rule.match else "")
    for name, markup in rules.markup.items():
        with _at("markup", name):
            for replacement in markup.said:
                _check_substitution(markup.match, replacement)


def _check_numbers(numbers: NumberRules) -> None:
    with _at("numbers", "anchor"):
        re.compile(numbers.anchor)
    for pair in numbers.variants:
        with _at("numbers", "variants", advice=f" in {list(pair)}"):
            _check_substitution(*pair)
    for name, template in (*numbers.letters.items(), *numbers.address_signs.items()):
        is_letter = name in numbers.letters
        with _at("numbers", "letters" if is_letter else "address_signs", name):
            parse(template)
            if not (is_letter and len(name) == 1 and name.islower()):
                _check_name("key", name, list(ascii_lowercase) if is_letter else numbers.english_address_signs)
    for name, field in _written_fields(numbers):
        with _at("numbers", "patterns", name, "written"):
            if numbers.patterns[name].is_on:
                _check_name("kind of field or table", field.form, {*FIELD_KINDS, *numbers.tables})
    common = rules_from(common_layers()).numbers
    _check_templates(numbers, common, _checked_cues(numbers, common))


def _checked_cues(numbers: NumberRules, common: NumberRules) -> set[str]:
    cues, templates = set(), repr((numbers.forms, numbers.patterns, numbers.tables))
    for side in SIDES:
        for name, words in getattr(numbers, side).items():
            cues.add(f"{side}.{name}")
            with _at("numbers", side, name):
                regex.compile(words, regex.V1)
                if f"{side}.{name}" not in templates:
                    _check_name("condition that asks for", name, getattr(common, side))
    return cues


def _check_templates(numbers: NumberRules, common: NumberRules, cues: Collection[str]) -> None:
    # A pattern inherits keys from the common one of its name, and with them the names of that one's fields.
    fields_by_pattern = {name: set(_GIVEN_FIELDS) for name in numbers.patterns}
    for name, field in (*_written_fields(numbers), *_written_fields(common)):
        fields_by_pattern[name].add(field.value)
    for name, pattern in numbers.patterns.items():
        for key, source in (("means", pattern.means), ("when", pattern.when)):
            with _at("numbers", "patterns", name, key):
                _check_expression(source, fields_by_pattern[name], cues)
    # Forms and tables serve many patterns, so they may name a field of any.
    all_fields, used = set[str]().union(*fields_by_pattern.values()), set()
    for keys, template in said_templates(numbers):
        fields = fields_by_pattern[keys[1]] if keys[0] == "patterns" else all_fields
        with _at("numbers", *keys):
            _check_expression(template.rpartition(" ? ")[0] or "True", fields, cues)
            for value, form in fields_of(template):
                _check_expression(value or "True", fields, cues)
                used.add(form)
                if form and not is_speller(form):
                    _check_name("form or table", form, {*numbers.forms, *numbers.tables, *BUILT_IN_FORMS})
    # A form that nothing names is harmless, unless it was meant to be another.
    for name in numbers.forms.keys() - used - common.forms.keys():
        for meant in get_close_matches(name, numbers.forms.keys() - {name}, n=1, cutoff=0.8):
            raise RuleError(f"no template uses this form; did you mean {meant}?", "numbers", "forms", name)


def _written_fields(numbers: NumberRules) -> Iterator[tuple[str, Field]]:
    for name, pattern in numbers.patterns.items():
        with _at("numbers", "patterns", name, "written"):
            found = [field for template in pattern.written for field in _fields(parse(template))]
        yield from ((name, field) for field in found)


def _fields(template: Template) -> Iterator[Field]:
    for part in template:
        if isinstance(part, Field):
            yield part
        elif isinstance(part, Choice):
            yield from (field for option in part.options for field in _fields(option))


def _check_expression(source: str, fields: Collection[str], cues: Collection[str]) -> None:
    expression(source)
    for node in ast.walk(ast.parse(source.strip(), mode="eval")):
        if isinstance(node, ast.Name):
            _check_name("field", node.id, fields)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in SIDES:
            _check_name("cue", ast.unparse(node), cues)
        elif isinstance(node, ast.Attribute):
            _check_name("attribute", node.attr, ATTRIBUTES)


def _check_name(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise ValueError(f"there is no {what} {name!r}; {suggestion(name, known)}")


def _check_substitution(pattern: str, replacement: str) -> None:
    # The empty choice always matches, so a group that the replacement names wrongly shows.
    regex.compile(pattern)
    regex.sub(f"{pattern}\n|", replacement, "")


@contextmanager
def _at(*keys: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each parser has its own kind.
        raise RuleError(f"{error}{advice}", *keys) from None
