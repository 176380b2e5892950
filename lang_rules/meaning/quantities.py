"""Find the numbers that a text says, with their values and units. Scoring never rewrites by this."""

import re
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

import regex

from lang_rules.cache import Cache
from lang_rules.meaning.arithmetic import SCALES, groups_of, times
from lang_rules.meaning.facts import any_of, facts_of, folded_wordings
from lang_rules.meaning.vocabulary import Role, Vocabulary, Word
from lang_rules.text.normalized import Normalized
from lang_rules.text.running_text import LONGEST_WORD, WORD, RunningText
from lang_rules.text.standard import StandardNormalizer

LONGEST = 400
"""In characters. An endless row of number words is read in parts."""
RANGE_WORD = 3
"""In an unspaced script, the word between the ends of a range has at most so many characters."""

_DIGITS = re.compile(r"\d{1,12}(?:[.,]\d{1,12})?")
_CLOCK = re.compile(r"(1?\d|2[0-3]):[1-5]\d")
_CHARACTER = re.compile(r"\S")
_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = regex.compile(r"(?<![\p{Latin}\d'])(?=[ivx])(?P<tens>x{0,3})(?P<ones>i[vx]|v?i{0,3})(?![\p{Latin}\p{M}\d'])")
_ROMAN_CAPITALS = re.compile(r"(?<![A-Za-z])[IVX]+(?![A-Za-z])")
_ALSO_WORDS = ("i", "v", "x", "vi", "xi")
_VALUED = (Role.NUMBER, Role.FACTOR, Role.DIGIT)
_FOLLOWERS: dict[Role | None, set[Role]] = {
    None: {Role.LEAD, Role.SIGN, Role.NUMBER, Role.FACTOR, Role.DIGIT, Role.POINT, Role.MONTH},
    Role.MONTH: set(),
    Role.LEAD: {Role.SIGN, Role.NUMBER},
    Role.SIGN: {Role.LEAD, Role.NUMBER, Role.FACTOR},
    Role.NUMBER: {Role.NUMBER, Role.FACTOR, Role.DIGIT, Role.JOINER, Role.POINT, Role.UNIT},
    Role.DIGIT: {Role.NUMBER, Role.DIGIT, Role.POINT, Role.UNIT},
    Role.FACTOR: {Role.NUMBER, Role.UNIT},
    Role.JOINER: {Role.NUMBER, Role.FACTOR},
    Role.POINT: {Role.NUMBER, Role.DIGIT},
    Role.UNIT: {Role.PER},
    Role.PER: {Role.UNIT},
}


class Quantity(NamedTuple):
    """Its place is in a running text."""

    start: int
    end: int
    groups: tuple[str, ...]
    """The digits of each number that it was said as: 20 and 24 for *twenty twenty-four*."""
    units: tuple[frozenset[str], ...]
    """Each with all that its name may mean; a second one stands after *per*."""
    is_doubtful: bool
    """Whether its words may well be no number: an article, a pronoun, a part of a longer word."""
    is_whole: bool
    """Whether it starts and ends at the edges of words."""
    month: int = 0
    """For the name of a month, which has no digits."""
    scale: int = 1
    """The value of its last number word, if that is a thousand or more."""
    counter: str = ""
    """The counter that it ends in, if that is no known unit."""
    is_measure: bool = False
    """Whether it has a counter, or a unit other than a half of the day."""

    @property
    def digits(self) -> str:
        return "".join(self.groups)


class _Step(NamedTuple):
    end: int
    word: Word | None
    before: _Step | None


class QuantityFinder:
    def __init__(self, normalizer: StandardNormalizer) -> None:
        language, facts = normalizer.language, facts_of(normalizer.language)
        self.vocabulary = Vocabulary(normalizer.numbers, language)
        self.periods = set(normalizer.numbers.grammar.tables["periods"].rows)
        self.counter = regex.compile(any_of([facts.counter], language))
        self.same_counters = {text: same for same in facts.same_counters for text in folded_wordings([same], language)}
        self.times = Cache(self._wordings_of)
        self.may_start = Cache(self._may_start)

    def find(self, text: RunningText, pauses: Collection[int] = ()) -> Iterator[Quantity]:
        """No number runs across the `pauses`, which are places in the text."""
        done = 0
        for match in (WORD if text.language.spaced else _CHARACTER).finditer(text.lower):
            if (
                match.start() >= done
                and self.may_start[match[0]]
                and (last := self._longest(text, match.start(), pauses))
            ):
                quantity = self._with_counter(self._quantity(text, match.start(), last), text, pauses)
                is_and_a_half = 0 < done == quantity.start and quantity.digits == "0.5"  # 两个半月
                yield quantity._replace(is_doubtful=False) if is_and_a_half else quantity
                done = last.end

    def says_time(self, groups: Sequence[str], text: RunningText, start: int, end: int) -> bool:
        """Whether a range of a text lies in some wording of the time that has these hours and minutes."""
        if not _CLOCK.fullmatch(clock := ":".join(groups)):
            return False
        said = text.lower[start:end].replace(" ", "")
        around = text.lower[max(0, start - LONGEST_WORD) : end + LONGEST_WORD].replace(" ", "")
        return any(said in wording and wording in around for wording in self.times[clock])

    def _wordings_of(self, written: str) -> list[str]:
        return [text.replace(" ", "") for text in self.vocabulary.read(written)]

    def _with_counter(self, quantity: Quantity, text: RunningText, pauses: Collection[int]) -> Quantity:
        if quantity.units:
            return quantity._replace(is_measure=not quantity.units[0] <= self.periods)
        found = self.counter.match(text.lower, quantity.end)
        if not (found and quantity.is_whole and quantity.groups) or found.end() - len(found[0].strip()) in pauses:
            return quantity
        counter = found[0].strip()
        return quantity._replace(end=found.end(), counter=self.same_counters.get(counter, counter), is_measure=True)

    def _may_start(self, word: str) -> bool:
        if word in self.vocabulary.beginnings:
            return True
        return any(_may_follow(_Step(0, None, None), found) for _, found in self._words_at(word, 0, 0, ()))

    def _longest(self, text: RunningText, start: int, pauses: Collection[int]) -> _Step | None:
        """Breadth first, so that of two ways to the same place the one with fewer words is kept."""
        steps, seen = [_Step(start, None, None)], set()
        for step in steps:
            for end, word in self._words_at(text.lower, step.end, start, pauses):
                if (end, word.role) not in seen and _may_follow(step, word) and _may_join(text, step, word):
                    seen.add((end, word.role))
                    steps.append(_Step(end, word, step))
        return max((step for step in steps if _may_end(text, start, step)), key=lambda step: step.end, default=None)

    def _words_at(self, text: str, at: int, start: int, pauses: Collection[int]) -> Iterator[tuple[int, Word]]:
        known = ""
        for position in range(at, min(len(text), start + LONGEST)):
            if text[position] == " ":
                continue
            if position != start and position in pauses:
                return
            if not known and text[position] == "-":
                yield position + 1, Word(Role.SIGN)
            if not known and (digits := _DIGITS.match(text, position)):
                yield digits.end(), Word(Role.NUMBER, Decimal(digits[0].replace(",", ".")))
            known += text[position]
            if known not in self.vocabulary.beginnings:
                # After a factor, a thousand or more with a wrong ending is still that: *deux milles*.
                stems = self.vocabulary.words.get(known[:-1], ()) if at > start and text[position - 1] != " " else ()
                is_ending = len(known) > 4 and text[position + 1 : position + 2] in ("", " ")
                yield from ((position + 1, word) for word in stems if is_ending and word.value in SCALES[1:])
                return
            yield from ((position + 1, word) for word in self.vocabulary.words.get(known, ()))

    def _quantity(self, text: RunningText, start: int, last: _Step) -> Quantity:
        words: list[Word] = []
        step: _Step | None = last
        while step and step.word:
            words.append(step.word)
            step = step.before
        words.reverse()
        # The *a* of *half a million* has no value.
        words = words[:1] + [
            word for was, word in pairwise(words) if not (word.role is Role.FACTOR and 0 < was.value < 1)
        ]
        if words[0].role is Role.MONTH:
            return Quantity(start, last.end, (), (), True, True, int(words[0].value))
        roles = [word.role for word in words]
        point = roles.index(Role.POINT) if Role.POINT in roles else len(words)
        whole, decimals = (
            [word.value for word in part if word.role in _VALUED] for part in (words[:point], words[point:])
        )
        units = tuple(word.units for word in words if word.units)
        if units and len(whole) == 2 and whole[0] == whole[1] < 20:
            whole.pop()  # *Two, two months* is a stutter.
        first, *others = groups_of(whole, decimals) or [""]
        groups = ("-" * (Role.SIGN in roles) + first, *others)
        digits = "".join(groups)
        scale = next((int(value) for value in (decimals or whole)[-1:] if value in SCALES[1:]), 1)
        wording = text.lower[start : last.end]
        is_whole = start in text.edges and last.end in text.edges
        # Where number words are single syllables, any word may start like a number and its unit: 공원, 이 사람.
        only_counts = all(unit <= self.vocabulary.counters for unit in units)
        is_short = len(wording) < 3 or (only_counts and len(whole) < 3 and wording[1:2] == " ")
        is_short = is_short and text.language.spaced and text.language.unit == "char"
        is_article = digits == "1" and only_counts  # 一个
        if any(map(str.isdigit, wording)) or (units and start in text.edges and not (is_short or is_article)):
            return Quantity(start, last.end, groups, units, False, is_whole, scale=scale)
        has_other_use = digits.lstrip("0") in ("", "1") or len(self.vocabulary.words.get(wording, ())) > 1 or is_short
        # A word that is said twice may spell a number: *no no* is not Spanish *nono*.
        has_other_use |= len(words) == 1 and wording.split() == 2 * wording.split()[:1]
        return Quantity(start, last.end, groups, units, has_other_use or not is_whole, is_whole, scale=scale)


def as_ranges(quantities: Sequence[Quantity], text: RunningText) -> list[Quantity]:
    """With what a range says only once: *five to ten million dollars* starts at five million dollars."""
    full = list(quantities)
    for at, (first, last) in enumerate(pairwise(quantities)):
        between = text.text[first.end : last.start]
        is_one_word = len(between.split()) == 1 if text.language.spaced else 0 < len(between) <= RANGE_WORD
        if is_one_word and len(first.groups) == len(last.groups) == 1:
            full[at + 1] = last._replace(units=last.units or first.units)
            full[at] = full[at]._replace(units=first.units or last.units)
            if first.scale == 1 < last.scale:
                full[at] = full[at]._replace(groups=(times(first.digits, last.scale),))
    return full


def _may_end(text: RunningText, start: int, step: _Step) -> bool:
    if not (step.word and step.before and step.word.role in (Role.NUMBER, Role.DIGIT, Role.UNIT, Role.MONTH)):
        return False
    if step.word.role is Role.DIGIT and not step.before.word:
        return False
    # Counters and particles follow directly in the languages that are counted by character.
    is_open = text.language.unit == "char" and (step.word.role is Role.UNIT or " " not in text.text[start : step.end])
    return is_open or step.end in text.edges


def _may_join(text: RunningText, step: _Step, word: Word) -> bool:
    """A unit is a word of its own, or `tenk` would be ten kilometres."""
    is_joined = word.role is Role.UNIT and step.end not in text.edges and text.text[step.end - 1].isalpha()
    return not is_joined or text.language.unit == "char"


def _may_follow(step: _Step, word: Word) -> bool:
    last = step.word
    if last is None:
        return word.role in _FOLLOWERS[None]
    if last.is_ordinal and word.role is Role.DIGIT:
        return False  # The *third quarter* is no fraction.
    if last.role is Role.DIGIT and not (step.before and step.before.word):
        return not last.value and word.role in (Role.NUMBER, Role.DIGIT, Role.POINT)
    if last.role is Role.FACTOR and word.role is Role.NUMBER:
        return word.value in SCALES or 0 < word.value < 1
    if last.role is Role.JOINER and word.role is Role.NUMBER and step.before and step.before.word:
        return step.before.word.value >= 100 or 0 < word.value < 1  # Not *one and two*, but *one and a half*.
    if last.role is Role.NUMBER and word.role is Role.FACTOR:
        return last.value >= 100 or 0 < last.value < 1
    return word.role in _FOLLOWERS[last.role]


def roman_numerals(text: RunningText, normalized: Normalized) -> Iterator[Quantity]:
    """One that no rule has taken for a number may as well be a word or an acronym, so it is doubtful."""
    found = list(_ROMAN.finditer(text.lower))
    known = {start for start, _, phrase in normalized.spans() if phrase.kind == "number"} if found else set()
    in_capitals = set(_ROMAN_CAPITALS.findall(normalized.source)) if found else set()
    for match in found:
        is_known = text.tokens_at(*match.span())[0] in known
        if is_known or match[0] not in _ALSO_WORDS or match[0].upper() in in_capitals:
            value = 10 * len(match["tens"]) + _ROMAN_ONES.index(match["ones"])
            yield Quantity(*match.span(), (str(value),), (), not is_known or value == 1, True)
