"""What brackets mean in a transcript."""

from collections.abc import Iterator

import regex

from lang_rules.language import Language
from lang_rules.rules.templates import wordings

GLOSS = "gloss"
"""Optional text that repeats the words before it in the Latin script."""

_BRACKETED = regex.compile(
    r"<\|[^<>|]{0,80}\|>|<[^<>]{1,80}>|[\[［【][^\[\]［］【】]{0,500}[\]］】]|[(（][^()（）]{1,200}[)）]"
)
_DECODER_TOKEN = regex.compile(r"<\|.*\|>|</?[A-Za-z][\w-]*/?>")
_LATIN_GLOSS = regex.compile(r"\s*\p{Latin}[\p{Latin}\P{L}]*")
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")


class Markup:
    def __init__(self, language: Language, skip: frozenset[str]) -> None:
        self.language = language
        self.skip = skip
        self.tags = {self._name(tag) for template in language.rules.tags for tag in wordings(template)}
        self.has_glosses = language.rules.latin_glosses

    def split(self, text: str, is_reference: bool) -> Iterator[tuple[str, str | None]]:
        """The parts of a text, each with its kind: a `tag` goes, `optional` text may be said, None is speech."""
        at = 0
        for match in _BRACKETED.finditer(text):
            kind = self._kind(match[0], is_reference)
            if kind and kind not in self.skip:
                yield text[at : match.start()], None
                yield match[0], kind
                at = match.end()
        yield text[at:], None

    def _kind(self, bracketed: str, is_reference: bool) -> str | None:
        is_tag = self._name(bracketed) in self.tags
        if bracketed[0] == "<":
            return "tag" if is_tag or _DECODER_TOKEN.fullmatch(bracketed) else None
        if bracketed[0] in "(（":
            # "(music)" may as well have been said.
            is_gloss = self.has_glosses and _LATIN_GLOSS.fullmatch(bracketed[1:-1])
            return "optional" if is_tag else GLOSS if is_gloss else None
        return "tag" if is_tag else "optional" if is_reference else None

    def _name(self, tag: str) -> str:
        """Without the underscores and time stamps of `[BLANK_AUDIO]` and `[inaudible 00:12]`."""
        return _NOT_LETTERS.sub("", self.language.lower(self.language.prepare(tag)))
