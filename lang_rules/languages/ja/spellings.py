"""Find the places where two texts spell the same words differently."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from lang_rules.cache import Cache
from lang_rules.languages.ja.kana import hiragana, is_hiragana, is_katakana, kanji_of, katakana
from lang_rules.languages.ja.sameness import Judge, Side
from lang_rules.languages.ja.sudachi import analyzed
from lang_rules.languages.ja.words import Lexis, Orthography, Word
from lang_rules.rules.templates import wordings
from lang_rules.sounds import Passage, Place, differing_words, sounding_alike
from lang_rules.spans import Meaning, OneOf, Phrase, Span

if TYPE_CHECKING:
    from sudachipy import Morpheme

CONTEXT, LOAN_CONTEXT = 4, 12
"""How many characters on each side of an error Sudachi sees. Words in katakana are longer."""
LONG_LOAN = 4
"""From so many kana on, a final ー is a matter of house style. Below that, it tells ドラマ from ドラマー."""

_IS_PLAIN_HIRAGANA = re.compile("(?:(?![ぁぃぅぇぉぢづゐゑゔ])[ぁ-ん])*").fullmatch
_HAS_KATAKANA = re.compile("[ァ-ー]").search
_IS_KANJI = re.compile("[一-鿿]+").fullmatch
_LENGTHENS = re.compile("[ーアイウ]").fullmatch


class _Clause:
    """A part of one text, as Sudachi reads it."""

    __slots__ = ("edges", "found", "passage")

    def __init__(self, passage: Passage, start: int, end: int) -> None:
        self.passage = passage
        self.found, self.edges = analyzed(passage.text[start:end], start)

    def side(self, words: list[Word], first: int) -> Side:
        """For the words that start with the morpheme at `first`."""
        last = first + len(words)
        (text, _, digits), start, end = self.passage, self.edges[first], self.edges[last]
        return Side(
            words,
            "".join([word.kanji for word in words]),
            self.found[last].surface() if last < len(self.found) else "",
            bool(digits) and any(at in digits for at in range(start, end)),
            text[start - 1 : start],
            text[end : end + 1],
        )


class SpellingFinder:
    def __init__(self, rules: Orthography, lexis: Lexis) -> None:
        self.lexis = lexis
        self.judge = Judge(rules)
        self.listed = {word: group for group in map(wordings, rules.same_words) for word in group}
        varying = rules.variant_kanji + rules.replaced_kanji
        self.has_other_forms: Cache[str, bool] = Cache(lambda kanji: kanji in varying or not _is_common(kanji))
        self.optional_kanji = {word[0] for word, group in self.listed.items() if word[1:] in group}
        self.phrases = Cache(self._phrase)

    def same_words(self, mine: Passage, theirs: Passage, errors: Sequence[Place]) -> Iterator[Place]:
        """Sudachi reads only around the errors that could be spellings, and those that are near together at once."""
        first = context = 0
        for at, (a, b, c, d) in enumerate(errors):
            if self._may_be_spelling(mine.text[a:b], theirs.text[c:d], mine.text[a - 1 : a]):
                context = max(context, LOAN_CONTEXT if _HAS_KATAKANA(mine.text, max(a - 1, 0), b + 1) else CONTEXT)
            if context:
                is_last = at + 1 == len(errors)
                gap = (len(mine.text) if is_last else errors[at + 1][0]) - b
                after = min(gap, _to_pause(mine, b), _to_pause(theirs, d))
                if not is_last and after == gap <= 2 * context:
                    continue
                i, i_end, j, j_end = errors[first]
                room = i - (errors[first - 1][1] if first else 0)
                before = min(context, room, _from_pause(mine, i, i_end), _from_pause(theirs, j, j_end))
                after = min(context, after)
                clauses = _Clause(mine, i - before, b + after), _Clause(theirs, j - before, d + after)
                yield from self._in_clauses(*clauses, errors[first : at + 1])
            first, context = at + 1, 0

    def word_spellings(self, text: str) -> Iterator[Span]:
        """Each word with its kana, and with the meaning that its other spellings share."""
        found, edges = analyzed(text)
        for (start, end), word in zip(pairwise(edges), map(self.lexis.word, found), strict=True):
            if not word.tag.is_grammar and not word.tag.is_numeral:
                yield Span(start, end, self.phrases[word.surface, word.lemma, word.sound])

    def _may_be_spelling(self, said: str, written: str, before: str) -> bool:
        """A look at the characters rules out two errors in five, and spares Sudachi the work."""
        both = said + written
        if not (said and written):  # Only okurigana, a long vowel or a part of a listed word may be missing.
            is_okurigana = len(both) <= 2 and is_hiragana(both) and kanji_of(before)
            return bool(is_okurigana or _LENGTHENS(both)) or both in self.optional_kanji
        if _IS_KANJI(both):
            return any(map(self.has_other_forms.__getitem__, both))
        return not _IS_PLAIN_HIRAGANA(both)

    def _phrase(self, word: tuple[str, str, str]) -> Phrase:
        surface, lemma, sound = word
        kanji = kanji_of(surface)
        kana = [hiragana(sound), *([] if kanji else [sound])] if len(sound) > 1 else []
        readings = OneOf(dict.fromkeys([surface, *self.listed.get(surface, ()), *kana]))
        name = lemma if self.judge.is_spelling_of(lemma, kanji) else kanji
        meaning = Meaning("spelling", (name, self.lexis.close_sound(sound) if is_katakana(lemma) else sound))
        return Phrase("spelling", surface, surface, lambda: readings, (meaning,), whole_only=True)

    def _in_clauses(self, mine: _Clause, theirs: _Clause, errors: Sequence[Place]) -> Iterator[Place]:
        edges, other_edges, word = mine.edges, theirs.edges, self.lexis.word
        for a, b, c, d in differing_words(edges, other_edges, errors):
            if a == b or c == d:
                continue
            place = edges[a], edges[b], other_edges[c], other_edges[d]
            is_one_word = b - a == d - c == 1 and not (mine.passage.digits or theirs.passage.digits)
            is_plain = is_one_word and _is_own_kana(mine.found[a], theirs.found[c])
            if is_plain or self._is_listed(mine.passage, theirs.passage, place):
                yield place
                continue
            said, written = list(map(word, mine.found[a:b])), list(map(word, theirs.found[c:d]))
            alike = [(0, b - a, 0, d - c)] if self._are_same_kana(said, written) else None
            for p, q, r, s in alike or sounding_alike([each.keys for each in said], [each.keys for each in written]):
                i, i_end, j, j_end = edges[a + p], edges[a + q], other_edges[c + r], other_edges[c + s]
                if mine.passage.text[i:i_end] != theirs.passage.text[j:j_end] and self.judge.are_same(
                    mine.side(said[p:q], a + p), theirs.side(written[r:s], c + r)
                ):
                    yield i, i_end, j, j_end

    def _is_listed(self, mine: Passage, theirs: Passage, place: Place) -> bool:
        """A listed wording may take in the character before the words that differ, or the one after them."""
        a, b, c, d = place
        listed, said, written = self.listed, mine.text, theirs.text
        return (
            written[c:d] in listed.get(said[a:b], ())
            or written[c - 1 : d] in listed.get(said[a - 1 : b], ())
            or written[c : d + 1] in listed.get(said[a : b + 1], ())
        )

    def _are_same_kana(self, said: list[Word], written: list[Word]) -> bool:
        """Kana is compared whole, as Sudachi may split a long vowel or an unknown loan anywhere."""
        if said[0].kanji or written[0].kanji:
            return False
        mine, theirs = ("".join([word.surface for word in words]) for words in (said, written))
        if not is_katakana(katakana(mine + theirs)):
            return False
        sounds, others = self.lexis.kana_sounds(mine), self.lexis.kana_sounds(theirs)
        short, long = sorted((sounds[0], others[0]), key=len)
        is_long_loan = len(short) >= LONG_LOAN and bool(is_katakana(mine + theirs))
        return not set(sounds).isdisjoint(others) or (is_long_loan and long == short + "ー")


def _is_own_kana(one: Morpheme, other: Morpheme) -> bool:
    """The commonest case, which needs no more of the dictionary: Sudachi itself takes the hiragana for that word."""
    is_same = one.normalized_form() == other.normalized_form() and one.reading_form() == other.reading_form()
    return is_same and bool(is_hiragana(one.surface()) or is_hiragana(other.surface()))


def _is_common(kanji: str) -> bool:
    """Whether it is of the first level of JIS X 0208, which has few old or variant forms."""
    return b"\xb0" <= kanji.encode("euc_jp", "ignore") < b"\xd0"


def _to_pause(passage: Passage, end: int) -> int:
    """How many characters follow an error in its clause."""
    at = bisect_left(passage.pauses, end)
    return (passage.pauses[at] if at < len(passage.pauses) else len(passage.text)) - end


def _from_pause(passage: Passage, start: int, end: int) -> int:
    """How many characters of its clause stand before an error. What a side lacks belongs before a pause."""
    at = bisect_right(passage.pauses, start - (start == end))
    return start - (passage.pauses[at - 1] if at else 0)
