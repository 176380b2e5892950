"""Read rule files, lay them over one another, and say in which of them a mistake stands."""

import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from pathlib import Path
from typing import Any, NamedTuple

from lang_rules.rules.records import RuleError, parse_record
from lang_rules.rules.schema import Rules

type Toml = dict[str, Any]

LANGUAGES = Path(__file__).parents[1] / "languages"
RULE_FILE = "rules.toml"
NUMBER_FILE = "numbers.toml"
_SHARED = LANGUAGES / "shared"
_REGIONS: Any = Mapping[str, Mapping[str, Any]]


class LanguageError(ValueError):
    """A language is unknown or cannot be loaded. The message is whole."""


class Layer(NamedTuple):
    """The rules of one file, or of one region in it, with the keys that they would have in a `rules.toml`."""

    path: Path
    rules: Toml
    region: str = ""


def read(path: Path) -> Toml:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise LanguageError(f"cannot read the rule file {path}: {getattr(error, 'strerror', error)}") from None


@cache
def common_layers() -> list[Layer]:
    return layers_of(_SHARED / "common")


def layers_of(folder: Path) -> list[Layer]:
    """The shared rules that a folder includes, and then its own."""
    included, own = [], []
    for path in filter(Path.is_file, (folder / RULE_FILE, folder / NUMBER_FILE)):
        table = read(path)
        try:
            names = parse_record(tuple[str, ...], table.pop("include", []), "include")
            regions = parse_record(_REGIONS, table.pop("regions", {}), "regions")
        except RuleError as error:
            raise LanguageError(f"{path}: {'.'.join(error.keys)}: {error}") from None
        included += [layer for name in names for layer in layers_of(_shared_folder(name, path))]
        for region, rules in {"": table, **regions}.items():
            own.append(Layer(path, {"numbers": rules} if path.name == NUMBER_FILE else rules, region))
    return included + own


def rules_from(layers: Sequence[Layer], region: str = "", own_keys: Collection[str] = ()) -> Rules:
    table: Toml = reduce(merged, (layer.rules for layer in _applying(layers, region)), {})
    table.pop("extends", None)
    table["own"] = {key: table.pop(key) for key in own_keys if key in table}
    table["regions"] = sorted({layer.region for layer in layers} - {""})
    return parse_record(Rules, table)


def merged(base: Toml, changes: Toml) -> Toml:
    """Tables merge, other values replace, a key that ends in `+` adds to a list, and text for a table is its `also`."""
    result = dict(base)
    for key, value in changes.items():
        if key.endswith("+") and isinstance(value, list):
            before = result.get(key[:-1], [])
            result[key[:-1]] = [*([before] if isinstance(before, str) else before), *value]
        elif isinstance(value, dict):
            result[key] = merged(result[key] if isinstance(result.get(key), dict) else {}, value)
        elif isinstance(result.get(key), dict):
            result[key] = {**result[key], "also": value}
        else:
            result[key] = value
    return result


@contextmanager
def naming_the_file(layers: Sequence[Layer], region: str = "") -> Iterator[None]:
    """Report a mistake with the last file that set its key, and with the key as that file writes it."""
    try:
        yield
    except RuleError as error:
        keys = error.keys
        layer = max(reversed(_applying(layers, region)), key=lambda layer: _depth(layer.rules, keys))
        keys = keys[layer.path.name == NUMBER_FILE :]
        place = ".".join(("regions", layer.region, *keys) if layer.region else keys)
        raise LanguageError(f"{layer.path}: {place}: {error}") from None


def _applying(layers: Sequence[Layer], region: str) -> list[Layer]:
    return sorted((layer for layer in layers if layer.region in ("", region)), key=lambda layer: layer.region)


def _depth(table: object, keys: Sequence[str]) -> int:
    """How many of the keys lead into a table."""
    if not (keys and isinstance(table, dict)):
        return 0
    inner = table.get(keys[0], table.get(keys[0] + "+"))
    return 0 if inner is None else 1 + _depth(inner, keys[1:])


def _shared_folder(name: str, included_by: Path) -> Path:
    names = sorted(folder.name for folder in _SHARED.iterdir() if folder.name != "common")
    if name not in names:
        raise LanguageError(f"{included_by}: include: there are no shared rules {name!r}; use {', '.join(names)}")
    return _SHARED / name
