"""`polywer score`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from polywer.api import score_pairing, written_to
from polywer.cli.console import output_to, show, tell_if_neutral, terminal_columns, with_progress
from polywer.cli.gates import FailAbove, FailBelow, FailCritical, Gates
from polywer.cli.options import (
    EXCLUDING,
    GROUPING,
    METRICS,
    READING,
    RUNNING,
    SCORING,
    Output,
    TextOrJson,
    with_options,
)
from polywer.errors import InputError
from polywer.options import files_in, split_options
from polywer.outputs import json_text, refuse_same_file
from polywer.present.terminal.summary import summary
from polywer.readers import read_pairs
from polywer.results import FORMAT_VERSION, Result


@with_options(SCORING, METRICS, GROUPING, EXCLUDING, RUNNING, READING)
def score(
    reference: Annotated[Path, Argument(help="What was said: a file, a folder, or - for standard input.")],
    hypothesis: Annotated[
        Path | None, Argument(help="What the recognizer wrote. Leave it out if the first file holds both sides.")
    ] = None,
    diff: Annotated[bool, Option("--diff", help="Show each utterance that differs, with its errors marked.")] = False,
    top: Annotated[
        int, Option(metavar="N", min=0, help="List the N most frequent errors of each kind and the N worst utterances.")
    ] = 0,
    format: TextOrJson = "text",
    output: Output = None,
    utterances: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write each utterance's score to a .jsonl, .csv, .tsv, .xlsx or .parquet file."),
    ] = None,
    fail_above: FailAbove = None,
    fail_below: FailBelow = None,
    fail_critical: FailCritical = None,
    also_reference: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Add a reference. For each utterance, the closest one counts.")
    ] = None,
    **options: Any,
) -> None:
    """Score a recognizer's output against references."""
    gates = Gates.of(fail_above, fail_critical, fail_below)
    reading, scoring = split_options(gates.with_metrics(options), bool(utterances))  # type: ignore[arg-type]
    pairing = read_pairs(reference, hypothesis, reading, also_reference or ())
    refuse_same_file(output, utterances)
    inputs = [*pairing.inputs, *files_in(options)]
    with ExitStack() as files:
        out = files.enter_context(output_to(output, inputs))
        differences = None
        if diff:
            from polywer.cli.diff import diff_to

            differences = files.enter_context(diff_to(out, as_json=format == "json"))

        # The file of utterances is finished first, so that no result is shown if it cannot be written.
        with written_to(utterances, inputs, differences.add if differences else None) as on_row:
            with with_progress(pairing.files, on_row) as on_row:
                results = score_pairing(pairing, top=top, on_row=on_row, reviews=diff, **scoring)
            if not any(result.reference_length for result in results):
                raise InputError(f"{reference}: no reference text is left after normalization, so there is no rate.")
        for result in results:
            tell_if_neutral(result)
        groups = "file" if pairing.files else "system"
        text = _json(results) if format == "json" else "\n\n".join(_text(each, groups) for each in results)
        if differences:
            differences.show_with(text)
        else:
            show(text, out)
    gates.check((each.language, each, each.metrics) for each in results)


def _text(result: Result, group_by: str) -> str:
    lines = [summary(result, group_by)]
    if result.analysis:
        from polywer.present.terminal.analysis import analysis_lines

        lines += analysis_lines(result, terminal_columns())
    return "\n".join(lines)


def _json(results: list[Result]) -> str:
    """The one result's object or, for several languages, an object that lists them."""
    objects = [result.to_dict() for result in results]
    return json_text(objects[0] if len(objects) == 1 else {"format_version": FORMAT_VERSION, "results": objects})
