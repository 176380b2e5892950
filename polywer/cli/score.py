from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polywer.api import score_pairing
from polywer.cli import metric_options, options
from polywer.cli.console import output_to, show, tell, terminal_columns
from polywer.cli.gates import fail_if_above
from polywer.cli.progress import with_progress
from polywer.errors import InputError
from polywer.outputs import refuse_same_file, write_whole
from polywer.parallel import dask_executor
from polywer.present.json_text import json_text, results_json
from polywer.present.terminal.summary import METRIC_LABELS, UNIT_NAMES, summary
from polywer.readers import ReadOptions, read_pairs
from polywer.results import Result, Row


def score(
    reference: Annotated[Path, Argument(help="A file or a folder; - is standard input.")],
    hypothesis: Annotated[Path | None, Argument(help="Leave it out if one file holds both sides.")] = None,
    lang: options.Lang = None,
    unit: options.Unit = "auto",
    profile: options.Profile = "standard",
    rules: options.Rules = None,
    metrics: metric_options.Metrics = None,
    keyterms: metric_options.Keyterms = None,
    model: metric_options.Model = None,
    ember_threshold: metric_options.EmberThreshold = None,
    group_by: Annotated[str | None, Option(metavar="COLUMN", help="Also give a row for each of its values.")] = None,
    diff: Annotated[bool, Option("--diff", help="Show each utterance that differs, with its errors marked.")] = False,
    top: Annotated[
        int, Option(metavar="N", min=0, help="List the N most frequent errors of each kind and the N worst utterances.")
    ] = 0,
    format: options.TextOrJson = "text",
    output: options.Output = None,
    utterances: Annotated[Path | None, Option(metavar="FILE", help="Write a JSON line for each utterance.")] = None,
    fail_above: options.FailAbove = None,
    fail_critical: metric_options.FailCritical = None,
    jobs: options.Jobs = 0,
    scheduler: options.Scheduler = None,
    also_reference: options.AlsoReference = None,
    document: options.Document = False,
    encoding: options.Encoding = None,
    ref_format: options.RefFormat = None,
    hyp_format: options.HypFormat = None,
    ref_column: options.RefColumn = None,
    hyp_column: options.HypColumn = None,
    id_column: options.IdColumn = None,
    lang_column: options.LangColumn = None,
) -> None:
    """Score a recognizer's output against references."""
    reading = ReadOptions(ref_format, hyp_format, ref_column, hyp_column, id_column, lang_column, encoding, document)
    pairing = read_pairs(reference, hypothesis, reading, also_reference or ())
    refuse_same_file(output, utterances)
    inputs = [*pairing.inputs, *filter(None, (rules, keyterms))]
    with ExitStack() as files:
        out = files.enter_context(output_to(output, inputs))
        rows = files.enter_context(write_whole(utterances, inputs)) if utterances else None
        differences = None
        if diff:
            from polywer.cli.diff import diff_to

            differences = files.enter_context(diff_to(out, as_json=format == "json"))

        def write_row(row: Row) -> None:
            if rows:
                print(json_text(row.to_dict(), indent=None), file=rows)
            if differences:
                differences.add(row)

        with with_progress(pairing.files, write_row if rows or diff else None) as on_row:
            results = score_pairing(
                pairing,
                group_by=group_by,
                top=top,
                on_row=on_row,
                reviews=diff,
                lang=lang,
                unit=unit,
                profile=profile,
                rules=rules,
                metrics=metric_options.with_gate(metrics, fail_critical) or None,
                keyterms=keyterms,
                model=model,
                ember_threshold=ember_threshold,
                jobs=files.enter_context(dask_executor(scheduler)) if scheduler else jobs,
            )
        if not any(result.reference_length for result in results):
            raise InputError(f"{reference}: no reference text is left after normalization, so there is no rate.")
        for result in results:
            tell_if_neutral(result)
        groups = group_by or ("file" if pairing.files else "system")
        text = results_json(results) if format == "json" else "\n\n".join(_text(each, groups) for each in results)
        if differences:
            differences.show_with(text)
        else:
            show(text, out)
    fail_if_above(fail_above, ((f"{each.language} {METRIC_LABELS[each.metric]}", each.error_rate) for each in results))
    metric_options.fail_if_critical(fail_critical, ((each.language, each) for each in results))


def tell_if_neutral(result: Result) -> None:
    if result.language == "und":
        tell(f"no --lang: using language-neutral rules and counting {UNIT_NAMES[result.unit]}s")


def _text(result: Result, group_by: str) -> str:
    lines = [summary(result, group_by)]
    if result.analysis:
        from polywer.present.terminal.analysis import analysis_lines

        lines += analysis_lines(result, terminal_columns())
    return "\n".join(lines)
