"""Records with named columns, from any format, as utterances."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any

from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS, ColumnsWithRecord, Pair, Segment
from polywer.readers.formats import columns as names
from polywer.readers.formats.columns import Header, NamedColumn, Record, plain_name
from polywer.readers.formats.times import are_milliseconds, seconds
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import Source
from polywer.readers.transcript import HalfPair, Shape, Transcript, too_long

PEEKED_RECORDS = 200
DEEPEST_COLUMN = 4
"""How many steps the dotted path of a column that is kept for grouping may have."""
OWN_SEGMENTS = "\0segments"
"""The key under which a record that is made of segments keeps them. No column is named so."""
type _SegmentMaker = Callable[[Record, str], tuple[Segment, ...]]


@dataclass(frozen=True)
class Unreadable:
    """A cell whose text cannot be known. It does harm only in a column that is scored."""

    reason: str
    shown: object = None
    """What the cell holds instead, such as a date."""


@dataclass
class Records:
    source: Source
    names: Sequence[str]
    rows: Iterator[tuple[int, Record]]
    """Each with its line or row number."""
    header_line: int = 1
    counts: str = "line"
    """What messages call the number of a record."""
    sheet: str | None = None
    """The name of the sheet, in a workbook."""
    dialect: tuple[str, bool] | None = None
    """In CSV and TSV, the separator of cells and whether quotes may protect it."""
    needs_unique_ids: bool = True

    @cached_property
    def header(self) -> Header:
        return Header(self.names, self._place(self.header_line))

    @cached_property
    def head(self) -> list[Record]:
        first = list(islice(self.rows, PEEKED_RECORDS))
        self.rows = chain(first, self.rows)
        return [record for _, record in first]

    def side(self, side: PairSide, options: ReadOptions) -> Transcript:
        header = self.header
        is_seglst = header.has("session_id") and any(isinstance(record.get("words"), str) for record in self.head)
        text = header.text_column(side, options, [*names.TEXT_RANKS[side], *[("words",)] * is_seglst])
        recording = self._recording_column()
        id = header.first_of(options.id_column, *names.ID_NAMES, *names.FILE_NAMES)
        is_timed = self._is_timed()
        if (is_seglst and not options.id_column) or (
            is_timed and recording and (id is None or id.name == recording.name) and not self._offset_of(id)
        ):
            shape, id = Shape.TIMED_SEGMENTS, recording
        else:
            shape = Shape.IDS if id else Shape.TURNS if is_timed else Shape.ORDER
        # A recognizer's own guess at the language must not choose the rules.
        language = header.first_of(options.lang_column, *names.LANGUAGE_NAMES * (side is PairSide.REFERENCE))
        speaker = header.first_of(*names.SPEAKER_NAMES_OF_SIDE[side], *names.SPEAKER_NAMES)
        halves = self._halves(side, options, text, id, language, speaker, shape)
        named = {"--id-column": options.id_column, "--lang-column": options.lang_column}
        used = frozenset(option for option, name in named.items() if name and header.named(name))
        return Transcript(self.source.name, shape, halves, options_used=used)

    def text_columns(self, options: ReadOptions) -> tuple[NamedColumn, NamedColumn]:
        """The reference and the hypothesis of a table that holds both."""
        hypothesis = self.header.text_column(PairSide.HYPOTHESIS, options, [names.HYPOTHESIS_NAMES])
        ranks = names.TEXT_RANKS[PairSide.REFERENCE]
        return self.header.text_column(PairSide.REFERENCE, options, ranks, hypothesis), hypothesis

    def pairs(self, options: ReadOptions, on_missing: Callable[[str, str | None], None]) -> Iterator[Pair]:
        """Both sides from this one table. `on_missing` gets the ID and language of a row without a hypothesis."""
        header = self.header
        reference, hypothesis = self.text_columns(options)
        for option, name in (("--id-column", options.id_column), ("--lang-column", options.lang_column)):
            if name:
                header.required(name, option)
        unique_id = header.first_of(options.id_column, *names.ID_NAMES)
        id = unique_id or header.first_of(*names.FILE_NAMES)
        language = header.first_of(options.lang_column, *names.LANGUAGE_NAMES)
        get_columns = self._columns_getter(options, reference, hypothesis, unique_id, language)
        groups = [name.lower() for name in self.names if name.lower() in names.GROUP_NAMES]
        get_reference, get_hypothesis = reference.get, hypothesis.get
        get_id = self._id_getter(id, is_needed=bool(unique_id))
        add_segments = self._segment_adder(reference, groups)
        seen: set[int] = set()  # Hashes take a third of the memory of the IDs themselves.
        for position, (line, record) in enumerate(self.rows, 1):
            try:
                said, heard = get_reference(record), get_hypothesis(record)
                row_id = (get_id and get_id(line, record)) or str(position)
            except KeyError as error:
                raise self._lacks(line, error) from None
            if type(said) is not str or len(said) > MAX_UTTERANCE_CHARACTERS:
                said = self._text(line, reference, said)
            code = language.label(record) if language else None
            if heard is None:
                on_missing(row_id, code)
                heard = ""
            elif type(heard) is not str or len(heard) > MAX_UTTERANCE_CHARACTERS:
                heard = self._text(line, hypothesis, heard)
            kept = get_columns(record) if get_columns else None
            if unique_id and self.needs_unique_ids:
                key = hash((row_id, code, *map(kept.get, groups)) if kept else (row_id, code))
                if key in seen:
                    raise self._error(
                        line, f"duplicate ID {row_id!r}. Remove a row, or name a column of unique IDs with --id-column."
                    )
                seen.add(key)
            pair = tuple.__new__(Pair, (row_id, said, heard, code, kept, (), (), (), None))
            yield add_segments(pair, record) if add_segments else pair

    def _halves(
        self,
        side: PairSide,
        options: ReadOptions,
        text: NamedColumn,
        id: NamedColumn | None,
        language: NamedColumn | None,
        speaker: NamedColumn | None,
        shape: Shape,
    ) -> Iterator[HalfPair]:
        get_columns = self._columns_getter(options, text, None if shape is Shape.TIMED_SEGMENTS else id, language)
        get_text, get_id = text.get, self._id_getter(id, is_needed=True)
        get_segments = self._segment_maker(text, speaker, is_always=shape is Shape.TIMED_SEGMENTS)
        get_recording = self._recording_getter(is_one=bool(speaker) or shape is Shape.TURNS)
        segments: tuple[Segment, ...] = ()
        recording = None
        for position, (line, record) in enumerate(self.rows, 1):
            try:
                words = get_text(record)
                row_id = get_id(line, record) if get_id else str(position)
            except KeyError as error:
                raise self._lacks(line, error) from None
            if type(words) is not str or len(words) > MAX_UTTERANCE_CHARACTERS:
                words = None if words is None and side is PairSide.HYPOTHESIS else self._text(line, text, words)
            if get_segments:
                segments, recording = get_segments(record, words or ""), get_recording(record)
            code = language.label(record) if language else None
            yield line, row_id, words, code, get_columns(record) if get_columns else None, segments, recording

    def _segment_adder(self, text: NamedColumn, groups: list[str]) -> Callable[[Pair, Record], Pair] | None:
        """A plain `speaker` column is the reference's. The hypothesis has segments only if it has its own column."""
        ours = self.header.first_of(*names.SPEAKER_NAMES_OF_SIDE[PairSide.REFERENCE], *names.SPEAKER_NAMES)
        theirs = self.header.first_of(*names.SPEAKER_NAMES_OF_SIDE[PairSide.HYPOTHESIS])
        if not (ours or theirs):
            return None
        makers = [speaker and self._segment_maker(text, speaker) for speaker in (ours, theirs)]
        get_recording = self._recording_getter(is_one=bool(ours and theirs))

        def add(pair: Pair, record: Record) -> Pair:
            said = makers[0](record, pair.reference) if makers[0] and pair.reference.strip() else ()
            heard = makers[1](record, pair.hypothesis) if makers[1] and pair.hypothesis.strip() else ()
            recording = get_recording(record)
            if groups and pair.columns:  # Each system gives the speakers its own labels.
                recording = "/".join(filter(None, [*map(pair.columns.get, groups), recording]))
            return tuple.__new__(Pair, (*pair[:6], said, heard, recording))

        return add

    def _segment_maker(
        self, text: NamedColumn, speaker: NamedColumn | None, is_always: bool = False
    ) -> _SegmentMaker | None:
        if self.head and OWN_SEGMENTS in self.head[0] and text.name == "text":
            return lambda record, _: record.get(OWN_SEGMENTS, ())
        start, end = self.header.first_of(*names.START_NAMES), self.header.first_of(*names.END_NAMES)
        duration, channel = self.header.named("duration"), self.header.named("channel")
        if not (speaker or start or is_always):
            return None
        if speaker and not (start or channel):
            label = speaker.label
            return lambda record, words: (tuple.__new__(Segment, (words, label(record), None, None, None)),)

        def make(record: Record, words: str) -> tuple[Segment, ...]:
            began = ended = None
            if start and (began := seconds(record.get(start.name))) is not None:
                ended = seconds(record.get(end.name)) if end else None
                if ended is None and duration and (length := seconds(record.get(duration.name))) is not None:
                    ended = began + length
                began, ended = began / per_second, ended and ended / per_second
            who, where = speaker.label(record) if speaker else None, channel.label(record) if channel else None
            return (Segment(words, who, where, began, ended),)

        per_second = 1
        if start and not self.header.has("session_id", "start_time"):  # SegLST's times are seconds.
            first = [make(record, text.label(record) or "")[0] for record in self.head]
            per_second = 1000 if plain_name(start.name).endswith("_ms") or are_milliseconds(first) else 1
        return make

    def _is_timed(self) -> bool:
        start = self.header.first_of(*names.START_NAMES)
        return bool(start and self.head and all(seconds(record.get(start.name)) is not None for record in self.head))

    def _recording_column(self) -> NamedColumn | None:
        """A column of file names counts only if rows share a file."""
        if column := self.header.first_of(*names.RECORDING_NAMES):
            return column
        column = self.header.first_of("audio_filepath", "path", *names.FILE_NAMES)
        return column if column and len({column.label(record) for record in self.head}) < len(self.head) else None

    def _recording_getter(self, is_one: bool) -> Callable[[Record], str | None]:
        """Rows that name no recording are turns of one, named after the file, if `is_one`."""
        column, own = self._recording_column(), self.source.path.name if is_one else None
        return (lambda record: column.label(record) or own) if column else lambda _: own

    def _offset_of(self, id: NamedColumn | None) -> NamedColumn | None:
        """A NeMo manifest cuts one recording into utterances by their offsets."""
        return self.header.named("offset") if id and plain_name(id.name) == "audio_filepath" else None

    def _id_getter(self, id: NamedColumn | None, is_needed: bool) -> Callable[[int, Record], str] | None:
        if id is None:
            return None
        get, offset = id.get, self._offset_of(id)

        def get_id(line: int, record: Record) -> str:
            value = get(record)
            if type(value) is dict:  # An audio column of a Hugging Face data set.
                value = value.get("path")
            if type(value) is not str:
                if value is None and not is_needed:
                    return ""
                value = str(value) if type(value) is float else self._text(line, id, value)
            if not (found := value.strip()) and is_needed:
                raise self._error(line, f"the ID in {id.name!r} is empty. Fill it in, or use --id-column.")
            if offset and (start := re.sub(r"\.0*$", "", offset.label(record) or "0")) != "0":
                return f"{found}@{start}"
            return str(found)

        return get_id

    def _columns_getter(
        self, options: ReadOptions, *taken: NamedColumn | None
    ) -> Callable[[Record], dict[str, str]] | None:
        """What else a record says, by column name in lower case. Nested fields get dotted names."""
        used = {column.name for column in taken if column}
        texts = (*names.REFERENCE_NAMES, *names.HYPOTHESIS_NAMES, *names.TEXT_NAMES, "")
        others = [(name.lower(), name) for name in self.names if name not in used and plain_name(name) not in texts]
        nested = [each for each in others if any(isinstance(record.get(each[1]), dict | list) for record in self.head)]

        def get_columns(record: Record) -> dict[str, str]:
            kept = {name: str(value) for name, key in others if isinstance(value := record.get(key), (str, int, float))}
            for name, key in nested:
                kept.update(_nested_fields(name, record.get(key), DEEPEST_COLUMN - 1))
            return kept

        def with_record(record: Record) -> dict[str, str]:
            columns = ColumnsWithRecord(get_columns(record))
            columns.record = {name: _as_shown(value) for name, value in record.items() if name and name != OWN_SEGMENTS}
            return columns

        return with_record if options.keeps_records else get_columns if others else None

    def _text(self, line: int, column: NamedColumn, value: object) -> str:
        if isinstance(value, str):
            raise too_long(self._place(line))
        if type(value) is int:
            return str(value)
        if isinstance(value, Unreadable):
            raise self._error(line, f"{column.name!r} {value.reason}")
        kinds = {type(None): "null", dict: "an object", list: "a list", float: "a number"}
        kind = kinds.get(type(value)) or repr(value)
        raise self._error(
            line, f"{column.name!r} holds {kind}, not text. Write it as a string, or name another column or path."
        )

    def _lacks(self, line: int, error: KeyError) -> InputError:
        return self._error(line, f"this row has no {error.args[0]!r}. Add it, or name another column.")

    def _error(self, line: int, message: str) -> InputError:
        return InputError(f"{self._place(line)}: {message}")

    def _place(self, line: int) -> str:
        return f"{self.source.name}, {self.counts} {line}"


def _as_shown(value: object) -> object:
    return value.shown if type(value) is Unreadable else value


def _nested_fields(path: str, value: Any, depth: int) -> Iterator[tuple[str, str]]:
    """Of a list only a lone object is followed, since longer lists hold words or samples rather than labels."""
    if isinstance(value, str | int | float):
        yield path, str(value)
    elif depth and isinstance(value, dict):
        for key, each in value.items():
            yield from _nested_fields(f"{path}.{key}".lower(), each, depth - 1)
    elif depth and isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        yield from _nested_fields(f"{path}.0", value[0], depth - 1)
