"""Vietnamese."""

import regex
from unicodedata2 import normalize

from lang_rules.language import Language

_TONE = "([\u0300\u0301\u0303\u0309\u0323])"
# Each finds a tone mark and the vowel beside it that should have it. The u of qu and the i of gi are consonants.
_TONE_TOO_LATE = regex.compile(rf"(?i)(?<=o)([ae]){_TONE}(?!\w)|(?<=(?<!q)u)(y){_TONE}(?!\w)")
_TONE_TOO_EARLY = regex.compile(rf"(?i)(?<=\bqu|\bgi|o(?=.[ae]\w)|u(?=.y\w)){_TONE}([aeiouy])(?!\p{{M}})")


class Plugin(Language):
    def fold(self, text: str) -> str:
        """One place for a tone mark: hoà is hòa, hòan is hoàn, and qúy is quý."""
        if text.isascii():
            return text
        text = _TONE_TOO_LATE.sub(r"\2\4\1\3", normalize("NFD", super().fold(text)))
        return str(normalize("NFC", _TONE_TOO_EARLY.sub(r"\2\1", text)))
