"""The words of a text as Sudachi finds them, each with all the ways to say it."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING, NamedTuple

from lang_rules.cache import Cache
from lang_rules.languages.ja.kana import hiragana, is_hiragana, is_katakana, kanji_of, katakana
from lang_rules.languages.ja.sudachi import dictionary
from lang_rules.rules.templates import wordings

if TYPE_CHECKING:
    from sudachipy import Morpheme

MOST_SOUNDS = 200
"""Of one numeral, whose kanji each have several."""


class Orthography(NamedTuple):
    """The table `orthography` of the rule file."""

    variant_kanji: str
    replaced_kanji: str
    same_sounds: tuple[tuple[str, str], ...]
    close_sounds: tuple[tuple[str, str], ...]
    heard_sounds: tuple[tuple[str, str], ...]
    particle_sounds: Mapping[str, str]
    same_words: tuple[str, ...]
    own_kanji: Mapping[str, str]
    numerals: Mapping[str, str]
    long_vowels: Mapping[str, str]


class Tag(NamedTuple):
    """What the rules ask of a part of speech."""

    kind: str
    form: str
    """The inflected form, without its sound change. Empty for a word that does not inflect."""
    is_name: bool
    is_numeral: bool
    is_counter: bool
    is_grammar: bool
    """Whether it is a particle or an ending."""
    is_helper: bool
    """Whether it can follow another verb as its helper, as いる does in 待っている."""


class Word(NamedTuple):
    surface: str
    lemma: str
    """Sudachi's normalized form, which is the same for all inflections and most spellings."""
    tag: Tag
    kanji: str
    sound: str
    """How Sudachi reads it here, in katakana."""
    sounds: Mapping[str, tuple[str, ...]]
    """Each way to say it, with the lemmas that it then has."""
    keys: Sequence[str]
    """Its sounds and, for a loan, a key that it shares with spellings that sound a little different: メイン, メーン."""


def _tag(number: int) -> Tag:
    kind, detail, use, _, _, form = dictionary().pos_of(number) or ("*",) * 6
    is_counter = use.startswith("助数詞")
    form = form.partition("-")[0].strip("*").replace("連体形", "終止形")
    is_grammar = kind in ("助詞", "助動詞")
    return Tag(kind, form, detail == "固有名詞", detail == "数詞", is_counter, is_grammar, detail == "非自立可能")


TAGS = Cache(_tag)


class Lexis:
    """Makes words of Sudachi's morphemes."""

    def __init__(self, rules: Orthography) -> None:
        self.same_sounds = [(re.compile(pattern), sound) for pattern, sound in rules.same_sounds]
        self.close_sounds = [(re.compile(pattern), sound) for pattern, sound in rules.close_sounds]
        self.needs_folding = re.compile("|".join(pattern for pattern, _ in rules.same_sounds)).search
        self.numerals = {kanji: wordings(katakana(kana)) for kanji, kana in rules.numerals.items()}
        self.long_vowels = {
            kana + "ー": [kana + vowel for vowel in wordings(katakana(f"ー|{vowels}"))]
            for row, vowels in rules.long_vowels.items()
            for kana in katakana(row)
        }
        self.words: Cache[tuple[str, str, str, int], Word] = Cache(self._word, limit=50_000)

    def word(self, found: Morpheme) -> Word:
        return self.words[found.surface(), found.normalized_form(), found.reading_form(), found.part_of_speech_id()]

    def sound(self, kana: str) -> str:
        """Katakana, with one spelling for each sound."""
        for pattern, sound in self.same_sounds if self.needs_folding(kana) else ():
            kana = pattern.sub(sound, kana)
        return kana

    def kana_sounds(self, kana: str) -> list[str]:
        """In hiragana, ー stands for a vowel that is otherwise spelled out. In a loan it does not: ボート, 暴徒."""
        sound = self.sound(katakana(kana))
        if "ー" not in kana or not is_hiragana(kana):
            return [sound]
        return _joined([self.long_vowels.get(part, [part]) for part in re.split("(.ー)", sound)])

    def numeral_sounds(self, numeral: str) -> list[str]:
        """Sudachi reads a numeral kanji by kanji, without the sound changes of さんびゃく and いっぽん."""
        return _joined([self.numerals.get(kanji, []) for kanji in numeral]) if numeral else []

    def close_sound(self, sound: str) -> str:
        for pattern, replacement in self.close_sounds:
            sound = pattern.sub(replacement, sound)
        return sound

    def _word(self, fields: tuple[str, str, str, int]) -> Word:
        surface, lemma, reading, number = fields
        tag, kanji = TAGS[number], kanji_of(surface)
        sounds = self._sounds(surface, lemma, reading, tag, kanji)
        keys = list(sounds)
        if not kanji and is_katakana(lemma):
            keys.append(f"<{lemma} {self.close_sound(keys[0])}>")
        return Word(surface, lemma, tag, kanji, keys[0], sounds, keys)

    def _sounds(self, surface: str, lemma: str, reading: str, tag: Tag, kanji: str) -> dict[str, tuple[str, ...]]:
        if not kanji and not surface.isascii():
            is_native = "ー" in surface and kanji_of(lemma)  # As ケータイ is.
            return dict.fromkeys(self.kana_sounds(hiragana(surface) if is_native else surface), (lemma,))
        if not is_katakana(reading) or (len(surface) == 1 and not kanji):
            return {surface: (lemma,)}
        if tag.is_numeral and (counted := self.numeral_sounds(surface)):
            return dict.fromkeys(counted, (lemma,))
        sounds: dict[str, tuple[str, ...]] = {self.sound(reading): (lemma,)}
        for entry in dictionary().lookup(surface) if kanji else ():
            its = TAGS[entry.part_of_speech_id()]
            if its.form == tag.form and (tag.is_name or not its.is_name) and (sound := entry.reading_form()):
                sound = self.sound(sound)
                sounds[sound] = (*sounds.get(sound, ()), entry.normalized_form())
        if surface[0] in self.numerals and (numeral := self.numeral_sounds(surface[:-1])):
            # Sudachi takes 三本 for a surname.
            sounds |= dict.fromkeys(_joined([numeral, list(counter_tags(surface[-1]))]), (lemma,))
        return sounds


def lemmas_of(surface: str) -> list[str]:
    return [entry.normalized_form() for entry in dictionary().lookup(surface)]


def counter_tags(surface: str) -> dict[str, Tag]:
    """By each sound with which the dictionary has it as a counter."""
    tags = ((entry.reading_form(), TAGS[entry.part_of_speech_id()]) for entry in dictionary().lookup(surface))
    return {sound: tag for sound, tag in tags if tag.is_counter}


def _joined(choices: list[list[str]]) -> list[str]:
    return list(map("".join, islice(product(*choices), MOST_SOUNDS)))
