"""`polywer compare`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import polywer
from polywer.cli import metric_options, options
from polywer.cli.console import output_to, show, tell, terminal_columns
from polywer.parallel import dask_executor
from polywer.present.json_text import json_text
from polywer.readers import ReadOptions, read_pairs
from polywer.results import FORMAT_VERSION


def compare(
    reference: Annotated[Path, Argument(help="A file or a folder.")],
    systems: Annotated[list[Path], Argument(help="The output of two or more systems, a file or a folder each.")],
    lang: options.Lang = None,
    unit: options.Unit = "auto",
    profile: options.Profile = "standard",
    rules: options.Rules = None,
    metrics: metric_options.Metrics = None,
    keyterms: metric_options.Keyterms = None,
    model: metric_options.Model = None,
    ember_threshold: metric_options.EmberThreshold = None,
    format: options.TextOrJson = "text",
    output: options.Output = None,
    top: Annotated[int, Option(metavar="N", min=0, help="How many of the utterances that differ most to show.")] = 5,
    all_pairs: Annotated[
        bool, Option("--all-pairs", help="Of over four systems, list every pair, not only those with the best.")
    ] = False,
    seed: options.Seed = 0,
    resamples: options.Resamples = 10_000,
    resample_by: options.ResampleBy = None,
    jobs: options.Jobs = 0,
    scheduler: options.Scheduler = None,
    document: options.Document = False,
    encoding: options.Encoding = None,
    ref_format: options.RefFormat = None,
    hyp_format: options.HypFormat = None,
    ref_column: options.RefColumn = None,
    hyp_column: options.HypColumn = None,
    id_column: options.IdColumn = None,
    lang_column: options.LangColumn = None,
) -> None:
    """Test whether the differences between systems are real."""
    from polywer.present.terminal.comparison import comparison_text

    reading = ReadOptions(ref_format, hyp_format, ref_column, hyp_column, id_column, lang_column, encoding, document)
    inputs = [path for system in systems for path in read_pairs(reference, system, reading).inputs]
    with ExitStack() as stack:
        out = stack.enter_context(output_to(output, [*inputs, *filter(None, (rules, keyterms))]))
        found = polywer.compare(
            reference,
            *systems,
            lang=lang,
            unit=unit,
            profile=profile,
            rules=rules,
            metrics=metrics,
            keyterms=keyterms,
            model=model,
            ember_threshold=ember_threshold,
            top=top,
            seed=seed,
            resamples=resamples,
            resample_by=resample_by,
            jobs=stack.enter_context(dask_executor(scheduler)) if scheduler else jobs,
            **vars(reading),
        )
        if any(each.language == "und" for each in found):
            tell("no --lang: using language-neutral rules")
        if format == "json":
            show(json_text({"format_version": FORMAT_VERSION, "comparisons": [each.to_dict() for each in found]}), out)
        else:
            columns = 100 if output else min(terminal_columns(), 100)
            show("\n\n".join(comparison_text(each, all_pairs, columns) for each in found), out)
