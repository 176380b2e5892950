"""Korean. A particle may follow a loan directly, so its spellings are not found as whole words."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from unicodedata2 import normalize

from lang_rules.loans import LanguageWithLoans

if TYPE_CHECKING:
    from lang_rules.pronunciation import Pronouncer, Spoken

_TENSE_INITIALS = "\u1101\u1104\u1108\u110a\u110d"


class Plugin(LanguageWithLoans):
    own_keys = (*LanguageWithLoans.own_keys, "after_counters")

    def is_inside_word(self, before: str, number: str, after: str) -> bool:
        """The rest of a number's word is at most a counter and its endings. So 백화점 is not 100화점."""
        rests = [after, *(after.removeprefix(counter) for counter in self.rules.counters)]
        return not any(re.match(self.rules.own["after_counters"], rest) for rest in rests)

    def pronouncer(self) -> Pronouncer:
        """espeak-ng says 불 and 뿔 alike, so each tense consonant of a word is added to its phonemes."""
        espeak = super().pronouncer()

        def say(words: Sequence[str]) -> Spoken:
            tense = ([letter for letter in normalize("NFD", word) if letter in _TENSE_INITIALS] for word in words)
            return [
                (length, [[*sound, *letters] for sound in sounds])
                for (length, sounds), letters in zip(espeak.say(words), tense, strict=True)
            ]

        return espeak._replace(say=say)
