"""Match the `written` side of number patterns against a text."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import partial
from string import digits
from typing import NamedTuple

import regex

from lang_rules.cache import Cache
from lang_rules.characters import SPACED_LETTER
from lang_rules.numbers.cues import CuesOfSide
from lang_rules.numbers.expressions import Figure
from lang_rules.numbers.tables import Mention, WordTable
from lang_rules.rules.lexicon import Lexicon
from lang_rules.rules.templates import Field, parse, paths

type Value = Figure | Mention | CuesOfSide | str
type Fields = dict[str, Value]


class _Step(NamedTuple):
    """One part of a written form."""

    match: Callable[[str, int], Iterable[tuple[int, Value]]]
    """Each end and value that it can have at a place in a text."""
    initials: Container[str] | None
    """The characters that it can start with; None for any."""
    wordings: Iterable[str] = ()


_DIGIT_FIELDS = {
    "hour": r"(?:[01]?\d|2[0-4])(?!\d)",
    "joined_hour": r"(?:[01]?\d|2[0-3])(?=[0-5]\d(?!\d))",
    "minute": r"[0-5]\d(?!\d)",
    "day": r"(?:0?[1-9]|[12]\d|3[01])(?!\d)",
    "month": r"(?:0?[1-9]|1[0-2])(?!\d)",
    "year": r"[12]\d{3}(?!\d)",
    "two_digits": r"\d\d(?!\d)",
    "digits": r"\d{1,24}",  # A longer string becomes several spans, so that no span is large.
}
FIELD_KINDS = ("int", "number", "roman", "word", *_DIGIT_FIELDS)
_ROMAN = (
    r"(?:(?=[MDCLXVI])M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})|(?=[ivx]{2})x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?![^\W\d_\u2e80-\ud7ff])"  # No letter follows, unless it is Chinese, Japanese or Korean.
)
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


class _Node:
    """Patterns that start alike share their first steps."""

    def __init__(self) -> None:
        self.branches: dict[str | Field, tuple[_Step, _Node]] = {}
        self.patterns: list[str] = []
        self.branches_at = Cache(self._branches_at)

    def _branches_at(self, character: str) -> list[tuple[_Step, list[tuple[str | None, _Node]]]]:
        """Each step that can start with a character, with the field that it fills and the node after it."""
        found: dict[int, tuple[_Step, list[tuple[str | None, _Node]]]] = {}
        for part, (step, node) in self.branches.items():
            if step.initials is None or (character and character in step.initials):
                name = part.value if isinstance(part, Field) else None
                found.setdefault(id(step), (step, []))[1].append((name, node))
        return list(found.values())


class WrittenForms:
    def __init__(
        self,
        patterns: Mapping[str, Iterable[str]],
        tables: Mapping[str, WordTable],
        separators: tuple[str, str],
        prepare: Callable[[str], str],
        inside_word: regex.Pattern[str],
    ) -> None:
        self.tables, self.prepare, self.inside_word = tables, prepare, inside_word
        self.notations = _notations(*separators)
        self._before: set[str | Field] = set()
        self._after: set[str | Field] = set()
        self._steps: dict[str | Field, _Step] = {}
        self._root = _Node()
        for name, templates in patterns.items():
            for template in templates:
                for path in paths(parse(template)):
                    self._add(name, path)

    def may_start_with(self, character: str) -> bool:
        return bool(self._root.branches_at[character])

    def matches(self, text: str, start: int) -> dict[int, list[tuple[str, Fields]]]:
        """The patterns that stand at `start`, with their fields, by where they end."""
        found: dict[int, list[tuple[str, Fields]]] = {}
        pending: list[tuple[_Node, int, Fields]] = [(self._root, start, {})]
        for node, at, fields in pending:
            if node.patterns:
                found.setdefault(at, []).extend((pattern, fields) for pattern in node.patterns)
            for step, branches in node.branches_at[text[at : at + 1]]:
                for end, value in step.match(text, at):
                    for name, following in branches:
                        # Most branches end at the next character: see that before doing their work.
                        if following.patterns or following.branches_at[text[end : end + 1]]:
                            pending.append((following, end, {**fields, name: value} if name else fields))
        return found

    def wordings(self) -> tuple[set[str], set[str]]:
        """The fixed texts that patterns can have before their first number, and those that they can have after it."""
        before, after = (
            {wording for kind in kinds for wording in self._steps[kind].wordings}
            for kinds in (self._before, self._after)
        )
        return before, after

    def _add(self, name: str, path: tuple[str | Field, ...]) -> None:
        node, kinds = self._root, self._before
        for part in _split_spaces(path):
            kind = part if isinstance(part, str) else Field("", part.form)
            if part not in node.branches:
                if kind not in self._steps:
                    self._steps[kind] = self._text_step(part) if isinstance(part, str) else self._field_step(part.form)
                node.branches[part] = self._steps[kind], _Node()
            node = node.branches[part][1]
            kinds.add(kind)
            if isinstance(part, Field) and part.form not in self.tables:
                kinds = self._after
        node.patterns.append(name)

    def _text_step(self, wording: str) -> _Step:
        if wording == " ":
            return _Step(lambda text, at: ((at + text.startswith(" ", at), ""),), None)
        wording = " " if wording == "_" else self.prepare(wording)
        size, fold = len(wording), str.lower if wording.islower() else str
        return _Step(
            lambda text, at: ((at + size, ""),) if fold(text[at : at + size]) == wording else (),
            wording[0] + wording[0].upper(),
            [wording],
        )

    def _field_step(self, kind: str) -> _Step:
        if kind in ("int", "number"):
            return _Step(partial(self._number, with_decimals=kind == "number"), digits + ".,")
        if kind in _DIGIT_FIELDS:
            return _regex_step(re.compile(_DIGIT_FIELDS[kind]).match, Figure, digits)
        if kind == "roman":
            return _regex_step(re.compile(_ROMAN).match, _roman, "MDCLXVIxvi")
        if kind == "word":
            return _regex_step(regex.compile(f"(?V1){SPACED_LETTER}+(?!')").match, str.lower, None)
        table = self.tables[kind]
        lexicon = Lexicon(((self.prepare(form), key) for form, key in table.written_forms()), self.inside_word)
        return _Step(
            lambda text, at: [
                (end, Mention(table, key, text[at:end])) for end, keys in lexicon.matches(text, at) for key in keys
            ],
            lexicon.initials,
            lexicon.entries,
        )

    def _number(self, text: str, at: int, with_decimals: bool) -> list[tuple[int, Figure]]:
        """The longest number at a place; of two that are as long, the one in the language's first notation."""
        best: list[tuple[int, Figure]] = []
        for notation in self.notations:
            match = notation.match(text, at)
            if not match:
                continue
            whole, decimals = match["whole"], match["decimals"] if with_decimals else None
            end = match.end("decimals" if decimals else "whole")
            if (whole or decimals) and (not best or end > best[0][0]):
                bare = whole if whole.isdigit() else re.sub(r"\D", "", whole)
                best = [(end, Figure(bare, decimals or "", grouped=bare != whole))]
        return best


def _notations(decimal_separators: str, group_separators: str) -> list[re.Pattern[str]]:
    notations = []
    for point in decimal_separators:
        groups = [re.escape(group) for group in group_separators if group != point]
        # India groups by two above the thousands: 1,23,456.
        grouped = [r"[1-9]\d?(?:,\d\d){1,7},\d{3}(?!\d)"] * ("," in groups)
        grouped += [rf"[1-9]\d{{0,2}}(?:{group}\d{{3}}){{1,5}}(?!\d)" for group in groups]
        whole = "|".join([*grouped, r"\d{1,18}(?!\d)", r"(?<![\w.,])(?=[.,]\d)"])
        notations.append(re.compile(rf"(?P<whole>{whole})(?:{re.escape(point)}(?P<decimals>\d{{1,24}}))?"))
    return notations


def _regex_step(
    match: Callable[[str, int], re.Match[str] | regex.Match[str] | None],
    value: Callable[[str], Value],
    initials: Container[str] | None,
) -> _Step:
    return _Step(
        lambda text, at: ((found.end(), value(found[0])),) if (found := match(text, at)) and found[0] else (), initials
    )


def _roman(numeral: str) -> Figure:
    values = [_ROMAN_DIGITS[letter] for letter in numeral.upper()]
    return Figure.of(sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True)))


def _split_spaces(path: tuple[str | Field, ...]) -> Iterator[str | Field]:
    """In a written form a space may be left out, and `_` is a space that may not."""
    for part in path:
        yield from [part] if isinstance(part, Field) else filter(None, re.split(r"([ _])", part))
