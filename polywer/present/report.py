"""A report in any of its formats."""

# So that `inspect.signature` works on public names whose annotations are imported only for type checkers.
from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from polywer.outputs import json_text
from polywer.present.tables import View

if TYPE_CHECKING:
    from polywer.reports.report import Report

# Not a `type` statement, as Typer must see the choices to accept them in any case.
Format = Literal["markdown", "md", "rst", "latex", "csv", "json", "html", "svg"]
_FORMAT_OF_SUFFIX: dict[str, Format] = {
    ".rst": "rst",
    ".tex": "latex",
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".svg": "svg",
}


def format_of(path: Path | None) -> Format:
    return _FORMAT_OF_SUFFIX.get(path.suffix.lower() if path else "", "markdown")


def render(report: Report, format: Format = "markdown", view: View | None = None, bands: bool = False) -> str:
    """`bands` adds columns to the rates. The page needs a report with `keep_rows` to show utterances.

    By default the files of a leaderboard are shown as one, and all else as rates.
    """
    view = view or ("leaderboard" if report.is_leaderboard and not bands else "rates")
    if format == "json":
        return json_text(report.to_dict())
    if format == "html":
        from polywer.present.page import html_page

        return html_page(report)
    if format == "svg":
        from polywer.present.page.chart import svg_chart

        return svg_chart(report)
    from polywer.present.tables import markup, spreadsheet, views

    if format == "csv":
        return spreadsheet.spreadsheet(report, view, bands)
    write = {"markdown": markup.markdown, "md": markup.markdown, "rst": markup.rst, "latex": markup.latex}[format]
    return write(views.document(report, view, bands))
