"""Which languages there are, and loading one."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from lang_rules.language import Language
from lang_rules.rule_files import HOME, LanguageError, Rules, common_rules, merged, read, with_includes

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "polywer.languages"
RULE_FILE = "rules.toml"
NEUTRAL = "und"
_SCRIPTS_COUNTED_BY_CHARACTER = ("Hani", "Hans", "Hant", "Jpan", "Kore", "Khmr", "Laoo", "Mymr", "Thai", "Tibt")


@cache
def packages() -> dict[str, str]:
    """The package that holds each language, by code."""
    codes = {path.parent.name for path in HOME.glob(f"*/{RULE_FILE}")} | _plugins().keys()
    return {code: _package(code) for code in sorted(codes)}


@cache
def neutral_language(by_character: bool = False, code: str = NEUTRAL) -> Language:
    """The rules that hold in any language."""
    script = {"unit": "char", "spaced": False} if by_character else {}
    return Language(code, merged(common_rules(), {**script, "locale": NEUTRAL, "numbers": {"cldr": False}}), False)


@cache
def load_language(name: str) -> Language:
    """By any code or name. A valid code that has no rules gets the neutral ones."""
    if name == NEUTRAL:
        return neutral_language()
    if _has_rules(name):
        return _language(name)
    from lang_rules.codes import parse

    code, script, region = parse(name, packages())
    if not _has_rules(code):
        return neutral_language(script in _SCRIPTS_COUNTED_BY_CHARACTER, code)
    language = _language(code)
    return _language(code, region) if region in language.rules["regions"] else language


def english_name(code: str) -> str:
    """Of a language's `code`: `Japanese`, `Portuguese (Brazil)`."""
    from lang_rules import codes

    return codes.english_name(code)


def folder(code: str) -> Path | None:
    """Where the files of a language's `code` are. None where it has no rules."""
    code = code.partition("-")[0]
    return _folder(_package(code)) if _has_rules(code) else None


@cache
def _plugins() -> dict[str, "EntryPoint"]:
    # importlib.metadata takes a tenth of the start-up time, so first see whether there is any plugin.
    lists = (path for folder in sys.path for path in Path(folder).glob("*-info/entry_points.txt"))
    if not any(ENTRY_POINTS.encode() in path.read_bytes() for path in lists):
        return {}
    from importlib.metadata import entry_points

    return {point.name.lower(): point for point in entry_points(group=ENTRY_POINTS)}


def _is_built_in(code: str) -> bool:
    return len(code) <= 3 and code.isalpha() and code.islower() and (HOME / code / RULE_FILE).is_file()


def _has_rules(code: str) -> bool:
    return code in _plugins() or _is_built_in(code)


def _package(code: str) -> str:
    return _plugins()[code].module if code in _plugins() else f"lang_rules.{code}"


def _folder(package: str) -> Path:
    paths = getattr(import_module(package), "__path__", None)
    if paths is None:
        raise LanguageError(f"{package} is a module, but must be a package that holds {RULE_FILE}")
    return Path(next(iter(paths)))


@cache
def _language(code: str, region: str = "") -> Language:
    if code not in _plugins():
        return _build(code, region)
    from lang_rules.validation import check_rules

    point = _plugins()[code]
    try:
        language = _build(code, region)
        check_rules(language)
    except Exception as error:  # A plugin's code can raise anything.
        cause = error if isinstance(error, LanguageError) else f"{type(error).__name__}: {error}"
        raise LanguageError(f"the plugin {point.module} for the language {code} is broken: {cause}") from error
    if point.dist:
        language.data_packages = (*language.data_packages, point.dist.name)
    return language


def _build(code: str, region: str) -> Language:
    rules, plugin = _rules_and_class(_package(code))
    if not region:
        return plugin(code, rules)
    from lang_rules.codes import is_in_cldr

    if not is_in_cldr(f"{code}_{region}"):
        rules = {"locale": code, **rules}
    return plugin(f"{code}-{region}", merged(rules, rules["regions"][region]))


def _rules_and_class(package: str, extending: tuple[str, ...] = ()) -> tuple[Rules, type[Language]]:
    own = read(_folder(package) / RULE_FILE)
    base, plugin = common_rules(), Language
    if "extends" in own:
        code, chain = str(own["extends"]), (*extending, package)
        # The built-in language comes first, so that a plugin can extend the one that it replaces.
        parent = f"lang_rules.{code}" if _is_built_in(code) else _package(code)
        if not _has_rules(code) or parent in chain:
            raise LanguageError(f"extends: {code!r} is not the code of another language that has rules")
        base, plugin = _rules_and_class(parent, chain)
    return with_includes(base, own), getattr(import_module(package), "Plugin", plugin)
