"""reStructuredText. A list table needs no column widths, which differ between terminals and docutils."""

import re

from polywer.present.tables.table import Document, Field, Table
from polywer.present.terminal import safe

_MARKUP = re.compile(r"[\\`*|@]|_(?![^\W_])|(?<![^\W_])_|:(?! )")
_STARTS_A_BLOCK = re.compile(r"[^\w†–]|\w+[.)]( |$)")


def rst(document: Document) -> str:
    return "\n\n".join([*map(_table, document.tables), "\n".join(f"- {_escaped(note)}" for note in document.notes)])


def _table(table: Table) -> str:
    lines = [f".. list-table:: {table.title}".rstrip(), "   :header-rows: 1", ""]
    for row in ([*map(_escaped, table.header)], *([*map(_field, row)] for row in table.rows)):
        lines += (f"   {' *'[at == 0]} - {cell}".rstrip() for at, cell in enumerate(row))
    return "\n".join(lines)


def _field(field: Field) -> str:
    return f"**{field.text}**{field.after}" if field.is_bold else _escaped(field.text + field.after)


def _escaped(text: str) -> str:
    """An escaped space is nothing, and keeps a text from being a list, an option or a rule."""
    text = safe(text).strip()
    return ("\\ " if _STARTS_A_BLOCK.match(text) else "") + _MARKUP.sub(r"\\\g<0>", text)
