"""Which languages there are, and loading one."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from lang_rules.language import Language

ENTRY_POINTS = "polywer.languages"
RULE_FILE = "rules.toml"
NEUTRAL = "und"
_HOME = Path(__file__).parent


class UnknownLanguageError(ValueError):
    pass


@cache
def packages() -> dict[str, str]:
    """The package that holds each language, by code."""
    from importlib.metadata import entry_points

    built_in = {path.parent.name: f"lang_rules.{path.parent.name}" for path in _HOME.glob(f"*/{RULE_FILE}")}
    return dict(sorted((built_in | {point.name: point.module for point in entry_points(group=ENTRY_POINTS)}).items()))


@cache
def neutral_language(by_character: bool = False, code: str = NEUTRAL) -> Language:
    """The rules that hold in any language."""
    script = {"unit": "char", "spaced": False} if by_character else {}
    return Language(code, merged(_common_rules(), {**script, "locale": NEUTRAL, "numbers": {"cldr": False}}), False)


@cache
def load_language(name: str) -> Language:
    code, _, region = name.replace("_", "-").partition("-")
    code, region = code.lower(), region.upper()
    if code not in packages():
        if not (code.isalpha() and len(code) in (2, 3)):
            raise UnknownLanguageError(f"unknown language {name!r}")
        return neutral_language(code in ("zh", "yue", "ko", "th", "lo", "km", "my", "bo", "ja"), code)
    rules, plugin = _rules_and_class(code)
    if region in rules["regions"]:
        return plugin(f"{code}-{region}", merged(rules, rules["regions"][region]))
    return plugin(code, rules)


def _rules_and_class(code: str) -> tuple[dict[str, Any], type[Language]]:
    package = import_module(packages()[code])
    own = _read(Path(next(iter(package.__path__)), RULE_FILE))
    base, plugin = _rules_and_class(own["extends"]) if "extends" in own else (_common_rules(), Language)
    return merged(base, own), getattr(package, "Plugin", plugin)


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge, other values replace, a key that ends in `+` adds to a list, and text for a table is its `also`."""
    result = dict(base)
    for key, value in changes.items():
        if key.endswith("+") and isinstance(value, list):
            before = result.get(key[:-1], [])
            result[key[:-1]] = [*([before] if isinstance(before, str) else before), *value]
        elif key != "regions" and isinstance(value, dict):
            result[key] = merged(result[key] if isinstance(result.get(key), dict) else {}, value)
        elif isinstance(result.get(key), dict) and not isinstance(value, dict):
            result[key] = {**result[key], "also": value}
        else:
            result[key] = value
    return result


@cache
def _common_rules() -> dict[str, Any]:
    return _read(_HOME / "common.toml")


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))
