"""`polywer filter`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from polywer import filtering
from polywer.cli.console import output_to, show, tell, tell_if_neutral
from polywer.cli.options import EXCLUDING, READING, RUNNING, SCORING, TextOrJson, with_options
from polywer.outputs import is_standard_output, json_text
from polywer.present.terminal import percent


def _percentage(given: str) -> float:
    try:
        return float(given.strip().removesuffix("%"))
    except ValueError:
        raise BadParameter(f"{given!r} is not a percentage. Write it as 10 or as 12.5.") from None


@with_options(SCORING, EXCLUDING, RUNNING, [each for each in READING if each.name not in ("document", "hyp_format")])
def filter(
    table: Annotated[Path, Argument(help="A table that holds both sides, or - for standard input.")],
    max_error_rate: Annotated[
        float, Option(metavar="PERCENT", parser=_percentage, help="Keep the rows whose error rate is at most this.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Write the rows that pass to this file.")],
    rejected: Annotated[Path | None, Option(metavar="FILE", help="Write the other rows to this file.")] = None,
    format: TextOrJson = "text",
    **options: Any,
) -> None:
    """Keep the rows of a table whose error rate is low enough."""
    done = filtering.filter(table, max_error_rate=max_error_rate, output=output, rejected=rejected, **options)
    for result in done.results:
        tell_if_neutral(result)
    text = json_text(done.to_dict()) if format == "json" else _summary(done)
    if is_standard_output(output) or (rejected and is_standard_output(rejected)):
        tell(" ".join(text.split()))
    else:
        with output_to(None) as out:
            show(text, out)


def _summary(done: filtering.Filtered) -> str:
    rows = done.kept_rows + done.rejected_rows
    text = f"Kept {done.kept_rows:,} of {rows:,} rows ({percent(done.kept_rows / rows if rows else None)})"
    if done.kept_hours is not None and done.rejected_hours is not None:
        hours = done.kept_hours + done.rejected_hours
        digits = 2 if hours >= 1 else 4
        text += f" and {done.kept_hours:,.{digits}f} of {hours:,.{digits}f} hours"
        text += f" ({percent(done.kept_hours / hours if hours else None)})"
    metrics = " or ".join(dict.fromkeys(result.metric.upper() for result in done.results))
    lines = [f"{text}, with at most {done.max_error_rate:g}% {metrics}."]
    if done.excluded:
        lines.append(f"Rows that were rejected because --exclude lists them: {len(done.excluded):,}.")
    if 0 < done.rows_without_duration < rows:
        lines.append(f"Rows without a duration, which the hours leave out: {done.rows_without_duration:,}.")
    return "\n".join([*lines, *(result.signature for result in done.results)])
