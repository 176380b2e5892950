"""Find the wordings that rules list: fillers, contractions, abbreviations, spellings and the like."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import regex

from lang_rules.cache import Cache
from lang_rules.characters import SPACED_LETTER
from lang_rules.language import Language
from lang_rules.lexicon import Lexicon
from lang_rules.readings import OneOf, Readings
from lang_rules.spans import Meaning, Phrase, Span
from lang_rules.templates import as_list, wordings
from lang_rules.user_rules import UserRules

_TABLES = {"contractions": "contraction", "abbreviations": "abbreviation", "symbols": "symbol"}
# In Korean a particle follows a Latin word directly.
_INSIDE_WORD = (
    rf"(?<={SPACED_LETTER}'?)(?={SPACED_LETTER})(?!(?<=[A-Za-z])\p{{Hangul}})|(?<={SPACED_LETTER})(?='\p{{L}})"
)
_IS_NO_WORD = regex.compile(r"(?i)[b-df-hj-np-tv-xz]{2,}|\S*[\p{S}%‰/²³]\S*").fullmatch
_LOOKAHEAD = 40
"""How much of the text after its gap a word rule sees. Without a bound, long texts would take quadratic time."""


class _Entry(NamedTuple):
    kind: str
    said: tuple[str | None, ...]
    """The default first. None where it stays as it was written."""
    lemma: str
    free_spacing: bool = False
    table: str = ""
    """For the symbol of a unit or a currency: the table that has its names."""


class _WordRule:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = options

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        return regex.compile(self.options["match"], regex.IGNORECASE)


class WordFinder:
    def __init__(
        self,
        language: Language,
        user: UserRules,
        fold: Callable[[str], str],
        names: Callable[[str, str, str], Readings],
    ) -> None:
        self.fold, self.names = fold, names
        self.keeps_case = user.keep_case
        self.inside_word = regex.compile(_INSIDE_WORD, regex.V1)
        self.phrases = Cache(self._phrase)
        self.users = self._lexicon(language, _user_entries(user), user)
        self.listed = self._lexicon(language, _listed_entries(language.rules), user)
        rules = sorted(language.rules["word_rules"].values(), key=lambda rule: -rule.get("priority", 0))
        self.rules = [_WordRule(rule) for rule in rules if rule["match"] and rule["kind"] not in user.skip]
        # Looking for a text that a rule needs is ten times as quick as a search.
        self.triggers = [(text, rule) for rule in self.rules for text in as_list(rule.options.get("needs", ""))]
        self.several_words = [key.lower().split() for key in (*self.users.entries, *self.listed.entries) if " " in key]
        self.beside = {word for rule in self.rules for word in rule.options.get("beside", ())}
        self.across: list[str] = [rule.options["across"] for rule in self.rules if "across" in rule.options]

    def find_users(self, text: str) -> Iterator[Span]:
        return self._look_up(self.users, text, 0, len(text))

    def find(self, text: str, start: int, end: int) -> list[Span]:
        """Listed wordings come first; each word rule then sees only the text that is left."""
        if start >= end:
            return []
        spans, gap = list(self._look_up(self.listed, text, start, end)), text[start:end]
        for needed, rule in self.triggers:
            if needed in gap and rule.pattern.search(text, start, end + _LOOKAHEAD):
                ends = [start, *(at for span in spans for at in (span.start, span.end)), end]
                spans += [
                    span for left in zip(ends[::2], ends[1::2], strict=True) for span in self._apply(rule, text, *left)
                ]
                spans.sort(key=lambda span: span.start)
        return spans

    def _lexicon(self, language: Language, entries: Iterator[tuple[str, _Entry]], user: UserRules) -> Lexicon[_Entry]:
        kept = ((language.prepare(key), entry) for key, entry in entries if entry.kind not in user.skip)
        return Lexicon(kept, self.inside_word)

    def _look_up(self, lexicon: Lexicon[_Entry], text: str, start: int, end: int) -> Iterator[Span]:
        for match in lexicon.starts.finditer(text, start, end + 1):
            if (at := match.start()) >= start:
                for stop, entries in lexicon.matches(text, at):
                    if stop <= end:
                        yield Span(at, stop, self.phrases[text[at:stop], tuple(entries)])
                        start = stop
                        break

    def _apply(self, rule: _WordRule, text: str, start: int, end: int) -> Iterator[Span]:
        pattern, options = rule.pattern, rule.options
        while start < end and (match := pattern.search(text, start, end + _LOOKAHEAD)):
            if match.start() >= end:
                return
            is_whole = options.get("anywhere") or not any(self.inside_word.match(text, at) for at in match.span())
            if not is_whole or match.end() > end:
                start = match.start() + 1
                continue
            said = match.expand(options.get("said", r"\0").replace(r"\0", r"\g<0>")).replace(
                options.get("drop", ""), ""
            )
            entry = _Entry(options["kind"], tuple(wordings(said)), match[0], options.get("free_spacing", False))
            yield Span(*match.span(), self.phrases[match[0], (entry,)])
            start = match.end()

    def _phrase(self, found: tuple[str, Sequence[_Entry]]) -> Phrase:
        written, entries = found
        first = entries[0]
        texts = [written if reading is None else reading for entry in entries for reading in entry.said]
        if self.keeps_case and written[0].isupper():
            texts = [text[:1].upper() + text[1:] for text in texts]
        said = list(dict.fromkeys(map(self.fold, texts)))
        symbols = [entry for entry in entries if entry.table]

        def readings() -> Readings:
            return OneOf([*said, *(self.names(entry.table, entry.lemma, written) for entry in symbols)])

        return Phrase(
            first.kind,
            written,
            said[0],
            readings if len(said) > 1 or first.free_spacing or symbols else None,
            tuple(Meaning(entry.kind, self.fold(entry.lemma) or entry.lemma) for entry in entries),
            free_spacing=first.free_spacing,
            whole_only=first.kind in ("spelling", "equivalence"),
        )


def _listed_entries(rules: Mapping[str, Any]) -> Iterator[tuple[str, _Entry]]:
    for template in rules["fillers"]:
        for filler in wordings(template):
            yield filler, _Entry("filler", ("",), filler)
    for table, kind in _TABLES.items():
        for template, said in rules[table].items():
            keys = wordings(template)
            entry = _Entry(kind, tuple(wordings(said)), keys[0])
            yield from ((key, entry) for key in keys)
    for template in rules["spellings"]:
        group = wordings(template)
        # The others' spans cover the only wording of several words, which would be slow to look for.
        is_covered = sum(" " in wording for wording in group) == 1
        yield from (found for found in _variants("spelling", group) if not (is_covered and " " in found[0]))
    for table in ("units", "currencies"):
        for key, row in rules["numbers"]["tables"][table].items():
            for template in as_list(row.get("written", [])) if isinstance(row, dict) else ():
                for symbol in filter(_IS_NO_WORD, wordings(template)):  # For "fifteen mg", with the number in words.
                    yield symbol, _Entry("symbol", (None,), key, True, table)


def _user_entries(user: UserRules) -> Iterator[tuple[str, _Entry]]:
    for wording in user.ignore:
        yield wording.lower(), _Entry("ignored", ("",), wording)
    for group in user.equivalences:
        yield from ((wording.lower(), entry) for wording, entry in _variants("equivalence", group))


def _variants(kind: str, group: Sequence[str]) -> Iterator[tuple[str, _Entry]]:
    """Each stays as it was written, and may be said as any other."""
    return ((wording, _Entry(kind, (None, *group), group[0])) for wording in group)
