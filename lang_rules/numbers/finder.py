"""Find the written numbers of a text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import pairwise

import regex

from lang_rules.cache import Cache
from lang_rules.characters import SPACED_LETTER
from lang_rules.language import Language
from lang_rules.numbers.cues import SIDES, UNIT_AFTER, Cues, CuesOfSide
from lang_rules.numbers.digit_strings import DigitStrings
from lang_rules.numbers.expressions import Figure, expression
from lang_rules.numbers.spoken import Grammar, values_of
from lang_rules.numbers.tables import Mention
from lang_rules.numbers.written import Fields, WrittenForms
from lang_rules.spans import Meaning, OneOf, Phrase, Readings, Span, Surroundings

_REACH = 16
"""How far before its first digit a pattern may start."""
_LONGEST = 100
_LETTERS_OF_CODE = re.compile("[A-Z]{2,3}").fullmatch
_NO_CUES: frozenset[str] = frozenset()
_MAY_BE_VERSION = re.compile(r"\d+\.\d*0").fullmatch
"""As a decimal, 3.10 is 3.1."""
_ENDS_IN_CAPITAL = re.compile(r"\d+ ?[A-Z]").fullmatch
_ATOM = re.compile(r"[^\W\d_]+|\S")
# A hyphen or point that follows a word or a number is no sign: COVID-19, 5%-10%, 10月-11月, end.5
_JOINED_SIGN = rf"(?<={SPACED_LETTER}|[\d%°\p{{Sc}})\-–.,]|\d\p{{L}}{{1,2}})[\-–+.,]|(?<=\w)[.,]"


class NumberFinder:
    def __init__(self, language: Language, anchor: re.Pattern[str], fold: Callable[[str], str]) -> None:
        rules = language.rules.numbers
        self.anchor = anchor
        self.patterns = dict(sorted(rules.patterns.items(), key=lambda item: -item[1].priority))
        self.rank = {name: rank for rank, name in enumerate(self.patterns)}
        self.grammar = Grammar(language, fold)
        # Counters and particles follow a number directly in the languages that are counted by character.
        letter = "[A-Za-z]" if language.unit == "char" else SPACED_LETTER
        inside_word = rf"(?<={letter})(?={letter})"
        # Nor does a pattern end in the first letter of l'an or t-shirt.
        unfinished = rf"{inside_word}|(?<=(?<!{letter}|°){letter})(?=['-]{letter})"
        self.written = WrittenForms(
            {name: pattern.written for name, pattern in self.patterns.items() if pattern.is_on},
            self.grammar.tables,
            self.grammar.separators,
            language.prepare,
            regex.compile(inside_word, regex.V1),
        )
        self.unfinished = regex.compile(unfinished, regex.V1)
        before, after = (" ".join(found) for found in self.written.wordings())
        self.before, self.after = set(_ATOM.findall(before.lower())), set(_ATOM.findall(after.lower()))
        self.may_start_with = Cache(self.written.may_start_with)
        # As much text as a pattern could take, and the character after it: all that the match depends on.
        alphabet = regex.escape("".join(sorted({*before, *after, *"".join(self.grammar.separators)})))
        self.starts = regex.compile(
            rf"(?!{inside_word}|{_JOINED_SIGN})[\d{SPACED_LETTER}{alphabet}]{{1,{_LONGEST}}}.?", regex.V1
        )
        self.candidates = Cache(self._candidates)
        self.cues = Cues(rules, language.spaced, self._unit_names)
        self.strings = DigitStrings(self.grammar, self.cues)
        self.matches: Cache[str, dict[int, list[tuple[str, Fields]]]] = Cache(
            lambda text: self.written.matches(text, 0), limit=2_000
        )
        self.phrases = Cache(self._phrase)
        self.range_words = frozenset(map(language.prepare, rules.range_words))
        self.range_starts = Cache(self._range_start)

    def may_stand_beside(self, chunk: str) -> tuple[bool, bool]:
        """Whether text without spaces can hold the start of a number that follows, and the end of one before it."""
        atoms = _ATOM.findall(chunk.lower().rstrip(",.;:!?\"')") or chunk) or [""]
        return atoms[-1] in self.before or bool(_LETTERS_OF_CODE(chunk)), atoms[0] in self.after

    def names(self, table: str, key: str, written: str) -> Readings:
        """The ways to say a unit or a currency that stands without digits."""
        return self.grammar.readings(["{u}"], {"u": Mention(self.grammar.tables[table], key, written)}) or ""

    def find(self, text: str, around: Surroundings | None = None) -> Iterator[Span]:
        """Without `around`, the text is taken to be whole."""
        numbers = list(self._numbers(text, around))
        return self.strings.joined(text, self._in_ranges(text, numbers) if numbers[1:] else numbers, around)

    def _numbers(self, text: str, around: Surroundings | None) -> Iterator[Span]:
        at = 0
        while anchor := self.anchor.search(text, at):
            for start in range(max(at, anchor.start() - _REACH), anchor.start() + 1):
                if self.may_start_with[text[start]] and (span := self._at(text, start, around)):
                    yield span
                    at = span.end
                    break
            else:
                at = anchor.end()

    def _at(self, text: str, start: int, around: Surroundings | None) -> Span | None:
        stretch = self.starts.match(text, start)
        for written, next_word in self.candidates[stretch[0]] if stretch else ():
            end = start + len(written)
            phrase, cues = self.phrases[written, next_word, _NO_CUES]
            holding = _NO_CUES
            # A cue that holds may make the rules ask for another.
            while cues and (more := self.cues.holding(cues - holding, text, start, end, around)):
                holding |= more
                phrase, cues = self.phrases[written, next_word, holding]
            if phrase:
                return Span(start, end, phrase)
        return None

    def _candidates(self, text: str) -> list[tuple[str, str]]:
        """What a text starts with that may be a number, longest first."""
        ends = sorted(self.matches[text], reverse=True)
        return [(text[:end], _next_word(text, end)) for end in ends if not self.unfinished.match(text, end)]

    def _covering(self, written: str) -> list[tuple[str, Fields]]:
        """The patterns that match all of a text, by priority."""
        matches = self.matches[written].get(len(written), ())
        return sorted(matches, key=lambda match: self.rank[match[0]])

    def _unit_names(self) -> Iterator[str]:
        for table in (self.grammar.tables["units"], self.grammar.tables["currencies"]):
            yield from table.names()

    def _phrase(self, found: tuple[str, str, frozenset[str]]) -> tuple[Phrase | None, frozenset[str]]:
        """A number where some cues hold, and the cues that it depends on.

        All patterns that cover the same text give readings, and the first that can be said is the default.
        """
        written, next_word, holding = found
        asked: set[str] = set()
        before, after = (CuesOfSide(side, holding, asked) for side in SIDES)
        given: Fields = {"next_word": next_word, "before": before, "after": after}
        if _ENDS_IN_CAPITAL(written) and before.code:  # The K of XJ55K is no thousand.
            return None, frozenset(asked)
        matches = [(name, fields | given) for name, fields in self._covering(written)]
        valid = [(name, fields, *read) for name, fields in matches if (read := self._read(name, fields))]
        if not valid:
            return None, frozenset(asked)
        rule, _, default, _ = valid[0]
        meanings = [meaning for *_, meaning in valid]
        parts = {part for _, fields, *_ in valid for part in _parts(fields)}
        parts |= {meaning.value for meaning in meanings if isinstance(meaning.value, Decimal)}
        if _MAY_BE_VERSION(written) and (before.name or before.version) and not after.unit:
            meanings = [Meaning("version", written) if each.kind == "number" else each for each in meanings]
        if UNIT_AFTER in asked:  # The other side may write the same before another word.
            meanings.append(Meaning("written", written))
        phrase = Phrase(
            "number",
            written,
            self.grammar.folded[written].strip() if self.patterns[rule].as_written else default,
            partial(self._readings, [(name, fields) for name, fields, *_ in valid]),
            tuple(dict.fromkeys(meanings)),
            rule,
            frozenset(parts),
            free_spacing=True,
            crosses_pauses=any(self.patterns[name].crosses_pauses for name, *_ in valid),
        )
        return phrase, frozenset(asked).union(*(self.cues.of_readings[name] for name, *_ in valid))

    def _in_ranges(self, text: str, numbers: list[Span]) -> list[Span]:
        """In *from $20 to $30* the unit may be said only once."""
        for at, (first, last) in enumerate(pairwise(numbers)):
            unit = first.phrase.meanings[0].unit
            is_range = unit and text[first.end : last.start].strip().lower() in self.range_words
            if is_range and unit == last.phrase.meanings[0].unit:
                numbers[at] = first._replace(phrase=self.range_starts[first.phrase, last.phrase.written])
        return numbers

    def _range_start(self, found: tuple[Phrase, str]) -> Phrase:
        first, last = found
        fields, last_fields = (self._covering(written)[0][1] for written in (first.written, last))
        has_same_scale = values_of(fields)("scale") == values_of(last_fields)("scale")
        if first.meanings[0].kind != "number" or "n" not in fields or not (own := first.readings):
            return first
        said = ["{:amount}", *["{sign} {n:number}"] * has_same_scale]
        return replace(first, readings=lambda: OneOf([own(), self.grammar.readings(said, fields) or first.default]))

    def _read(self, name: str, fields: Fields) -> tuple[str, Meaning] | None:
        """A pattern's default reading and meaning. None where it does not apply, or its arithmetic fails."""
        pattern, values = self.patterns[name], values_of(fields)
        with suppress(ArithmeticError):
            if expression(pattern.when)(values):
                default = self.grammar.default(pattern.said, fields)
                return None if default is None else (default, Meaning(*expression(pattern.means)(values)))
        return None

    def _readings(self, matches: list[tuple[str, Fields]]) -> Readings:
        found = (self.grammar.readings(self.patterns[name].said, fields) for name, fields in matches)
        return OneOf(readings for readings in found if readings is not None)


def _next_word(text: str, end: int) -> str:
    """After a full stop, which may make an ordinal or end a sentence: `lower`, `upper` or nothing."""
    letter = text[end : end + 2].lstrip()[:1] if text[end - 1] == "." else ""
    return "lower" if letter.islower() else "upper" if letter.isupper() else ""


def _parts(fields: Fields) -> Iterator[Decimal]:
    values = values_of(fields)
    for name, figure in fields.items():
        if isinstance(figure, Figure):
            yield from (figure, figure * values("scale"))
            if name == "n":
                yield figure * values("sign") * values("scale")
            if figure.places and "u" in fields:
                yield from (figure.whole, figure.cents or figure)
