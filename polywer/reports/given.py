"""A reference and some systems that are given one by one, as `compare` and `audit` take them."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path

from polywer.errors import InputError, PolywerWarning
from polywer.readers import ReadOptions, holds_both_sides, pair_objects
from polywer.reports.building import Selection
from polywer.reports.jobs import Files, HeldPairs, Job, distinct_names, table_jobs
from polywer.reports.layouts import find, is_reference, is_same_file
from polywer.reports.model import Cell, Line
from polywer.reports.statistics.sample import Resampling

type Transcripts = str | PathLike[str] | Iterable[str]
"""The path of a file or a folder, or the utterances themselves."""
type Systems = Transcripts | Mapping[str, Transcripts]
"""One system, or some by name."""


def given_jobs(
    reference: Transcripts,
    systems: Iterable[Systems],
    lang: str | None,
    reading: ReadOptions,
    speakers: Iterable[object] | None = None,
) -> list[Job]:
    """The systems of each job stand in the order in which they were given."""
    given: list[tuple[Path | str, Transcripts]] = []
    for system in systems:
        if isinstance(system, Mapping) and not _is_by_id(system, reference):
            given += [(str(name), side) for name, side in system.items()]
        else:
            given.append((Path(system) if isinstance(system, str | PathLike) else f"system {len(given) + 1}", system))
    paths = [(name, Path(side)) for name, side in given if isinstance(side, str | PathLike)]
    lists = [side for _, side in given if not isinstance(side, str | PathLike)]
    if isinstance(reference, str | PathLike):
        if not lists and speakers is None:
            return _of_paths(Path(reference), paths, lang, reading)
    elif not paths and reading == ReadOptions():
        held = list(reference) if isinstance(reference, Iterator) else reference  # It is read for each system.
        named = zip(distinct_names([name for name, _ in given]), lists, strict=True)
        return [Job("", lang, dict(_of_lists(held, named, speakers)))]
    raise InputError("give only paths, with any options for reading them, or only lists of strings, with any speakers")


def _is_by_id(system: Mapping[str, object], reference: Transcripts) -> bool:
    """Beside references in memory, a mapping of strings is one system's texts, as no string can be a path there."""
    return not isinstance(reference, str | PathLike) and any(isinstance(each, str) for each in system.values())


def _of_paths(first: Path, systems: list[tuple[Path | str, Path]], lang: str | None, reading: ReadOptions) -> list[Job]:
    """Each system comes with its name, or a path to name.

    A first file that holds both sides is a system too. A folder that stands alone is a benchmark, as in a report.
    """
    for path in (first, *(path for _, path in systems)):
        if str(path) == "-" or path.is_fifo():
            raise InputError(f"{path}: the input is read more than once. Give a file, not a pipe.")
    if first.is_dir() and not systems:
        chosen = Selection.of(lang, None)
        return chosen.jobs(find([first], chosen.languages, reading).jobs)
    is_repeated = any(is_same_file(path, first) for _, path in systems)
    if _holds_both_sides(first, reading):
        systems = systems if is_repeated else [(first, first), *systems]
        if all(_holds_both_sides(path, reading) for _, path in systems):
            names = distinct_names([name for name, _ in systems])
            return list(table_jobs(zip(names, (path for _, path in systems), strict=True), lang, reading))
    elif is_repeated:
        warnings.warn(f"{first} is the reference, so it is left out of the systems", PolywerWarning, stacklevel=4)
        systems = [(name, path) for name, path in systems if not is_same_file(path, first)]
    for name, path in systems:
        if isinstance(name, Path) and is_reference(path) and not is_reference(first):
            raise InputError(f"{path} is named as a reference, but {first} stands first. Give the reference first.")
    names = distinct_names([name for name, _ in systems])
    return [Job("", lang, {name: Files(first, path) for name, (_, path) in zip(names, systems, strict=True)})]


def _holds_both_sides(path: Path, reading: ReadOptions) -> bool:
    """One column that is named for both sides is the text of two files."""
    return not (reading.ref_column and reading.ref_column == reading.hyp_column) and holds_both_sides(path, reading)


def _of_lists(
    references: Transcripts, systems: Iterable[tuple[str, Transcripts]], speakers: Iterable[object] | None
) -> Iterator[tuple[str, HeldPairs]]:
    labels = None if speakers is None else [{} if each is None else {"speaker": str(each)} for each in speakers]
    for name, hypotheses in systems:
        try:
            pairs = list(pairing := pair_objects(references, hypotheses, ReadOptions()))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if labels is not None:
            if len(labels) != len(pairs):
                raise InputError(f"there are {len(pairs):,} references, but speakers names {len(labels):,}")
            pairs = [
                pair._replace(columns={**(pair.columns or {}), **own}) for pair, own in zip(pairs, labels, strict=True)
            ]
        yield name, HeldPairs(pairs, pairing.missing_hypotheses, pairing.extra_hypotheses)


def ranked(cells: Mapping[str, Cell], figures: Iterable[str], resampling: Resampling) -> Line:
    """A chosen metric that is the error rate itself is not ranked twice."""
    metric = next(iter(cells.values())).result.metric
    return Line.of(cells, (figure for figure in figures if figure != metric), resampling)


def by_language(cells: Sequence[Cell]) -> list[dict[str, Cell]]:
    """The cells of one job. Every system must have the same utterances, or they could not be paired."""
    languages: dict[str, dict[str, Cell]] = defaultdict(dict)
    for cell in sorted(cells, key=lambda cell: (cell.result.language, cell.system)):
        languages[cell.result.language][cell.system] = cell
    for code, found in languages.items():
        first = next(iter(found.values()))
        for system in dict.fromkeys(cell.system for cell in cells):
            other = found.get(system)
            if other and other.result.utterances == first.result.utterances and not other.fits(first):
                raise InputError(
                    f"{first.system} and {system} hold different references, so they cannot be compared. To score both "
                    "against one of them, give a file that holds only the reference first."
                )
            if not (other and other.fits(first)):
                raise InputError(
                    f"{first.system} and {system} were not scored on the same utterances: in {code} they have "
                    f"{first.result.utterances:,} and {other.result.utterances if other else 0:,}. If they are cut "
                    "differently, use --document. If they name their own languages, name them in the reference."
                )
    if not any(cell.result.reference_length for cell in cells):
        raise InputError("no reference text is left after normalization, so there are no rates to compare.")
    return list(languages.values())
