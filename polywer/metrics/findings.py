"""What the check for one kind of critical error returns."""

from collections.abc import Sequence
from typing import NamedTuple

from polywer.metrics.comparison import Mention, Range, hull


class Fault(NamedTuple):
    """What was said and what was written for it; one is None if it was added or lost."""

    said: Mention | None
    written: Mention | None

    @property
    def columns(self) -> Range:
        return hull(mention.columns for mention in self if mention)

    @property
    def change(self) -> str:
        return "changed" if self.said and self.written else "lost" if self.said else "added"


class Findings(NamedTuple):
    right: int
    """How many of the reference's mentions came through."""
    faults: Sequence[Fault] = ()
