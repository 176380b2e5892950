from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from polywer.align.aligner import aligner_for
from polywer.cli.console import output_to, show
from polywer.cli.options import SCORING, Output, with_options
from polywer.corpus import for_script
from polywer.options import files_in, settings_from
from polywer.present.terminal import safe
from polywer.present.terminal.readings import span_lines
from polywer.readers import read_lines


@with_options(SCORING)
def normalize(
    file: Annotated[Path, Argument(help="A text file; - is standard input.")] = Path("-"),
    readings: Annotated[bool, Option("--readings", help="Show each span, its rule and its readings.")] = False,
    output: Output = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Of a file without a byte-order mark.")] = None,
    **options: Any,
) -> None:
    """Print each line in its default reading, as a reference is scored."""
    lines = read_lines(file, encoding)
    first = [] if options["lang"] else list(lines)
    aligner = aligner_for(for_script(settings_from(**options), first))
    with output_to(output, [file, *files_in(options)]) as out:
        is_terminal = out.isatty()
        for line in chain(first, lines):
            normalized = aligner.normalize(line)
            out.write(f"{safe(normalized) if readings or is_terminal else normalized}\n")
            for span_line in span_lines(aligner.normalizer, line) if readings else ():
                show(span_line, out)
