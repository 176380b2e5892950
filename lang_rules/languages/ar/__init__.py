"""Arabic."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from lang_rules.language import Language
from lang_rules.spans import OneOf, Phrase, Span

_AND = "و"
_OTHER_FINAL = {"ة": "ه", "ى": "ي"}


class Plugin(Language):
    finds_spellings = True
    own_keys = ("final_letter_matters",)

    def spellings(self, tokens: Sequence[str], start: int, end: int) -> Iterator[Span]:
        """Writers confuse the final letters that only dots tell apart, and may put a space after the word for *and*."""
        distinct = self.rules.own["final_letter_matters"]
        for at in range(start, end):
            word = tokens[at]
            if phrase := _spelling(word, word in distinct or word.removeprefix(_AND) in distinct):
                yield Span(at, at + 1, phrase)


@lru_cache(maxsize=20_000)
def _spelling(word: str, keeps_final: bool) -> Phrase | None:
    forms = [word]
    if word[-1] in _OTHER_FINAL and not keeps_final:
        forms.append(word[:-1] + _OTHER_FINAL[word[-1]])
    if word.startswith(_AND) and len(word) > 2:
        forms += [f"{_AND} {form[1:]}" for form in forms]
    return Phrase("spelling", word, word, lambda: OneOf(forms), whole_only=True) if forms[1:] else None
