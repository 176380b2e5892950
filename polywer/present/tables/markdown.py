"""GitHub's Markdown, padded so that it also reads as plain text."""

import re

from polywer.present.tables.table import Document, Field, Table
from polywer.present.terminal import safe, width

# An underscore inside a word is no markup. GitHub makes links of `www.` and `://`, and emoji of `:name:`.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$@]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|:(?=//|\w+:)")


def markdown(document: Document) -> str:
    return "\n\n".join([*map(_table, document.tables), "\n".join(f"- {_escaped(note)}" for note in document.notes)])


def _table(table: Table) -> str:
    rows = [[*map(_escaped, table.header)], *([*map(_field, row)] for row in table.rows)]
    sizes = [max(3, *map(width, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * (size - 1) + "-:"[side == ">"] for size, side in zip(sizes, table.alignments, strict=True)]
    lines = [f"**{table.title}**", ""] if table.title else []
    for row in (rows[0], rule, *rows[1:]):
        pads = (" " * (size - width(cell)) for cell, size in zip(row, sizes, strict=True))
        cells = zip(row, pads, table.alignments, strict=True)
        lines.append(f"| {' | '.join(cell + pad if side == '<' else pad + cell for cell, pad, side in cells)} |")
    return "\n".join(lines)


def _field(field: Field) -> str:
    return (f"**{_escaped(field.text)}**" if field.is_bold else _escaped(field.text)) + _escaped(field.after)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", safe(text))
