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
        rules.get("deep", False),
        _kinds_of_number(language),
        tuple(sorted(rules["regions"])),
    )


def _kinds_of_number(language: Language) -> tuple[str, ...]:
    forms, patterns = (language.rules["numbers"][key] for key in ("forms", "patterns"))
    if not forms["cardinal"]:
        return ()
    # The common rules have a pattern for ordinals, which says nothing until a language gives their form.
    meanings = " ".join(
        each["means"] for each in patterns.values() if each.get("said") not in (None, "", [], "{:ordinal}")
    )
    has = {
        "cardinals": True,
        "decimals": bool(forms["point"]) or "{:point}" not in str(forms["decimal"]),
        "ordinals": bool(forms["ordinal"]) or "'ordinal'" in meanings,
        "times": "'time'" in meanings,
        "dates": "'date'" in meanings,
    }
    return tuple(kind for kind, is_read in has.items() if is_read)
