"""Word documents."""

from collections.abc import Iterator
from typing import Any

from polywer.pair import MAX_UTTERANCE_CHARACTERS
from polywer.readers.formats.columns import SPEAKER_NAMES, START_NAMES, find_header, plain_name
from polywer.readers.formats.grid import grid_records
from polywer.readers.formats.records import Records
from polywer.readers.formats.turns import document_of
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import Source
from polywer.readers.transcript import Transcript, too_long

MOST_BYTES = 20_000_000
"""Of its XML, all of which is held as a tree. That is over a thousand pages."""
_HEADINGS = ("Title", "Subtitle", "Heading")
_LABELS = frozenset((*SPEAKER_NAMES, *START_NAMES, "time"))
_PARTS_OF_TEXT = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent or ancestor::w:rt)]"
"""Tracked changes count as accepted. Text boxes and ruby text are left out."""


def read_docx(source: Source, options: ReadOptions, side: PairSide | None) -> Records | Transcript:
    """A table with a header is read as a table. Otherwise the text is one transcript, without its headings."""
    import docx

    with source.zipped(MOST_BYTES) as file:
        try:
            paper = docx.Document(file)
            headings = {style.style_id for style in paper.styles if (style.name or "").startswith(_HEADINGS)}
            rows = list(_rows(paper.element.body, headings))
        except Exception as error:  # python-docx passes on whatever zipfile and its XML parser raise.
            raise source.error(None, f"not a readable Word document ({error}). Save it again, or as text.") from error
    table = [cells for cells in rows if len(cells) > 1]
    if table and find_header(table[:1], options) == 0:
        return grid_records(source, enumerate(table, 1), options, "row")
    if sum(len(cell) for cells in rows for cell in cells) > 2 * MAX_UTTERANCE_CHARACTERS:
        raise too_long(source.name)
    lines = (_as_line(cells) for cells in rows if not (len(cells) > 1 and _LABELS & {*map(plain_name, cells)}))
    return document_of(source.name, [part for line in lines for part in line.split("\n")])


def _rows(body: Any, headings: set[str]) -> Iterator[list[str]]:
    """The cells of each row of a table, and each other paragraph as a row of one cell."""
    for element in body.xpath(".//w:p[not(ancestor::w:tbl or ancestor::w:p)] | .//w:tr[not(ancestor::w:tc)]"):
        if element.tag.endswith("}tr"):
            yield [" ".join(map(_text, cell.xpath(".//w:p"))).strip() for cell in element.tc_lst]
        elif element.style not in headings:
            yield [_text(element)]


def _text(paragraph: Any) -> str:
    return "".join(run.text for run in paragraph.xpath(_PARTS_OF_TEXT))


def _as_line(cells: list[str]) -> str:
    """`0:04 | Ann | words` becomes `0:04 Ann: words`, with tabs between the cells."""
    *labels, words = [cell for cell in cells if cell] or [""]
    if labels and labels[-1][-1] not in ":：" and not labels[-1].lstrip("[(")[:1].isdigit():
        labels[-1] += ":"
    return "\t".join([*labels, words])
