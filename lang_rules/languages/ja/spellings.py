"""Other ways to write the words around an error.

Kana that spells a word is one of its readings. Two spellings with kanji match only through a shared meaning,
which needs the same sound and either the same dictionary word or the same kanji. So homophones stay apart.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from lang_rules.cache import Cache
from lang_rules.languages.ja.kana import hiragana, is_hiragana, is_katakana, kanji_of, partly_in_kana, unvoiced
from lang_rules.languages.ja.sudachi import LONGEST, dictionary, tokenize
from lang_rules.rules.templates import wordings
from lang_rules.spans import InOrder, Meaning, OneOf, Phrase, Readings, Span

_GRAMMAR_WORDS = ("助詞", "助動詞")
_PROPER_NOUN = "固有名詞"
_NUMERAL = "数詞"
_AUXILIARY_VERB = "非自立可能"
_UNINFLECTED = "*"


class Orthography(NamedTuple):
    """The table `orthography` of the rule file."""

    variant_kanji: str
    same_sounds: tuple[tuple[str, str], ...]
    close_sounds: tuple[tuple[str, str], ...]
    same_words: tuple[str, ...]
    numerals: Mapping[str, str]
    long_vowels: Mapping[str, str]


class _Word(NamedTuple):
    surface: str
    lemma: str
    """Sudachi's normalized form, which is the same for all inflections."""
    reading: str
    tag: int
    """The part of speech, with the inflection."""


class SpellingFinder:
    def __init__(self, rules: Orthography) -> None:
        self.variant_kanji = rules.variant_kanji
        self.same_sounds = [(re.compile(pattern), sound) for pattern, sound in rules.same_sounds]
        self.close_sounds = [(re.compile(pattern), sound) for pattern, sound in rules.close_sounds]
        self.numerals = {kanji: OneOf(wordings(kana)) for kanji, kana in rules.numerals.items()}
        self.long_vowels = {
            kana + "ー": OneOf(kana + vowel for vowel in wordings(f"ー|{vowels}"))
            for row, vowels in rules.long_vowels.items()
            for kana in row
        }
        self.listed = {word: group for group in map(wordings, rules.same_words) for word in group}
        self.words: Cache[tuple[str, str, str, int], Phrase | None] = Cache(self._word, limit=50_000)
        self.pairs: Cache[tuple[tuple[str, str, str, int], ...], Phrase | None] = Cache(self._pair, limit=50_000)

    def find(self, tokens: Sequence[str], start: int, end: int) -> list[Span]:
        text = tokens if isinstance(tokens, str) else "".join(tokens)
        if len(text) == len(tokens):
            return list(self._spans(text, start, end))
        if len(text) > LONGEST:
            return []
        offsets = list(accumulate(map(len, tokens), initial=0))
        positions = {offset: position for position, offset in enumerate(offsets)}
        return [
            Span(positions[first], positions[last], phrase)
            for first, last, phrase in self._spans(text, offsets[start], offsets[end])
            if first in positions and last in positions
        ]

    def _spans(self, text: str, start: int, end: int) -> Iterator[Span]:
        """The words in the error and the one before it, whose okurigana or long vowel may be what is missing."""
        found = tokenize(text)
        edges = [0, *[morpheme.end() for morpheme in found]]
        first = max(0, sum([edge < start for edge in edges]) - 1)
        previous = None
        for at in range(max(0, first - 1), len(found)):
            if at and edges[at - 1] >= end:
                return
            morpheme = found[at]
            surface, lemma = morpheme.surface(), morpheme.normalized_form()
            if lemma != surface and not is_katakana(lemma) and _is_inside_katakana(text, edges[at], edges[at + 1]):
                lemma = surface  # A piece of a foreign name is no Japanese word, though Sudachi may find one.
            word = surface, lemma, morpheme.reading_form(), morpheme.part_of_speech_id()
            if at >= first and edges[at] < end and (phrase := self.words[word]):
                yield Span(edges[at], edges[at + 1], phrase)
            if previous and (phrase := self.pairs[previous, word]):
                yield Span(edges[at - 1], edges[at + 1], phrase)
            previous = word

    def _word(self, fields: tuple[str, str, str, int]) -> Phrase | None:
        word = _Word(*fields)
        surface = word.surface
        listed = self._listed(surface)
        if not is_katakana(word.reading) or (_tags(word)[0] in _GRAMMAR_WORDS and is_hiragana(surface)):
            return _phrase(surface, listed)
        if surface.isascii():
            return _phrase(surface, [word.reading] * (len(surface) > 1))
        if kanji_of(surface):
            return self._with_kanji(word, listed)
        meaning = self._meaning(word.lemma, word.reading)
        if is_hiragana(surface):
            return _phrase(surface, listed, [meaning])
        # Katakana spells a word in kanji only where the dictionary says so (ネコ, 猫): most is loanwords and names.
        sound = _folded(surface, self.same_sounds)
        return _phrase(surface, [*listed, sound, hiragana(surface)], [meaning, Meaning("sound", sound)])

    def _listed(self, surface: str) -> list[Readings]:
        listed: list[Readings] = list(self.listed.get(surface, ()))
        if "ー" in surface and is_hiragana(surface):
            listed.append(InOrder(self.long_vowels.get(part, part) for part in re.split("(.ー)", surface)))
        return listed

    def _meaning(self, lemma: str, reading: str) -> Meaning:
        sound = _folded(reading, self.same_sounds)
        return Meaning("spelling", (lemma, _folded(sound, self.close_sounds) if is_katakana(lemma) else sound))

    def _with_kanji(self, word: _Word, listed: list[Readings]) -> Phrase | None:
        kanji, sounds = kanji_of(word.surface), _sounds(word)
        # One kana could be any particle or ending, so it matches only through its own analysis.
        spelled = [sound for sound in sounds if len(sound) > 1 and not _is_rather_grammar(hiragana(sound), word)]
        readings = [*listed, *(partly_in_kana(word.surface, hiragana(sound)) for sound in spelled)]
        if _tags(word)[1] == _NUMERAL:
            return _phrase(word.surface, [*readings, *(self._in_kana(word.surface) if len(kanji) > 1 else ())])
        readings += self._counted(word.surface[:-1], word.surface[-1])  # Sudachi takes 三本 for a surname.
        readings += spelled if _tags(word)[1] == _PROPER_NOUN else ()
        meanings = [Meaning("okurigana", (kanji, sound)) for sound in sounds]
        # Sudachi files native words by sound, 診る under 見る and 仕訳 under 仕分け, though a reader tells them apart.
        is_native = len(kanji) == 1 or any(map(is_hiragana, word.lemma.replace("ー", "")))
        if not is_native or set(kanji) <= set(word.lemma + self.variant_kanji):
            meanings += [self._meaning(word.lemma, sound) for sound in sounds]
        return _phrase(word.surface, readings, meanings)

    def _pair(self, fields: tuple[tuple[str, str, str, int], ...]) -> Phrase | None:
        """Two words that the other side may write as one."""
        first, second = (_Word(*word) for word in fields)
        surface = first.surface + second.surface
        readings = self._listed(surface)
        if not (kanji_of(first.surface) and kanji_of(second.surface)):
            return _phrase(surface, readings)
        if _tags(first)[1] == _NUMERAL:
            return _phrase(surface, [*readings, *self._counted(first.surface, second.surface)])
        voiced = [entry.reading for entry in _entries(second.surface) if unvoiced(entry.reading) == second.reading]
        readings += [first.surface + hiragana(sound) for sound in voiced if sound != second.reading]
        if not is_hiragana(first.surface[-1]):
            return _phrase(surface, readings)
        return _phrase(surface, readings, [Meaning("okurigana", (kanji_of(surface), first.reading + second.reading))])

    def _in_kana(self, numeral: str) -> list[Readings]:
        """Sudachi reads a numeral kanji by kanji, without the sound changes of さんびゃく and いっぽん."""
        is_numeral = numeral and set(numeral) <= self.numerals.keys()
        return [InOrder(map(self.numerals.__getitem__, numeral))] if is_numeral else []

    def _counted(self, numeral: str, counter: str) -> list[Readings]:
        return [
            InOrder([kana, OneOf(sounds)])
            for kana in self._in_kana(numeral)
            if (sounds := dict.fromkeys(hiragana(entry.reading) for entry in _entries(counter) if entry.reading))
        ]


def _phrase(surface: str, readings: Sequence[Readings], meanings: Sequence[Meaning] = ()) -> Phrase | None:
    others = OneOf(dict.fromkeys(reading for reading in readings if reading != surface))
    if not (others or meanings):
        return None
    every = OneOf([surface, *others])
    return Phrase("spelling", surface, surface, lambda: every, tuple(dict.fromkeys(meanings)), whole_only=True)


def _is_inside_katakana(text: str, start: int, end: int) -> bool:
    return bool(
        (start and is_katakana(text[start - 1 : end])) or (end < len(text) and is_katakana(text[start : end + 1]))
    )


def _folded(kana: str, folds: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, sound in folds:
        kana = pattern.sub(sound, kana)
    return kana


def _tags(word: _Word) -> tuple[str, ...]:
    return dictionary().pos_of(word.tag) or ()


def _entries(surface: str) -> list[_Word]:
    return [
        _Word(surface, entry.normalized_form(), entry.reading_form(), entry.part_of_speech_id())
        for entry in dictionary().lookup(surface)
    ]


def _sounds(word: _Word) -> list[str]:
    """Its reading in this sentence, and the others of the same word in the same inflection: わたくし and わたし."""
    tags = _tags(word)
    others = [
        entry.reading
        for entry in _entries(word.surface)
        if entry.lemma == word.lemma and len(entry.reading) > 1
        if (its := _tags(entry))[0] == tags[0] and its[-1] == tags[-1] and (its[1] != _PROPER_NOUN or its == tags)
    ]
    free = [sound for sound in others if unvoiced(sound) == sound or unvoiced(sound) not in others]
    return list(dict.fromkeys([word.reading, *free]))


def _is_rather_grammar(kana: str, word: _Word) -> bool:
    """Whether kana is a particle or a verb rather than this word: から for 殻, いた for 板, but not まで for 迄."""
    if _tags(word)[-1] != _UNINFLECTED:
        return False
    parts = [morpheme.part_of_speech() for morpheme in tokenize(kana)]
    if len(parts) == 2 and parts[0][1] == _AUXILIARY_VERB and parts[1][0] in _GRAMMAR_WORDS:
        return True
    entries = _entries(kana)
    is_grammar = any(_tags(entry)[0] in _GRAMMAR_WORDS for entry in entries)
    return is_grammar and all(entry.lemma != word.lemma for entry in entries)
