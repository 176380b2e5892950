"""The usual names of columns, and which column of a table is which."""

import re
from collections.abc import Iterable, Sequence

from polywer.readers.options import ReadOptions, Side

# Each tuple is a rank: a name of an earlier rank wins, and two names of one rank are a doubt.
REFERENCE_NAMES = ("reference", "ref", "ground_truth")
HYPOTHESIS_NAMES = ("hypothesis", "hyp", "prediction", "pred_text", "pred")
TEXT_NAMES = ("text", "sentence", "transcription", "transcript")
TEXT_RANKS = {Side.REFERENCE: (REFERENCE_NAMES, TEXT_NAMES), Side.HYPOTHESIS: (HYPOTHESIS_NAMES, TEXT_NAMES)}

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


def plain_name(name: str) -> str:
    """`Utt ID`, `utt-id` and `utt_id` are one name."""
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def known_names(cells: Iterable[str], options: ReadOptions) -> set[str]:
    """The cells that name a column with a meaning."""
    named = (options.ref_column, options.hyp_column, options.id_column, options.lang_column)
    usual = (*REFERENCE_NAMES, *HYPOTHESIS_NAMES, *TEXT_NAMES, *ID_NAMES, *FILE_NAMES, *LANGUAGE_NAMES)
    return {*usual, *map(plain_name, filter(None, named))}.intersection(map(plain_name, cells))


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
