"""Fair, fast word and character error rates for speech recognition, in many languages."""

from polywer.api import cer, mer, normalize, score, score_files, score_pairing, wer, wil, wip
from polywer.counts import Counts
from polywer.errors import InputError, PolywerWarning
from polywer.results import Result, Row
from polywer.version import __version__

__all__ = [
    "Counts",
    "InputError",
    "PolywerWarning",
    "Result",
    "Row",
    "__version__",
    "cer",
    "mer",
    "normalize",
    "score",
    "score_files",
    "score_pairing",
    "wer",
    "wil",
    "wip",
]
