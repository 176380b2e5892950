"""Which languages there are, and loading one."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from lang_rules.language import Language
from lang_rules.rules.files import (
    LANGUAGES,
    RULE_FILE,
    LanguageError,
    Layer,
    common_layers,
    layers_of,
    naming_the_file,
    rules_from,
)

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "polywer.languages"
NEUTRAL = "und"
_BUILT_IN = "lang_rules.languages"
_SCRIPTS_COUNTED_BY_CHARACTER = ("Hani", "Hans", "Hant", "Jpan", "Kore", "Khmr", "Laoo", "Mymr", "Thai", "Tibt")


@cache
def packages() -> dict[str, str]:
    """The package that holds each language, by code."""
    codes = {path.parent.name for path in LANGUAGES.glob(f"*/{RULE_FILE}")} | _plugins().keys()
    return {code: _package(code) for code in sorted(codes)}


@cache
def neutral_language(by_character: bool = False, code: str = NEUTRAL) -> Language:
    """The rules that hold in any language."""
    rules = rules_from(common_layers())
    rules = rules._replace(locale=NEUTRAL, numbers=rules.numbers._replace(cldr=False))
    return Language(code, rules._replace(unit="char", spaced=False) if by_character else rules, has_plugin=False)


@cache
def load_language(name: str) -> Language:
    """By any code or name. A valid code that has no rules gets the neutral ones."""
    if name == NEUTRAL:
        return neutral_language()
    if _has_rules(name):
        return _language(name)
    if "," in name:
        return _two_languages(name)
    from lang_rules.rules.codes import parse

    code, script, region = parse(name, packages())
    if not _has_rules(code):
        return neutral_language(script in _SCRIPTS_COUNTED_BY_CHARACTER, code)
    language = _language(code)
    return _language(code, region) if region in language.rules.regions else language


def _two_languages(names: str) -> Language:
    """The one that is counted by character, or else the one in another script than Latin, comes first."""
    from lang_rules.rules.codes import parse

    languages = [load_language(name.strip()) for name in names.split(",")]
    scripts = {each: parse(each.code, packages()).script for each in languages}
    first, *others = sorted(languages, key=lambda each: (each.unit == "word", scripts[each] == "Latn"))
    if len(others) != 1 or others[0].unit != "word" or scripts[first] == scripts[others[0]]:
        raise LanguageError(
            f"cannot mix the languages {names!r}: name two with different scripts, at least one of which is counted "
            "in words, as in zh,en or hi,en. For rows in different languages, use --lang-column"
        )
    return first.mixed_with(others[0], scripts[others[0]])


def check_language(name: str) -> None:
    """Raise a `LanguageError` that names the file and the key of the first mistake in a language's rules."""
    code, _, region = load_language(name).code.partition("-")
    _build(code, region, is_checked=True)


def english_name(code: str) -> str:
    """Of a language's `code`: `Japanese`, `Portuguese (Brazil)`."""
    from lang_rules.rules import codes

    return " and ".join(map(codes.english_name, code.split(",")))


def folder(code: str) -> Path | None:
    """Where the files of a language's `code` are. None where it has no rules."""
    code = code.partition(",")[0].partition("-")[0]
    return _folder(_package(code)) if _has_rules(code) else None


@cache
def _plugins() -> dict[str, EntryPoint]:
    # importlib.metadata takes a tenth of the start-up time, so first see whether there is any plugin.
    lists = (path for folder in sys.path for path in Path(folder).glob("*-info/entry_points.txt"))
    if not any(ENTRY_POINTS.encode() in path.read_bytes() for path in lists):
        return {}
    from importlib.metadata import entry_points

    return {point.name.lower(): point for point in entry_points(group=ENTRY_POINTS)}


def _is_built_in(code: str) -> bool:
    return len(code) <= 3 and code.isalpha() and code.islower() and (LANGUAGES / code / RULE_FILE).is_file()


def _has_rules(code: str) -> bool:
    return code in _plugins() or _is_built_in(code)


def _package(code: str) -> str:
    return _plugins()[code].module if code in _plugins() else f"{_BUILT_IN}.{code}"


def _folder(package: str) -> Path:
    paths = getattr(import_module(package), "__path__", None)
    if paths is None or not ((found := Path(next(iter(paths)))) / RULE_FILE).is_file():
        raise LanguageError(f"{package} must be a package that holds {RULE_FILE}")
    return found


@cache
def _language(code: str, region: str = "") -> Language:
    if code not in _plugins():
        return _build(code, region)
    point = _plugins()[code]
    try:
        language = _build(code, region, is_checked=True)
    except Exception as error:  # A plugin's code can raise anything.
        cause = error if isinstance(error, LanguageError) else f"{type(error).__name__}: {error}"
        raise LanguageError(f"the plugin {point.module} for the language {code} is broken: {cause}") from error
    if point.dist:
        language.data_packages = (*language.data_packages, point.dist.name)
    return language


def _build(code: str, region: str, is_checked: bool = False) -> Language:
    """Keys and types are always checked. To check templates takes longer, so built-in ones are left to tests."""
    layers, plugin = _layers_and_class(_package(code))
    with naming_the_file(layers, region):
        rules = rules_from(layers, region, plugin.own_keys)
        if region:
            from lang_rules.rules.codes import is_in_cldr

            rules = rules if rules.locale or is_in_cldr(f"{code}_{region}") else rules._replace(locale=code)
        language = plugin(f"{code}-{region}" if region else code, rules)
        if is_checked:
            from lang_rules.validation import check_rules

            check_rules(language)
    return language


def _layers_and_class(package: str, extending: tuple[str, ...] = ()) -> tuple[list[Layer], type[Language]]:
    own = layers_of(_folder(package))
    base, plugin = common_layers(), Language
    for code in (str(layer.rules["extends"]) for layer in own if "extends" in layer.rules):
        chain = (*extending, package)
        # The built-in language comes first, so that a plugin can extend the one that it replaces.
        parent = f"{_BUILT_IN}.{code}" if _is_built_in(code) else _package(code)
        if not _has_rules(code) or parent in chain:
            raise LanguageError(f"extends: {code!r} is not the code of another language that has rules")
        base, plugin = _layers_and_class(parent, chain)
    return base + own, getattr(import_module(package), "Plugin", plugin)
