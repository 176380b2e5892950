"""LaTeX tables for the booktabs package."""

from polywer.present.tables.table import MISSING, TIED, Document, Field, Table
from polywer.present.terminal import safe

# In braces, a bracket or a star cannot belong to the `\\` before it, and two signs cannot become a ligature.
_ESCAPES = str.maketrans(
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
    }
)


def latex(document: Document) -> str:
    notes = " ".join(map(_escaped, document.notes))
    parts = [
        r"% Needs \usepackage{booktabs}.",
        *map(_table, document.tables),
        rf"\smallskip{{\footnotesize {notes}\par}}",
    ]
    return "\n\n".join(parts)


def _table(table: Table) -> str:
    rows = [" & ".join(map(_field, row)) + r" \\" for row in table.rows]
    if table.summary_rows:
        rows.insert(-table.summary_rows, r"\midrule")
    return "\n".join(
        [
            *([rf"\textbf{{{table.title}}}\par"] if table.title else []),
            rf"\begin{{tabular}}{{{table.alignments.replace('<', 'l').replace('>', 'r')}}}",
            r"\toprule",
            " & ".join(map(_escaped, table.header)) + r" \\",
            r"\midrule",
            *rows,
            r"\bottomrule",
            r"\end{tabular}",
        ]
    )


def _field(field: Field) -> str:
    return (rf"\textbf{{{_escaped(field.text)}}}" if field.is_bold else _escaped(field.text)) + _escaped(field.after)


def _escaped(text: str) -> str:
    return safe(text).translate(_ESCAPES).replace("--", "-{}-").replace("--", "-{}-")
