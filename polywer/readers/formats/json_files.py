"""JSON Lines and JSON files. NeMo's manifests are JSON Lines named `.json`, so the content decides."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import orjson

from polywer.errors import InputError
from polywer.readers.formats import columns as names
from polywer.readers.formats.columns import Record
from polywer.readers.formats.records import Records
from polywer.readers.ids import looks_like_id
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import MAX_RECORD_CHARACTERS, Source
from polywer.readers.transcript import Transcript

HEADER_RECORDS = 1000
"""The keys of this many records are a table's columns."""
MOST_VALUES = 5_000_000
"""In one line or one file that is parsed whole. An object or an array counts as three, as it takes more memory."""
DEEPEST = 254
_MAY_NEED_MENDING = r"NaN|Infinity|\\u[dD][89a-fA-F]"
_ESCAPE = r"(?i)(\\ud[89ab]..\\ud[c-f]..|\\[^u])|\\ud[89a-f].."
_STRING_OR_NOT_FINITE = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|NaN|-?Infinity')
REPLY_KEYS = frozenset({"words", "segments", "utterances", "results", "status", "tokens", "monologues", "result"})


class _OverLimit(orjson.JSONDecodeError):
    """Valid JSON, perhaps, but more of it than is read."""


def read_json(source: Source, options: ReadOptions, side: PairSide | None) -> Records | Transcript:
    if len(source.head) > 1 and _is_json(source.head[0]):
        return _table(source, _line_records(source), "line")
    text = source.text()
    try:
        value = _parse(text)
    except orjson.JSONDecodeError as error:
        # A broken first line of JSON Lines shows only on the next one.
        is_lines = len(source.head) > 1 and source.head[0][0] == "{" != source.head[0] and _is_json(source.head[1])
        raise _broken(source, text.count("\n", 0, text.index("{")) + 1 if is_lines else error.lineno, error) from None
    if isinstance(value, list) and side and not options.column_of(side) and (key := _kind_of_pieces(value)):
        value = {key: value}
    if isinstance(value, list):
        return _table(source, _items(source, value), "item")
    if not isinstance(value, dict):
        raise source.error(1, "expected a JSON object or array. For plain text, name the format `lines`.")
    if value and all(looks_like_id(key) and isinstance(each, str) for key, each in value.items()):
        return _table(source, enumerate(({"id": id, "text": each} for id, each in value.items()), 1), "item")
    if side is None or _is_row(source, value, options):
        return _table(source, iter([(1, value)]), "line")
    from polywer.readers.formats.replies import read_reply

    return read_reply(source, value, options.column_of(side), f"{side.value}-column")


def _kind_of_pieces(items: list[Any]) -> str | None:
    """The key under which a reply would hold them, if the items are the words or phrases of one recording."""
    first = items[0] if items and isinstance(items[0], dict) else {}
    known = names.known_names(first, ReadOptions())
    if "word" in first and not known:
        return "words"
    return "chunks" if "DisplayText" in first or (known == {"text"} and type(first.get("timestamp")) is list) else None


def _is_row(source: Source, record: Record, options: ReadOptions) -> bool:
    """Whether a lone object is a table of one row rather than a recognizer's reply."""
    known = names.known_names(record, ReadOptions(id_column=options.id_column))
    if "supervisions" in record or ("session_id" in record and isinstance(record.get("words"), str)):
        return True
    if source.suffix in (".jsonl", ".ndjson"):
        return bool(known)
    if known.intersection(names.REFERENCE_NAMES + names.HYPOTHESIS_NAMES):
        return True
    has_id = known.difference(names.TEXT_NAMES, names.LANGUAGE_NAMES, names.FILE_NAMES)
    return bool(has_id) and REPLY_KEYS.isdisjoint(record)


def _table(source: Source, records: Iterator[tuple[int, Record]], counts: str) -> Records:
    head = list(islice(records, HEADER_RECORDS))
    header = list(dict.fromkeys(key for _, record in head for key in record)) if head else ["text"]
    return Records(source, header, chain(head, records), head[0][0] if head else 1, counts)


def _line_records(source: Source) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(source.lines(MAX_RECORD_CHARACTERS), 1):
        try:
            record = _parse(line)
        except orjson.JSONDecodeError as error:
            if line.strip():
                raise _broken(source, number, error) from None
            continue
        yield number, record if type(record) is dict else _as_record(f"{source.name}, line {number}", record)


def _items(source: Source, values: list[Any]) -> Iterator[tuple[int, Record]]:
    for number, value in enumerate(values, 1):
        yield number, value if type(value) is dict else _as_record(f"{source.name}, item {number}", value)


def _as_record(place: str, value: object) -> Record:
    if not isinstance(value, str):
        raise InputError(f'{place}: expected an object such as {{"id": "a", "text": "hello"}}, or a string.')
    return {"text": value}


def _parse(text: str) -> Any:
    """Raises JSONDecodeError, also for what is over a limit."""
    containers = text.count("[") + text.count("{") if len(text) > 2 * DEEPEST else 0
    if containers and 2 * containers + text.count(",") > MOST_VALUES:
        raise _OverLimit(f"{MOST_VALUES:,} values in a piece of JSON. Write it as JSON Lines, or split it.", "", 0)
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        if not re.search(_MAY_NEED_MENDING, text):
            raise
        value = orjson.loads(_STRING_OR_NOT_FINITE.sub(_mended, text))
    if containers > DEEPEST:
        try:
            orjson.dumps(value)  # It refuses more levels than that, far faster than Python could count them.
        except orjson.JSONEncodeError:
            raise _OverLimit(f"{DEEPEST} levels of JSON inside each other. Flatten it.", "", 0) from None
    return value


def _mended(found: re.Match[str]) -> str:
    """Python writes NaN and Infinity, which JSON lacks. JavaScript writes half an emoji where it has cut a string."""
    if found[1] is None:
        return "null"
    return re.sub(_ESCAPE, r"\1", found[1]) if "\\ud" in found[1].lower() else found[1]


def _is_json(text: str) -> bool:
    try:
        _parse(text)
    except orjson.JSONDecodeError:
        return False
    return True


def _broken(source: Source, line: int, error: orjson.JSONDecodeError) -> InputError:
    if isinstance(error, _OverLimit):
        return source.error(line, f"over the limit of {error.msg}")
    return source.error(line, f"broken JSON ({error.msg}). Mend it, or name the file's real format.")
