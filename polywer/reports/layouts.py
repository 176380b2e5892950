"""Finding the languages, systems and data sets in the paths that `report` is given."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from polywer.errors import InputError, PolywerWarning
from polywer.readers import ReadOptions, list_entries, one_of, stem_of
from polywer.reports.jobs import Files, Job, distinct_names, table_jobs
from polywer.reports.saved import is_saved
from polywer.settings import language_of

REFERENCE_NAMES = ("reference", "references", "ref", "refs")
DEEPEST = 2
"""A data set and a language."""
LAYOUT = "Put <lang>/reference.* beside <lang>/<system>.*"
_LEADERBOARD_NAME = re.compile(r"MODEL_(?P<system>.+?)_DATASET_(?P<dataset>.+)")
_LANGUAGE_IN_DATASET = re.compile(r"_([a-z]{2}(?:_[a-z]{2})?)_(?:test|dev|validation)$")


class Place(NamedTuple):
    """A folder, with the names that lead to it from the root."""

    path: Path
    names: tuple[str, ...]
    entries: Mapping[str, list[Path]]

    @property
    def references(self) -> list[Path]:
        return [path for name, paths in self.entries.items() if name.lower() in REFERENCE_NAMES for path in paths]


class Found(NamedTuple):
    jobs: list[Job]
    saved: list[Path]
    """The files of saved results."""
    is_leaderboard: bool = False


def find(paths: Iterable[Path], languages: Sequence[str], reading: ReadOptions) -> Found:
    """Each of several benchmark folders is a data set. A path that is given twice counts once.

    If only one language was chosen, it is also that of the transcripts that name none.
    """
    lang = languages[0] if len(languages) == 1 else None
    paths = list({path.parent.resolve() / path.name: path for path in paths}.values())
    if any(map(is_reference, paths)):
        return Found([_job_of_paths(paths, lang, reading)], [])
    folders, files = [path for path in paths if path.is_dir()], [path for path in paths if not path.is_dir()]
    jobs = []
    for folder in folders:
        places = list(_places(folder, ()))
        if not any(place.references for place in places):
            files += _results_in(places)
            continue
        name = folder.resolve().name
        for job in _benchmark_jobs(places, lang, reading):
            is_dataset = len(folders) > 1 and job.language != name
            jobs.append(job._replace(dataset=f"{name}/{job.dataset}".rstrip("/")) if is_dataset else job)
    saved = [path for path in files if is_saved(path, reading.encoding)]
    runs = [path for path in files if path not in saved and _is_of_leaderboard(path)]
    tables = [(path, path) for path in files if path not in (*saved, *runs)]
    return Found([*table_jobs(tables, lang, reading), *jobs, *_leaderboard_jobs(runs, languages)], saved, bool(runs))


def _results_in(places: Sequence[Place]) -> list[Path]:
    """The files of a leaderboard, or else the saved results."""
    files = [path for place in places for paths in place.entries.values() for path in paths if path.is_file()]
    if found := [*filter(_is_of_leaderboard, files)] or [*filter(is_saved, files)]:
        return found
    raise InputError(
        f"{places[0].path}: there are no references, saved results or MODEL_*_DATASET_* files in it. {LAYOUT}."
    )


def _is_of_leaderboard(path: Path) -> bool:
    return bool(_LEADERBOARD_NAME.fullmatch(stem_of(path)))


def _leaderboard_jobs(paths: Iterable[Path], languages: Sequence[str]) -> Iterator[Job]:
    """From the files of the Open ASR Leaderboard. They are large, so each is read only when its job is scored."""
    datasets: dict[str, dict[str, Files]] = defaultdict(dict)
    for path in paths:
        [(system, dataset)] = _LEADERBOARD_NAME.findall(stem_of(path))
        if (other := datasets[dataset].setdefault(system, Files(path, None))).reference != path:
            raise InputError(f"{other.reference} and {path} are two results of one model and data set. Leave one out.")
    own = {name: next(filter(_has_rules, _LANGUAGE_IN_DATASET.findall(name)), None) for name in datasets}
    # The data sets that name no language are in the first chosen one.
    return (Job(name, own[name] or next(iter(languages), None), systems) for name, systems in datasets.items())


def _benchmark_jobs(places: Sequence[Place], lang: str | None, reading: ReadOptions) -> list[Job]:
    benchmarks = [place for place in places if place.references]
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
    ]


def is_reference(path: Path) -> bool:
    return stem_of(path).lower() in REFERENCE_NAMES


def is_same_file(path: Path, other: Path) -> bool:
    return path.exists() and other.exists() and path.samefile(other)


def _job_of_paths(paths: Sequence[Path], lang: str | None, reading: ReadOptions) -> Job:
    """A reference and some systems, given one by one."""
    references, systems = [*filter(is_reference, paths)], [path for path in paths if not is_reference(path)]
    entries: dict[str, list[Path]] = defaultdict(list, {REFERENCE_NAMES[0]: references})
    # The files of one name in one folder are one system's output in several formats.
    stems = {(path.parent, stem_of(path)): path for path in systems}
    names = dict(zip(stems, distinct_names([*stems.values()]), strict=True))
    for path in systems:
        entries[names[path.parent, stem_of(path)]].append(path)
    return _job(Place(references[0].parent, (), entries), lang, reading)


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
        if name.lower() not in REFERENCE_NAMES and not is_same_file(paths[0], reference)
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
