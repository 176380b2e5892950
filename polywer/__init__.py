"""Fair, fast word and character error rates for speech recognition, in many languages."""

from importlib import import_module
from typing import TYPE_CHECKING

from polywer.errors import InputError, PolywerWarning
from polywer.version import __version__

if TYPE_CHECKING:
    from polywer.api import cer, explain, mer, normalize, score, score_files, score_pairing, wer, wil, wip
    from polywer.auditing import Audit, audit
    from polywer.comparison import Comparison, compare
    from polywer.filtering import Filtered
    from polywer.filtering import filter as filter
    from polywer.metrics.counts import Counts
    from polywer.normalizing import normalize_file
    from polywer.pair import Segment
    from polywer.present.report import render
    from polywer.reports.building import report
    from polywer.reports.report import Report
    from polywer.results import Explanation, Result, Row

__all__ = [
    "Audit",
    "Comparison",
    "Counts",
    "Explanation",
    "Filtered",
    "InputError",
    "PolywerWarning",
    "Report",
    "Result",
    "Row",
    "Segment",
    "__version__",
    "audit",
    "cer",
    "compare",
    "explain",
    "mer",
    "normalize",
    "normalize_file",
    "render",
    "report",
    "score",
    "score_files",
    "score_pairing",
    "wer",
    "wil",
    "wip",
]
"""`filter` is left out, so that `import *` does not hide the built-in function of that name."""
_HOMES = {
    "Audit": "auditing",
    "audit": "auditing",
    "Comparison": "comparison",
    "compare": "comparison",
    "Explanation": "results",
    "Filtered": "filtering",
    "filter": "filtering",
    "normalize_file": "normalizing",
    "Report": "reports.report",
    "report": "reports.building",
    "render": "present.report",
    "Counts": "metrics.counts",
    "Result": "results",
    "Row": "results",
    "Segment": "pair",
}


def __getattr__(name: str) -> object:
    """Each name is imported on first use, so that a program loads only what it needs."""
    if name not in __dir__():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"polywer.{_HOMES.get(name, 'api')}"), name)
    return found


def __dir__() -> list[str]:
    return [*__all__, "filter"]
