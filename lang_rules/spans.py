"""Stretches of text that a rule has recognized, and the ways to say them.

Readings are a tree of choices that is never multiplied out, as a long sum of money has thousands.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple


class InOrder(tuple["Readings", ...]):
    """Parts said one after another. They are joined as they stand, so spaces belong to the parts."""

    __slots__ = ()


class OneOf(tuple["Readings", ...]):
    """Any one of several ways. The first is the default; an empty string says nothing."""

    __slots__ = ()


type Readings = str | InOrder | OneOf


def default_reading(readings: Readings) -> str:
    if isinstance(readings, str):
        return readings
    if isinstance(readings, OneOf):
        return default_reading(readings[0])
    return "".join(map(default_reading, readings))


def each_reading(readings: Readings) -> Iterator[str]:
    """Every reading, the default first. There can be millions: take only as many as you need."""
    if isinstance(readings, str):
        yield readings
    elif isinstance(readings, OneOf):
        for choice in readings:
            yield from each_reading(choice)
    elif not readings:
        yield ""
    else:
        for head in each_reading(readings[0]):
            for tail in each_reading(InOrder(readings[1:])):
                yield head + tail


class TextWithChoices(str):
    """A transcript that states its own alternatives, as NIST files do. As a string it is its default reading."""

    parts: InOrder

    def __new__(cls, parts: InOrder) -> TextWithChoices:
        text = super().__new__(cls, default_reading(parts))
        text.parts = parts
        return text

    def __reduce__(self) -> tuple[type[TextWithChoices], tuple[InOrder]]:
        return TextWithChoices, (self.parts,)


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
    unresolved: str = ""
    """As it was written, but folded, where the default is only a guess at what it stands for."""
    in_context: tuple[tuple[str, Phrase | None], ...] = ()
    """For a wording that depends on its neighbours: what it is in each named context. None is an ordinary word."""

    @property
    def is_exact(self) -> bool:
        """Whether it is a number or an address, which a written rival can contradict."""
        return self.kind in ("number", "address")

    @property
    def is_stated(self) -> bool:
        """Whether the transcript lists the readings itself. Then the nearest counts, even with no word right."""
        return self.kind == "alternation"

    def shares_meaning(self, other: Phrase) -> bool:
        return any(meaning in other.meanings for meaning in self.meanings)

    def contradicts(self, other: Phrase, has_same_extent: bool = True) -> bool:
        """Whether two written numbers or addresses stand for different things, however alike they sound."""
        if self.kind != other.kind or self.written == other.written:
            return False
        if self.shares_meaning(other) or self._is_part_of(other) or other._is_part_of(self):
            return False
        return not (self._is_spelled_in(other, has_same_extent) or other._is_spelled_in(self, has_same_extent))

    def _is_spelled_in(self, whole: Phrase, has_same_extent: bool) -> bool:
        """Whether it is a stretch of a string of digits or of an address, or a string that runs on into it."""
        signs, all_signs = self._spelled() or self.written.strip("()."), whole._spelled()
        if has_same_extent:
            return signs == all_signs
        ends = tuple(signs[at:] for at in range(len(signs))) if self._spelled() and self.kind == "number" else ()
        return signs in all_signs or all_signs.startswith(ends)

    def _spelled(self) -> str:
        return next((str(meaning.value) for meaning in self.meanings if meaning.kind in ("digits", "address")), "")

    def _is_part_of(self, whole: Phrase) -> bool:
        if self.rule == "digits" and not whole._spelled() and self.parts <= whole.parts:  # 10 15, for 10:15.
            return True
        if self.meanings[0].kind == "date" and self.parts < whole.parts:
            return True
        units = {meaning.unit for meaning in whole.meanings}
        return any(
            mine.value in whole.parts and (mine.unit is None or mine.unit in units or None in units)
            for mine in self.meanings
        )


@dataclass(slots=True)
class Surroundings:
    """For a text that was cut out of a longer one: the cues that hold at its edges, and those that rules asked for."""

    holding: frozenset[str] = frozenset()
    asked: set[str] = field(default_factory=set)


class Span(NamedTuple):
    """A phrase and where it stands: at `start:end` of some tokens or, while it is being found, of a text."""

    start: int
    end: int
    phrase: Phrase
