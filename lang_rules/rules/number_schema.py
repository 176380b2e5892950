"""What a `numbers.toml` may hold. docs/number-rules.md explains each key, and shared/common/ has the defaults."""

from collections.abc import Mapping
from typing import NamedTuple

from lang_rules.rules.records import Templates

_PLURALS = ("zero", "one", "two", "few", "many", "other")


class Pattern(NamedTuple):
    """A way to write a number."""

    written: Templates
    means: str
    said: Templates = ()
    when: str = "True"
    priority: int = 0
    as_written: bool = False
    crosses_pauses: bool = False

    @property
    def is_on(self) -> bool:
        return any(self.said)


class TableWord(NamedTuple):
    """A word that stands beside numbers, such as a unit: its symbols, and its names by plural category."""

    written: Templates = ()
    zero: str = ""
    one: str = ""
    two: str = ""
    few: str = ""
    many: str = ""
    other: str = ""
    said: Templates = ()
    also: Templates = ()
    cldr: bool = True

    def plurals(self) -> dict[str, str]:
        return {plural: name for plural in _PLURALS if (name := getattr(self, plural))}


class NumberRules(NamedTuple):
    cldr: bool
    anchor: str
    variants: tuple[tuple[str, str], ...]
    forms: Mapping[str, Templates]
    patterns: Mapping[str, Pattern]
    tables: Mapping[str, Mapping[str, TableWord | str]]
    range_words: tuple[str, ...]
    before: Mapping[str, str]
    after: Mapping[str, str]
    letters: Mapping[str, str]
    address_signs: Mapping[str, str]
    english_address_signs: Mapping[str, str]
    domains: str
    decimal: str | None = None
    group: str | None = None
    locale: str = ""

    def kinds_read(self) -> tuple[str, ...]:
        """The kinds of number that these rules read as words, as `polywer languages` lists them."""
        forms = self.forms
        if not forms["cardinal"]:
            return ()
        # The common rules have a pattern for ordinals, which says nothing until a language gives their form.
        meanings = " ".join(
            each.means for each in self.patterns.values() if each.is_on and each.said != ("{:ordinal}",)
        )
        has = {
            "cardinals": True,
            "decimals": bool(forms["point"]) or "{:point}" not in str(forms["decimal"]),
            "ordinals": bool(forms["ordinal"]) or "'ordinal'" in meanings,
            "times": "'time'" in meanings,
            "dates": "'date'" in meanings,
        }
        return tuple(kind for kind, is_read in has.items() if is_read)
