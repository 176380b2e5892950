"""What decoders and corpora write beside the speech, and what brackets mean in a transcript."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import regex

from lang_rules.cache import Cache
from lang_rules.language import Language
from lang_rules.rules.contexts import Contexts
from lang_rules.rules.schema import MarkupRule
from lang_rules.rules.templates import wordings

GLOSS = "gloss"
"""Optional text that repeats the words before it in the Latin script."""

_OPENING = "[(<{（［【"
_BRACKETED = (
    r"<\|[^<>|]{0,80}\|>|<[^<>]{1,80}>|[\[［【][^\[\]［］【】]{0,500}[\]］】]"
    r"|[(（][^()（）]{1,200}[)）]|\{[^{}]{1,200}\}"
)
_LATIN_GLOSS = r"\s*\p{Latin}[\p{Latin}\P{L}]*"
_NOT_LETTERS = r"[^\p{L}\p{M}]+"
_LONGEST_SOUND = 5
"""In words."""


class Marked(NamedTuple):
    """A part of a text that is not plain speech."""

    kind: str
    """`tag`, `optional`, `alternation` or `GLOSS`."""
    written: str
    said: tuple[str, ...] = ()
    """Raw texts, the default first. A tag has none."""


class Markup:
    def __init__(self, language: Language, contexts: Contexts) -> None:
        self.language, self.contexts = language, contexts
        self.rules = [rule for rule in language.rules.markup.values() if rule.match]
        signs = [*_OPENING, *(sign for rule in self.rules for sign in rule.needs)]
        self.may_be_in = re.compile("|".join(map(re.escape, signs))).search
        self.patterns: Cache[str, regex.Pattern[str]] = Cache(regex.compile)
        self.kinds = Cache(self._kind, limit=2_000)

    def split(self, text: str, is_reference: bool) -> Iterator[str | Marked]:
        """The stretches of speech, and what stands between them."""
        rules = [rule for rule in self.rules if any(map(text.__contains__, rule.needs))]
        for rule in rules:
            if len(rule.said) == 1:
                text = self.patterns[rule.match].sub(rule.said[0], text)
        return self._choices(text, [rule for rule in rules if len(rule.said) > 1], is_reference)

    def _choices(self, text: str, rules: list[MarkupRule], is_reference: bool) -> Iterator[str | Marked]:
        if not rules:
            yield from self._brackets(text, is_reference)
            return
        at = 0
        for match in self.patterns[rules[0].match].finditer(text):
            yield from self._choices(text[at : match.start()], rules[1:], is_reference)
            said = tuple(map(match.expand, rules[0].said))
            yield Marked("alternation" if all(said) else "optional", match[0], said)
            at = match.end()
        yield from self._choices(text[at:], rules[1:], is_reference)

    def _brackets(self, text: str, is_reference: bool) -> Iterator[str | Marked]:
        at = 0
        for match in self.patterns[_BRACKETED].finditer(text):
            if kind := self.kinds[match[0], is_reference]:
                yield text[at : match.start()]
                yield Marked(kind, match[0], () if kind == "tag" else ("", match[0][1:-1]))
                at = match.end()
        yield text[at:]

    def _kind(self, found: tuple[str, bool]) -> str | None:
        bracketed, is_reference = found
        is_tag = self._name(bracketed) in self._tags or self.contexts.holds("decoder_token", bracketed)
        if bracketed[0] == "<":
            return "tag" if is_tag else None
        if bracketed[0] in "(（{":
            if is_tag or self._describes_sound(bracketed):
                return "optional"  # "(music)" may as well have been said.
            is_gloss = self.language.rules.latin_glosses and self.patterns[_LATIN_GLOSS].fullmatch(bracketed[1:-1])
            return GLOSS if is_gloss else None
        # A decoder may name the language, as in `[en]`, but such a code can also be a word.
        may_be_unsaid = is_reference or bracketed[1:-1] == self.language.code or self._describes_sound(bracketed)
        return "tag" if is_tag else "optional" if may_be_unsaid else None

    def _describes_sound(self, bracketed: str) -> bool:
        """As `(upbeat music)` and `[musique douce]` do: a few words that start or end with a tag."""
        words = self.patterns[_NOT_LETTERS].sub(" ", self._lower(bracketed)).split()
        if not 0 < len(words) <= _LONGEST_SOUND or self.contexts.holds("aside", " ".join(words)):
            return False
        if not self.language.spaced:
            return len(words[0]) <= 2 * _LONGEST_SOUND and any(
                len(tag) > 1 and words[0].endswith(tag) for tag in self._tags
            )
        is_named = not self._tags.isdisjoint((words[0], words[-1]))
        return is_named or self.contexts.holds("sound", self._lower(bracketed))

    @cached_property
    def _tags(self) -> set[str]:
        return {self._name(tag) for template in self.language.rules.tags for tag in wordings(template)}

    def _name(self, tag: str) -> str:
        """Without the underscores and time stamps of `[BLANK_AUDIO]` and `[inaudible 00:12]`."""
        return self.patterns[_NOT_LETTERS].sub("", self._lower(tag))

    def _lower(self, text: str) -> str:
        return self.language.lower(self.language.prepare(text))
