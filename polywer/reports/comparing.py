"""From a reference and some systems' output to a line of cells for each language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from polywer.errors import InputError
from polywer.readers import ReadOptions, stem_of
from polywer.reports.model import Cell
from polywer.reports.scoring import Files, HeldPairs
from polywer.texts import pairs_of

Transcripts: TypeAlias = str | PathLike[str] | Iterable[str]
"""The path of a file or a folder, or the utterances themselves."""


def sources_of(
    reference: Transcripts, systems: Mapping[str, Transcripts], speakers: Iterable[object] | None, reading: ReadOptions
) -> Mapping[str, Files | HeldPairs]:
    paths = {name: Path(side) for name, side in systems.items() if isinstance(side, str | PathLike)}
    lists = {name: side for name, side in systems.items() if not isinstance(side, str | PathLike)}
    if isinstance(reference, str | PathLike):
        if not lists and speakers is None:
            for path in (Path(reference), *paths.values()):
                if str(path) == "-" or path.is_fifo():
                    raise InputError(f"{path}: a comparison reads its input more than once. Give a file, not a pipe.")
            return {name: Files(Path(reference), path) for name, path in paths.items()}
    elif not paths and reading == ReadOptions():
        return dict(_rows(list(reference), lists, speakers))
    raise InputError("give only paths, with any options for reading them, or only lists of strings, with any speakers")


def _rows(
    references: Sequence[str], systems: Mapping[str, Iterable[str]], speakers: Iterable[object] | None
) -> Iterator[tuple[str, HeldPairs]]:
    labels = [None] * len(references) if speakers is None else speakers
    columns = [None if label is None else {"speaker": str(label)} for label in labels]
    if len(columns) != len(references):
        raise InputError(f"there are {len(references):,} references, but speakers names {len(columns):,}")
    for name, hypotheses in systems.items():
        try:
            pairs = list(pairs_of(references, hypotheses))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        yield name, HeldPairs([pair._replace(columns=each) for pair, each in zip(pairs, columns, strict=True)], (), "")


def named_systems(systems: Iterable[Transcripts | Mapping[str, Transcripts]]) -> dict[str, Transcripts]:
    """Each by the shortest of its names that tells it from the others."""
    choices: list[tuple[list[str], Transcripts]] = []
    for system in systems:
        if isinstance(system, Mapping):
            choices += [([str(name)], side) for name, side in system.items()]
        else:
            is_path = isinstance(system, str | PathLike)
            choices.append((_names_of(Path(system)) if is_path else [f"system {len(choices) + 1}"], system))  # type: ignore[arg-type]
    named: dict[str, Transcripts] = {}
    for names, side in choices:
        rivals = [others for others, _ in choices if others != names and others[0] == names[0]]
        taken = {name for others in rivals for name in others}
        name = stem = next((name for name in names if name not in taken), names[-1])
        for number in range(2, len(choices) + 2):
            name = f"{stem} ({number})" if name in named else name
        named[name] = side
    return named


def _names_of(path: Path) -> list[str]:
    """`out`, `out.txt`, `a/out`, `a/out.txt` and so on."""
    path = path.resolve() if path.name in ("", "..") else path.absolute()
    ends = stem_of(path), path.name
    folders = path.parts[1:-1]
    return ["/".join((*folders[start:], end)) for start in reversed(range(len(folders) + 1)) for end in ends]


def by_language(cells: Iterable[Cell], systems: Sequence[str]) -> list[dict[str, Cell]]:
    """Checked: a paired test needs the same utterances of every system."""
    languages: dict[str, dict[str, Cell]] = defaultdict(dict)
    for cell in sorted(cells, key=lambda cell: (cell.result.language, cell.system)):
        languages[cell.result.language][cell.system] = cell
    for code, found in languages.items():
        first = next(iter(found.values()))
        for system in systems:
            other = found.get(system)
            if not (other and other.sample and first.sample and other.sample.references == first.sample.references):
                raise InputError(
                    f"{first.system} and {system} were not scored on the same utterances: in {code} they have "
                    f"{first.result.utterances:,} and {other.result.utterances if other else 0:,}. If they are cut "
                    "differently, use --document. If they name their own languages, name them in the reference."
                )
    if not any(cell.result.reference_length for found in languages.values() for cell in found.values()):
        raise InputError("no reference text is left after normalization, so there are no rates to compare.")
    return list(languages.values())
