"""What the folds drop, for the places where both sides of a pair wrote it.

A vowel point, a bracketed gloss or the dots of an acronym cost nothing against a text that has none. Where both sides
wrote them, and wrote them differently, they name different words.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeAlias

import regex

from lang_rules.cache import Cache
from lang_rules.language import Language
from lang_rules.text.markup import GLOSS
from lang_rules.text.normalized import Normalized

_CAPITALS = re.compile(r"[A-Z]\.? ?[A-Z]")
_ACRONYM = regex.compile(r"\b[A-Z](?:(?:\.? [A-Z]\b(?!\.[A-Z]))+|(?:\.[A-Z]\b)+|[A-Z]+\b)")


class Mark(NamedTuple):
    """Something that one side wrote, and that its tokens do not show."""

    kind: str
    key: str
    """What it is folded to. Only marks with one key are compared."""
    written: str


Marks: TypeAlias = dict[int, Mark]
"""By the token that each stands at. A gloss has no tokens, and stands at the one after it."""
_Found: TypeAlias = list[tuple[int, Mark]]


class Distinctions:
    def __init__(self, language: Language, fold: Callable[[str], str]) -> None:
        self.language = language
        self.marks: Cache[str, Mark] = Cache(lambda written: Mark("mark", fold(written), written))
        self.has_glosses = language.rules.latin_glosses
        self.has_acronyms = bool(language.rules.words_like_acronyms)

    def between(self, reference: Normalized, hypothesis: Normalized) -> tuple[Marks, Marks] | None:
        """The marks of each side that something on the other side differs from. Most pairs have none."""
        sides = reference, hypothesis
        texts = reference.source, hypothesis.source
        in_source: tuple[_Found, _Found] = [], []
        if self.has_acronyms and (_CAPITALS.search(texts[0]) or _CAPITALS.search(texts[1])):
            self._add_acronyms(texts, in_source)
        if self.language.has_marks:
            self._add_marked_words(texts, in_source)
        glosses = [_glosses(side) for side in sides] if self.has_glosses and reference.open_spans else []
        if not (all(in_source) or (glosses and all(glosses))):
            return None
        mine, theirs = map(_at_tokens, sides, in_source)
        return (mine | glosses[0], theirs | glosses[1]) if glosses else (mine, theirs)

    def differ(self, first: Mark, second: Mark) -> bool:
        if (first.kind, first.key) != (second.kind, second.key) or first.written == second.written:
            return False
        if first.kind == "acronym":
            return first.written.isupper() != second.written.isupper()
        return first.kind == GLOSS or self.language.tells_apart(first.written, second.written)

    @cached_property
    def _words_like_acronyms(self) -> regex.Pattern[str]:
        return regex.compile(rf"(?i)\b(?:{'|'.join(self.language.rules.words_like_acronyms)})\b")

    def _add_acronyms(self, texts: tuple[str, str], found: tuple[_Found, _Found]) -> None:
        for side, (text, other) in enumerate((texts, texts[::-1])):
            # Capitals alone say something only where both sides use both letter cases.
            has_case = not (text.isupper() or other.islower())
            acronyms = [
                (match.start(), Mark("acronym", match[0].lower().replace(".", "").replace(" ", ""), match[0]))
                for match in _ACRONYM.finditer(text)
                if has_case or not match[0].isalpha()
            ]
            keys = {mark.key for _, mark in acronyms if mark.key in other or mark.key.title() in other}
            words = [
                (match.start(), Mark("acronym", match[0].lower(), match[0]))
                for match in (self._words_like_acronyms.finditer(other) if keys else ())
                if match[0].lower() in keys and not match[0].isupper()
            ]
            if words:
                found[side].extend(acronyms)
                found[1 - side].extend(words)

    def _add_marked_words(self, texts: tuple[str, str], found: tuple[_Found, _Found]) -> None:
        mine = list(self.language.marked_words(texts[0]))
        theirs = list(self.language.marked_words(texts[1])) if mine else []
        rivals: dict[str, list[Mark]] = {}
        for mark in map(self.marks.__getitem__, {word for _, word in theirs}):
            rivals.setdefault(mark.key, []).append(mark)
        marks = map(self.marks.__getitem__, {word for _, word in mine} if theirs else ())
        keys = {mark.key for mark in marks for rival in rivals.get(mark.key, ()) if self.differ(mark, rival)}
        for words, side in zip((mine, theirs), found, strict=True) if keys else ():
            side.extend((at, self.marks[word]) for at, word in words if self.marks[word].key in keys)


def _glosses(text: Normalized) -> Marks:
    return {
        span.start: Mark(GLOSS, "", "".join(filter(str.isalnum, span.phrase.written.lower())))
        for span in text.open_spans
        if span.phrase.rule == GLOSS
    }


def _at_tokens(text: Normalized, found: _Found) -> Marks:
    ends = [end for _, end in text.token_places()] if found else []
    return {bisect_right(ends, at): mark for at, mark in found}
