"""`polywer languages`."""

from typing import Annotated, Literal

from typer import Option

from polywer.cli.console import output_to

Format = Annotated[
    Literal["text", "json", "markdown"], Option("--format", case_sensitive=False, help="How to print the list.")
]


def languages(format: Format = "text") -> None:
    """List the languages and what each has."""
    from polywer import catalog
    from polywer.present.terminal.languages import languages_json, languages_markdown, languages_text

    present = {"text": languages_text, "json": languages_json, "markdown": languages_markdown}[format]
    with output_to(None) as file:
        print(present(catalog.languages()), file=file)
