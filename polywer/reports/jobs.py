"""What there is to score: each system's source of pairs, and the jobs that tables with both sides give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from polywer.errors import InputError
from polywer.pair import Pair
from polywer.readers import SYSTEM_NAMES, Pairing, ReadOptions, read_pairs, stem_of
from polywer.reports.model import name_key
from polywer.settings import language_of


class Files(NamedTuple):
    reference: Path
    hypothesis: Path | None
    """None where the first file holds both sides."""


class HeldPairs(NamedTuple):
    """One system's pairs, in memory."""

    pairs: Sequence[Pair]
    missing_hypotheses: Sequence[str] = ()
    extra_hypotheses: Sequence[str] = ()


class Job(NamedTuple):
    """The systems of one language. They stay together, so that its rules are loaded once and its caches are warm."""

    dataset: str
    language: str | None
    systems: Mapping[str, Files | HeldPairs]

    def opened(self, reading: ReadOptions) -> Iterator[tuple[str, Pairing | HeldPairs]]:
        """Each system with its pairs. Systems that share their references have them in the same order."""
        tables = {name: each for name, each in self.systems.items() if isinstance(each, Files) and not each.hypothesis}
        if tables.keys() == self.systems.keys():
            yield from on_the_same_utterances({name: _held(each.reference, reading) for name, each in tables.items()})
        else:
            for name, source in self.systems.items():
                yield name, read_pairs(*source, reading) if isinstance(source, Files) else source


def pairs_in(source: Pairing | HeldPairs) -> Iterable[Pair]:
    return source.pairs if isinstance(source, HeldPairs) else source


def files_of(jobs: Iterable[Job], reading: ReadOptions) -> set[Path]:
    sources = (source for job in jobs for source in job.systems.values() if isinstance(source, Files))
    return {path for source in sources for path in read_pairs(*source, reading).inputs}


def distinct_names(systems: Sequence[Path | str]) -> list[str]:
    """For a path, the shortest of its names that tells it from the others. A name that recurs gets a number."""
    choices = [_names_of(system) if isinstance(system, Path) else [system] for system in systems]
    chosen: list[str] = []
    for names in choices:
        taken = {name for others in choices if others != names and others[0] == names[0] for name in others}
        name = stem = next((name for name in names if name not in taken), names[-1])
        for number in range(2, len(choices) + 2):
            name = f"{stem} ({number})" if name in chosen else name
        chosen.append(name)
    return chosen


def _names_of(path: Path) -> list[str]:
    """`out`, `out.txt`, `a/out`, `a/out.txt` and so on."""
    path = path.resolve() if path.name in ("", "..") else path.absolute()
    ends = stem_of(path), path.name
    folders = path.parts[1:-1]
    return ["/".join((*folders[start:], end)) for start in reversed(range(len(folders) + 1)) for end in ends]


def table_jobs(tables: Iterable[tuple[Path | str, Path]], lang: str | None, reading: ReadOptions) -> Iterator[Job]:
    """Each table comes with the system that it stands for if it has no system column: a name, or a path to name."""
    found: dict[tuple[str, str | None], dict[Path | str, list[Pair]]] = defaultdict(lambda: defaultdict(list))
    unanswered: dict[Path | str, set[str]] = defaultdict(set)
    spellings: dict[str, str] = {}
    for own_name, path in tables:
        table = _held(path, reading)
        missing = set(table.missing_hypotheses)
        column = next((name for name in SYSTEM_NAMES if any(_label(pair, name) for pair in table.pairs)), "")
        has_languages = any(pair.language for pair in table.pairs)
        for pair in table.pairs:
            labels = (_label(pair, column), _label(pair, "dataset"))
            name, dataset = (spellings.setdefault(name_key(label), label) for label in labels)
            system = name if column else own_name
            if not system or (has_languages and not (pair.language or lang)):
                raise InputError(f"{path}, row {pair.id}: its {'language' if system else column} is empty. Fill it in.")
            try:
                language = _variety(language_of(pair.language).code, lang) if pair.language else lang
            except InputError as error:
                raise InputError(f"{path}, row {pair.id}: {error}") from None
            found[dataset, language][system].append(pair._replace(language=None) if pair.language else pair)
            if pair.id in missing:
                unanswered[system].add(pair.id)
    for (dataset, language), systems in found.items():
        held = (HeldPairs(pairs, [*unanswered[system]]) for system, pairs in systems.items())
        named = dict(zip(distinct_names([*systems]), held, strict=True))
        yield Job(dataset, language, dict(on_the_same_utterances(named)))


def _held(path: Path, reading: ReadOptions) -> HeldPairs:
    pairing = read_pairs(path, None, reading)
    return HeldPairs(list(pairing), pairing.missing_hypotheses)


def _label(pair: Pair, column: str) -> str:
    return (pair.columns or {}).get(column, "").strip()


def _variety(code: str, lang: str | None) -> str:
    """A row's own language wins, unless `lang` is a variety of it."""
    return lang if lang and language_of(lang).code.partition("-")[0] == code else code


def on_the_same_utterances(systems: Mapping[str, HeldPairs]) -> Iterator[tuple[str, HeldPairs]]:
    """Rows that a system lacks count as all deleted, as they do between two files.

    Rows are matched by their IDs. Where the systems do not agree on those, they are matched by their references.
    """
    is_by_id = _share_ids([each.pairs for each in systems.values()])
    keyed = {system: _keyed(each.pairs, is_by_id) for system, each in systems.items()}
    fullest = max(sorted(keyed), key=lambda system: len(keyed[system]))
    every = keyed[fullest]
    if is_by_id:
        every = every | {key: pair for pairs in keyed.values() for key, pair in pairs.items() if key not in every}
    for system, own in keyed.items():
        wanted = every if own.keys() <= every.keys() else own  # Other references give a line of their own.
        has_ids = len({(pair.language, pair.id) for pair in wanted.values()}) == len(wanted)
        unanswered, pairs, missing = set(systems[system].missing_hypotheses), [], []
        for number, key in enumerate(wanted if is_by_id else sorted(wanted), 1):
            pair = own.get(key) or _unanswered(wanted[key])
            id = wanted[key].id if has_ids else str(number)
            pairs.append(pair if pair.id == id else pair._replace(id=id))
            if key not in own or (pair.id in unanswered and not pair.hypothesis):
                missing.append(id)
        yield system, HeldPairs(pairs, missing)


def _share_ids(systems: Sequence[Sequence[Pair]]) -> bool:
    """Whether an ID means the same utterance in every system, and each system has some of the fullest one's."""
    said = [{(pair.language, pair.id): pair.reference for pair in pairs} for pairs in systems]
    every, fullest = {key: text for each in said for key, text in each.items()}, max(said, key=len)
    return all(
        len(each) == len(pairs) and each.items() <= every.items() and not each.keys().isdisjoint(fullest)
        for each, pairs in zip(said, systems, strict=True)
    )


def _keyed(pairs: Iterable[Pair], is_by_id: bool) -> dict[tuple[str, str, int], Pair]:
    """A reference that recurs is told from its copies by their order."""
    seen: Counter[tuple[str, str]] = Counter()
    keyed = {}
    for pair in pairs:
        key = pair.language or "", pair.id if is_by_id else pair.reference
        keyed[*key, seen[key]] = pair
        seen[key] += 1
    return keyed


def _unanswered(pair: Pair) -> Pair:
    """Another system's row, without what that system wrote and how long it took."""
    columns = pair.columns and {name: value for name, value in pair.columns.items() if name != "time"}
    return pair._replace(hypothesis="", hypothesis_segments=(), columns=columns)
