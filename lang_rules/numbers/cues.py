"""Cues: what the words next to a number say about its readings. Conditions name them `before.NAME` or `after.NAME`."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cached_property

import regex

from lang_rules.cache import Cache
from lang_rules.rules.number_schema import NumberRules
from lang_rules.spans import Surroundings

SIDES = ("before", "after")
UNIT_AFTER = "after.unit"
"""Besides its regex, this cue holds for the names of the language's units and currencies."""

_CUE = re.compile(r"\b(?:before|after)\.\w+")
_FORM = re.compile(r":(\w+)\}")
_LETTERS = re.compile(r"[^\W\d]"), re.compile(r"[^\W\d]{2}")
_REACH = 40


class CuesOfSide:
    """The value of `before` or `after` in a condition. It notes what is asked of it."""

    def __init__(self, side: str, holding: Collection[str], asked: set[str]) -> None:
        self._side, self._holding, self._asked = side, holding, asked

    def __getattr__(self, name: str) -> bool:
        self._asked.add(cue := f"{self._side}.{name}")
        return cue in self._holding


class Cues:
    def __init__(self, rules: NumberRules, spaced: bool, unit_names: Callable[[], Iterable[str]]) -> None:
        self.rules, self.spaced, self.unit_names = rules, spaced, unit_names
        self.patterns = Cache(self._compile)
        self.of_readings = Cache(self._of_readings)
        """By the name of a pattern: the cues that its readings may look at when they are made, which is later."""

    def holding(
        self, cues: Iterable[str], text: str, start: int, end: int, around: Surroundings | None
    ) -> frozenset[str]:
        """Which of the cues hold for `text[start:end]`."""
        return frozenset([cue for cue in cues if self.holds(cue, text, start, end, around)])

    def holds(self, cue: str, text: str, start: int, end: int, around: Surroundings | None) -> bool:
        is_before = cue.startswith("before")
        if around and (start == 0 if is_before else end == len(text)):
            around.asked.add(cue)
            return cue in around.holding
        reach = (max(0, start - _REACH), start) if is_before else (end, end + _REACH)
        if cue == UNIT_AFTER and self._starts_with_unit(text[slice(*reach)].lower().lstrip(" -")):
            return True
        return bool(self.patterns[cue].match(text, *reach))

    def fits(self, cue: str, neighbour: str) -> bool:
        """Whether a cue holds for a number that has this text on the cue's side."""
        text = f"{neighbour} 0 {neighbour}"
        return self.holds(cue, text, len(neighbour) + 1, len(neighbour) + 2, None)

    def _compile(self, cue: str) -> regex.Pattern[str]:
        """A cue is made of whole words. `(?r)` matches backwards from the number."""
        side, _, name = cue.partition(".")
        letter = r"\p{L}" if self.spaced else "[A-Za-z]"
        if side == "before":
            return regex.compile(rf"(?rV1)(?<!{letter})(?-f:{self.rules.before[name]}) ?")
        return regex.compile(rf"(?V1)[ \-]?(?-f:{self.rules.after[name]})(?!{letter})")

    def _starts_with_unit(self, text: str) -> bool:
        """A name may take one more letter, as "Jahren" does. A short name would often become another word."""
        for size in range(1, len(text) + 1) if text[:1].isalpha() else ():
            if text[:size] in self._units and not (self.spaced and _LETTERS[size > 3].match(text, size)):
                return True
        return False

    @cached_property
    def _units(self) -> set[str]:
        return {name.lower() for name in self.unit_names()}

    def _of_readings(self, name: str) -> frozenset[str]:
        pattern = self.rules.patterns[name]
        sources, seen = [*pattern.said, *pattern.written], set[str]()
        for source in sources:
            for form in set(_FORM.findall(source)) - seen:
                seen.add(form)
                sources += self.rules.forms.get(form, ())
                rows = self.rules.tables.get(form, {}).values()
                sources += [template for row in rows if not isinstance(row, str) for template in row.said]
        return frozenset(_CUE.findall(" ".join(sources)))
