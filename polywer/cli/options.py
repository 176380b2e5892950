"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from lang_rules import Profile as ProfileName
from polywer.readers import FORMATS
from polywer.settings import UnitOption

Lang = Annotated[
    str | None,
    Option("--lang", "-l", metavar="LANG", help="A code or a name: ja, pt-BR, swedish. Default: neutral rules."),
]
Unit = Annotated[
    UnitOption, Option(case_sensitive=False, help="What is counted. auto is characters for unspaced scripts.")
]
Profile = Annotated[ProfileName, Option(case_sensitive=False, help="How much is normalized.")]
TextOrJson = Annotated[
    Literal["text", "json"], Option("--format", case_sensitive=False, help="How to print the result.")
]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write the result here.")]
FailAbove = Annotated[float | None, Option(metavar="PERCENT", min=0, help="Exit with 1 if an error rate is higher.")]
Rules = Annotated[
    Path | None, Option(metavar="FILE", help="Your own equivalences, words to ignore and switches (TOML).")
]
Jobs = Annotated[int, Option("--jobs", "-j", metavar="N", min=0, help="The most processes to use; 0 is every core.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Score on the Dask cluster of this scheduler.")]

Seed = Annotated[int, Option(metavar="N", help="Of the bootstrap.")]
Resamples = Annotated[int, Option(metavar="N", help="How many the bootstrap draws.")]
ResampleBy = Annotated[
    str | None, Option(metavar="COLUMN", help="A column, or utterance. Default: the speaker or file, where given.")
]

Encoding = Annotated[str | None, Option(metavar="NAME", help="Of files without a byte-order mark. Default: UTF-8.")]
Document = Annotated[bool, Option("--document", help="Join each side and align it once.")]
AlsoReference = Annotated[
    list[Path] | None, Option(metavar="PATH", help="A further reference; the best one for each utterance counts.")
]
RefFormat = Annotated[str | None, Option(metavar="FORMAT", help=f"The reference's format: {', '.join(FORMATS)}.")]
HypFormat = Annotated[str | None, Option(metavar="FORMAT", help="The hypothesis's format, of the same list.")]
RefColumn = Annotated[str | None, Option(metavar="NAME", help="The column or dotted JSON path of the reference.")]
HypColumn = Annotated[str | None, Option(metavar="NAME", help="The column or dotted JSON path of the hypothesis.")]
IdColumn = Annotated[str | None, Option(metavar="NAME", help="The column that pairs rows.")]
LangColumn = Annotated[str | None, Option(metavar="NAME", help="The column that gives each row's language.")]
