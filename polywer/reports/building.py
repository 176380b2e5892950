"""From paths to a report."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Unpack

from polywer.errors import InputError, PolywerWarning
from polywer.exclusion import Excluded, Exclusion
from polywer.metrics.table import figures_of
from polywer.options import FileOptions, Options, settings_from, split_options
from polywer.reports.groups import GroupBy, Grouping
from polywer.reports.jobs import Job, files_of
from polywer.reports.layouts import find
from polywer.reports.model import Cell, Line, lines_of, name_key
from polywer.reports.report import Bands, Report
from polywer.reports.saved import read_saved
from polywer.reports.scoring import Work, score_jobs
from polywer.reports.statistics.sample import Resampling
from polywer.settings import language_of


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
    group_by: GroupBy = None,
    exclude: Excluded = None,
    **given: Unpack[FileOptions],
) -> Report:
    """Score benchmark folders or tables, or gather saved results. `lang` and `systems` choose among what is there.

    With `keep_rows`, each cell has its reviewed rows and each line its suspects, as the page shows them.
    """
    reading, options = split_options(given)
    selection = Selection.of(options.pop("lang", None), systems)
    settings, bands = settings_from(**options), Bands.of(thresholds)
    resampling, figures = Resampling(seed, resamples, resample_by, intervals), figures_of(settings.metrics)
    if spelling and settings.profile != "standard":
        raise InputError("the view of spelling shows none, basic and standard at once. Leave out --profile.")
    grouping, exclusion = Grouping.of(group_by), Exclusion.of(exclude)
    columns = *resampling.columns, *grouping.names
    work = Work(settings, reading, figures, columns, exclusion, keep_rows, keep_rows, spelling)
    todo, saved, is_leaderboard = find(map(Path, paths), selection.languages, reading)
    cells = list(_saved_cells(saved, work, grouping))
    cells += chain.from_iterable(score_jobs(selection.jobs(todo), work, options.get("jobs", 1)))
    lines = lines_of(_spelled_alike(selection.cells(cells)), figures, resampling)
    _warn_if_split(lines)
    grouping.check([sample for line in lines for sample in line.samples])
    lines = [line.grouped(grouping, resampling) for line in lines]
    if keep_rows:
        from polywer.reports.suspects import audited

        lines = [audited(line, settings, resampling) for line in lines]
    shown = tuple(name for name in figures if {line.result.metric for line in lines} != {name})
    inputs = [*map(Path, paths), *saved, *files_of(todo, reading), *exclusion.files]
    return Report(lines, shown, bands, resampling, _noted(work, options, resampling), inputs, is_leaderboard)


def _saved_cells(paths: Iterable[Path], work: Work, grouping: Grouping) -> Iterator[Cell]:
    for path in paths:
        needs_utterances = work.finds_spelling or grouping or work.exclusion.scopes
        if needs_utterances or replace(work.settings, metrics=()) != settings_from():
            raise InputError(f"{path} is a saved result, which cannot be scored anew. Give the transcripts.")
        for cell in read_saved(path, work.reading.encoding):
            if lacking := [name for name in work.sampled[1:] if name not in (cell.result.metric, *cell.metrics)]:
                raise InputError(f"{path}: the result of {cell.name} has no {lacking[0]}. Score it with --metrics.")
            yield cell


def _noted(work: Work, options: Options, resampling: Resampling) -> dict[str, object]:
    """The options for the footnote. Of a file only the name is given, so that its folder changes no byte."""
    given: dict[str, object] = {**asdict(work.reading), "resample_by": resampling.by}
    for name in ("rules", "keyterms"):
        if isinstance(path := options.get(name), str | Path):
            given[name] = Path(path).name
    given["exclude"] = ", ".join(path.name for path in work.exclusion.files)
    return {name: value for name, value in given.items() if value}


def _warn_if_split(lines: Iterable[Line]) -> None:
    for (dataset, language), count in Counter((line.dataset, line.result.language) for line in lines).items():
        if count > 1:
            name = "/".join(filter(None, (dataset, language)))
            message = f"{name}: results with different signatures or references are not compared, and get a row each"
            warnings.warn(message, PolywerWarning, stacklevel=3)


def _spelled_alike(cells: Iterable[Cell]) -> Iterator[Cell]:
    """`Whisper` in one language and `whisper` in another are one system."""
    spellings: dict[str, str] = {}
    return (replace(cell, system=spellings.setdefault(name_key(cell.system), cell.system)) for cell in cells)


class Selection(NamedTuple):
    """The languages and systems that a user chose. Where nothing is named, all is chosen."""

    languages: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()

    @staticmethod
    def of(languages: str | None, systems: str | Iterable[str] | None) -> Selection:
        codes = tuple(language_of(name).code for name in _listed(languages))
        return Selection(codes, tuple(name_key(name) for name in _listed(systems)))

    def has(self, cell: Cell) -> bool:
        return self._has_system(cell.system) and self._variety(cell.result.language) is not None

    def jobs(self, found: Iterable[Job]) -> list[Job]:
        chosen = []
        for job in found:
            language = job.language and self._variety(language_of(job.language).code)
            systems = {name: source for name, source in job.systems.items() if self._has_system(name)}
            if systems and (language or not job.language):
                chosen.append(Job(job.dataset, language, systems))
        return chosen

    def cells(self, found: Iterable[Cell]) -> list[Cell]:
        chosen = list(filter(self.has, found))
        codes = {name for cell in chosen for name in (cell.result.language, _main(cell.result.language))}
        absent = [code for code in self.languages if not codes & {code, _main(code)}]
        absent += sorted(set(self.systems) - {name_key(cell.system) for cell in chosen})
        if absent or not chosen:
            raise InputError(f"there are no results for {', '.join(absent) or 'a report'}. Check the names and paths.")
        return chosen

    def _has_system(self, name: str) -> bool:
        return not self.systems or name_key(name) in self.systems

    def _variety(self, code: str) -> str | None:
        """`pt` chooses `pt-BR` too, and `pt-BR` has `pt` scored as Brazilian."""
        if not self.languages or code in self.languages or _main(code) in self.languages:
            return code
        return next((chosen for chosen in self.languages if _main(chosen) == code), None)


def _main(code: str) -> str:
    return code.partition("-")[0]


def _listed(names: str | Iterable[str] | None) -> Sequence[str]:
    return [name.strip() for name in (names.split(",") if isinstance(names, str) else names or ()) if name.strip()]
