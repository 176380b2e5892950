"""Changing some strings of a JSON text. It is not parsed and written anew, so numbers and layout stay as they are."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice

from polywer.readers import ReadOptions, Records, Source
from polywer.readers.formats.json_path import split_path
from polywer.readers.formats.replies import SHAPES
from polywer.writers.rewriting.places import Change, TextColumns, after_labels, within_spaces

type Path = Sequence[str | int]
"""The keys and the positions in lists that lead to a value."""
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_TOKEN = re.compile(rf"({_STRING})\s*:|({_STRING}|(?<![\w.+-])-?[0-9]++(?![.eE]))|[\[\]{{}},]")


def in_records(table: Records, columns: TextColumns, change: Change, lines: Iterator[str]) -> Iterator[str]:
    """JSON Lines, an array of rows, or an object with a text for each ID."""
    wanted = [[name] if name in table.names else split_path(name) for name in columns.names]

    @lru_cache(maxsize=1000)
    def is_text(*path: str | int) -> bool:
        is_supervision = columns.has_cuts and path[-3::2] == ("supervisions", "text")
        return not path or is_supervision or any(_leads_to(steps, path) for steps in wanted)

    def changed(language: str | None, path: Path, text: str) -> str:
        return change(text, language) if is_text(*path) else text

    if table.counts == "item":
        languages = [columns.language_of(record) for _, record in table.rows]
        yield _with_values(
            "".join(lines),
            lambda path, text: changed(languages[path[0]] if isinstance(path[0], int) else None, path[1:], text),
        )
        return
    if len(table.head) == 1:  # A lone object may take many lines.
        yield _with_values("".join(lines), partial(changed, columns.language_of(table.head[0])))
        return
    done = 0
    for number, record in table.rows:
        yield _with_values("".join(islice(lines, number - done)), partial(changed, columns.language_of(record)))
        done = number
    yield from lines


def in_reply(source: Source, options: ReadOptions, change: Change, reply: str) -> Iterator[str]:
    """The whole transcript, and each of its phrases and words. Tokens are parts of words, so they stay."""
    named = [split_path(path) for path in (options.ref_column, options.hyp_column) if path]
    paths = {path for shape in SHAPES for path in (shape.text, *shape.pieces) if path}
    endings = {_keys_of(path.replace(".0", "").split(".")) for path in paths}
    texts, tokens = 0, 0

    def changed(path: Path, text: str) -> str:
        nonlocal texts, tokens
        if named:
            return within_spaces(text, change) if any(_leads_to(steps, path) for steps in named) else text
        keys = _keys_of(path)
        if "tokens" in keys:
            tokens += 1
        elif any(keys[start:] in endings for start in range(len(keys))):
            texts += 1
            return after_labels(text, change)
        return text

    copy = _with_values(reply, changed)
    if tokens and not texts:
        raise source.error(None, "it has only parts of words, which cannot be changed one by one. Save it as text.")
    yield copy


def _keys_of(path: Path) -> tuple[str, ...]:
    return tuple(step.replace("_", "").lower() for step in path if isinstance(step, str))


def _leads_to(steps: Sequence[str], path: Path) -> bool:
    """As in a column's dotted path, a list whose position is not given stands for all its items."""
    done = 0
    for step in path:
        if done < len(steps) and str(step) == steps[done]:
            done += 1
        elif isinstance(step, str) or done == len(steps) or steps[done].isdecimal():
            return False
    return done == len(steps)


def _with_values(text: str, change: Callable[[Path, str], str]) -> str:
    """The text must be valid JSON. `change` sees each string, and each whole number as `score` reads it: as text."""
    path: list[str | int] = []

    def replaced(found: re.Match[str]) -> str:
        token = found[0]
        if found[2]:
            old = _decoded(token)
            if (new := change(path, old)) != old:
                return json.dumps(new, ensure_ascii=token.isascii() and not old.isascii())
        elif found[1]:
            path[-1] = _decoded(found[1])
        elif token in "[{":
            path.append(0 if token == "[" else "")
        elif token != ",":
            path.pop()
        elif isinstance(path[-1], int):
            path[-1] += 1
        return token

    return _TOKEN.sub(replaced, text)


def _decoded(token: str) -> str:
    return json.loads(token) if "\\" in token else token.strip('"')
