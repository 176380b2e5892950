"""From paths to a report."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from polywer.errors import InputError, PolywerWarning
from polywer.readers import ReadOptions, read_pairs
from polywer.reports.bands import Bands
from polywer.reports.cell import Cell, name_key
from polywer.reports.folders import search
from polywer.reports.jobs import Files, Job, Work, score_jobs
from polywer.reports.line import Line, lines_of
from polywer.reports.report import Report
from polywer.reports.saved import is_saved, read_saved
from polywer.reports.selection import Selection
from polywer.reports.tables import table_jobs
from polywer.settings import FileOptions, settings_from, split_options
from polywer.statistics.figures import figures_of
from polywer.statistics.sample import Resampling


def report(
    *paths: str | PathLike[str],
    systems: str | Iterable[str] | None = None,
    intervals: bool = False,
    thresholds: str | Iterable[float] | None = None,
    spelling: bool = False,
    keep_rows: bool = False,
    seed: int = 0,
    resamples: int = 10_000,
    resample_by: str | None = None,
    **given: Unpack[FileOptions],
) -> Report:
    """Score benchmark folders or tables, or gather saved results. `lang` and `systems` choose among what is there."""
    reading, options = split_options(given)
    selection = Selection.of(options.pop("lang", None), systems)
    settings, resampling, bands = (
        settings_from(**options),
        Resampling(seed, resamples, resample_by),
        Bands.of(thresholds),
    )
    figures = figures_of(settings.metrics)
    todo, saved_files = _find([*map(Path, paths)], selection.only_language, reading)
    saved = [cell for path in saved_files for cell in read_saved(path, reading.encoding)]
    if saved and (spelling or replace(settings, metrics=()) != settings_from()):
        raise InputError(f"{saved_files[0]} is a saved result, which cannot be scored anew. Give the transcripts.")
    for cell in saved:
        if lacking := [name for name in figures[1:] if name not in (cell.result.metric, *cell.metrics)]:
            raise InputError(f"the saved result of {cell.name} has no {lacking[0]}. Score it with --metrics.")
    work = Work(settings, reading, figures, resample_by, keep_rows, spelling)
    scored = score_jobs(selection.jobs(todo), work, options.get("jobs", 1))
    cells = selection.cells([*saved, *scored])
    lines = lines_of(_spelled_alike(cells), figures, resampling, intervals)
    _warn_if_split(lines)
    files = {
        name: Path(path).name for name in ("rules", "keyterms") if isinstance(path := options.get(name), str | Path)
    }
    noted = {name: value for name, value in {**asdict(reading), "resample_by": resample_by, **files}.items() if value}
    return Report(
        lines, figures, bands, resampling, noted, [*map(Path, paths), *saved_files, *_transcripts(todo, reading)]
    )


def _warn_if_split(lines: Iterable[Line]) -> None:
    for (dataset, language), count in Counter((line.dataset, line.result.language) for line in lines).items():
        if count > 1:
            name = "/".join(filter(None, (dataset, language)))
            message = f"{name}: results with different signatures or references are not compared, and get a row each"
            warnings.warn(message, PolywerWarning, stacklevel=3)


def _find(paths: Sequence[Path], lang: str | None, reading: ReadOptions) -> tuple[list[Job], list[Path]]:
    """What there is to score, and the saved results. Each of several benchmark folders is a data set."""
    folders = [path for path in paths if path.is_dir()]
    saved = [path for path in paths if is_saved(path, reading.encoding)]
    todo = list(table_jobs((path for path in paths if path not in (*folders, *saved)), lang, reading))
    for folder in folders:
        jobs, files = search(folder, lang, reading)
        name = folder.resolve().name
        for job in jobs:
            is_dataset = len(folders) > 1 and job.language != name
            todo.append(job._replace(dataset=f"{name}/{job.dataset}".rstrip("/")) if is_dataset else job)
        saved += files
    return todo, saved


def _spelled_alike(cells: Iterable[Cell]) -> Iterator[Cell]:
    """`Whisper` in one language and `whisper` in another are one system."""
    spellings: dict[str, str] = {}
    return (replace(cell, system=spellings.setdefault(name_key(cell.system), cell.system)) for cell in cells)


def _transcripts(todo: Iterable[Job], reading: ReadOptions) -> set[Path]:
    files = (source for job in todo for source in job.systems.values() if isinstance(source, Files))
    return {path for source in files for path in read_pairs(*source, reading).inputs}
