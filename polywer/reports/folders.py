"""The languages and systems of a benchmark folder."""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from polywer.errors import InputError, PolywerWarning
from polywer.readers import ReadOptions, list_entries, one_of, stem_of
from polywer.reports.jobs import Files, Job
from polywer.reports.saved import is_saved
from polywer.scorer import language_of

REFERENCE_NAMES = ("reference", "references", "ref", "refs")
DEEPEST = 2
"""A data set and a language."""
LAYOUT = "Put <lang>/reference.* beside <lang>/<system>.*"


class Place(NamedTuple):
    """A folder, with the names that lead to it from the root."""

    path: Path
    names: tuple[str, ...]
    entries: Mapping[str, list[Path]]

    @property
    def references(self) -> list[Path]:
        return [path for name, paths in self.entries.items() if name.lower() in REFERENCE_NAMES for path in paths]


def search(root: Path, lang: str | None, reading: ReadOptions) -> tuple[list[Job], list[Path]]:
    """What there is to score; where there is nothing, the saved results."""
    places = list(_places(root, ()))
    benchmarks = [place for place in places if place.references]
    if not benchmarks:
        files = [path for place in places for paths in place.entries.values() for path in paths if is_saved(path)]
        if not files:
            raise InputError(f"{root}: there are no references and no saved results in it. {LAYOUT}.")
        return [], files
    for place in places:
        if place.names and not any(each.path.is_relative_to(place.path) for each in benchmarks):
            _pass_over(place)
    jobs = [_job(place, lang, reading) for place in benchmarks]
    # `en_us` and `en_au` may have the same rules, and still are two rows.
    keys = [(job.dataset, job.language and language_of(job.language).code) for job in jobs]
    counts = Counter(keys)
    return [
        job if counts[key] == 1 else job._replace(dataset="/".join(place.names))
        for job, key, place in zip(jobs, keys, benchmarks, strict=True)
    ], []


def is_reference(path: Path) -> bool:
    return stem_of(path).lower() in REFERENCE_NAMES


def job_of_paths(paths: Sequence[Path], lang: str | None, reading: ReadOptions) -> Job:
    """A reference and some systems, given one by one."""
    entries = {stem: [path for path in paths if stem_of(path) == stem] for stem in map(stem_of, paths)}
    return _job(Place(next(filter(is_reference, paths)).parent, (), entries), lang, reading)


def _places(path: Path, names: tuple[str, ...]) -> Iterator[Place]:
    yield (place := Place(path, names, list_entries(path)))
    if not place.references and len(names) < DEEPEST:
        for name, paths in place.entries.items():
            for folder in filter(Path.is_dir, paths):
                yield from _places(folder, (*names, name))


def _pass_over(place: Place) -> None:
    if place.entries and _has_rules(place.names[-1]):
        raise InputError(f"{place.path}: there is no reference in it. {LAYOUT}.")
    if place.entries and len(place.names) == 1:
        warnings.warn(f"{place.path}: no reference in it, so it is left out", PolywerWarning, stacklevel=5)


def _job(place: Place, lang: str | None, reading: ReadOptions) -> Job:
    reference = one_of(place.references, reading.ref_format)
    systems = {
        name: Files(reference, one_of(paths, reading.hyp_format))
        for name, paths in place.entries.items()
        if name.lower() not in REFERENCE_NAMES
    }
    if not systems:
        raise InputError(f"{place.path}: there is a reference in it, but no system's output. {LAYOUT}.")
    names = place.names
    if not names:
        own = place.path.resolve().name
        return Job("", lang or (own if _has_rules(own) else None), systems)
    at = next((at for at in reversed(range(len(names))) if _has_rules(names[at])), None)
    if at is None and lang:
        return Job("/".join(names), lang, systems)
    at = len(names) - 1 if at is None else at
    try:
        language_of(names[at])
    except InputError as error:
        raise InputError(f"{place.path}: {error} If the folder is a data set, give --lang.") from None
    return Job("/".join(names[:at] + names[at + 1 :]), names[at], systems)


def _has_rules(name: str) -> bool:
    try:
        return language_of(name).has_plugin
    except InputError:
        return False
