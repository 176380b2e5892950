"""Whole numbers in words, from ICU or num2words."""

import re
from collections.abc import Callable
from functools import cache

LARGEST = 10**18 - 1
"""ICU answers in digits above this."""


def is_speller(form: str) -> bool:
    return form.startswith(("%", "num2words"))


def spell(number: int, speller: str, locale: str) -> str | None:
    """`speller` is an ICU rule set (`%spellout-ordinal`) or num2words with its arguments (`num2words to=year`).

    A `~` stands where ICU knows of a seam inside a word. None means that the library cannot spell the number.
    """
    words = _speller(speller, locale)(number) if 0 <= number <= LARGEST else None
    if not words or re.search(r"\d", words):
        return None
    return words.replace("\xad", "~").replace("\u200b", "~")


@cache
def _speller(speller: str, locale: str) -> Callable[[int], str | None]:
    if speller.startswith("%"):
        from icu4py.messageformat import MessageFormat

        message = MessageFormat(f"{{n,spellout,{speller}}}", locale)
        return lambda number: message.format({"n": number})

    from num2words import num2words

    arguments = {"lang": locale.partition("_")[0]} | dict(pair.split("=") for pair in speller.split()[1:])

    def with_num2words(number: int) -> str | None:
        try:
            return str(num2words(number, **arguments))
        except (ArithmeticError, LookupError, NotImplementedError, TypeError, ValueError):
            return None  # Its languages give up on large numbers each in its own way.

    return with_num2words
