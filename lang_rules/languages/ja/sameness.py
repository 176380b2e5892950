"""Whether two runs of words that sound alike are the same words.

Kana may spell a word in kanji, if its own part of speech fits. Two spellings with different kanji must be one word of
the dictionary. So homophones stay apart: 橋 and 箸, and also はい and 肺.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from lang_rules.languages.ja.kana import hiragana, is_hiragana, is_katakana, kanji_of
from lang_rules.languages.ja.words import Orthography, Word, lemmas_of

_NOUN, _PRONOUN, _ADVERB = "名詞", "代名詞", "副詞"
_NOUN_KINDS = (_NOUN, "形状詞", "接頭辞", "接尾辞")
_NOUN_FORMS = ("連用形", "語幹")
_PLAIN_FORM = "終止形"
_CASE_PARTICLES = ("が", "を", "の", "に", "へ")
"""What stands before one of these is a noun, whatever Sudachi takes it for."""
_IS_CHINESE_READING = re.compile(".[ャュョ]?[ンウイクツ]").fullmatch


class Side(NamedTuple):
    """One side of a place that sounds alike."""

    words: list[Word]
    kanji: str
    next_word: str
    has_digits: bool
    before: str
    """The character before the words."""
    after: str


class Judge:
    def __init__(self, rules: Orthography) -> None:
        self.variant_kanji = set(rules.variant_kanji)
        self.own_kanji = rules.own_kanji

    def are_same(self, one: Side, other: Side) -> bool:
        plain, rich = (one, other) if len(one.kanji) <= len(other.kanji) else (other, one)
        is_one_each = len(plain.words) == len(rich.words) == 1
        if not rich.kanji:
            return _are_same_kana(plain.words, rich.words)
        rest = iter(rich.kanji)
        if all(kanji in rest for kanji in plain.kanji):
            return self._spells_word(plain, rich) if is_one_each else _spells_words(plain, rich)
        lemma = plain.words[0].lemma
        if not is_one_each or lemma != rich.words[0].lemma or plain.has_digits or rich.has_digits:
            return False
        return self.is_spelling_of(lemma, plain.kanji) and self.is_spelling_of(lemma, rich.kanji)

    def is_spelling_of(self, lemma: str, kanji: str) -> bool:
        """Sudachi files native words by sound, as 診る under 見る, though a reader tells them apart."""
        is_native = len(kanji) == 1 or any(map(is_hiragana, lemma.replace("ー", "")))
        return not is_native or self.variant_kanji.union(lemma).issuperset(kanji)

    def _spells_word(self, plain: Side, rich: Side) -> bool:
        """Whether one word is another with kana for some or all of its kanji, or with other okurigana."""
        (kana,), (word,) = plain.words, rich.words
        if rich.has_digits or word.tag.is_numeral:
            return kana.tag.is_numeral or (kana.lemma == word.surface and word.tag.kind == _NOUN)
        if is_katakana(kana.surface) and (is_katakana(plain.before) or is_katakana(plain.after)):
            return False  # A piece of a foreign name is no Japanese word, though Sudachi may find one.
        if kana.lemma == word.lemma:
            return True
        lemmas = {lemma for sound in kana.sounds for lemma in word.sounds.get(sound, ())}
        if kana.lemma in lemmas and (word.tag.form or not kana.kanji):
            return True
        if kanji_of(kana.lemma) == kanji_of(word.lemma) or plain.kanji == rich.kanji:
            # The dictionary lets 細く be read こまかく, but as it stands it is another word than 細かく.
            return word.sound == kana.sound or (bool(word.tag.form) and word.lemma in kana.sounds.get(word.sound, ()))
        name = kana.lemma if kana.tag.form else hiragana(kana.surface)
        if allowed := self.own_kanji.get(kana.surface + plain.next_word) or self.own_kanji.get(name):
            return set(word.kanji) <= set(allowed)
        if kana.tag.kind in _NOUN_KINDS and len(kanji_of(kana.lemma)) > len(kana.kanji) and len(kana.surface) > 1:
            return False  # The dictionary knows which word it is: ヨウ素 is 沃素, and so not 要素.
        return (not is_katakana(kana.surface) or _is_native(kana, word, plain)) and _fits(kana, word, plain)


def _are_same_kana(one: list[Word], other: list[Word]) -> bool:
    """Particles are no loan (でも, デモ), nor a part of the one before them (ジャガーと, ジャガート)."""
    for mine, theirs in (one, other), (other, one):
        is_loan = len(theirs) == 1 and theirs[0].tag.kind == _NOUN and is_katakana(theirs[0].lemma)
        if (
            is_loan
            and len(theirs[0].surface) <= 2
            and all(word.tag.is_grammar or word.tag.kind == "接続詞" for word in mine)
        ):
            return False
        if any(is_katakana(first.surface) and _is_particle(second) for first, second in pairwise(mine)):
            return False
    return True


def _spells_words(plain: Side, rich: Side) -> bool:
    """As `Judge._spells_word`, where the two sides are split into words differently."""
    first, last = plain.words[0], plain.words[-1]
    if plain.kanji == rich.kanji:
        return True
    if any(is_katakana(word.surface) and word not in rich.words and not kanji_of(word.lemma) for word in plain.words):
        return False
    if len(plain.words) == 1:
        is_noun = first.tag.kind == _NOUN
        if rich.has_digits:
            return is_noun and set(rich.kanji) <= set(first.lemma)
        is_compound = not any(map(_is_particle, rich.words))
        return set(rich.kanji) <= set(first.lemma) or (is_compound and is_noun and not kanji_of(first.lemma))
    # Sudachi splits kana that it does not know at random, so most splits say nothing. But these are good Japanese as
    # they stand: a row of particles (かも, 鴨), a word with its ending (いた, 板), and a particle with a word
    # (がいる, 害る).
    if _is_particle(rich.words[0]) and first.surface != rich.words[0].surface:
        return False
    if plain.next_word in _CASE_PARTICLES:
        return True
    if all(word.tag.is_grammar for word in plain.words):
        return False
    if len(plain.words) == 2 and last.tag.is_grammar:
        return rich.words[-1].tag.kind not in _NOUN_KINDS
    return not (len(plain.words) == 2 and _is_particle(first) and (last.kanji or len(rich.words) > 1))


def _is_native(kana: Word, word: Word, side: Side) -> bool:
    """Whether katakana stands for a word in kanji (ニオイ, ヤマダ), and is no loan or name that sounds like it."""
    if kana.tag.is_name:
        return word.tag.is_name
    if is_hiragana(kana.lemma) or kana.tag.kind == _PRONOUN or word.lemma in lemmas_of(kana.surface):
        return True
    # The dictionary has イヌ as a word of its own, but knows that いぬ is 犬.
    is_alone = len(word.surface) == 1 and not kanji_of(kana.lemma + side.before)
    return is_alone and word.lemma in lemmas_of(hiragana(kana.surface))


def _fits(kana: Word, word: Word, side: Side) -> bool:
    """Whether the part of speech that Sudachi gives some kana can be that of a word in kanji."""
    mine, theirs = kana.tag, word.tag
    if mine.is_grammar or (mine.is_helper and not theirs.is_helper and side.before in ("て", "で")):
        return False
    if theirs.is_name and not mine.is_name:
        return False
    if mine.kind == _NOUN and len(kana.surface) == 2 and word.surface != word.kanji:
        return False  # So short a noun is mostly a word of its own, and not made from a verb: のり, 乗り.
    if mine.kind == _NOUN and _IS_CHINESE_READING(kana.sound) and lemmas_of(kana.surface).count(kana.lemma) > 2:
        return False  # Many kanji are read so, and the dictionary does not know which one is meant: ばつ, 罰.
    if mine.kind == theirs.kind or (mine.form and mine.form == theirs.form):
        return True
    if mine.kind == _ADVERB and theirs.form == _PLAIN_FORM and not side.next_word:
        return True  # No clause ends in an adverb.
    if mine.kind == _PRONOUN or (theirs.kind not in _NOUN_KINDS and theirs.form not in _NOUN_FORMS):
        return False
    is_verbal_noun = mine.form in _NOUN_FORMS and word.surface != word.kanji
    return mine.kind in _NOUN_KINDS or is_verbal_noun or side.next_word in _CASE_PARTICLES


def _is_particle(word: Word) -> bool:
    return word.tag.kind == "助詞" and len(word.surface) == 1
