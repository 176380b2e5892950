"""Records with named columns, from any format, as utterances."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, TypeAlias

from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS, Pair
from polywer.readers import columns as names
from polywer.readers.columns import plain_name
from polywer.readers.json_path import follow, split_path
from polywer.readers.options import ReadOptions, Side
from polywer.readers.source import Source
from polywer.readers.transcript import Row, Shape, Transcript, too_long

Record: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Column:
    name: str
    """As the table spells it, or a dotted path."""
    get: Callable[[Record], Any]


@dataclass(frozen=True)
class Unreadable:
    """A cell whose text cannot be known. It does harm only in a column that is scored."""

    reason: str


@dataclass
class Table:
    source: Source
    header: Sequence[str]
    records: Iterator[tuple[int, Record]]
    """Each with its line or row number."""
    header_line: int = 1
    counts: str = "line"

    def side(self, side: Side, options: ReadOptions) -> Transcript:
        text = self._text_column(side, options, names.TEXT_RANKS[side])
        id = self._column(options.id_column, (*names.ID_NAMES, *names.FILE_NAMES))
        # A recognizer's own guess at the language must not choose the rules.
        language = self._column(options.lang_column, names.LANGUAGE_NAMES if side is Side.REFERENCE else ())
        rows = self._rows(text, id, language, side)
        return Transcript(self.source.name, Shape.IDS if id else Shape.ORDER, rows, options_used=self._used(options))

    def pairs(self, options: ReadOptions, missing: list[str]) -> Iterator[Pair]:
        """Both sides from this one table."""
        hypothesis = self._text_column(Side.HYPOTHESIS, options, [names.HYPOTHESIS_NAMES])
        reference = self._text_column(Side.REFERENCE, options, names.TEXT_RANKS[Side.REFERENCE], hypothesis)
        for option, name in (("--id-column", options.id_column), ("--lang-column", options.lang_column)):
            if name and not self._named(name):
                raise self._no_column(f"no column {name!r}", option)
        unique_id = self._column(options.id_column, names.ID_NAMES)
        id = unique_id or self._column(None, names.FILE_NAMES)
        language = self._column(options.lang_column, names.LANGUAGE_NAMES)
        others = self._other_columns(reference, hypothesis, unique_id, language)
        groups = [name for name, _ in others if name in names.GROUP_NAMES]
        get_reference, get_hypothesis, get_id = reference.get, hypothesis.get, self._id_getter(id)
        seen: set[int] = set()  # Hashes take a third of the memory of the IDs themselves.
        for position, (line, record) in enumerate(self.records, 1):
            try:
                said, heard = get_reference(record), get_hypothesis(record)
                row_id = get_id(line, record) if get_id else str(position)
            except KeyError as error:
                raise self._lacks(line, error) from None
            if type(said) is not str or len(said) > MAX_UTTERANCE_CHARACTERS:
                said = self._text(line, reference, said)
            if heard is None:
                missing.append(row_id)
                heard = ""
            elif type(heard) is not str or len(heard) > MAX_UTTERANCE_CHARACTERS:
                heard = self._text(line, hypothesis, heard)
            code = _label(language, record) if language else None
            kept = _kept(others, record) if others else None
            if unique_id:
                key = hash((row_id, code, *map(kept.get, groups)) if kept else (row_id, code))
                if key in seen:
                    raise self._error(
                        line, f"duplicate ID {row_id!r}. Remove a row, or name a column of unique IDs with --id-column."
                    )
                seen.add(key)
            yield tuple.__new__(Pair, (row_id, said, heard, code, kept, (), (), (), None))

    def _rows(self, text: Column, id: Column | None, language: Column | None, side: Side) -> Iterator[Row]:
        others = self._other_columns(text, id, language)
        get_text, get_id = text.get, self._id_getter(id)
        for position, (line, record) in enumerate(self.records, 1):
            try:
                words = get_text(record)
                row_id = get_id(line, record) if get_id else str(position)
            except KeyError as error:
                raise self._lacks(line, error) from None
            if type(words) is not str or len(words) > MAX_UTTERANCE_CHARACTERS:
                words = None if words is None and side is Side.HYPOTHESIS else self._text(line, text, words)
            code = _label(language, record) if language else None
            yield line, row_id, words, code, _kept(others, record) if others else None

    def _id_getter(self, id: Column | None) -> Callable[[int, Record], str] | None:
        if id is None:
            return None
        get = id.get
        # A NeMo manifest cuts one recording into utterances by their offsets.
        offset = self._named("offset") if plain_name(id.name) == "audio_filepath" else None

        def get_id(line: int, record: Record) -> str:
            value = get(record)
            if type(value) is dict:  # An audio column of a Hugging Face data set.
                value = value.get("path")
            if type(value) is not str:
                value = str(value) if type(value) is float else self._text(line, id, value)
            if not (found := value.strip()):
                raise self._error(line, f"the ID in {id.name!r} is empty. Fill it in, or use --id-column.")
            if offset and (start := re.sub(r"\.0*$", "", _label(offset, record) or "0")) != "0":
                return f"{found}@{start}"
            return str(found)

        return get_id

    def _text(self, line: int, column: Column, value: object) -> str:
        if isinstance(value, str):
            raise too_long(f"{self.source.name}, {self.counts} {line}")
        if type(value) is int:
            return str(value)
        if isinstance(value, Unreadable):
            raise self._error(line, f"{column.name!r} {value.reason}")
        kind = {type(None): "null", dict: "an object", list: "a list", float: "a number"}.get(type(value), repr(value))
        raise self._error(
            line, f"{column.name!r} holds {kind}, not text. Write it as a string, or name another column or path."
        )

    def _text_column(
        self, side: Side, options: ReadOptions, ranks: Sequence[Sequence[str]], taken: Column | None = None
    ) -> Column:
        option, what = f"{side.value}-column", side.name.lower()
        if name := options.column_of(side):
            if column := self._named(name):
                return column
            raise self._no_column(f"no column {name!r}", option)
        for rank in ranks:
            found = [name for name in self.header if plain_name(name) in rank and not (taken and name == taken.name)]
            if len(found) > 1:
                raise self._no_column(f"{found[0]!r} and {found[1]!r} could both be the {what}", option)
            if found:
                return Column(found[0], itemgetter(found[0]))
        usual = ", ".join(name for rank in ranks for name in rank)
        instead = "give a hypothesis file too" if len(ranks) == 1 else "add a header"
        raise self._no_column(f"no {what} column ({usual})", f"{option}, or {instead}")

    def _column(self, named: str | None, usual: Sequence[str]) -> Column | None:
        return next(filter(None, map(self._named, [named, *usual] if named else usual)), None)

    def _named(self, name: str) -> Column | None:
        exact = [each for each in self.header if each == name]
        found = exact or [each for each in self.header if plain_name(each) == plain_name(name)]
        if len(found) > 1:
            raise self._error(self.header_line, f"two columns are named {name!r}. Rename one.")
        if found:
            return Column(found[0], itemgetter(found[0]))
        steps = split_path(name)
        if len(steps) > 1 and self._named(steps[0]):
            return Column(name, lambda record: follow(record, steps))
        return None

    def _other_columns(self, *taken: Column | None) -> list[tuple[str, str]]:
        used = {column.name for column in taken if column}
        texts = (*names.REFERENCE_NAMES, *names.HYPOTHESIS_NAMES, *names.TEXT_NAMES, "")
        return [(name.lower(), name) for name in self.header if name not in used and plain_name(name) not in texts]

    def _used(self, options: ReadOptions) -> frozenset[str]:
        named = {"--id-column": options.id_column, "--lang-column": options.lang_column}
        return frozenset(option for option, name in named.items() if name and self._named(name))

    def _no_column(self, problem: str, option: str) -> InputError:
        listed = ", ".join(name[:40] for name in self.header[:30] if name)
        return self._error(self.header_line, f"{problem}. The columns are: {listed}. Name one with {option}.")

    def _lacks(self, line: int, error: KeyError) -> InputError:
        return self._error(line, f"this row has no {error.args[0]!r}. Add it, or name another column.")

    def _error(self, line: int, message: str) -> InputError:
        return InputError(f"{self.source.name}, {self.counts} {line}: {message}")


def _label(column: Column, record: Record) -> str | None:
    try:
        value = column.get(record)
    except KeyError:
        return None
    return None if value is None else str(value).strip() or None


def _kept(others: list[tuple[str, str]], record: Record) -> dict[str, str]:
    return {name: str(value) for name, key in others if isinstance(value := record.get(key), (str, int, float))}
