"""What is spelled out sign by sign: capitals, the letters of a code, and e-mail and web addresses."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial

import regex
from unicodedata2 import normalize

from lang_rules.cache import Cache
from lang_rules.language import Language
from lang_rules.rules.templates import wordings
from lang_rules.spans import InOrder, Meaning, OneOf, Phrase, Readings, Span

_LETTER = r"[\p{Latin}\p{Inherited}]"
_CAPITAL = r"[\p{Latin}&&\p{Lu}]"
_CAPITALS = (
    rf"(?<!{_LETTER}'?)(?:{_CAPITAL}(?:(?:\.? |[._]){_CAPITAL}(?!'?{_LETTER})){{1,24}}_?|{_CAPITAL}{{1,8}})"
    rf"(?!'?{_LETTER})"
)
_LABEL = r"[\p{Latin}\p{Inherited}\d]{1,63}"
_DOMAIN = rf"{_LABEL}(?:[.\-]{_LABEL}){{0,9}}"
_STROKED = {"d": "đ", "i": "ı", "l": "ł", "o": "ø"}
"""Letters that Unicode does not take apart into a plain letter and a mark."""
_DIGRAPHS = {"aa": "å", "ae": "äæ", "oe": "öø", "ue": "ü", "ss": "ß"}
_WITHOUT_STROKES = str.maketrans({stroked: plain for plain, stroked in _STROKED.items()})


class Letters:
    """Capitals may be said by the names of their letters, and those next to digits are part of a code."""

    def __init__(self, language: Language, fold: Callable[[str], str]) -> None:
        self.fold = fold
        self.table = language.rules.numbers.letters
        self.phrases = Cache(self._phrase)

    @cached_property
    def capitals(self) -> regex.Pattern[str]:
        return regex.compile(_CAPITALS, regex.V1)

    @cached_property
    def names(self) -> dict[str, list[str]]:
        return {letter: list(map(self.fold, wordings(names))) for letter, names in self.table.items()}

    def by_name(self, letters: str) -> Readings:
        return InOrder(OneOf(f"{name} " for name in self.names.get(letter, [letter])) for letter in letters)

    def added_to(self, text: str, spans: list[Span]) -> list[Span]:
        """The spans of a text, with those of its capitals. A rule that has taken the capitals keeps its readings."""
        found = {span.start: span for span in spans}
        ends = [span.end for span in spans]
        for match in self.capitals.finditer(text):
            start, end = match.span()
            at = bisect_right(ends, start)
            known = spans[at] if at < len(spans) and spans[at].start < end else None
            if known and (known.start != start or text[end : known.end].strip(".") or known.end < end):
                continue
            if known and (known.phrase.kind == "number" or not known.phrase.default):
                continue
            neighbours = spans[max(at - 1, 0) : at + 2]
            is_code = any(_is_code(text, start, end, number) for number in neighbours)
            if is_code or self.table or "_" in match[0]:
                phrase = self.phrases[match[0], known and known.phrase, is_code]
                found[start] = Span(start, known.end if known else end, phrase)
        return sorted(found.values(), key=lambda span: span.start)

    def _phrase(self, found: tuple[str, Phrase | None, bool]) -> Phrase:
        written, known, is_code = found
        phrase = known or Phrase("acronym", written, self.fold(written), whole_only=not is_code)
        letters = "".join(self.fold(written).split())

        def readings() -> Readings:
            own = phrase.readings() if phrase.readings else phrase.default
            return OneOf([own, letters, " ".join(letters), self.by_name(letters)])

        # With free spacing, Latin names would run together into other words: IC, said "i ce", is not ICE.
        has_latin_names = any(name.isascii() for names in self.names.values() for name in names)
        return replace(
            phrase,
            kind="code" if is_code else phrase.kind,
            readings=readings,
            meanings=(Meaning("code", letters), *phrase.meanings) if is_code else phrase.meanings,
            free_spacing=not has_latin_names,
            crosses_pauses=is_code,
        )


def _is_code(text: str, start: int, end: int, number: Span) -> bool:
    """Whether capitals make a code with a number next to them: `QF472`, `4B`, `QF 472`, but not `A 5` or `US 2020`."""
    if number.phrase.kind != "number" or not number.phrase.written[0].isdigit():
        return False
    gap = text[end : number.start] if end <= number.start else text[number.end : start]
    if gap != " ":
        return gap in ("", "-")
    is_string = any(meaning.kind == "digits" for meaning in number.phrase.meanings)
    return is_string and end - start > 1 and not regex.fullmatch(r"(19|20)\d\d", number.phrase.written)


class Addresses:
    def __init__(self, language: Language, letters: Letters, number: Callable[[str], Iterable[Span]]) -> None:
        """`number` finds the numbers of a text."""
        rules = language.rules.numbers
        self.fold, self.letters, self.number = letters.fold, letters, number
        self.signs = {
            sign: list(map(self.fold, wordings(rules.address_signs.get(sign, english)) + wordings(english)))
            for sign, english in rules.english_address_signs.items()
        }
        endings = "|".join(rules.domains.split())
        self.pattern = regex.compile(
            rf"(?<![\p{{Latin}}\d])(?:{_LABEL}(?:[._+\-]{_LABEL}){{0,9}}@{_DOMAIN}|{_LABEL}(?:[._]{_LABEL}){{1,9}}@"
            rf"|(?:(?i:https?://|www\.){_DOMAIN}|(?={_LABEL}(?<=\w{{3}})|\w\w?[\-.]\w{{3}}){_DOMAIN}\.(?:{endings}))"
            rf"(?:/{_LABEL}(?:[./_\-]{_LABEL}){{0,12}})?)(?![\p{{Latin}}\d])"
        )
        self.phrases = Cache(self._phrase)

    def find(self, text: str) -> Iterator[Span]:
        return (Span(*match.span(), self.phrases[match[0]]) for match in self.pattern.finditer(text))

    def _phrase(self, written: str) -> Phrase:
        parts = [self._part(part) for part in regex.findall(r"(?i)\bwww\b|\d+|[\p{L}\p{M}]+|.", written)]
        return Phrase(
            "address",
            written,
            " ".join(default for default, _ in parts),
            lambda: InOrder(InOrder([readings(), " "]) for _, readings in parts),
            (Meaning("address", _plain(written)),),
            free_spacing=True,
            crosses_pauses=True,
        )

    def _part(self, part: str) -> tuple[str, Callable[[], Readings]]:
        """The default reading of a word, a number or a sign, and what makes its other readings."""
        if signs := self.signs.get(part.lower()):
            return signs[0], partial(OneOf, signs)
        if part.isdigit() and (numbers := [span.phrase for span in self.number(part)]):
            makers = [number.readings or partial(str, number.default) for number in numbers]
            return " ".join(number.default for number in numbers), lambda: InOrder(make() for make in makers)
        word, letters = self.fold(part), _plain(part)
        # An address has no accents, but the name in it is written with them: maria.lopez is "María punto López".
        return word, lambda: OneOf([word, _with_any_accents(letters), self.letters.by_name(letters)])


def _plain(text: str) -> str:
    return regex.sub(r"\p{M}", "", normalize("NFD", text.lower())).translate(_WITHOUT_STROKES)


def _with_any_accents(letters: str) -> Readings:
    ways: list[Readings] = []
    for part in regex.findall("|".join([*_DIGRAPHS, "."]), letters):
        one_by_one = InOrder(OneOf(_accented().get(letter, letter)) for letter in part)
        ways.append(OneOf([one_by_one, *_DIGRAPHS.get(part, "")]))
    return InOrder(ways)


@cache
def _accented() -> dict[str, str]:
    """Each plain letter, followed by its forms with accents."""
    forms = {letter: letter for letter in "abcdefghijklmnopqrstuvwxyz"}
    for letter in map(chr, (*range(0xE0, 0x250), *range(0x1EA0, 0x1F00))):
        if letter.islower() and (plain := _plain(letter)) in forms:
            forms[plain] += letter
    return forms
