"""`polywer compare`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import polywer
from polywer.cli.console import output_to, show, tell, terminal_columns
from polywer.cli.options import (
    METRICS,
    READING,
    RESAMPLING,
    RUNNING,
    SCORING,
    Output,
    TextOrJson,
    with_options,
)
from polywer.options import files_in, split_options
from polywer.present.json_text import json_text
from polywer.readers import read_pairs
from polywer.results import FORMAT_VERSION


@with_options(SCORING, METRICS, RESAMPLING, RUNNING, READING)
def compare(
    reference: Annotated[Path, Argument(help="A file or a folder.")],
    systems: Annotated[list[Path], Argument(help="The output of two or more systems, a file or a folder each.")],
    format: TextOrJson = "text",
    output: Output = None,
    top: Annotated[int, Option(metavar="N", min=0, help="How many of the utterances that differ most to show.")] = 5,
    all_pairs: Annotated[
        bool, Option("--all-pairs", help="Of over four systems, list every pair, not only those with the best.")
    ] = False,
    **options: Any,
) -> None:
    """Test whether the differences between systems are real."""
    from polywer.present.terminal.comparison import comparison_text

    reading, _ = split_options(options)  # type: ignore[arg-type]
    inputs = [path for system in systems for path in read_pairs(reference, system, reading).inputs]
    with output_to(output, [*inputs, *files_in(options)]) as out:
        found = polywer.compare(reference, *systems, top=top, **options)
        if any(each.language == "und" for each in found):
            tell("no --lang: using language-neutral rules")
        if format == "json":
            show(json_text({"format_version": FORMAT_VERSION, "comparisons": [each.to_dict() for each in found]}), out)
        else:
            columns = 100 if output else min(terminal_columns(), 100)
            show("\n\n".join(comparison_text(each, all_pairs, columns) for each in found), out)
