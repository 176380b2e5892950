"""The notation of rule files: `(a|b)` is a choice, `[a]` is absent by default, `{value:form}` is a field."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple


class Field(NamedTuple):
    value: str
    form: str


class Choice(NamedTuple):
    options: tuple[Template, ...]


type Part = str | Field | Choice
type Template = tuple[Part, ...]

_TOKEN = re.compile(r"\{[^{}]*\}|\\.|\s+|[^\s{}()\[\]|\\]+|.")
_CLOSING = {"(": ")", "[": "]"}


@lru_cache(maxsize=20_000)
def parse(template: str) -> Template:
    options = _options(iter(_TOKEN.findall(template)), closing="", source=template)
    return options[0] if len(options) == 1 else (Choice(options),)


def _options(tokens: Iterator[str], closing: str, source: str) -> tuple[Template, ...]:
    options: list[list[Part]] = [[]]
    while (token := next(tokens, "")) != closing:
        if token in ("", ")", "]", "{", "}"):
            raise ValueError(f"unbalanced brackets in the template {source!r}")
        if token == "|":
            options.append([])
        elif token in _CLOSING:
            inner = _options(tokens, _CLOSING[token], source)
            options[-1].append(Choice(((), *inner) if token == "[" else inner))
        elif token[0] == "{":
            value, colon, form = token[1:-1].rpartition(":")
            is_form = colon and "]" not in form  # The colon of a slice, as in {n[:2]}, names no form.
            options[-1].append(Field(value, form) if is_form else Field(token[1:-1], ""))
        else:
            options[-1].append(token.removeprefix("\\"))
    return tuple(map(tuple, options))


def paths(template: Template) -> Iterator[tuple[str | Field, ...]]:
    """Every way through a template, the default first."""
    ways = (
        [path for option in part.options for path in paths(option)] if isinstance(part, Choice) else [(part,)]
        for part in template
    )
    return (sum(way, ()) for way in product(*ways))


def wordings(template: str) -> list[str]:
    """All that a template without fields stands for, the default first."""
    if not re.search(r"[(\[|\\]", template):
        return [template]
    return list(dict.fromkeys("".join(map(str, path)) for path in paths(parse(template))))
