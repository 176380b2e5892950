"""`polywer explain` and `polywer languages`, which show what the rules do."""

from typing import Annotated, Any, Literal

from typer import Argument, Option

import polywer
from polywer.cli.console import output_to, show, tell_if_neutral, terminal_columns
from polywer.cli.options import SCORING, Output, TextOrJson, with_options
from polywer.options import files_in
from polywer.outputs import json_text


@with_options(SCORING)
def explain(
    reference: Annotated[str, Argument(help="What was said. Put -- first if a text starts with a hyphen.")],
    hypothesis: Annotated[str, Argument(help="What the recognizer wrote.")],
    matrix: Annotated[
        bool, Option("--matrix", help="Show the Levenshtein matrix, for up to 200 words or characters a side.")
    ] = False,
    format: TextOrJson = "text",
    output: Output = None,
    **options: Any,
) -> None:
    """Show how one pair of texts gets its score."""
    from polywer.present.terminal.explanation import explanation_text

    with output_to(output, files_in(options)) as out:
        found = polywer.explain(reference, hypothesis, matrix=matrix, **options)
        tell_if_neutral(found.result)
        show(json_text(found.to_dict()) if format == "json" else explanation_text(found, terminal_columns()), out)


def languages(
    format: Annotated[
        Literal["text", "json", "markdown"], Option("--format", case_sensitive=False, help="How to print the list.")
    ] = "text",
) -> None:
    """List the languages and what each has."""
    from polywer import catalog
    from polywer.present.terminal.languages import languages_json, languages_markdown, languages_text

    present = {"text": languages_text, "json": languages_json, "markdown": languages_markdown}[format]
    with output_to(None) as file:
        print(present(catalog.languages()), file=file)
