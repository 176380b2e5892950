"""What the page calls the lines of a report, for a reader and in the address."""

from collections import Counter

from polywer.present.tables.views import leading_columns
from polywer.reports.model import Line
from polywer.reports.report import Report


def line_title(report: Report, line: Line) -> str:
    """`Japanese (ja, calls)`."""
    details = {column: text_of(line) for column, text_of in leading_columns(report).items()}
    return f"{details.pop('Language')} ({', '.join(filter(None, (details.pop('Code'), *details.values())))})"


def line_keys(report: Report) -> list[str]:
    """`ja`, `calls/ja`, or `ja~2` for a second line of that name. A link so outlives a change of the other lines."""
    keys, seen = [], Counter[str]()
    for line in report.lines:
        name = "/".join(filter(None, (line.dataset, line.language)))
        seen[name] += 1
        keys.append(name if seen[name] == 1 else f"{name}~{seen[name]}")
    return keys
