"""The usual names of columns, and which column of a table is which."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Any

from polywer.errors import InputError
from polywer.readers.formats.json_path import follow, split_path
from polywer.readers.options import PairSide, ReadOptions

type Record = dict[str, Any]

# Each tuple is a rank: a name of an earlier rank wins, and two names of one rank are a doubt.
REFERENCE_NAMES = ("reference", "ref", "ground_truth")
HYPOTHESIS_NAMES = ("hypothesis", "hyp", "prediction", "pred_text", "pred")
TEXT_NAMES = ("text", "sentence", "transcription", "transcript")
TEXT_RANKS = {
    PairSide.REFERENCE: (REFERENCE_NAMES, TEXT_NAMES, ("txt",)),
    PairSide.HYPOTHESIS: (HYPOTHESIS_NAMES, TEXT_NAMES, ("txt",)),
}

# Here the first that a table has wins.
ID_NAMES = ("id", "utt_id", "utterance_id", "uttid", "audio_filepath", "path")
FILE_NAMES = (
    "segment_id",
    "sample_id",
    "audio_id",
    "key",
    "utt",
    "audio_path",
    "file_name",
    "filename",
    "file",
    "audio_file",
    "file_path",
    "filepath",
    "file_id",
    "audio",
    "wav",
    "wav_filename",
)
"""IDs too, but a table that holds both sides may repeat them."""
LANGUAGE_NAMES = ("language", "lang", "locale")
SYSTEM_NAMES = ("system", "model", "engine")
GROUP_NAMES = (*SYSTEM_NAMES, "dataset")
"""An ID may recur under another value of these."""
RECORDING_NAMES: tuple[str, ...] = (
    "session_id",
    "recording_id",
    "meeting_id",
    "conversation_id",
    "call_id",
    "session",
    "recording",
)
RECORDING_NAMES += ("meeting", "conversation", "call")
SPEAKER_NAMES = ("speaker", "speaker_id", "speaker_label", "speaker_name", "spk", "spk_id")
START_NAMES: tuple[str, ...] = (
    "start",
    "start_time",
    "starttime",
    "begin",
    "begin_time",
    "start_ms",
    "start_sec",
    "start_s",
    "offset",
)
START_NAMES += ("timestamp", "timecode")
END_NAMES = ("end", "end_time", "endtime", "stop", "stop_time", "end_ms", "end_sec", "end_s")
SPEAKER_NAMES_OF_SIDE = {
    side: (*(name for word in words for each in ("speaker", "spk") for name in (f"{word}_{each}", f"{each}_{word}")),)
    for side, words in (
        (PairSide.REFERENCE, (*REFERENCE_NAMES, "true")),
        (PairSide.HYPOTHESIS, (*HYPOTHESIS_NAMES, "predicted")),
    )
}
"""`ref_speaker`, `speaker_hyp` and so on."""


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """`Utt ID`, `utt-id` and `utt_id` are one name."""
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def known_names(cells: Iterable[str], options: ReadOptions) -> set[str]:
    """The cells that name a column with a meaning."""
    named = (options.ref_column, options.hyp_column, options.id_column, options.lang_column)
    usual = (*REFERENCE_NAMES, *HYPOTHESIS_NAMES, *TEXT_NAMES, *ID_NAMES, *FILE_NAMES, *LANGUAGE_NAMES)
    return {*usual, *(plain_name(name) for name in named if name and not is_column_number(name))}.intersection(
        map(plain_name, cells)
    )


def is_surely_header(cells: Sequence[str], options: ReadOptions) -> bool:
    """Two usual names, one of them a text's, and no phrase: more than a sentence with commas would have."""
    if len(cells) < 2 or any(cell.count(" ") > 1 for cell in cells):
        return False
    known = known_names(cells, options)
    return len(known) > 1 and not known.issubset((*ID_NAMES, *FILE_NAMES, *LANGUAGE_NAMES))


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> int | None:
    """The first row that names most columns. What is above it is a title, unless it looks like data."""
    scores = [len(known_names(row, options)) for row in rows]
    if not any(scores):
        return None
    header = scores.index(max(scores))
    widths = [sum(1 for cell in row if cell.strip()) for row in rows[: header + 1]]
    is_below_data = scores[header] == 1 and max(widths[:-1], default=0) >= widths[-1]
    return None if is_below_data else header


@dataclass(frozen=True)
class NamedColumn:
    name: str
    """As the table spells it, or a dotted path."""
    get: Callable[[Record], Any]

    def label(self, record: Record) -> str | None:
        """The cell as stripped text, or None if it is empty or absent."""
        try:
            value = self.get(record)
        except KeyError:
            return None
        return None if value is None else str(value).strip() or None


class Header:
    """The names of a table's columns."""

    def __init__(self, names: Sequence[str], place: str) -> None:
        self.names, self._place = names, place
        self._spellings: dict[str, list[str]] = {}
        for name in names:
            self._spellings.setdefault(plain_name(name), []).append(name)

    def has(self, *names: str) -> bool:
        return all(name in self._spellings for name in names)

    def named(self, name: str) -> NamedColumn | None:
        """By its name, its number or a dotted path."""
        alike = self._spellings.get(plain_name(name), [])
        found = [each for each in alike if each == name] or alike
        if not found and is_column_number(name):
            found = [each for each in self.names[int(name) - 1 : int(name)] for _ in range(self.names.count(each))]
        if len(found) > 1:
            raise InputError(f"{self._place}: two columns are named {found[0]!r}. Rename one.")
        if found:
            return NamedColumn(found[0], itemgetter(found[0]))
        steps = split_path(name)
        if len(steps) > 1 and self.named(steps[0]):
            return NamedColumn(name, lambda record: follow(record, steps))
        return None

    def first_of(self, *names: str | None) -> NamedColumn | None:
        return next(filter(None, map(self.named, filter(None, names))), None)

    def required(self, name: str, option: str) -> NamedColumn:
        if column := self.named(name):
            return column
        raise self._no_column(f"no column {name!r}", option)

    def text_column(
        self, side: PairSide, options: ReadOptions, ranks: Sequence[Sequence[str]], taken: NamedColumn | None = None
    ) -> NamedColumn:
        option, what = f"{side.value}-column", side.name.lower()
        if name := options.column_of(side):
            return self.required(name, option)
        if self.has(what, f"original_{what}"):  # The file of --utterances also has its input's text columns.
            return self.required(what, option)
        for rank in ranks:
            found = [name for name in self.names if plain_name(name) in rank and not (taken and name == taken.name)]
            if len(found) > 1:
                raise self._no_column(f"{found[0]!r} and {found[1]!r} could both be the {what}", option)
            if found:
                return NamedColumn(found[0], itemgetter(found[0]))
        usual = ", ".join(name for rank in ranks for name in rank)
        instead = "give a hypothesis file too" if len(ranks) == 1 else "add a header"
        raise self._no_column(f"no {what} column ({usual})", f"{option} (a name, or a number from 1), or {instead}")

    def _no_column(self, problem: str, option: str) -> InputError:
        listed = ", ".join(name[:40] for name in self.names[:30] if name)
        return InputError(f"{self._place}: {problem}. The columns are: {listed}. Name one with {option}.")


def is_column_number(name: str | None) -> bool:
    return name is not None and re.fullmatch("[1-9][0-9]?", name) is not None
