"""Read rule files and lay them over one another."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

Rules: TypeAlias = dict[str, Any]

HOME = Path(__file__).parent
_SHARED = HOME / "shared"


class LanguageError(ValueError):
    """A language is unknown or cannot be loaded. The message is whole."""


@cache
def common_rules() -> Rules:
    return read(HOME / "common.toml")


def read(path: Path) -> Rules:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise LanguageError(f"cannot read the rule file {path}: {getattr(error, 'strerror', error)}") from None


def with_includes(base: Rules, own: Rules) -> Rules:
    """`base`, then the shared rules that `own` includes, then `own`."""
    for name in own.get("include", ()):
        path = _SHARED / f"{name}.toml"
        if not path.is_file():
            names = ", ".join(sorted(each.stem for each in _SHARED.glob("*.toml")))
            raise LanguageError(f"include: there are no shared rules {name!r}; give a list of {names}")
        base = with_includes(base, read(path))
    return merged(base, own)


def merged(base: Rules, changes: Rules) -> Rules:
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
