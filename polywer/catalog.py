"""What each language has, read from its rules."""

import warnings
from dataclasses import dataclass

from lang_rules import Language, LanguageError, english_name, load_language, packages
from polywer.errors import PolywerWarning


@dataclass(frozen=True)
class LanguageInfo:
    code: str
    name: str
    unit: str
    deep: bool
    """Whether it has rules for words, and more than the plainest readings of numbers."""
    numbers: tuple[str, ...]
    """The kinds of number that it reads as words. With none, digits stay digits."""
    regions: tuple[str, ...]
    """Those that change the rules."""


def languages() -> list[LanguageInfo]:
    """Every language that has rules. One that cannot be loaded is left out, with a warning."""
    found = []
    for code in packages():
        try:
            found.append(describe(load_language(code)))
        except LanguageError as error:
            warnings.warn(str(error), PolywerWarning, stacklevel=2)
    return found


def describe(language: Language) -> LanguageInfo:
    rules = language.rules
    return LanguageInfo(
        language.code,
        english_name(language.code),
        language.unit,
        rules.deep,
        rules.numbers.kinds_read(),
        rules.regions,
    )
