"""How a language's words sound: by espeak-ng, or as pinyin or jyutping. The packages are optional."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

import regex

from lang_rules.rules.files import LanguageError
from lang_rules.rules.schema import Rules
from lang_rules.sounds import Sounds

MOST_WORDS = 100_000
"""How many pronunciations are remembered."""
_STRESS, _WEAK_STRESS = "ˈ", "ˌ"
_VOWEL = regex.compile("[aeiouyæøœɐɑɒɔəɘɚɛɜɝɤɨɪɯɵʉʊʌʏᵻ]").search
_ESPEAK = threading.Lock()
"""espeak-ng keeps its state in global variables."""

type Spoken = list[tuple[int, Sounds]]
"""For each word of a text, its length and the ways to say it."""


class Pronouncer(NamedTuple):
    say: Callable[[Sequence[str]], Spoken]
    """It is given the parts of a normalized text between its spaces."""
    source: str
    """What it takes its pronunciations from, with the version."""


def pronouncer_for(code: str, rules: Rules, prepare: Callable[[str], str]) -> Pronouncer:
    """The one that `voice` in the rule file names. Never that of another language."""
    try:
        if rules.voice == "pinyin":
            return _pinyin(rules.own["other_pinyin"])
        if rules.voice == "jyutping":
            return _jyutping()
        return _espeak(code.partition(",")[0], rules.voice, prepare("д") == "d")
    except ModuleNotFoundError:
        raise LanguageError(f"pronouncing {code} needs more packages: pip install 'polywer[sound]'") from None


def _pinyin(others: dict[str, str]) -> Pronouncer:
    from pypinyin import Style, lazy_pinyin

    def say(parts: Sequence[str]) -> Spoken:
        text = "".join(parts)
        syllables = lazy_pinyin(text, Style.TONE3, errors=list, neutral_tone_with_five=True)
        return [
            (1, [(syllable,), *zip(others.get(character, "").split())])
            for character, syllable in zip(text, syllables, strict=True)
        ]

    return Pronouncer(say, f"pypinyin-{version('pypinyin')}")


def _jyutping() -> Pronouncer:
    from ToJyutping import get_jyutping_list

    def say(parts: Sequence[str]) -> Spoken:
        return [(1, [(said or character).split()]) for character, said in get_jyutping_list("".join(parts))]

    return Pronouncer(say, f"tojyutping-{version('tojyutping')}")


@cache
def _espeak(code: str, voice: str, folds_to_latin: bool) -> Pronouncer:
    from babel.core import get_global
    from phonemizer.backend import EspeakBackend
    from phonemizer.separator import Separator

    if not EspeakBackend.is_available():
        raise LanguageError(f"pronouncing {code} needs the program espeak-ng: apt install espeak-ng, or the like")
    base = code.partition("-")[0]
    voices = EspeakBackend.supported_languages()
    chosen = next((each for each in (code.lower(), voice or base) if each in voices), None)
    if voice == "none" or not chosen:
        raise LanguageError(f"polywer has no pronunciations for {code}")
    backend = EspeakBackend(chosen, with_stress=True, language_switch="remove-flags")
    # espeak-ng says every character that it does not know in the same way, as in "Chinese letter".
    usual = get_global("likely_subtags").get(base, "_Latn").split("_")[1].replace("Kore", "Hang")
    script = "Latn" if folds_to_latin else usual
    is_in_script = regex.compile(rf"[\p{{scx={script}}}\p{{M}}']+").fullmatch
    known: dict[str, Sounds] = {}

    def say(words: Sequence[str]) -> Spoken:
        with _ESPEAK:
            if len(known) > MOST_WORDS:
                known.clear()
            new = [word for word in dict.fromkeys(words) if word not in known and is_in_script(word)]
            lines = backend.phonemize(new, Separator(phone=" ", word="|"), strip=True) if new else []
            known.update((word, [_phonemes(line) or list(word.upper())]) for word, line in zip(new, lines, strict=True))
            # A word without phonemes stands as its letters, in capitals so that they are no phonemes.
            return [(len(word), known.get(word) or [list(word.upper())]) for word in words]

    return Pronouncer(say, f"espeak-ng-{'.'.join(map(str, EspeakBackend.version()))}-{chosen}")


def _phonemes(line: str) -> list[str]:
    """Stress counts only after the first vowel. That tells papa from papá, and leaves `to` and `two` alike."""
    phonemes, has_vowel = [], False
    for phoneme in line.replace("|", " ").replace(_WEAK_STRESS, "").replace("-", "").split():
        phonemes.append(phoneme if has_vowel else phoneme.replace(_STRESS, ""))
        has_vowel = has_vowel or bool(_VOWEL(phoneme))
    return phonemes
