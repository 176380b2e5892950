"""The options that commands share, in groups. Each has the name of the API's keyword that it is passed on to."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from typer import BadParameter, Option
from typer.core import TyperCommand, TyperOption

from lang_rules import Profile
from polywer.metrics.table import DEFAULT_COLLAR, DEFAULT_EMBER_THRESHOLD, DEFAULT_MODEL
from polywer.metrics.table import METRICS as METRICS_TABLE
from polywer.parallel import dask_executor
from polywer.readers import FORMATS
from polywer.settings import UnitOption

Group: TypeAlias = Sequence[inspect.Parameter]


def option(name: str, kind: Any, metavar: str | None, help: str, default: Any = None, **more: Any) -> inspect.Parameter:
    """`name` is as it is typed, with any short form after a space. A `list` kind may be given several times."""
    flags = name.split()
    return inspect.Parameter(
        flags[0].removeprefix("--").replace("-", "_"),
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[kind, Option(*flags, metavar=metavar, help=help, case_sensitive=False, **more)],
    )


SCORING = (
    option("--lang -l", str, "LANG", "A code or a name: ja, pt-BR, swedish, or two: zh,en. Default: neutral rules."),
    option("--unit", UnitOption, None, "What is counted. auto is characters for unspaced scripts.", "auto"),
    option("--profile", Profile, None, "How much is normalized.", "standard"),
    option("--rules", list[Path], "FILE", "Your own equivalences, patterns and switches (TOML). Can be repeated."),
)
METRICS = (
    option("--metrics -m", list[str], "A,B", f"Further figures: {', '.join(METRICS_TABLE)}."),
    option("--keyterms", Path, "FILE", "Terms that matter, one on each line. Gives their recall and precision."),
    option("--model", str, "NAME", f"A sentence-transformers model or its folder. Default: {DEFAULT_MODEL}."),
    option(
        "--ember-threshold",
        float,
        "COSINE",
        f"How similar two words must be for ember. Default: {DEFAULT_EMBER_THRESHOLD}.",
    ),
    option(
        "--collar", float, "SECONDS", f"How far a word may be from its time for tcpwer. Default: {DEFAULT_COLLAR:g}."
    ),
)
RESAMPLING = (
    option("--seed", int, "N", "The seed of the bootstrap.", 0),
    option("--resamples", int, "N", "How many samples the bootstrap draws.", 10_000),
    option("--resample-by", str, "COLUMN", "A column, or utterance. Default: the speaker or file, where given."),
)
GROUPING = (
    option(
        "--group-by",
        list[str],
        "A,B",
        "Also score each group of rows with the same values in these columns. Numbers go into bins: duration:5:10.",
    ),
)
EXCLUDING = (option("--exclude", list[Path], "FILE", "Leave out these IDs: one on each line, or the JSON of audit."),)
RUNNING = (
    option("--jobs -j", int, "N", "The most processes to use; 0 is every core.", 0, min=0),
    option("--scheduler", str, "ADDRESS", "Score on the Dask cluster of this scheduler."),
)
READING = (
    option("--document", bool, None, "Join each side and align it once.", False),
    option("--encoding", str, "NAME", "The encoding of files without a byte-order mark. Default: UTF-8."),
    option("--ref-format", str, "FORMAT", f"The reference's format: {', '.join(FORMATS)}."),
    option("--hyp-format", str, "FORMAT", "The hypothesis's format, of the same list."),
    option("--ref-column", str, "NAME", "The column or dotted JSON path of the reference."),
    option("--hyp-column", str, "NAME", "The column or dotted JSON path of the hypothesis."),
    option("--id-column", str, "NAME", "The column that pairs rows."),
    option("--lang-column", str, "NAME", "The column that gives each row's language."),
)

# The commands act on these themselves, so they name them as parameters.
TextOrJson = Annotated[
    Literal["text", "json"], Option("--format", case_sensitive=False, help="How to print the result.")
]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write the result here.")]


def with_options(*groups: Group) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options of these groups. They arrive in its `**options`, ready to be handed to the API.

    Where the command has a parameter of the same name, that one takes the option's place.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(scheduler: str | None = None, **given: Any) -> None:
            if scheduler is None:
                return command(**given)
            with dask_executor(scheduler) as executor:
                return command(**given | {"jobs": executor})

        own = dict(inspect.signature(command).parameters)
        del own["options"]
        shared = [each for group in groups for each in group if each.name not in own]
        run.__signature__ = inspect.Signature([*own.values(), *shared])  # type: ignore[attr-defined]
        return run

    return decorate


class Command(TyperCommand):
    """Refuses two different values for an option that takes one. Typer would silently keep the last."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        for parameter in self.params:
            if isinstance(parameter, TyperOption) and not (parameter.is_flag or parameter.multiple):
                parameter.multiple, parameter.callback = True, _only_value
                parameter.default = None if parameter.default is None else [parameter.default]


def _only_value(_context: object, _option: object, values: Sequence[object] | None) -> object:
    first, *others = dict.fromkeys(values or [None])
    if others:
        raise BadParameter(f"it takes one value, but was given both {str(first)!r} and {str(others[0])!r}.")
    return first
