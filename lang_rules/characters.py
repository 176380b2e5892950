"""What holds for characters in every language."""

from collections.abc import Iterable

import regex
from unicodedata2 import decimal, normalize

UNSPACED = r"\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""Scripts that put no spaces between words, as the inside of a character class."""
COUNTED_BY_CHARACTER = UNSPACED + r"\p{Hangul}\p{Tibetan}"
SPACED_LETTER = rf"[[\p{{L}}\p{{M}}]--[[{UNSPACED}]--\p{{Inherited}}]]"

CLINGING = regex.compile(r"[\p{M}\u200c\u200d\u0e33\u0eb3\uff9e\uff9f\u1160-\u11ff]+")
"""What is drawn as one with the letter before it."""
PAUSE = regex.compile(r"[,;:!?.—–、。،؛؟۔।॥።፣၊။។]")
_SPOKEN_SYMBOL = r"[\p{Sc}+<>=×÷±≤≥≠%‰°&@§√#]"
_WORD = regex.compile(
    r"(?<!\w)-?\d+(?:[.,]\d+)*(?!\w)"
    # Where no spaces set quotations off, a ' between letters is no apostrophe.
    rf"|[\p{{L}}\p{{M}}\p{{N}}]+(?:(?<![{COUNTED_BY_CHARACTER}])'(?![{COUNTED_BY_CHARACTER}])[\p{{L}}\p{{M}}]+)*"
    rf"|{_SPOKEN_SYMBOL}"
)
_WORD_OR_MARK = rf"{_WORD.pattern}|\p{{P}}"
_MIXED_UNIT = regex.compile(rf"[{COUNTED_BY_CHARACTER}]|[^\s{COUNTED_BY_CHARACTER}]+")
_CHARACTER_SCRIPT = regex.compile(rf"[{COUNTED_BY_CHARACTER}]")
_ASCII = bytes(range(128))
_CHARACTER_LETTERS = regex.compile(rf"[[{COUNTED_BY_CHARACTER}]&&\p{{L}}]+", regex.V1)
_OTHER_WORD = regex.compile(rf"[\p{{L}}--[{COUNTED_BY_CHARACTER}]][^\s{COUNTED_BY_CHARACTER}]*", regex.V1)

# NFKC would turn m² into m2, 10⁶ into 106, 1º into 1o and 2½ into 21/2.
_KEPT_BY_NFKC = regex.compile(r"([⁰¹²³⁴-⁹ºª´¼-¾⅐-⅞])")
_SAME_SIGN = {
    **dict.fromkeys("’‘ʼ`´′", "'"),
    **dict.fromkeys("‐‒−", "-"),
    **dict.fromkeys("⁄∕", "/"),
    "٪": "%",
}
# Joiners, soft hyphens, direction marks and variation selectors are not said.
_ODD_SIGN = regex.compile(rf"[\p{{Nd}}\p{{Cf}}\p{{Variation_Selector}}{''.join(_SAME_SIGN)}](?<![0-9])")
_COLOUR_CODE = regex.compile(r"\x1b\[[\d;]*m")


def fold_compatible(text: str) -> str:
    """NFKC, but for the characters that the number rules need to see."""
    folded: str = normalize("NFKC", text)
    if folded == text or not _KEPT_BY_NFKC.search(text):
        return folded
    parts = _KEPT_BY_NFKC.split(text)
    parts[::2] = [normalize("NFKC", part) for part in parts[::2]]
    parts[1::2] = [" " + normalize("NFKC", kept) if "⁄" in normalize("NFKC", kept) else kept for kept in parts[1::2]]
    return "".join(parts).replace("  ", " ")


def _plain_sign(match: regex.Match[str]) -> str:
    return str(decimal(match[0], "")) or _SAME_SIGN.get(match[0], "")


def fold_signs(text: str) -> str:
    """ASCII digits, one kind of apostrophe and hyphen, and nothing invisible."""
    return _ODD_SIGN.sub(_plain_sign, _COLOUR_CODE.sub("", text) if "\x1b" in text else text)


def words_of(text: str) -> list[str]:
    """Words, numbers and symbols that are said aloud, without the punctuation around them."""
    return _WORD.findall(text)


def placed_words(text: str) -> list[tuple[int, str]]:
    """Each of `words_of`, after its position."""
    return [(word.start(), word[0]) for word in _WORD.finditer(text)]


def words_and_marks_of(text: str) -> list[str]:
    return regex.findall(_WORD_OR_MARK, text)


def characters_of(text: str) -> str:
    """As one string, which is many times as quick to make, slice and align as a list."""
    return "".join(text.split())


def mixed_units_of(text: str) -> list[str]:
    """The characters of unspaced scripts and the words of all others."""
    return _MIXED_UNIT.findall(text)


def has_character_script(text: str) -> bool:
    if text.isascii():
        return False
    others = text.encode(errors="ignore").translate(None, _ASCII).decode()  # Ten times as fast as a search through all.
    return bool(_CHARACTER_SCRIPT.search(others))


def character_lead(text: str) -> int:
    """By how many the letters of scripts that are counted by character outnumber the words of all other scripts."""
    return sum(map(len, _CHARACTER_LETTERS.findall(text))) - len(_OTHER_WORD.findall(text))


def join_unspaced(tokens: Iterable[str]) -> str:
    """Undo `mixed_units_of`: spaces only around the words of spaced scripts."""
    return "".join(token if _CHARACTER_SCRIPT.match(token) else f" {token} " for token in tokens)
