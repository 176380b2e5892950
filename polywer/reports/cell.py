"""One system's result in one language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from polywer.results import Result, Row
from polywer.statistics.figures import ERROR_RATE
from polywer.statistics.sample import Sample

if TYPE_CHECKING:
    from polywer.analysis.spelling import Spelling


def name_key(name: str) -> str:
    """Names of systems and data sets are one in any letter case, width and composition."""
    return normalize("NFKC", name).casefold()


@dataclass(frozen=True)
class Cell:
    system: str
    result: Result
    dataset: str = ""
    references: str = ""
    """A hash of the references, where systems may differ in them."""
    sample: Sample | None = field(default=None, repr=False)
    rows: Sequence[Row] = field(default=(), repr=False)
    """Kept only on request, each with its review."""
    spelling: "Spelling | None" = field(default=None, repr=False)
    saved: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The whole JSON object, if the cell was read from a saved result."""

    @property
    def name(self) -> str:
        return "/".join(filter(None, (self.dataset, self.result.language, self.system)))

    @property
    def metrics(self) -> Mapping[str, float | None]:
        return self.saved.get("metrics") or self.result.metrics

    def value(self, figure: str) -> float | None:
        return self.result.error_rate if figure in (ERROR_RATE, self.result.metric) else self.metrics.get(figure)
