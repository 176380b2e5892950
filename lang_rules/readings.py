"""The ways to say something, as a tree of choices that is never multiplied out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias


class InOrder(tuple["Readings", ...]):
    """Parts said one after another. They are joined as they stand, so spaces belong to the parts."""

    __slots__ = ()


class OneOf(tuple["Readings", ...]):
    """Any one of several ways. The first is the default; an empty string says nothing."""

    __slots__ = ()


Readings: TypeAlias = str | InOrder | OneOf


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
