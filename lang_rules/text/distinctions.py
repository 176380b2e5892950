"""What the folds drop, for the places where both sides of a pair wrote it.

A vowel point, a bracketed gloss or the dots of an acronym cost nothing against a text that has none. Where both sides
wrote them, and wrote them differently, they name different words.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import compress, count
from operator import attrgetter
from typing import NamedTuple

from lang_rules.cache import Cache
from lang_rules.language import Language
from lang_rules.rules.contexts import Contexts
from lang_rules.rules.templates import wordings
from lang_rules.text.markup import GLOSS
from lang_rules.text.normalized import Normalized, Piece

_ACRONYMS_OF = attrgetter("acronyms")
_ACRONYM = re.compile(r"\b[A-Z](?:(?:\.? [A-Z]\b(?!\.[A-Z]))+|(?:\.[A-Z]\b)+|[A-Z]+\b)")


class Mark(NamedTuple):
    """Something that one side wrote, and that its tokens do not show."""

    kind: str
    key: str
    """What it is folded to. Only marks with one key are compared."""
    written: str


type Marks = dict[int, Mark]
"""By the token that each stands at. A gloss has no tokens, and stands at the one after it."""


class Distinctions:
    def __init__(self, language: Language, contexts: Contexts, fold: Callable[[str], str]) -> None:
        self.language, self.contexts = language, contexts
        self.marks: Cache[str, Mark] = Cache(lambda written: Mark("mark", fold(written), written))
        self.has_marks, self.has_glosses = language.has_marks, language.rules.latin_glosses
        self.words_like_acronyms = {word for listed in language.rules.words_like_acronyms for word in wordings(listed)}

    def acronyms_in(self, piece: Piece) -> list[tuple[int, str]]:
        """Those that are also words, as they were written, each after its first token."""
        found, at = [], 0
        for written in _ACRONYM.findall(piece.text) if self.words_like_acronyms else ():
            first = (written.lower() if " " in written else _letters(written)).split()[0].rstrip(".")
            if _letters(written) in self.words_like_acronyms and first in piece.tokens[at:]:
                at = piece.tokens.index(first, at) + 1
                found.append((at - 1, written))
        return found

    def between(self, reference: Normalized, hypothesis: Normalized) -> list[tuple[Marks, Marks]]:
        """The marks of each side that the other may differ from: those of words, then glosses. Most pairs have none."""
        marks: tuple[Marks, Marks] = {}, {}
        if self.words_like_acronyms:
            if any(map(_ACRONYMS_OF, reference.pieces)):
                self._add_acronyms(reference, hypothesis, *marks)
            if any(map(_ACRONYMS_OF, hypothesis.pieces)):
                self._add_acronyms(hypothesis, reference, *marks[::-1])
        if self.has_marks:
            self._add_marked_words((reference, hypothesis), marks)
        found = [marks] if marks[0] and marks[1] else []
        if self.has_glosses and hypothesis.open_spans and (mine := _glosses(reference)):
            found += [(mine, theirs)] if (theirs := _glosses(hypothesis)) else []
        return found

    def differ(self, first: Mark, second: Mark) -> bool:
        if (first.kind, first.key) != (second.kind, second.key) or first.written == second.written:
            return False
        if first.kind == "acronym":
            return first.written.isupper() != second.written.isupper()
        return first.kind == GLOSS or self.language.tells_apart(first.written, second.written)

    def _add_acronyms(self, text: Normalized, other: Normalized, acronyms: Marks, words: Marks) -> None:
        # Capitals alone say something only where both sides use both letter cases.
        has_case = not (text.source.isupper() or other.source.islower())
        found = {
            start + at: Mark("acronym", _letters(written), written)
            for start, piece in compress(text.placed(), map(_ACRONYMS_OF, text.pieces))
            for at, written in piece.acronyms
            if has_case or not written.isalpha()
        }
        if (keys := {mark.key for mark in found.values()}).isdisjoint(tokens := other.tokens):
            return
        ends = list(other.piece_ends())
        for at in compress(count(), map(keys.__contains__, tokens)):
            before, after = " ".join([*tokens[max(at - 1, 0) : at], ""]), " ".join(["", *tokens[at + 1 : at + 2]])
            is_word = not other.pieces[bisect_right(ends, at)].acronyms
            if is_word and not self.contexts.holds("acronym_in_lower_case", tokens[at], before, after):
                words[at] = Mark("acronym", tokens[at], tokens[at])
        acronyms.update(found)

    def _add_marked_words(self, texts: tuple[Normalized, Normalized], found: tuple[Marks, Marks]) -> None:
        mine = list(self.language.marked_words(texts[0].source))
        theirs = list(self.language.marked_words(texts[1].source)) if mine else []
        if not theirs:
            return
        rivals: dict[str, list[Mark]] = {}
        for mark in map(self.marks.__getitem__, {word for _, word in theirs}):
            rivals.setdefault(mark.key, []).append(mark)
        marks = map(self.marks.__getitem__, {word for _, word in mine})
        keys = {mark.key for mark in marks for rival in rivals.get(mark.key, ()) if self.differ(mark, rival)}
        for text, words, side in zip(texts, (mine, theirs), found, strict=True) if keys else ():
            ends = [end for _, end in text.token_places()]
            side.update(
                {bisect_right(ends, at): self.marks[word] for at, word in words if self.marks[word].key in keys}
            )


def _letters(written: str) -> str:
    return "".join(filter(str.isalnum, written.lower()))


def _glosses(text: Normalized) -> Marks:
    return {
        span.start: Mark(GLOSS, "", _letters(span.phrase.written))
        for span in text.open_spans
        if span.phrase.rule == GLOSS
    }
