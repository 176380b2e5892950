"""`polywer normalize`."""

import os
import re
import sys
from io import StringIO
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from polywer.align.aligner import Aligner
from polywer.cli.console import output_to, show
from polywer.cli.options import READING, SCORING, Output, with_options
from polywer.normalizing import normalize_file
from polywer.options import files_in
from polywer.present.terminal import safe
from polywer.present.terminal.readings import span_lines


@with_options(SCORING, [each for each in READING if each.name not in ("document", "hyp_format", "id_column")])
def normalize(
    file: Annotated[Path, Argument(help="A file in any format that score reads, or - for standard input.")] = Path("-"),
    readings: Annotated[
        bool, Option("--readings", help="Print only the texts, and below each the other readings that it accepts.")
    ] = False,
    output: Output = None,
    **options: Any,
) -> None:
    """Normalize the text in a file, and leave all else as it is."""
    if output and not readings:
        return normalize_file(file, output, **options)
    with output_to(output, [file, *files_in(options)]) as out:
        if not readings:
            return normalize_file(file, _Terminal() if out.isatty() else out, **options)

        def show_readings(text: str, aligner: Aligner) -> None:
            show("\n".join([safe(aligner.normalize(text)), *span_lines(aligner.normalizer, text)]), out)

        return normalize_file(file, os.devnull, on_text=show_readings, **options)


class _Terminal(StringIO):
    """Standard output, with control characters spelled out so that a file's text cannot command the terminal."""

    def write(self, text: str) -> int:
        return sys.stdout.write(re.sub(r"[^\t\n]+", lambda found: safe(found[0]), text.replace("\r\n", "\n")))
