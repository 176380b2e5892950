"""`polywer explain`."""

from typing import Annotated

from typer import Argument, Option

import polywer
from polywer.cli import options
from polywer.cli.console import output_to, show, terminal_columns
from polywer.cli.score import tell_if_neutral
from polywer.present.json_text import json_text


def explain(
    reference: Annotated[str, Argument(help="What was said. Put -- first if a text starts with a hyphen.")],
    hypothesis: Annotated[str, Argument(help="What the recognizer wrote.")],
    lang: options.Lang = None,
    unit: options.Unit = "auto",
    profile: options.Profile = "standard",
    rules: options.Rules = None,
    matrix: Annotated[
        bool, Option("--matrix", help="Show the Levenshtein matrix, for up to 200 words or characters a side.")
    ] = False,
    format: options.TextOrJson = "text",
    output: options.Output = None,
) -> None:
    """Show how one pair of texts gets its score."""
    from polywer.present.terminal.explanation import explanation_text

    with output_to(output, filter(None, [rules])) as out:
        found = polywer.explain(
            reference, hypothesis, matrix=matrix, lang=lang, unit=unit, profile=profile, rules=rules
        )
        tell_if_neutral(found.result)
        show(json_text(found.to_dict()) if format == "json" else explanation_text(found, terminal_columns()), out)
