"""Japanese as it is heard, in kana."""

import re
from collections.abc import Sequence
from itertools import pairwise

from unicodedata2 import normalize

from lang_rules.languages.ja.sudachi import analyzed
from lang_rules.languages.ja.words import Lexis, Orthography, Word
from lang_rules.pronunciation import Spoken


class Speaker:
    def __init__(self, rules: Orthography, lexis: Lexis) -> None:
        self.lexis = lexis
        self.particles = rules.particle_sounds
        self.folds = [(re.compile(pattern), sound) for pattern, sound in rules.heard_sounds]

    def say(self, parts: Sequence[str]) -> Spoken:
        spoken: Spoken = []
        follows_word = False
        found, edges = analyzed("".join(parts))
        for word, (start, end) in zip(map(self.lexis.word, found), pairwise(edges), strict=True):
            spoken.append((end - start, self._sounds(word, follows_word)))
            follows_word = not word.tag.is_grammar
        return spoken

    def _sounds(self, word: Word, follows_word: bool) -> list[str]:
        """Each as it is heard and as it is spelled, since Sudachi may split the other side inside a long vowel."""
        spelled = list(word.sounds)
        if word.tag.is_grammar and word.surface in self.particles:
            spelled.insert(0, self.particles[word.surface])
        elif not follows_word:  # Only a compound voices the first sound: 歯 is ば in 虫歯, but not on its own.
            spelled[1:] = [sound for sound in spelled[1:] if not _is_voiced_form(sound, spelled)]
        return list(dict.fromkeys([*map(self._heard, spelled), *spelled]))

    def _heard(self, sound: str) -> str:
        for pattern, replacement in self.folds:
            sound = pattern.sub(replacement, sound)
        return sound


def _is_voiced_form(sound: str, sounds: list[str]) -> bool:
    plain = normalize("NFD", sound[0])[0] + sound[1:]
    return plain != sound and plain in sounds
