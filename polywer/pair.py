"""What reading hands to scoring."""

from collections.abc import Mapping
from typing import NamedTuple

MAX_UTTERANCE_CHARACTERS = 2_000_000


class Pair(NamedTuple):
    """One utterance: what was said and what the recognizer wrote."""

    id: str
    reference: str
    hypothesis: str
    language: str | None = None
    """The row's own language, as typed."""
    columns: Mapping[str, str] | None = None
    """What else is known of the row, for grouping: `speaker`, `file`, `dataset`..."""
    other_references: tuple[str, ...] = ()
    """Further references; the one with the fewest errors counts."""
