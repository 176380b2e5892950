"""From the files that people have to pairs of utterances. Only the writers import more than the names here."""

from polywer.readers.formats import FORMAT_OF_SUFFIX, FORMATS, find_format
from polywer.readers.formats.columns import ID_NAMES, SYSTEM_NAMES, plain_name
from polywer.readers.formats.records import Records
from polywer.readers.formats.times import seconds
from polywer.readers.options import ReadOptions
from polywer.readers.pairing.folders import list_entries, one_of, stem_of, transcript_stem
from polywer.readers.pairing.objects import pair_objects, utterance_texts
from polywer.readers.pairing.opening import format_of_file, holds_both_sides, open_table
from polywer.readers.pairing.pairs import Pairing
from polywer.readers.pairing.paths import read_pairs
from polywer.readers.source import Source, read_lines
from polywer.readers.transcript import join_texts

__all__ = [
    "FORMATS",
    "FORMAT_OF_SUFFIX",
    "ID_NAMES",
    "SYSTEM_NAMES",
    "Pairing",
    "ReadOptions",
    "Records",
    "Source",
    "find_format",
    "format_of_file",
    "holds_both_sides",
    "join_texts",
    "list_entries",
    "one_of",
    "open_table",
    "pair_objects",
    "plain_name",
    "read_lines",
    "read_pairs",
    "seconds",
    "stem_of",
    "transcript_stem",
    "utterance_texts",
]
