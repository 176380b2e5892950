"""`polywer report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

import polywer
from polywer.cli.console import output_to, tell
from polywer.cli.gates import FailAbove, FailBelow, FailCritical, Gates
from polywer.cli.options import (
    EXCLUDING,
    GROUPING,
    METRICS,
    READING,
    RESAMPLING,
    RUNNING,
    SCORING,
    Output,
    with_options,
)
from polywer.errors import InputError
from polywer.options import files_in
from polywer.outputs import refuse_inputs
from polywer.present.report import Format, format_of, render
from polywer.present.tables import View

if TYPE_CHECKING:
    from polywer.present.tables.sections import Section
    from polywer.reports.saved import Regression


@with_options(SCORING, METRICS, GROUPING, EXCLUDING, RESAMPLING, RUNNING, READING)
def report(
    root: Annotated[list[Path], Argument(help="A benchmark folder, a table of all systems, or saved JSON results.")],
    lang: Annotated[list[str] | None, Option("--lang", "-l", metavar="A,B", help="Only these languages.")] = None,
    systems: Annotated[list[str] | None, Option(metavar="A,B", help="Only these systems.")] = None,
    format: Annotated[
        Format | None, Option("--format", case_sensitive=False, help="Default: by the file's extension, or markdown.")
    ] = None,
    output: Output = None,
    view: Annotated[
        View | None,
        Option(
            case_sensitive=False, help="Rates, a row for each system, each band's languages, or the three profiles."
        ),
    ] = None,
    intervals: Annotated[bool, Option("--intervals", help="Give 95% intervals.")] = False,
    bands: Annotated[bool, Option("--bands", help="Give each rate's accuracy band in a column.")] = False,
    thresholds: Annotated[
        str | None, Option(metavar="A,B,C,D", help="Where the bands end, in percent. Default: 5,10,25,50.")
    ] = None,
    update: Annotated[
        Path | None, Option(metavar="FILE", help="Rewrite what stands between polywer:start and polywer:end.")
    ] = None,
    section: Annotated[str, Option(metavar="NAME", help="The name in the markers, where a file has several.")] = "",
    check: Annotated[bool, Option("--check", help="With --update: write nothing, and exit with 1 if stale.")] = False,
    fail_above: FailAbove = None,
    fail_below: FailBelow = None,
    fail_critical: FailCritical = None,
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="Exit with 1 if a figure is worse than in this saved report.")
    ] = None,
    tolerance: Annotated[float, Option(metavar="POINTS", min=0, help="How much worse is allowed.")] = 0,
    **options: Any,
) -> None:
    """Make a table of languages by systems."""
    from polywer.present.tables.sections import Section
    from polywer.reports.building import Selection
    from polywer.reports.saved import read_saved, regressions

    format = format or format_of(update or output)
    if update and (output or format not in ("markdown", "md", "rst", "latex")):
        raise InputError("--update writes Markdown, reStructuredText or LaTeX into that file alone. Use --output.")
    if (check or section) and not update:
        raise InputError("--check and --section need --update FILE.")
    gates = Gates.of(fail_above, fail_critical, fail_below)
    page = Section(update, section) if update else None
    languages, names = ",".join(lang or ()), ",".join(systems or ())
    saved = list(filter(Selection.of(languages, names).has, read_saved(baseline))) if baseline else None
    with output_to(output) as out:
        found = polywer.report(
            *root,
            lang=languages,
            systems=names,
            intervals=intervals or format in ("html", "svg"),
            thresholds=thresholds,
            spelling=view == "spelling",
            keep_rows=format == "html",
            **gates.with_metrics(options),
        )
        refuse_inputs(update or output, [*found.inputs, *files_in(options), *filter(None, [baseline])])
        worse = [] if saved is None else list(regressions(found, saved, tolerance))
        text = render(found, format, view, bands)
        if not page:
            print(text, file=out)
    if any(line.result.language == "und" for line in found.lines):
        tell("no --lang: using language-neutral rules")
    is_stale = page is not None and _update(page, text, check)
    for each in worse:
        tell(_worse(each))
    gates.check((cell.name, cell.result, cell.metrics) for cell in found.cells())
    if is_stale or worse:
        raise Exit(1)


def _update(page: Section, text: str, check: bool) -> bool:
    """Whether the page is left stale."""
    if check and not page.is_current(text):
        tell(f"{page.path} is stale: run the command without --check")
        return True
    if not check and page.filled(text) != page.page:
        with output_to(page.path) as file:
            file.write(page.filled(text))
        tell(f"updated {page.path}")
    return False


def _worse(found: Regression) -> str:
    from polywer.present.terminal.metrics import figure, label

    name, cell = found.figure, found.baseline
    now = "missing" if found.now is None else figure(name, found.now)
    return f"{cell.name} {label(cell.result, name)} is {now}, and was {figure(name, found.before)}"
