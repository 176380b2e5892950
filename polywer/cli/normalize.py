from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polywer.cli import options
from polywer.cli.console import output_to, show
from polywer.corpus import SAMPLE_ROWS, for_script
from polywer.present.terminal import safe
from polywer.present.terminal.readings import span_lines
from polywer.readers import read_lines
from polywer.scorer import scorer_for
from polywer.settings import settings_from


def normalize(
    file: Annotated[Path, Argument(help="A text file; - is standard input.")] = Path("-"),
    lang: options.Lang = None,
    unit: options.Unit = "auto",
    profile: options.Profile = "standard",
    rules: options.Rules = None,
    readings: Annotated[bool, Option("--readings", help="Show each span, its rule and its readings.")] = False,
    output: options.Output = None,
    encoding: options.Encoding = None,
) -> None:
    """Print each line in its default reading, as a reference is scored."""
    lines = read_lines(file, encoding)
    first = [] if lang else list(islice(lines, SAMPLE_ROWS))
    scorer = scorer_for(for_script(settings_from(lang=lang, unit=unit, profile=profile, rules=rules), first))
    with output_to(output, filter(None, (file, rules))) as out:
        is_terminal = out.isatty()
        for line in chain(first, lines):
            normalized = scorer.normalize(line)
            out.write(f"{safe(normalized) if readings or is_terminal else normalized}\n")
            for span_line in span_lines(scorer.normalizer, line) if readings else ():
                show(span_line, out)
