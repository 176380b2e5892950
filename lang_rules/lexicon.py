"""Look up fixed wordings at a place in a text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

import regex

Entry = TypeVar("Entry")


class Lexicon(Generic[Entry]):
    """A key with a capital, or of one letter, matches as it is written; any other in any letter case."""

    def __init__(self, entries: Iterable[tuple[str, Entry]], inside_word: regex.Pattern[str]) -> None:
        self.inside_word = inside_word
        self.entries: dict[str, list[Entry]] = {}
        lengths = defaultdict(set)
        for key, entry in entries:
            self.entries.setdefault(key, []).append(entry)
            lengths[key[0]].add(len(key))
            lengths[key[0].upper()].add(len(key))
        self.lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    @cached_property
    def initials(self) -> re.Pattern[str]:
        """Finds the places where a key may start."""
        return re.compile(f"[{re.escape(''.join(self.lengths))}]" if self.lengths else "(?!)")

    def matches(self, text: str, start: int) -> Iterator[tuple[int, list[Entry]]]:
        """The end and the entries of each key that stands at `start`, longest first."""
        for length in self.lengths.get(text[start : start + 1], ()):
            written = text[start : start + length]
            found = self.entries.get(written) or (length > 1 and self.entries.get(written.lower()))
            if found and len(written) == length and not self.inside_word.match(text, start + length):
                yield start + length, found
