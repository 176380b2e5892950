"""`polywer compare`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import polywer
from polywer.cli.console import output_to, show, tell, terminal_columns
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
    TextOrJson,
    with_options,
)
from polywer.errors import InputError
from polywer.options import files_in, split_options
from polywer.outputs import json_text
from polywer.readers import read_pairs
from polywer.results import FORMAT_VERSION


@with_options(SCORING, METRICS, GROUPING, EXCLUDING, RESAMPLING, RUNNING, READING)
def compare(
    reference: Annotated[
        Path, Argument(help="A file or a folder. Alone, a benchmark folder or a table of all systems.")
    ],
    systems: Annotated[
        list[Path] | None, Argument(help="The output of two or more systems, a file or a folder each.")
    ] = None,
    format: TextOrJson = "text",
    output: Output = None,
    top: Annotated[int, Option(metavar="N", min=0, help="How many of the utterances that differ most to show.")] = 5,
    all_pairs: Annotated[
        bool, Option("--all-pairs", help="Of over four systems, list every pair, not only those with the best.")
    ] = False,
    fail_worse: Annotated[
        bool, Option("--fail-worse", help="Exit with 1 if a system is really worse than the first one, in any figure.")
    ] = False,
    fail_above: FailAbove = None,
    fail_below: FailBelow = None,
    fail_critical: FailCritical = None,
    **options: Any,
) -> None:
    """Test whether the differences between systems are real."""
    from polywer.present.terminal.comparison import comparison_text

    gates = Gates.of(fail_above, fail_critical, fail_below)
    with output_to(output, files_given(reference, systems or [], options)) as out:
        found = polywer.compare(reference, *systems or (), top=top, **gates.with_metrics(options))
        if any(each.language == "und" for each in found):
            tell("no --lang: using language-neutral rules")
        if format == "json":
            show(json_text({"format_version": FORMAT_VERSION, "comparisons": [each.to_dict() for each in found]}), out)
        else:
            columns = 100 if output else min(terminal_columns(), 100)
            show("\n\n".join(comparison_text(each, all_pairs, columns) for each in found), out)
    is_worse = fail_worse and _tell_worse(found)
    gates.check((cell.name, cell.result, cell.metrics) for each in found for cell in each.cells.values())
    if is_worse:
        raise Exit(1)


def files_given(reference: Path, systems: list[Path], options: dict[str, Any]) -> list[Path]:
    """All that is read, which no output may overwrite."""
    reading, _ = split_options(options)  # type: ignore[arg-type]
    paired = (path for system in systems for path in read_pairs(reference, system, reading).inputs)
    benchmark = reference.rglob("*") if reference.is_dir() and not systems else ()
    return [reference, *paired, *benchmark, *files_in(options)]


def _tell_worse(comparisons: list[polywer.Comparison]) -> bool:
    """Whether any system is really worse than the first. A gate that could test nothing must not pass."""
    from polywer.present.terminal.comparison import worse_lines

    untested = ["/".join(filter(None, (each.dataset, each.language))) for each in comparisons if not each.tests_first]
    if len(untested) == len(comparisons):
        raise InputError("--fail-worse has too little to test. Give more data, or try --resample-by utterance.")
    if untested:
        tell(f"warning: --fail-worse has too little to test in {', '.join(untested)}")
    lines = [line for each in comparisons for line in worse_lines(each)]
    for line in lines:
        tell(line)
    return bool(lines)
