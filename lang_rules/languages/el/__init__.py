"""Greek capitals carry no accents, so a word without any may be the accented one. Another accent is another word."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from lang_rules.language import Language
from lang_rules.spans import Meaning, OneOf, Phrase, Span

_UNACCENTED = str.maketrans("άέήίόύώΐΰ", "αεηιουωϊϋ")
_TOLD_APART_BY_ACCENT = ("ή", "πού", "πώς")
"""Without their accent, these are other words."""


class Plugin(Language):
    finds_spellings = True

    def spellings(self, tokens: Sequence[str], start: int, end: int) -> Iterable[Span]:
        return [Span(at, at + 1, phrase) for at in range(start, end) if (phrase := _accented(tokens[at]))]


@lru_cache(maxsize=10_000)
def _accented(word: str) -> Phrase | None:
    bare = word.translate(_UNACCENTED)
    if bare == word or word in _TOLD_APART_BY_ACCENT:
        return None
    return Phrase("spelling", word, word, lambda: OneOf([word, bare]), (Meaning("spelling", word),), whole_only=True)
