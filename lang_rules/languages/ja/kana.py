"""The two syllabaries, and how kana line up with kanji."""

import re

import regex
from unicodedata2 import normalize

from lang_rules.spans import InOrder, OneOf, Readings

_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_KANJI_RUNS = regex.compile(r"(\p{Han}+)")
is_hiragana = re.compile("[ぁ-ゖー]+").fullmatch
is_katakana = re.compile("[ァ-ヺー]+").fullmatch


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def kanji_of(text: str) -> str:
    return "".join(_KANJI_RUNS.findall(text))


def unvoiced(kana: str) -> str:
    """Without the voicing that a compound puts on the first sound: ハシ for バシ."""
    first: str = normalize("NFD", kana[:1])
    return first[:1] + kana[1:]


def partly_in_kana(word: str, reading: str) -> Readings:
    """A word with any of its runs of kanji spelled out: (取|と)り(組|く)む. `reading` is in hiragana."""
    parts = _KANJI_RUNS.split(word)
    spelled = re.fullmatch("(.+?)".join(re.escape(hiragana(part)) for part in parts[::2]), reading)
    if not spelled:
        return reading
    return InOrder(OneOf([part, spelled[at // 2 + 1]]) if at % 2 else part for at, part in enumerate(parts))
