"""Which languages there are, and loading one."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from lang_rules.language import Language
from lang_rules.rule_files import common_rules, merged, read, with_includes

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
    return Language(code, merged(common_rules(), {**script, "locale": NEUTRAL, "numbers": {"cldr": False}}), False)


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
    own = read(Path(next(iter(package.__path__)), RULE_FILE))
    base, plugin = _rules_and_class(own["extends"]) if "extends" in own else (common_rules(), Language)
    return with_includes(base, own), getattr(package, "Plugin", plugin)
