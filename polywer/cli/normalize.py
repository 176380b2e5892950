from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Argument

from polywer.cli import options
from polywer.cli.console import output_to
from polywer.corpus import CHUNK_ROWS, for_script
from polywer.present.terminal import safe
from polywer.readers import read_lines
from polywer.scorer import scorer_for
from polywer.settings import settings_from


def normalize(
    file: Annotated[Path, Argument(help="A text file; - is standard input.")] = Path("-"),
    lang: options.Lang = None,
    unit: options.Unit = "auto",
    profile: options.Profile = "standard",
    output: options.Output = None,
    encoding: options.Encoding = None,
) -> None:
    """Print each line in its default reading, as a reference is scored."""
    lines = read_lines(file, encoding)
    first = [] if lang else list(islice(lines, CHUNK_ROWS))
    scorer = scorer_for(for_script(settings_from(lang=lang, unit=unit, profile=profile), first))
    with output_to(output, [file]) as out:
        for line in map(scorer.normalize, chain(first, lines)):
            print(safe(line) if out.isatty() else line, file=out)
