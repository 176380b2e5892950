"""From a program's own objects to pairs: lists, arrays, mappings, tables and segments. They pair as files do."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from itertools import chain, islice, tee, zip_longest
from numbers import Real
from operator import itemgetter
from os import PathLike
from typing import Any

from polywer.errors import InputError
from polywer.pair import Pair, Segment
from polywer.readers.formats import columns as names
from polywer.readers.formats.records import PEEKED_RECORDS, Records
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.pairing.opening import as_utterances, check_options_used, with_numbered_turns
from polywer.readers.pairing.pairs import Pairing
from polywer.readers.source import Source
from polywer.readers.transcript import SEGMENTS, TEXT, HalfPair, Shape, Transcript, join_segments

_NAMES = {PairSide.REFERENCE: "references", PairSide.HYPOTHESIS: "hypotheses"}
_TABLE_METHODS = ("to_dicts", "to_pylist")
"""How polars and Arrow give a table's rows. Arrow gives an array's items in the same way."""
_TEXT_KEYS = frozenset((*names.TEXT_NAMES, *names.REFERENCE_NAMES, *names.HYPOTHESIS_NAMES))


def pair_objects(references: Any, hypotheses: Any, options: ReadOptions) -> Pairing:
    """If `hypotheses` is `...`, then `references` is one table that holds both sides."""
    return _ObjectPairing(references, hypotheses, options)


class _ObjectPairing(Pairing):
    def __init__(self, references: Any, hypotheses: Any, options: ReadOptions) -> None:
        super().__init__(options)
        ours = references if isinstance(references, Records) else _opened(references, PairSide.REFERENCE, options)
        if hypotheses is ...:
            if not isinstance(ours, Records):
                raise InputError("give the hypotheses too. One argument alone must be a table that holds both sides.")
            self._pairs = self._of_table(ours)
            return
        theirs = _opened(hypotheses, PairSide.HYPOTHESIS, options)
        sides = [_transcript(each, side, options) for each, side in zip((ours, theirs), PairSide, strict=True)]
        check_options_used(sides, options)
        if isinstance(references, str) or isinstance(hypotheses, str):
            sides = with_numbered_turns(sides)
        shapes = {each.shape for each in sides}
        if Shape.ORDER in shapes and (isinstance(references, Mapping) or isinstance(hypotheses, Mapping)):
            raise InputError(
                "a mapping pairs by key, but the other side has no keys. Give two mappings, or two lists. "
                "Of a recognizer's result, give its text or its segments."
            )
        if Shape.ORDER in shapes and shapes <= {Shape.ORDER, Shape.IDS} and not options.document:
            _refuse_other_order(references, hypotheses)
            sides = _equally_long(*sides)
        self._pairs = map(_with_other_references, self._of_sides(sides, "1"))


class _FirstReference(str):
    """The first of an utterance's references, which carries the others through the pairing."""

    others: tuple[str, ...]


def _with_other_references(pair: Pair) -> Pair:
    if type(pair.reference) is not _FirstReference:
        return pair
    choices = [pair.reference, *pair.reference.others]
    if " " not in "".join(choices) and len({*choices}.intersection(pair.hypothesis.split())) > 1:
        raise InputError(
            f"references, utterance {pair.id}: {choices!r:.60} looks like the words of one reference, but a list "
            "there means several references. Join the words with spaces."
        )
    return pair._replace(reference=str(pair.reference), other_references=pair.reference.others)


def _opened(given: Any, side: PairSide, options: ReadOptions) -> Records | Transcript:
    name = _NAMES[side]
    labels = [*map(str, given)] if isinstance(given, Mapping) else _labels(given)
    if labels and len(labels) > 1 and not _TEXT_KEYS.isdisjoint(labels):
        raise InputError(
            f"the keys of the {name} ({', '.join(labels[:3])}) look like the names of columns, not of utterances. "
            "Give the text itself, or a list of rows."
        )
    if isinstance(given, Mapping):
        return _listed(Shape.IDS, given.items(), side, options)
    items = _items(given, name)
    head = list(islice(items, PEEKED_RECORDS))
    items = chain(head, items)
    if head and isinstance(head[0], Mapping):
        return as_utterances(_table(head, items, name, labels), side)
    if head and isinstance(head[0], Segment):
        return _listed(Shape.DOCUMENT, [(1, list(items))], side, options)
    if labels:
        return _listed(Shape.IDS, zip(labels, items, strict=True), side, options)
    return _listed(Shape.ORDER, enumerate(items, 1), side, options)


def _items(given: Any, name: str) -> Iterator[Any]:
    """The utterances of a list or an array, or the rows of a table."""
    given = given.as_py() if hasattr(given, "as_py") else given
    if isinstance(given, str | Segment) or _is_missing(given):
        return iter([given])
    if hasattr(given, "iloc") and hasattr(given, "columns"):  # Iterating over a DataFrame gives its column names.
        has_named_index = any(given.index.names) and given.columns.intersection(given.index.names).empty
        table = given.reset_index() if has_named_index else given
        if not table.columns.is_unique:
            raise InputError(f"the {name} have two columns of one name. Rename one.")
        given = table.to_dict("records")
    elif method := next((each for each in _TABLE_METHODS if hasattr(given, each)), None):
        given = getattr(given, method)()
    if isinstance(given, PathLike):
        raise InputError(f"the {name} are a path. To read files, use score_files.")
    if isinstance(given, Set | bytes | bytearray) or not isinstance(given, Iterable) or not getattr(given, "ndim", 1):
        raise InputError(
            f"the {name} must be a string, a list or array, a mapping or a table, not {type(given).__name__}"
        )
    return iter(given)


def _labels(given: Any) -> list[str] | None:
    """The index of a pandas object, if it names each utterance. An index of numbers only counts the rows."""
    if not (hasattr(given, "iloc") and given.index.is_unique):
        return None
    labels = given.index.tolist()
    return labels if set(map(type, labels)) == {str} else None


def _refuse_other_order(first: Any, second: Any) -> None:
    """Pandas users expect rows to pair by their index, and others by their position. Here the two differ."""
    if hasattr(first, "iloc") and hasattr(second, "iloc") and len(first) == len(second):
        ours, theirs = first.index.tolist(), second.index.tolist()
        if ours != theirs and (set(ours) == set(theirs) or list(range(len(ours))) not in (ours, theirs)):
            raise InputError(
                "the two sides have different indexes. To pair them by position, give .tolist() of each; "
                "to pair them by index, give .to_dict()."
            )


def _equally_long(reference: Transcript, hypothesis: Transcript) -> list[Transcript]:
    """A file may end in blank lines, but a list that is too long or too short is always a mistake."""

    def both() -> Iterator[tuple[HalfPair, HalfPair]]:
        for done, (ours, theirs) in enumerate(zip_longest(reference.halves, hypothesis.halves)):
            if ours is None or theirs is None:
                message = "there must be as many references as hypotheses, but the "
                message += f"{(hypothesis if ours else reference).name} end at {done}."
                if ours and done == 1:
                    message += " For one utterance with several references, write [[first, second]], [hypothesis]."
                raise InputError(f"{message} To join each side and align once, give document=True.")
            yield ours, theirs

    first, second = tee(both())
    return [
        replace(reference, halves=map(itemgetter(0), first)),
        replace(hypothesis, halves=map(itemgetter(1), second)),
    ]


def _table(head: list[Any], rows: Iterable[Any], name: str, labels: list[str] | None = None) -> Records:
    """Rows are read as the same rows of a JSON Lines file would be."""
    header = list(dict.fromkeys(str(key) for row in head if isinstance(row, Mapping) for key in row))
    added = {}
    if "session_id" not in header and isinstance(head[0].get("words"), str):
        added = {"session_id": "1"}  # SegLST's segments, of a single conversation.
    if not {*names.ID_NAMES, *names.FILE_NAMES}.isdisjoint(map(names.plain_name, header)):
        labels = None

    def records() -> Iterator[tuple[int, names.Record]]:
        for number, row in enumerate(rows, 1):
            if type(row) is not dict and not isinstance(row, Mapping):
                raise InputError(f"{name}, row {number}: expected a dict like the rows before it, not {row!r:.60}")
            record = {str(key): None if _is_missing(value) else value for key, value in row.items()}
            record.update(added)
            if labels:
                record["id"] = labels[number - 1]
            yield number, record

    return Records(Source(name), [*header, *added, *["id"] * bool(labels)], records(), counts="row")


def _transcript(opened: Records | Transcript, side: PairSide, options: ReadOptions) -> Transcript:
    if isinstance(opened, Records):
        return opened.side(side, options)
    if column := options.column_of(side):
        raise InputError(f"the {opened.name} are no table, so they have no column {column!r}")
    return opened


def _listed(shape: Shape, items: Iterable[tuple[object, Any]], side: PairSide, options: ReadOptions) -> Transcript:
    def halves() -> Iterator[HalfPair]:
        for number, (id, item) in enumerate(items, 1):
            if type(item) is str:
                yield number, str(id), item, None, None, (), None
            else:
                text, segments = _utterance(item, side, options, f"{_NAMES[side]}, utterance {id}")
                yield number, str(id), text, None, None, segments, None

    return Transcript(_NAMES[side], shape, halves())


def _utterance(item: Any, side: PairSide, options: ReadOptions, place: str) -> tuple[str | None, tuple[Segment, ...]]:
    if method := next((each for each in ("as_py", "tolist", "to_list") if hasattr(item, each)), None):
        item = getattr(item, method)()  # From the types of Arrow, NumPy or polars to Python's own.
    if isinstance(item, str):
        return item, ()
    if _is_missing(item):
        if side is PairSide.REFERENCE:
            raise InputError(f'{place}: the reference is {item!r}. Leave the utterance out, or give "" for silence.')
        return None, ()
    parts = [item] if isinstance(item, Segment) else item
    if isinstance(parts, list | tuple):
        if all(isinstance(part, Segment) for part in parts):
            return _conversation([_checked(part, place) for part in parts], place)
        if all(isinstance(part, Mapping) for part in parts):
            halves = _table(list(parts), parts, place).side(side, options).halves
            segments = [each for half in halves for each in half[SEGMENTS] or [Segment(half[TEXT] or "")]]
            return _conversation(segments, place)
        if side is PairSide.REFERENCE and all(isinstance(part, str) for part in parts):
            if options.document and len(parts) > 1:
                raise InputError(f"{place}: utterances with several references cannot be joined into a document")
            first = _FirstReference(parts[0])
            first.others = tuple(parts[1:])
            return first, ()
    raise InputError(
        f"{place}: expected a string, not {item!r:.60}. Decode bytes and token IDs, and join a list of words."
    )


def _conversation(segments: list[Segment], place: str) -> tuple[str, tuple[Segment, ...]]:
    from polywer.readers.pairing.overlaps import in_time_order

    return join_segments(in_time_order(segments), place)


def _checked(segment: Any, place: str) -> Segment:
    """With its labels as strings, since programs often number their speakers."""
    text, speaker, channel, start, end = (None if _is_missing(field) else field for field in segment)
    if not isinstance(text, str) or not all(time is None or isinstance(time, Real) for time in (start, end)):
        raise InputError(f"{place}: a segment's text must be a string and its times seconds, unlike {segment!r:.200}")
    if start is not None and end is not None and end < start:
        raise InputError(f"{place}: a segment ends at {end}, before it begins. Give its end, not its duration.")
    speaker, channel = (None if label is None else str(label) for label in (speaker, channel))
    return Segment(text, speaker, channel, start and float(start), end and float(end))


def _is_missing(value: object) -> bool:
    """Whether it is None, NaN, or one of the values that pandas has for the same."""
    if type(value) in (str, int, float):
        return value != value
    return (
        value is None or (isinstance(value, Real) and value != value) or type(value).__name__ in ("NAType", "NaTType")
    )


def utterance_texts(given: Any) -> Iterator[Any]:
    """The items of a list or an array, with None for each that is missing."""
    items = (item.as_py() if hasattr(item, "as_py") else item for item in _items(given, "texts"))
    return (None if _is_missing(item) else item for item in items)
