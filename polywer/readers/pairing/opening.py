"""Opening the two sides, each in the light of the other."""

from collections.abc import Set
from pathlib import Path

from polywer.errors import InputError
from polywer.readers.formats import FORMATS, find_format
from polywer.readers.formats.lines import line_formats
from polywer.readers.formats.records import Records
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import HEAD_LINES, Source
from polywer.readers.transcript import ID, Shape, Transcript


def open_sides(
    sources: list[tuple[Source, PairSide]], options: ReadOptions, known_ids: Set[str] = frozenset()
) -> list[Transcript]:
    """A transcript for each source. The first is the reference, which the others are to be paired with."""
    formats = [find_format(source, options, options.format_of(side)) for source, side in sources]
    opened = {
        source: _read(source, format, options, side)
        for (source, side), format in zip(sources, formats, strict=True)
        if format
    }
    undecided = {source: side for source, side in sources if source not in opened}
    if undecided:
        keyed = [each for each in opened.values() if each.shape not in (Shape.ORDER, Shape.DOCUMENT, Shape.TURNS)]
        ids = {*known_ids, *(half[ID] for each in keyed for half in each.peek(10 * HEAD_LINES))}
        for source, format in line_formats([*undecided], ids).items():
            opened[source] = _read(source, format, options, undecided[source])
    return [opened[source] for source, _ in sources]


def format_of_file(source: Source, options: ReadOptions, named: str | None) -> str:
    """The name of the format of a file that has no other side to go by."""
    return find_format(source, options, named) or line_formats([source], frozenset())[source]


def open_table(source: Source, options: ReadOptions) -> Records:
    """One file that holds both sides."""
    format = FORMATS[find_format(source, options, options.ref_format or options.hyp_format) or "lines"]
    if not format.is_binary and not source.head:
        raise source.error(None, "the file is empty, so there is no reference text to score against.")
    if format.has_columns and isinstance(table := format.read(source, options, None), Records):
        return table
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
        return content.side(side, options) if isinstance(content, Records) else content
    if (column := options.column_of(side)) and source.head:
        raise source.error(
            None, f"read as {name}, it has no column {column!r}. Drop {side.value}-column, or set {side.value}-format."
        )
    transcript: Transcript = format.read(source)
    return transcript
