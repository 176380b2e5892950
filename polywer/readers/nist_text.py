"""The text of NIST files: `{ um / uh / @ }` is any one of these, `@` is nothing and `(word)` is optional."""

import re
from collections.abc import Iterator

from lang_rules import InOrder, OneOf, Readings, TextWithChoices
from polywer.readers.source import Source

MAX_DEPTH = 20
_TOKEN = re.compile(r"(?<![^\s{])\(+(?P<optional>[^(){}]*)\)+(?![^\s}])|[{}]|[^\s{}]+")
_MARKUP = re.compile(r"[{}(@]")
_TAGS = re.compile(r"(?<=[^\s\\]);\S+")


def content_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Numbered and stripped, without blank lines and comments."""
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if line and not line.startswith(";;"):
            yield number, line


def parse_text(text: str, source: Source, line: int) -> str:
    """Plain text, or a `TextWithChoices` if it states any."""
    if ";" in text:  # In `word;tag` only the word is spoken.
        text = _TAGS.sub("", text).replace("\\;", ";")
    if not _MARKUP.search(text):
        return text
    # The alternatives so far of each open brace, above the text itself.
    levels: list[list[list[Readings]]] = [[[]]]
    for token in _TOKEN.finditer(text):
        word, optional = token[0], token["optional"]
        if word == "{":
            levels.append([[]])
            if len(levels) > MAX_DEPTH + 1:
                raise source.error(line, f"over the limit of {MAX_DEPTH} alternations inside each other. Flatten them.")
        elif word == "}":
            if len(levels) == 1:
                raise source.error(line, "a } closes no alternation. Write one as { um / uh / @ }.")
            choices = OneOf(map(spaced, levels.pop()))
            levels[-1][-1].append(choices)
        elif optional is not None:
            levels[-1][-1].append(OneOf(["", optional.strip()]))
        else:
            for count, piece in enumerate(word.split("/") if len(levels) > 1 else [word]):
                if count:
                    levels[-1].append([])
                if piece not in ("", "@"):
                    levels[-1][-1].append(piece)
    if len(levels) > 1:
        raise source.error(line, "a { is never closed. Write an alternation as { um / uh / @ }.")
    return as_text(spaced(levels[0][0]))


def spaced(items: list[Readings]) -> Readings:
    """The items with a space between them; runs of plain words become one string."""
    parts: list[Readings] = []
    words: list[str] = []
    for item in items:
        if isinstance(item, str):
            words.append(item)
        else:
            parts += [" ".join([*words, ""]), item]
            words = [""]
    return InOrder(filter(None, [*parts, " ".join(words)])) if parts else " ".join(words)


def as_text(readings: Readings) -> str:
    if isinstance(readings, str):
        return readings
    return TextWithChoices(readings if isinstance(readings, InOrder) else InOrder([readings]))


def as_readings(text: str | None) -> Readings:
    return text.parts if isinstance(text, TextWithChoices) else text or ""
