"""Thai."""

from collections.abc import Iterator, Sequence

from lang_rules.loans import LanguageWithLoans
from lang_rules.spans import Phrase, Span

_REPEAT = "ๆ"


class Plugin(LanguageWithLoans):
    finds_spellings = True

    def spellings(self, tokens: Sequence[str], start: int, end: int) -> Iterator[Span]:
        """ๆ is said as the word before it."""
        for at in range(max(start, 1), end):
            if tokens[at] == _REPEAT:
                yield Span(at, at + 1, _repetition(self.segment("".join(tokens[:at]))[-1]))


def _repetition(word: str) -> Phrase:
    return Phrase("spelling", _REPEAT, _REPEAT, lambda: word, whole_only=True)
