"""Finding the languages, systems and data sets in a benchmark folder or in a table that holds both sides."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from polywer.errors import InputError, PolywerWarning
from polywer.pair import Pair
from polywer.readers import SYSTEM_NAMES, ReadOptions, list_entries, one_of, read_pairs, stem_of, transcript_stem
from polywer.reports.model import name_key
from polywer.reports.saved import is_saved
from polywer.reports.scoring import Files, HeldPairs, Job
from polywer.settings import language_of
from polywer.signature import short_hash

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


def table_jobs(paths: Iterable[Path], lang: str | None, reading: ReadOptions) -> Iterator[Job]:
    """A table without a system column is one system, named after its file."""
    found: dict[tuple[str, str | None], dict[str, list[Pair]]] = defaultdict(lambda: defaultdict(list))
    unanswered: set[str] = set()
    spellings: dict[str, str] = {}
    for path in paths:
        pairing = read_pairs(path, None, reading)
        pairs = list(pairing)
        unanswered.update(pairing.missing_hypotheses)
        column = next((name for name in SYSTEM_NAMES if any(_label(pair, name) for pair in pairs)), None)
        has_languages = any(pair.language for pair in pairs)
        for pair in pairs:
            system = _label(pair, column) if column else transcript_stem(path.name)
            if not system or (has_languages and not (pair.language or lang)):
                raise InputError(f"{path}, row {pair.id}: its {'language' if system else column} is empty. Fill it in.")
            try:
                language = language_of(pair.language).code if pair.language else lang
            except InputError as error:
                raise InputError(f"{path}, row {pair.id}: {error}") from None
            system, dataset = (spellings.setdefault(name_key(name), name) for name in (system, _label(pair, "dataset")))
            found[dataset, language][system].append(pair._replace(language=None))
    for (dataset, language), systems in found.items():
        yield Job(dataset, language, _on_the_same_utterances(systems, unanswered))


def _label(pair: Pair, column: str) -> str:
    return (pair.columns or {}).get(column, "").strip()


def _on_the_same_utterances(systems: Mapping[str, Sequence[Pair]], unanswered: set[str]) -> dict[str, HeldPairs]:
    """Where IDs tell which rows a system lacks, those count as all deleted, as they do between two files."""
    every = [pair for pairs in systems.values() for pair in pairs]
    by_id = {pair.id: pair for pair in every}
    has_ids = (
        len(by_id) < len(every)
        and all(pair.reference == by_id[pair.id].reference for pair in every)
        and all(len({pair.id for pair in pairs}) == len(pairs) for pairs in systems.values())
    )
    rows = {}
    for system, pairs in systems.items():
        missing = [pair.id for pair in pairs if pair.id in unanswered and not pair.hypothesis]
        if has_ids:
            lacking = sorted(by_id.keys() - {pair.id for pair in pairs})
            pairs, missing = [*pairs, *(by_id[id]._replace(hypothesis="") for id in lacking)], missing + lacking
        elif len(systems) > 1:
            pairs = sorted(pairs, key=lambda pair: pair.reference)
            pairs = [pair._replace(id=str(number)) for number, pair in enumerate(pairs, 1)]
        rows[system] = HeldPairs(pairs, missing, short_hash(sorted(pair.reference for pair in pairs)))
    return rows
