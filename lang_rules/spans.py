"""Stretches of text that a rule has recognized."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from lang_rules.readings import Readings


class Meaning(NamedTuple):
    """What a phrase stands for: `("number", Decimal(15), "mass-milligram")`, `("time", (7, 30))`, a lemma."""

    kind: str
    value: Hashable
    unit: str | None = None
    word: str | None = None
    """A word that is joined to a number, as in `5-year`."""


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """A recognized wording, wherever it stands. Its texts are already folded, with spaces between words."""

    kind: str
    """The family of its rule: number, contraction, abbreviation, spelling, filler..."""
    written: str
    default: str
    readings: Callable[[], Readings] | None = None
    """All that may be said for it, made on request; None where there is only the default."""
    meanings: tuple[Meaning, ...] = ()
    """Phrases that share a meaning match. `6.30` may be a time or a decimal, so there can be several."""
    rule: str = ""
    """Which rule of the family made it, where there are several: money, time, date..."""
    parts: frozenset[Decimal] = frozenset()
    """The numbers that it is said with: 1.5, 1 and 50 for `$1.50`."""
    free_spacing: bool = False
    crosses_pauses: bool = False
    whole_only: bool = False
    """Whether a near miss of a reading earns nothing."""

    def shares_meaning(self, other: "Phrase") -> bool:
        return any(meaning in other.meanings for meaning in self.meanings)

    def contradicts(self, other: "Phrase") -> bool:
        """Whether two written numbers stand for different things, however alike they sound."""
        return not (self.shares_meaning(other) or self._is_part_of(other) or other._is_part_of(self))

    def _is_part_of(self, whole: "Phrase") -> bool:
        units = {meaning.unit for meaning in whole.meanings}
        return any(
            mine.value in whole.parts and (mine.unit is None or mine.unit in units or None in units)
            for mine in self.meanings
        )


class Span(NamedTuple):
    """A phrase and where it stands: at `start:end` of some tokens or, while it is being found, of a text."""

    start: int
    end: int
    phrase: Phrase
