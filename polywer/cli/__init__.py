"""The command line. Each command is a few lines over the Python API."""

import io
import signal
import sys
import warnings
from typing import Annotated

import typer

from polywer.cli.compare import compare
from polywer.cli.console import tell
from polywer.cli.explain import explain
from polywer.cli.languages import languages
from polywer.cli.normalize import normalize
from polywer.cli.report import report
from polywer.cli.score import score
from polywer.errors import InputError, PolywerWarning
from polywer.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(score)
app.command()(normalize)
app.command()(report)
app.command()(compare)
app.command()(explain)
app.command()(languages)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"polywer {__version__}")
        raise typer.Exit


@app.callback()
def _polywer(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Fair word and character error rates for speech recognition, in many languages."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.simplefilter("default", PolywerWarning)
    warnings.showwarning = lambda message, *_: tell(f"warning: {message}")
    # Unlike being killed, exiting removes a half-written output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="polywer")
    except InputError as error:
        tell(f"error: {error}")
        sys.exit(2)
