"""From opened transcripts or a table to pairs, wherever they came from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import tee
from pathlib import Path

from polywer.errors import InputError
from polywer.pair import ColumnsWithRecord, Pair
from polywer.readers.formats.columns import GROUP_NAMES
from polywer.readers.formats.records import Records
from polywer.readers.options import ReadOptions
from polywer.readers.pairing.matching import match_rows
from polywer.readers.pairing.settling import settled
from polywer.readers.pairing.structure import checked_pairs
from polywer.readers.transcript import (
    COLUMNS,
    ID,
    LANGUAGE,
    SEGMENTS,
    TEXT,
    HalfPair,
    Shape,
    Transcript,
    join_utterances,
    shared_columns,
)

_NO_PARTNER: HalfPair = (0, "", None, None, None, (), None)


class Pairing:
    """Yields pairs in reference order, once. Bad input raises InputError, perhaps only after the last pair."""

    def __init__(self, options: ReadOptions) -> None:
        self.missing_hypotheses: list[str] = []
        """IDs that were scored against nothing. Complete after iteration, as is `extra_hypotheses`."""
        self.missing_languages: list[str | None] = []
        """The language of each of the `missing_hypotheses`, as typed, where its row gives one."""
        self.extra_hypotheses: list[str] = []
        self.extra_languages: list[str | None] = []
        self._options = options
        self.inputs: list[Path] = []
        self.files: int | None = None
        """How many reference files there are, if folders are paired."""
        self._pairs: Iterator[Pair] = iter(())

    def __iter__(self) -> Iterator[Pair]:
        return self._pairs

    def _of_table(self, table: Records, is_file: bool = False) -> Iterator[Pair]:
        pairs = table.pairs(self._options, self._note_missing)
        if is_file:
            pairs = checked_pairs(pairs, table.source.name, self._options)
        return _documents(pairs, table.source.name) if self._options.document else pairs

    def _of_sides(self, transcripts: list[Transcript], name: str) -> Iterator[Pair]:
        """The reference comes first and the hypothesis last. If they are joined, `name` is the ID of the whole."""
        transcripts = fitted(transcripts)
        is_whole = self._options.document or any(each.shape is Shape.DOCUMENT for each in transcripts)
        return self._pair(joined(transcripts, name) if is_whole else transcripts)

    def _pair(self, transcripts: list[Transcript], prefix: str = "") -> Iterator[Pair]:
        reference, *others, hypothesis = transcripts
        pairs = self._two_sides(reference, hypothesis, prefix)
        for other in others:
            pairs = with_reference(pairs, reference, other)
        return pairs

    def _two_sides(self, reference: Transcript, hypothesis: Transcript, prefix: str) -> Iterator[Pair]:
        extra: list[HalfPair] = []
        borrows_ids = reference.shape is Shape.ORDER and hypothesis.shape is Shape.IDS
        is_nist = reference.is_nist
        # Rows that name no recording are one, named after their file. That is held in memory as a whole, which is of
        # use only if the other side has speakers too.
        spoken = [half for half in hypothesis.peek(1000) if half[TEXT]]
        unneeded = Path(reference.name).name if spoken and not any(half[SEGMENTS] for half in spoken) else ""
        for (_, id, said, language, columns, ours, recording), partner in match_rows(reference, hypothesis, extra):
            _, its_id, heard, its_language, its_columns, theirs, its_recording = partner or _NO_PARTNER
            if borrows_ids and partner:
                id = its_id
            if heard is None:
                self._note_missing(prefix + id, language)
                heard = ""
            if its_columns:
                columns = _merged(columns, its_columns) if columns else its_columns
            recording = recording if recording and recording != unneeded else its_recording
            fields = id, said, heard, language or its_language, columns, (), ours, theirs, recording
            pair = tuple.__new__(Pair, fields)
            yield settled(pair, is_nist) if ours or theirs or is_nist else pair
        for half in extra:
            self._note_extra(prefix + half[ID], half[LANGUAGE] or (half[COLUMNS] or {}).get("language"))

    def _note_missing(self, id: str, language: str | None) -> None:
        self.missing_hypotheses.append(id)
        self.missing_languages.append(language)

    def _note_extra(self, id: str, language: str | None) -> None:
        self.extra_hypotheses.append(id)
        self.extra_languages.append(language)


def _merged(ours: Mapping[str, str], theirs: Mapping[str, str]) -> Mapping[str, str]:
    """Where both rows have a column, the reference's counts."""
    if type(ours) is dict and type(theirs) is dict:
        return {**theirs, **ours}
    first, second = (each.record if isinstance(each, ColumnsWithRecord) else each for each in (ours, theirs))
    both = ColumnsWithRecord({**theirs, **ours})
    both.record = {**first, **second, **first}
    return both


def fitted(transcripts: list[Transcript]) -> list[Transcript]:
    if all(each.shape in (Shape.IDS, Shape.ORDER, Shape.DOCUMENT) for each in transcripts):
        return transcripts
    from polywer.readers.pairing.timed import fit_times

    return fit_times(transcripts)


def joined(transcripts: list[Transcript], id: str) -> list[Transcript]:
    """Each as one utterance; rows whose IDs are all the reference's are put in its order."""
    reference = transcripts[0]
    if reference.shape is Shape.IDS:
        places = {row[ID].lower(): place for place, row in enumerate(reference.peek(None))}
        for other in transcripts[1:]:
            if other.shape is Shape.IDS and all(row[ID].lower() in places for row in other.peek(None)):
                other.halves = iter(sorted(other.halves, key=lambda row: places[row[ID].lower()]))
    return [each.joined(id) for each in transcripts]


def _documents(pairs: Iterable[Pair], name: str) -> Iterator[Pair]:
    """One utterance for each language, system and data set of a table."""
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.language, *map((pair.columns or {}).get, GROUP_NAMES)].append(pair)
    for number, group in enumerate(groups.values(), 1):
        is_one_clock = len({pair.recording for pair in group}) == 1
        said, ours = join_utterances([(pair.reference, pair.reference_segments) for pair in group], is_one_clock, name)
        heard, theirs = join_utterances(
            [(pair.hypothesis, pair.hypothesis_segments) for pair in group], is_one_clock, name
        )
        columns = shared_columns(pair.columns for pair in group)
        yield Pair(str(number), said, heard, group[0].language, columns, (), ours, theirs)


def with_reference(pairs: Iterator[Pair], first: Transcript, other: Transcript) -> Iterator[Pair]:
    if not any((row[TEXT] or "").strip() for row in other.peek(1000)):
        raise InputError(f"{other.name}: there is no reference text in it. Leave it out.")
    pairs, copies = tee(pairs)
    rows = ((number, pair.id, pair.reference, None, None, (), None) for number, pair in enumerate(copies, 1))
    for _, partner in match_rows(Transcript(first.name, first.shape, rows, first.is_nist), other, []):
        pair = next(pairs)
        text = partner[TEXT] if partner else None
        yield pair if text is None else pair._replace(other_references=(*pair.other_references, text))
