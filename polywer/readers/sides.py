"""Opening the two sides, each in the light of the other."""

from polywer.errors import InputError
from polywer.readers.formats import BINARY_FORMATS, TABLE_READERS, TEXT_READERS, find_format
from polywer.readers.line_formats import line_formats
from polywer.readers.options import ReadOptions, Side
from polywer.readers.source import HEAD_LINES, Source
from polywer.readers.table import Table
from polywer.readers.transcript import ID, Shape, Transcript


def open_sides(sources: list[tuple[Source, Side]], options: ReadOptions) -> list[Transcript]:
    """A transcript for each source. The first is the reference, which the others are to be paired with."""
    formats = [find_format(source, options, options.format_of(side)) for source, side in sources]
    opened = {
        source: _read(source, format, options, side)
        for (source, side), format in zip(sources, formats, strict=True)
        if format
    }
    known_ids = {row[ID] for each in opened.values() if each.shape is Shape.IDS for row in each.peek(10 * HEAD_LINES)}
    undecided = {source: side for source, side in sources if source not in opened}
    for source, format in line_formats([*undecided], known_ids).items():
        opened[source] = _read(source, format, options, undecided[source])
    return [opened[source] for source, _ in sources]


def open_table(source: Source, options: ReadOptions) -> Table:
    """One file that holds both sides."""
    format = find_format(source, options, options.ref_format or options.hyp_format)
    if format not in BINARY_FORMATS and not source.head:
        raise source.error(None, "the file is empty, so there is no reference text to score against.")
    if format in TABLE_READERS and isinstance(table := TABLE_READERS[format](source, options, None), Table):
        return table
    raise source.error(
        None, "give a hypothesis file too. One file alone must be a table with a reference and a hypothesis column."
    )


def check_options_used(transcripts: list[Transcript], options: ReadOptions) -> None:
    """A mistyped column must not go unnoticed, though one side may well lack it."""
    for option, name in (("--id-column", options.id_column), ("--lang-column", options.lang_column)):
        if name and not any(option in each.options_used for each in transcripts):
            files = " nor ".join(each.name for each in transcripts)
            raise InputError(f"Neither {files} has the column {name!r}. Correct {option}.")


def _read(source: Source, format: str, options: ReadOptions, side: Side) -> Transcript:
    if format in TABLE_READERS:
        if format not in BINARY_FORMATS and not source.head:
            return Transcript(source.name, Shape.IDS, iter(()))
        content = TABLE_READERS[format](source, options, side)
        return content.side(side, options) if isinstance(content, Table) else content
    if (column := options.column_of(side)) and source.head:
        raise source.error(
            None,
            f"read as {format}, it has no column {column!r}. Drop {side.value}-column, or set {side.value}-format.",
        )
    return TEXT_READERS[format](source)
