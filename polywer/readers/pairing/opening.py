"""Opening the two sides, each in the light of the other."""

from collections.abc import Set
from pathlib import Path

from polywer.errors import InputError
from polywer.readers.formats import FORMATS, find_format
from polywer.readers.formats.lines import line_formats
from polywer.readers.formats.records import Records
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.pairing.structure import check_is_speech, first_texts, read_labels_in_texts
from polywer.readers.source import HEAD_LINES, Source
from polywer.readers.transcript import ID, RECORDING, SEGMENTS, Shape, Transcript


def open_sides(
    sources: list[tuple[Source, PairSide]], options: ReadOptions, known_ids: Set[str] = frozenset()
) -> list[Transcript]:
    """A transcript for each source. The first is the reference, which the others are to be paired with."""
    sides = dict(sources)
    formats = {
        source: name for source, side in sources if (name := find_format(source, options, options.format_of(side)))
    }
    opened = {source: _read(source, name, options, sides[source]) for source, name in formats.items()}
    if undecided := [source for source in sides if source not in formats]:
        keyed = [each for each in opened.values() if each.shape not in (Shape.ORDER, Shape.DOCUMENT, Shape.TURNS)]
        ids = {*known_ids, *(half[ID] for each in keyed for half in each.peek(10 * HEAD_LINES))}
        formats |= line_formats(undecided, ids, [text for each in opened.values() for text in first_texts(each)])
        opened |= {source: _read(source, formats[source], options, sides[source]) for source in undecided}

    texts = {source: first_texts(opened[source]) for source in sides}

    def elsewhere(side: PairSide) -> list[str]:
        return [text for source, its_side in sources if its_side is not side for text in texts[source]]

    for source, side in sources:
        has_rows = formats[source] == "kaldi" or FORMATS[formats[source]].has_columns
        if has_rows and read_labels_in_texts(opened[source], texts[source], elsewhere(side)):
            texts[source] = first_texts(opened[source])
        elif (as_speech := opened[source].as_speech) and (spoken := as_speech(elsewhere(side))):
            opened[source], texts[source] = spoken, first_texts(spoken)
    for source, side in sources:
        if not (source.is_format_named or options.column_of(side)):
            check_is_speech(source.name, texts[source], elsewhere(side), side, formats[source])
    return with_numbered_turns([opened[source] for source in sides])


def with_numbered_turns(transcripts: list[Transcript]) -> list[Transcript]:
    """Whisper numbers the segments of one recording. Such numbers are IDs only if the other side has IDs too."""
    keyed = [each for each in transcripts if each.shape is Shape.IDS]
    if len(keyed) != 1 or len(halves := keyed[0].peek(HEAD_LINES)) < 2 or halves[0][ID] not in ("0", "1"):
        return transcripts
    is_numbered = all(half[ID] == str(at) for at, half in enumerate(halves, int(halves[0][ID])))
    starts = [start for half in halves for *_, start, _ in half[SEGMENTS][:1] if start is not None]
    is_one_clock = len(starts) == len(halves) and starts == sorted({*starts})
    if is_numbered and is_one_clock and all(half[RECORDING] == halves[0][RECORDING] for half in halves):
        name = keyed[0].name
        keyed[0].shape = Shape.TURNS
        keyed[0].halves = ((*half[:RECORDING], half[RECORDING] or name) for half in keyed[0].halves)
    return transcripts


def format_of_file(source: Source, options: ReadOptions, named: str | None) -> str:
    """The name of the format of a file that has no other side to go by."""
    return find_format(source, options, named) or line_formats([source], frozenset())[source]


def open_table(source: Source, options: ReadOptions) -> Records:
    """One file that holds both sides."""
    format = FORMATS[find_format(source, options, options.ref_format or options.hyp_format) or "lines"]
    if not format.is_binary and not source.head:
        raise source.error(None, "the file is empty, so there is no reference text to score against.")
    if format.has_columns and isinstance(table := format.read(source, options, None), Records):
        return as_utterances(table, None)
    raise source.error(
        None, "give a hypothesis file too. One file alone must be a table with a reference and a hypothesis column."
    )


def holds_both_sides(path: Path, options: ReadOptions) -> bool:
    """Whether it is a table with a column for each side. Whoever goes on to read it is told what else is wrong."""
    try:
        return path.is_file() and bool(open_table(Source(path, options.encoding), options).text_columns(options))
    except InputError:
        return False


def check_options_used(transcripts: list[Transcript], options: ReadOptions) -> None:
    """A mistyped column must not go unnoticed, though one side may well lack it."""
    for option, name in (("--id-column", options.id_column), ("--lang-column", options.lang_column)):
        if name and not any(option in each.options_used for each in transcripts):
            files = " nor ".join(each.name for each in transcripts)
            raise InputError(f"Neither {files} has the column {name!r}. Correct {option}.")


def _read(source: Source, name: str, options: ReadOptions, side: PairSide) -> Transcript:
    format = FORMATS[name]
    if format.has_columns:
        if not format.is_binary and not source.head:
            return Transcript(source.name, Shape.IDS, iter(()))
        content: Records | Transcript = format.read(source, options, side)
        return as_utterances(content, side).side(side, options) if isinstance(content, Records) else content
    if (column := options.column_of(side)) and source.head:
        raise source.error(
            None, f"read as {name}, it has no column {column!r}. Drop {side.value}-column, or set {side.value}-format."
        )
    transcript: Transcript = format.read(source)
    return transcript


def as_utterances(table: Records, side: PairSide | None) -> Records:
    """The rows of some toolkits are more or less than an utterance."""
    if table.header.has("supervisions") or table.header.has("id", "tracks", "type"):
        from polywer.readers.formats.toolkits import of_cuts

        return table if table.header.has("text") else of_cuts(table)
    if table.header.has("parent_id", "chunk_index"):
        from polywer.readers.formats.toolkits import of_chunks

        return of_chunks(table, side)
    return table
