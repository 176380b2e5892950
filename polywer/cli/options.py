"""The options that commands share, in groups. Each has the name of the API's keyword that it is passed on to."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from lang_rules import Profile
from polywer.metrics.table import DEFAULT_COLLAR, DEFAULT_EMBER_THRESHOLD, DEFAULT_MODEL
from polywer.metrics.table import METRICS as METRICS_TABLE
from polywer.parallel import dask_executor
from polywer.readers import FORMATS
from polywer.settings import UnitOption

type Group = Sequence[inspect.Parameter]


def option(name: str, kind: Any, metavar: str | None, help: str, default: Any = None, **more: Any) -> inspect.Parameter:
    """Declare an option, with a `name` such as `--lang -l`. If its kind is a list, users may give it several times."""
    flags = name.split()
    return inspect.Parameter(
        flags[0].removeprefix("--").replace("-", "_"),
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[kind, Option(*flags, metavar=metavar, help=help, case_sensitive=False, **more)],
    )


SCORING = (
    option(
        "--lang -l",
        str,
        "LANG",
        "The language, such as ja, pt-BR or swedish. Give two, as in zh,en, for speech that mixes them. "
        "Without one, language-neutral rules are used.",
    ),
    option(
        "--unit",
        UnitOption,
        None,
        "What to count. auto counts words, or characters in languages written without spaces.",
        "auto",
    ),
    option(
        "--profile",
        Profile,
        None,
        "How to normalize. standard forgives spellings, basic only case and punctuation, none nothing, and "
        "whisper uses Whisper's own normalizers.",
        "standard",
    ),
    option("--rules", list[Path], "FILE", "A TOML file with rules of your own. You can give several."),
)
METRICS = (
    option("--metrics -m", list[str], "A,B", f"Also give these figures: {', '.join(METRICS_TABLE)}."),
    option("--keyterms", Path, "FILE", "Give the recall and precision of the terms in this file, one on each line."),
    option(
        "--model",
        str,
        "NAME",
        f"The sentence-transformers model, or its folder, for the metrics of meaning. Default: {DEFAULT_MODEL}.",
    ),
    option(
        "--ember-threshold",
        float,
        "COSINE",
        f"How similar two words must be for ember to count them as close. Default: {DEFAULT_EMBER_THRESHOLD}.",
    ),
    option(
        "--collar",
        float,
        "SECONDS",
        f"How far in time a word may be from the reference's for tcpwer to match it. Default: {DEFAULT_COLLAR:g}.",
    ),
)
RESAMPLING = (
    option("--seed", int, "N", "The random seed of the bootstrap, which gives the intervals.", 0),
    option("--resamples", int, "N", "How many samples the bootstrap draws.", 10_000),
    option(
        "--resample-by",
        str,
        "COLUMN",
        "Resample whole groups of rows that share this column's value, or give utterance for single rows. "
        "Default: the speaker or the file, where rows name one.",
    ),
)
GROUPING = (
    option(
        "--group-by",
        list[str],
        "A,B",
        "Also score each group of rows with the same values in these columns. "
        "Numbers go into bins, whose edges you can give as in duration:5:10.",
    ),
)
EXCLUDING = (
    option(
        "--exclude",
        list[Path],
        "FILE",
        "Leave out the IDs in this file, which has one on each line or is the JSON that audit writes.",
    ),
)
RUNNING = (
    option("--jobs -j", int, "N", "The most processes to use. 0 uses every core.", 0, min=0),
    option("--scheduler", str, "ADDRESS", "Score on the Dask cluster of this scheduler."),
)
READING = (
    option("--document", bool, None, "Join all utterances of each side, and align the two texts once.", False),
    option("--encoding", str, "NAME", "The encoding of files without a byte-order mark. Default: UTF-8."),
    option(
        "--ref-format",
        str,
        "FORMAT",
        f"The reference's format, if polywer should not find it out. One of: {', '.join(FORMATS)}.",
    ),
    option("--hyp-format", str, "FORMAT", "The hypothesis's format, from the same list."),
    option("--ref-column", str, "NAME", "The column that holds the reference: a name, a number or a dotted JSON path."),
    option("--hyp-column", str, "NAME", "The column that holds the hypothesis, given in the same way."),
    option("--id-column", str, "NAME", "The column of IDs, by which rows are paired."),
    option("--lang-column", str, "NAME", "The column that gives each row's language."),
)

# These are not passed on to the API, so each command declares them as parameters of its own.
TextOrJson = Annotated[
    Literal["text", "json"], Option("--format", case_sensitive=False, help="How to print the result.")
]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write the result to this file.")]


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
