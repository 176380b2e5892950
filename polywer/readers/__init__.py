"""From the files that people have to pairs of utterances."""

from polywer.readers.formats import FORMATS
from polywer.readers.options import ReadOptions
from polywer.readers.pairing import Pairing, read_pairs
from polywer.readers.source import read_lines

__all__ = ["FORMATS", "Pairing", "ReadOptions", "read_lines", "read_pairs"]
