"""The languages and systems of a table that holds both sides."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from polywer.errors import InputError
from polywer.pair import Pair
from polywer.readers import SYSTEM_NAMES, ReadOptions, read_pairs, transcript_stem
from polywer.reports.cell import name_key
from polywer.reports.jobs import Job, Rows
from polywer.scorer import language_of
from polywer.signature import short_hash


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


def _on_the_same_utterances(systems: Mapping[str, Sequence[Pair]], unanswered: set[str]) -> dict[str, Rows]:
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
        rows[system] = Rows(pairs, missing, short_hash(sorted(pair.reference for pair in pairs)))
    return rows
