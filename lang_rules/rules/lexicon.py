"""Look up fixed wordings at a place in a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import regex


class Lexicon[Listed]:
    """A key with a capital, or of one letter, matches as it is written; any other in any letter case."""

    def __init__(self, entries: Iterable[tuple[str, Listed]], inside_word: regex.Pattern[str]) -> None:
        self.inside_word = inside_word
        self.entries: dict[str, list[Listed]] = {}
        lengths: dict[str, set[int]] = defaultdict(lambda: {1})
        for key, entry in entries:
            self.entries.setdefault(key, []).append(entry)
            lengths[key[:2].casefold()].add(len(key))
        self.lengths = {head: sorted(found, reverse=True) for head, found in lengths.items()}

    @property
    def initials(self) -> set[str]:
        return _in_any_case(key[0] for key in self.entries)

    @cached_property
    def starts(self) -> regex.Pattern[str]:
        """Finds the places where a key may start."""
        alone = _one_of(key for key in self.entries if len(key) == 1)
        second = _one_of(_in_any_case(key[1] for key in self.entries if len(key) > 1))
        pair = f"{_one_of(self.initials)}(?:(?<={alone})|(?={second}))"
        return regex.compile(f"{pair}(?<!(?:{self.inside_word.pattern}).)", regex.V1)

    def matches(self, text: str, start: int) -> Iterator[tuple[int, list[Listed]]]:
        """The end and the entries of each key that stands at `start`, longest first."""
        for length in self.lengths.get(text[start : start + 2].casefold(), (1,)):
            written = text[start : start + length]
            found = self.entries.get(written) or (length > 1 and self.entries.get(written.lower()))
            if found and len(written) == length and not self.inside_word.match(text, start + length):
                yield start + length, found


def _in_any_case(characters: Iterable[str]) -> set[str]:
    return {each for character in set(characters) for each in (character, character.upper()[0])}


def _one_of(characters: Iterable[str]) -> str:
    return f"[{listed}]" if (listed := regex.escape("".join(sorted(characters)))) else "(?!)"
