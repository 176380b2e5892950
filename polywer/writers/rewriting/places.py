"""Where a table has its text, and what is done to a text."""

from collections.abc import Callable
from typing import Any

from polywer.readers import ReadOptions, Records, plain_name
from polywer.readers.formats import columns as names
from polywer.readers.options import PairSide
from polywer.readers.pairing.structure import has_labels

type Change = Callable[[str, str | None], str]
"""From a text and its row's own language, if it has one, to the new text."""


def within_spaces(text: str, change: Change, language: str | None = None) -> str:
    """The changed text with the white space that stood around it, which may set it off from its neighbours."""
    if not (words := text.strip()):
        return text
    before, _, after = text.partition(words)
    return before + change(words, language) + after


def after_labels(text: str, change: Change, language: str | None = None, is_sure: bool = False) -> str:
    """Some texts have a line for each turn, with its speaker or time before it. Those stay as they are."""
    from polywer.readers.formats.labels import labelled_lines
    from polywer.readers.formats.openings import split_turns

    lines = text.split("\n")
    if is_sure and len(lines) == 1 and len(turns := split_turns(text)) > 1:
        return " ".join(after_labels(turn.strip(), change, language, is_sure) for turn in turns)
    if not (labelled := labelled_lines(lines, is_sure=is_sure) if is_sure or len(lines) > 1 else None):
        return within_spaces(text, change, language)
    parts = (line.rpartition(each.text or "\n") for line, each in zip(lines, labelled, strict=True))
    return "\n".join(before + (words and change(words, language)) + after for before, words, after in parts)


def keeping_labels(change: Change, columns: list[list[str]]) -> Change:
    """Where `score` would read labels in the first texts of a column, they must not be turned into words."""
    if not any(has_labels(texts, [x for other in columns if other is not texts for x in other]) for texts in columns):
        return change
    return lambda text, language: after_labels(text, change, language, is_sure=True)


class TextColumns:
    """The columns that the options name. Without any, those that `score` would take for either side."""

    def __init__(self, table: Records, options: ReadOptions) -> None:
        header = table.header
        named = {"--ref-column": options.ref_column, "--hyp-column": options.hyp_column}
        self.names = [*dict.fromkeys(header.required(name, option).name for option, name in named.items() if name)]
        self.has_cuts = not self.names and (header.has("supervisions") or header.has("id", "tracks", "type"))
        if not self.names:
            self.names = [name for name in table.names if plain_name(name) in names.HYPOTHESIS_NAMES]
            ranks = [*names.TEXT_RANKS[PairSide.REFERENCE], *[("words",)] * header.has("session_id")]
            has_reference = any(header.has(name) for rank in ranks for name in rank)
            if has_reference or not (self.names or self.has_cuts):
                self.names.append(header.text_column(PairSide.REFERENCE, options, ranks).name)
        if options.lang_column:
            header.required(options.lang_column, "--lang-column")
        self._language = header.first_of(options.lang_column, *names.LANGUAGE_NAMES)
        self.first_texts = [[x for row in table.head if isinstance(x := row.get(name), str)] for name in self.names]

    def language_of(self, record: dict[str, Any]) -> str | None:
        return self._language.label(record) if self._language else None
