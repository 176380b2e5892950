"""The command line. Each command is a few lines over the Python API."""

import io
import os
import sys
import warnings
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from polywer.cli.command import NO_HELP_ASKED, Command
from polywer.cli.console import tell
from polywer.errors import InputError, LostWorkerError, PolywerWarning
from polywer.version import __version__

COMMANDS = {
    "score": "score",
    "normalize": "normalize",
    "report": "report",
    "compare": "compare",
    "filter": "filter",
    "audit": "audit",
    "explain": "explain",
    "languages": "explain",
}
"""Each command, and the module that has the function of that name."""
CLOSED_PIPE = 141
"""The exit code that a shell shows for any program whose reader has left."""
OWN_FAULT = 70
"""The exit code for a bug in polywer: EX_SOFTWARE of sysexits.h."""


def make_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(context_settings=NO_HELP_ASKED)(_polywer)
    for name in commands:
        app.command(cls=Command, context_settings=NO_HELP_ASKED)(
            getattr(import_module(f"polywer.cli.{COMMANDS[name]}"), name)
        )
    return app


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"polywer {__version__}")
        raise typer.Exit


def _polywer(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Fair word and character error rates for speech recognition, in many languages."""


def main() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The stream was closed before the program started.
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.simplefilter("default", PolywerWarning)
    warnings.showwarning = lambda message, *_: tell(f"warning: {message}")
    sys.exit(_run())


def _run() -> int | str | None:
    """Run the command and give its exit code. Only a gate gives 1, though Python and Typer use 1 for other endings."""
    try:
        # Only the command that is asked for is loaded.
        make_app([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)(prog_name="polywer")
    except SystemExit as ending:
        if ending.code != 1 or isinstance(ending.__context__, typer.Exit):
            return ending.code
        if isinstance(ending.__context__, BrokenPipeError):
            return CLOSED_PIPE
        sys.excepthook(*sys.exc_info())
    except (InputError, LostWorkerError) as error:
        tell(f"error: {error}")
        return 2
    except MemoryError:
        tell("error: memory ran out. Try fewer --jobs, or shorter utterances.")
        return 2
    except Exception:
        sys.excepthook(*sys.exc_info())
    return OWN_FAULT
