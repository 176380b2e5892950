"""`polywer audit`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import polywer
from polywer.cli.compare import files_given
from polywer.cli.console import output_to, show, tell, terminal_columns
from polywer.cli.options import EXCLUDING, READING, RUNNING, SCORING, Output, TextOrJson, with_options
from polywer.outputs import json_text


@with_options(SCORING, EXCLUDING, RUNNING, READING)
def audit(
    reference: Annotated[
        Path, Argument(help="A file or a folder. Alone, a benchmark folder or a table of all systems.")
    ],
    systems: Annotated[
        list[Path] | None, Argument(help="The output of three or more systems, a file or a folder each.")
    ] = None,
    format: TextOrJson = "text",
    output: Output = None,
    top: Annotated[int, Option(metavar="N", min=0, help="How many suspects to show. JSON lists all.")] = 20,
    **options: Any,
) -> None:
    """Find the references that may be wrong, as most systems agree against them."""
    from polywer.present.terminal.audit import audit_text

    with output_to(output, files_given(reference, systems or [], options)) as out:
        found = polywer.audit(reference, *systems or (), **options)
        if any(line.language == "und" for line in found.lines):
            tell("no --lang: using language-neutral rules")
        if format == "json" or (output and output.suffix.lower() == ".json"):
            show(json_text(found.to_dict()), out)
        else:
            show(audit_text(found, top, 100 if output else min(terminal_columns(), 100)), out)
