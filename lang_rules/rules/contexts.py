"""Named regexes that say what must stand around a wording: `⟦Dr.⟧ Patel` is a title, and `Elm ⟦Dr.⟧` is not."""

import re
from collections.abc import Mapping

import regex

from lang_rules.cache import Cache
from lang_rules.spans import Phrase, Span

REACH = 60
"""How many characters on each side of a wording a context sees."""

_REFERENCE = re.compile(r"\(\?&(\w+)\)")
_FLAGS = re.compile(r"(?:\(\?([a-z]+)\))?(.*)", re.DOTALL)


class Contexts:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources
        self.patterns: Cache[str, regex.Pattern[str]] = Cache(lambda name: regex.compile(self.expanded(sources[name])))

    def expanded(self, pattern: str) -> str:
        """With the regex of each context that it names as `(?&name)`."""
        return _REFERENCE.sub(lambda name: _as_group(self.expanded(self.sources[name[1]])), pattern)

    def holds(self, name: str, wording: str, before: str = "", after: str = "") -> bool:
        return bool(self.patterns[name].search(f"{before[-REACH:]}⟦{wording}⟧{after[:REACH]}"))

    def phrase_of(self, span: Span, text: str, before: str = "", after: str = "") -> Phrase | None:
        """What a span of `text` is between its neighbours. None where it is an ordinary word."""
        start, end, phrase = span
        if not phrase.in_context:
            return phrase
        before, after = before + text[max(start - REACH, 0) : start], text[end : end + REACH] + after
        for name, fitting in phrase.in_context:
            if not name or self.holds(name, text[start:end], before, after):
                return fitting
        return None


def _as_group(pattern: str) -> str:
    """It keeps its own flags, and its spaces count even inside a verbose regex."""
    flags, rest = _FLAGS.findall(pattern)[0]
    return f"(?{flags}:{rest})" if "x" in flags else f"(?{flags}-x:{rest})"
