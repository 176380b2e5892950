"""Tables as Markdown, reStructuredText or LaTeX. Their texts are plain until each format escapes them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from polywer.present.terminal import LACKING as LACKING
from polywer.present.terminal import safe, width

MISSING, TIED = "–", "†"

# An underscore inside a word is no markup. GitHub makes links of `www.` and `://`, and emoji of `:name:`.
_MARKDOWN_MARKUP = re.compile(r"[\\`*\[\]<>|&~$@]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|:(?=//|\w+:)")
_RST_MARKUP = re.compile(r"[\\`*|@]|_(?![^\W_])|(?<![^\W_])_|:(?! )")
_RST_STARTS_A_BLOCK = re.compile(r"[^\w†‡–]|\w+[.)]( |$)")
# In braces, a bracket or a star cannot belong to the `\\` before it, and two signs cannot become a ligature.
_LATEX_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        MISSING: r"\textendash{}",
        TIED: r"\textsuperscript{\dag}",
        LACKING: r"\textsuperscript{\ddag}",
    }
)


class Field(NamedTuple):
    text: str
    is_bold: bool = False
    after: str = ""
    """What follows the text and is never bold."""


class TextTable(NamedTuple):
    title: str
    header: Sequence[str]
    alignments: str
    """`<` or `>` for each column."""
    rows: Sequence[Sequence[Field]]
    summary_rows: int = 0
    """How many of the last rows sum up the others."""


class Document(NamedTuple):
    tables: Sequence[TextTable]
    notes: Sequence[str]


def markdown(document: Document) -> str:
    """GitHub's Markdown, padded so that it also reads as plain text."""
    return "\n\n".join(
        [*map(_markdown_table, document.tables), "\n".join(f"- {_markdown_text(note)}" for note in document.notes)]
    )


def _markdown_table(table: TextTable) -> str:
    rows = [[*map(_markdown_text, table.header)], *([*map(_markdown_field, row)] for row in table.rows)]
    sizes = [max(3, *map(width, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * (size - 1) + "-:"[side == ">"] for size, side in zip(sizes, table.alignments, strict=True)]
    lines = [f"**{_markdown_text(table.title)}**", ""] if table.title else []
    for row in (rows[0], rule, *rows[1:]):
        pads = (" " * (size - width(cell)) for cell, size in zip(row, sizes, strict=True))
        cells = zip(row, pads, table.alignments, strict=True)
        lines.append(f"| {' | '.join(cell + pad if side == '<' else pad + cell for cell, pad, side in cells)} |")
    return "\n".join(lines)


def _markdown_field(field: Field) -> str:
    return (f"**{_markdown_text(field.text)}**" if field.is_bold else _markdown_text(field.text)) + _markdown_text(
        field.after
    )


def _markdown_text(text: str) -> str:
    return _MARKDOWN_MARKUP.sub(r"\\\g<0>", safe(text))


def rst(document: Document) -> str:
    """List tables need no column widths, which differ between terminals and docutils."""
    return "\n\n".join(
        [*map(_rst_table, document.tables), "\n".join(f"- {_rst_text(note)}" for note in document.notes)]
    )


def _rst_table(table: TextTable) -> str:
    lines = [f".. list-table:: {_rst_text(table.title)}".rstrip(), "   :header-rows: 1", ""]
    for row in ([*map(_rst_text, table.header)], *([*map(_rst_field, row)] for row in table.rows)):
        lines += (f"   {' *'[at == 0]} - {cell}".rstrip() for at, cell in enumerate(row))
    return "\n".join(lines)


def _rst_field(field: Field) -> str:
    return f"**{field.text}**{field.after}" if field.is_bold else _rst_text(field.text + field.after)


def _rst_text(text: str) -> str:
    """An escaped space is nothing, and keeps a text from being a list, an option or a rule."""
    text = safe(text).strip()
    return ("\\ " if _RST_STARTS_A_BLOCK.match(text) else "") + _RST_MARKUP.sub(r"\\\g<0>", text)


def latex(document: Document) -> str:
    """For the booktabs package."""
    notes = " ".join(map(_latex_text, document.notes))
    parts = [
        r"% Needs \usepackage{booktabs}.",
        *map(_latex_table, document.tables),
        rf"\smallskip{{\footnotesize {notes}\par}}",
    ]
    return "\n\n".join(parts)


def _latex_table(table: TextTable) -> str:
    rows = [" & ".join(map(_latex_field, row)) + r" \\" for row in table.rows]
    if table.summary_rows:
        rows.insert(-table.summary_rows, r"\midrule")
    return "\n".join(
        [
            *([rf"\textbf{{{_latex_text(table.title)}}}\par"] if table.title else []),
            rf"\begin{{tabular}}{{{table.alignments.replace('<', 'l').replace('>', 'r')}}}",
            r"\toprule",
            " & ".join(map(_latex_text, table.header)) + r" \\",
            r"\midrule",
            *rows,
            r"\bottomrule",
            r"\end{tabular}",
        ]
    )


def _latex_field(field: Field) -> str:
    return (rf"\textbf{{{_latex_text(field.text)}}}" if field.is_bold else _latex_text(field.text)) + _latex_text(
        field.after
    )


def _latex_text(text: str) -> str:
    return safe(text).translate(_LATEX_ESCAPES).replace("--", "-{}-").replace("--", "-{}-")
