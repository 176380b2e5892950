"""Turn the tables of a TOML file into typed records, and refuse any key or value that a record has no place for."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, TypeAliasType, Union, get_args, get_origin

type Templates = Annotated[tuple[str, ...], "a file may give one in place of a list"]
type _Parser = Callable[[Any], Any]

_NAMES = {str: "text", bool: "true or false", int: "a whole number", list: "a list", dict: "a table"}


class RuleError(ValueError):
    """A mistake in the rules. `keys` lead from the top of a `rules.toml` to it."""

    def __init__(self, problem: str, *keys: str) -> None:
        super().__init__(problem)
        self.keys = keys


def parse_record[Record](kind: type[Record], table: object, *keys: str) -> Record:
    """`kind` is a NamedTuple, whose annotations say what each key holds. `keys` say where the table stands."""
    try:
        record: Record = _parser(kind)(table)  # type: ignore[arg-type]
    except RuleError as error:
        raise RuleError(str(error), *keys, *error.keys) from None
    return record


def suggestion(name: str, known: Iterable[str]) -> str:
    """What to say after a name that is not among the known ones."""
    from difflib import get_close_matches

    names = sorted(known)
    close = get_close_matches(name, names, n=1, cutoff=0.7)
    return f"did you mean {close[0]}?" if close else f"use one of {', '.join(names)}"


@cache
def _parser(kind: Any) -> _Parser:
    if isinstance(kind, TypeAliasType):
        return _parser(kind.__value__)
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        several = _parser(parts[0])
        return lambda value: (value,) if type(value) is str else several(value)
    if origin is Literal:
        return lambda value: value if value in parts else _fail(f"use {' or '.join(parts)}, not {value!r}")
    if origin is Union:  # A table is the first kind, and any other value the last.
        parsers = [_parser(part) for part in parts if part is not NoneType]
        return lambda value: parsers[0 if type(value) is dict else -1](value)
    if origin is tuple:
        item, size = _parser(parts[0]), None if parts[-1] is ... else len(parts)
        return lambda value: tuple(map(item, _sized(_checked(value, list), size)))
    if origin is Mapping:
        item = _parser(parts[1])
        return lambda value: _each_value(_checked(value, dict), lambda key: item)
    if hasattr(kind, "_fields"):
        return _record_parser(kind)
    return (lambda value: value) if kind is Any else lambda value: _checked(value, kind)


def _record_parser(kind: Any) -> _Parser:
    parsers = {name: _parser(annotation) for name, annotation in kind.__annotations__.items()}
    required = [name for name in parsers if name not in kind._field_defaults]

    def parser_of(key: str) -> _Parser:
        return parsers.get(key) or _fail(f"no such key; {suggestion(key, parsers)}")

    def parse(value: Any) -> Any:
        fields = _each_value(_checked(value, dict), parser_of)
        for name in required:
            if name not in fields:
                _fail(f"the key {name} is missing")
        return kind(**fields)

    return parse


def _each_value(table: dict[str, Any], parser_of: Callable[[str], _Parser]) -> dict[str, Any]:
    parsed = {}
    for key, value in table.items():
        try:
            parsed[key] = parser_of(key)(value)
        except RuleError as error:
            raise RuleError(str(error), key, *error.keys) from None
    return parsed


def _checked(value: Any, kind: type) -> Any:
    return value if type(value) is kind else _fail(f"must be {_NAMES[kind]}, not {value!r:.60}")


def _sized(items: list[Any], size: int | None) -> list[Any]:
    return items if size in (None, len(items)) else _fail(f"{items!r:.60} must have {size} items")


def _fail(problem: str) -> Any:
    raise RuleError(problem)
