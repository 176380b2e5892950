"""The two syllabaries."""

import re

import regex

_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_TO_KATAKANA = {small: code for code, small in _TO_HIRAGANA.items()}
_KANJI_RUNS = regex.compile(r"\p{Han}+")
is_hiragana = re.compile("[ぁ-ゖー]+").fullmatch
is_katakana = re.compile("[ァ-ヺー]+").fullmatch


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def kanji_of(text: str) -> str:
    return "".join(_KANJI_RUNS.findall(text))
