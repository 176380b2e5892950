"""What toolkits and benchmarks write: icefall's results, lhotse's cuts and the Open ASR Leaderboard's chunks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from polywer.pair import Segment
from polywer.readers.formats import RECOGS_LINE
from polywer.readers.formats.columns import HYPOTHESIS_NAMES, REFERENCE_NAMES, TEXT_NAMES, Record, plain_name
from polywer.readers.formats.records import OWN_SEGMENTS, Records
from polywer.readers.formats.times import seconds
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import Source
from polywer.readers.transcript import join_segments, join_texts

_PYTHON_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""


def read_recogs(source: Source, options: ReadOptions, side: PairSide | None) -> Records:
    """Lines of `id: ref=['A', 'B']`, each followed by one of `id: hyp=['A', 'C']`."""
    return Records(source, ["id", "ref", "hyp"], _recogs_rows(source))


def words_of_recogs(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if found := re.match(RECOGS_LINE, line):
            yield number, line[found.end() :]


def _recogs_rows(source: Source) -> Iterator[tuple[int, Record]]:
    first, row = 0, dict[str, str]()
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if not line or re.match(r"\S+:\s+timestamp_(?:ref|hyp)=", line):
            continue
        found = re.match(RECOGS_LINE, line)
        if not found or (row and (found[1] != row["id"] or found[2] in row)):
            raise source.error(number, "expected a line of `id: ref=[...]` and one of `id: hyp=[...]` for each cut.")
        first, row = first if row else number, row | {"id": found[1], found[2]: listed_words(line[found.end() :])}
        if len(row) == 3:
            yield first, row
            row = {}
    if row:
        raise source.error(first, f"{row['id']!r} has only one of ref= and hyp=. Add the other.")


def listed_words(text: str) -> str:
    if not re.fullmatch(rf"\[(?:(?:{_PYTHON_STRING})(?:, *)?)*+\]", text):
        return text
    words = " ".join(word[1:-1] for word in re.findall(_PYTHON_STRING, text))
    return words.encode("latin-1", "backslashreplace").decode("unicode_escape", "replace") if "\\" in words else words


def of_cuts(table: Records) -> Records:
    """A lhotse cut is one utterance, made of its supervisions."""

    def rows() -> Iterator[tuple[int, Record]]:
        for line, cut in table.rows:
            segments = sorted(_supervisions(cut, 0.0), key=lambda segment: segment.start or 0)
            text, kept = join_segments(segments, f"{table.source.name}, {table.counts} {line}")
            speakers = {segment.speaker for segment in kept}
            own = {"text": text, "speaker": speakers.pop() if len(speakers) == 1 else None, OWN_SEGMENTS: kept}
            yield line, cut | own

    kept_names = [name for name in table.names if name not in ("recording", "features", "tracks", "start")]
    return replace(table, names=[*kept_names, "text", "speaker"], rows=rows())


def _supervisions(cut: Record, offset: float) -> Iterator[Segment]:
    for each in _objects(cut.get("supervisions")):
        start = offset + (seconds(each.get("start")) or 0)
        speaker = None if each.get("speaker") is None else str(each["speaker"])
        yield Segment(str(each.get("text") or ""), speaker, None, start, start + (seconds(each.get("duration")) or 0))
    for track in _objects(cut.get("tracks")):
        for inner in _objects([track.get("cut")]):
            yield from _supervisions(inner, offset + (seconds(track.get("offset")) or 0))


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def of_chunks(table: Records, side: PairSide | None) -> Records:
    """Rows with one `parent_id` are the parts of a long recording, and each repeats its whole reference."""
    texts = [name for name in table.names if plain_name(name) in (*REFERENCE_NAMES, *HYPOTHESIS_NAMES, *TEXT_NAMES)]
    heard = [name for name in texts if plain_name(name) in HYPOTHESIS_NAMES] or texts * (side is PairSide.HYPOTHESIS)
    id_name = next((name for name in ("id", "audio_filepath") if name in table.names), "id")

    def merged(line: int, parent: str, chunks: list[Record]) -> Record:
        row = chunks[0] | {id_name: parent}
        for name in texts:
            parts = [chunk.get(name) for chunk in chunks]
            if all(isinstance(part, str | None) for part in parts) and (name in heard or len(set(parts)) > 1):
                row[name] = join_texts(parts, f"{table.source.name}, {table.counts} {line}")
        for name in {"duration", "time"} & row.keys():
            lengths = [seconds(chunk.get(name)) for chunk in chunks]
            row[name] = None if None in lengths else sum(filter(None, lengths))
        return row

    def rows() -> Iterator[tuple[int, Record]]:
        parents: dict[str | int, list[tuple[int, Record]]] = defaultdict(list)
        for line, row in table.rows:
            parents[line if row.get("parent_id") in (None, "") else str(row["parent_id"])].append((line, row))
        for parent, parts in parents.items():
            line, first = parts[0]
            chunks = sorted((row for _, row in parts), key=lambda row: seconds(row.get("chunk_index")) or 0)
            yield line, merged(line, parent, chunks) if isinstance(parent, str) else {id_name: str(line)} | first

    return replace(table, names=list(dict.fromkeys([id_name, *table.names])), rows=rows())
