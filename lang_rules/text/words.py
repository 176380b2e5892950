"""Find the wordings that rules list: fillers, contractions, abbreviations, spellings and the like."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import regex

from lang_rules.cache import Cache
from lang_rules.characters import SPACED_LETTER
from lang_rules.language import Language
from lang_rules.rules.contexts import Contexts
from lang_rules.rules.lexicon import Lexicon
from lang_rules.rules.schema import Rules, WordRule
from lang_rules.rules.templates import wordings
from lang_rules.spans import Meaning, OneOf, Phrase, Readings, Span
from lang_rules.text.user_rules import UserRules

# In Korean a particle follows a Latin word directly.
_INSIDE_WORD = (
    rf"(?<={SPACED_LETTER}'?)(?={SPACED_LETTER})(?!(?<=[A-Za-z])\p{{Hangul}})|(?<={SPACED_LETTER})(?='\p{{L}})"
)
_IS_NO_WORD = regex.compile(r"(?i)[b-df-hj-np-tv-xz]{2,}|\S*[\p{S}%‰/²³]\S*").fullmatch
_MAY_BE_NAME = {"filler": "may_be_name", "contraction": "may_be_name", "abbreviation": "may_be_acronym"}
"""The contexts that say when a listed wording, written with capitals, may be something else."""
_LOOKAHEAD = 40
"""How much of the text after its gap a word rule sees. Without a bound, long texts would take quadratic time."""


class _Listing(NamedTuple):
    kind: str
    said: tuple[str | None, ...]
    """The default first. None where it stays as it was written."""
    lemma: str
    free_spacing: bool = False
    table: str = ""
    """For the symbol of a unit or a currency: the table that has its names."""
    when: str = ""
    """The context in which it holds."""


class _CompiledRule:
    def __init__(self, options: WordRule, contexts: Contexts) -> None:
        self.options, self.contexts = options, contexts

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        return regex.compile(self.contexts.expanded(self.options.match), regex.IGNORECASE)


class WordFinder:
    def __init__(
        self,
        language: Language,
        user: UserRules,
        contexts: Contexts,
        fold: Callable[[str], str],
        names: Callable[[str, str, str], Readings],
    ) -> None:
        self.contexts, self.fold, self.names = contexts, fold, names
        self.keeps_case = user.is_on("keep_case")
        self.inside_word = regex.compile(_INSIDE_WORD, regex.V1)
        self.phrases = Cache(self._phrase_in_context)
        self.users = self._lexicon(language, _user_entries(user, language.rules.possessives), user)
        self.listed = self._lexicon(language, _listed_entries(language.rules), user)
        rules = sorted(
            [*language.rules.word_rules.values(), *map(_stem_rule, language.rules.stems)],
            key=lambda rule: -rule.priority,
        )
        self.rules = [_CompiledRule(rule, contexts) for rule in rules if rule.match and rule.kind not in user.skip]
        # Looking for a text that a rule needs is ten times as quick as a search.
        self.triggers = [(text.lower(), rule) for rule in self.rules for text in rule.options.needs]
        self.may_trigger = re.compile("|".join({re.escape(text): None for text, _ in self.triggers}) or "(?!)").search
        self.whole_words = {key.lower().rstrip(",.?") for key in (*self.users.entries, *self.listed.entries)}
        self.several_words = [key.lower().split() for key in (*self.users.entries, *self.listed.entries) if " " in key]
        self.beside = {word for rule in self.rules for word in rule.options.beside}
        self.across = [rule.options.across for rule in self.rules if rule.options.across]

    def may_know(self, word: str) -> bool:
        """Whether a rule may match a word in lower case, or that word with a mark after it."""
        return word in self.whole_words or bool(self.may_trigger(word))

    def find_users(self, text: str) -> Iterator[Span]:
        return self._look_up(self.users, text, 0, len(text))

    def find(self, text: str, start: int, end: int) -> list[Span]:
        """Listed wordings come first; each word rule then sees only the text that is left."""
        if start >= end:
            return []
        spans, gap = list(self._look_up(self.listed, text, start, end)), text[start:end].lower()
        tried = None
        for needed, rule in self.triggers if self.may_trigger(gap) else ():
            if needed in gap and rule is not tried and (tried := rule).pattern.search(text, start, end + _LOOKAHEAD):
                ends = [start, *(at for span in spans for at in (span.start, span.end)), end]
                spans += [
                    span for left in zip(ends[::2], ends[1::2], strict=True) for span in self._apply(rule, text, *left)
                ]
                spans.sort(key=lambda span: span.start)
        return spans

    def _lexicon(
        self, language: Language, entries: Iterator[tuple[str, _Listing]], user: UserRules
    ) -> Lexicon[_Listing]:
        kept = [(key, entry) for key, entry in entries if entry.kind not in user.skip]
        keys = language.prepare("\n".join(key for key, _ in kept)).split("\n")  # Much quicker than one at a time.
        return Lexicon(zip(keys, (entry for _, entry in kept), strict=False), self.inside_word)

    def _look_up(self, lexicon: Lexicon[_Listing], text: str, start: int, end: int) -> Iterator[Span]:
        for match in lexicon.starts.finditer(text, start, end + 1):
            if (at := match.start()) >= start:
                for stop, entries in lexicon.matches(text, at):
                    if stop <= end:
                        yield Span(at, stop, self.phrases[text[at:stop], tuple(entries)])
                        start = stop
                        break

    def _apply(self, rule: _CompiledRule, text: str, start: int, end: int) -> Iterator[Span]:
        pattern, options = rule.pattern, rule.options
        while start < end and (match := pattern.search(text, start, end + _LOOKAHEAD)):
            if match.start() >= end:
                return
            is_whole = options.anywhere or not any(self.inside_word.match(text, at) for at in match.span())
            if not is_whole or match.end() > end:
                start = match.start() + 1
                continue
            said = match.expand(options.said.replace(r"\0", r"\g<0>")).replace(options.drop, "")
            entry = _Listing(options.kind, tuple(wordings(said)), match[0], options.free_spacing, when=options.when)
            yield Span(*match.span(), self.phrases[match[0], (entry,)])
            start = match.end()

    def _phrase_in_context(self, found: tuple[str, Sequence[_Listing]]) -> Phrase:
        written, entries = found
        choices: list[tuple[str, Phrase | None]] = []
        question = _MAY_BE_NAME.get(entries[0].kind)
        if question and entries[0].lemma.islower() and written[0].isupper() and self.contexts.holds(question, written):
            choices.append(("name", None))
        choices += [(entry.when, self._phrase(written, [entry])) for entry in entries if entry.when]
        anywhere = [entry for entry in entries if not entry.when]
        phrase = self._phrase(written, anywhere or entries)
        return replace(phrase, in_context=(*choices, ("", phrase if anywhere else None))) if choices else phrase

    def _phrase(self, written: str, entries: Sequence[_Listing]) -> Phrase:
        first = entries[0]
        texts = [written if reading is None else reading for entry in entries for reading in entry.said]
        if self.keeps_case and written[0].isupper():
            texts = [text[:1].upper() + text[1:] for text in texts]
        said = list(dict.fromkeys(map(self.fold, texts)))
        letters = {"".join(filter(str.isalnum, text)) for text in said}
        is_guess = first.kind in ("contraction", "abbreviation") and len(letters) > 1 and bool(said[0])
        unresolved = self.fold(written) if is_guess and said[0] != self.fold(written).replace(" ", "") else ""
        said += [unresolved] if unresolved and "'" not in unresolved else []  # Without its dot, it has no span.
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
            unresolved=unresolved,
        )


def _stem_rule(template: str) -> WordRule:
    """A word that starts with any spelling of a stem may have another, with the same ending."""
    stems = tuple(wordings(template))
    said = "|".join([r"\0", *(rf"{stem}\1" for stem in stems)])
    return WordRule("spelling", rf"\b(?:{'|'.join(sorted(stems, key=len, reverse=True))})(\w{{0,20}})", said, stems)


def _listed_entries(rules: Rules) -> Iterator[tuple[str, _Listing]]:
    for template in rules.fillers:
        for filler in wordings(template):
            yield filler, _Listing("filler", ("",), filler)
    for template in rules.set_off_fillers:
        for filler in wordings(template):
            for key in {filler, filler.upper()} if len(filler) == 1 else [filler]:
                yield key, _Listing("filler", (None, ""), filler, when="set_off")
    tables = {"contraction": rules.contractions, "abbreviation": rules.abbreviations, "symbol": rules.symbols}
    for kind, listed in tables.items():
        for template, ways in listed.items():
            keys = wordings(template)
            for when, _, said in (way.rpartition(" ? ") for way in ways):
                entry = _Listing(kind, tuple(wordings(said)), keys[0], when=when)
                yield from ((key, entry) for key in keys)
    for template in rules.spellings:
        group = wordings(template)
        # The others' spans cover the only wording of several words, which would be slow to look for.
        is_covered = sum(" " in wording for wording in group) == 1
        yield from (found for found in _variants("spelling", group) if not (is_covered and " " in found[0]))
    for table in ("units", "currencies"):
        for key, row in rules.numbers.tables[table].items():
            for template in () if isinstance(row, str) else row.written:
                for symbol in filter(_IS_NO_WORD, wordings(template)):  # For "fifteen mg", with the number in words.
                    yield symbol, _Listing("symbol", (None,), key, True, table)


def _user_entries(user: UserRules, possessives: Sequence[str]) -> Iterator[tuple[str, _Listing]]:
    for wording in user.ignore:
        yield wording.lower(), _Listing("ignored", ("",), wording)
    for group in user.equivalences:
        for ending in ("", *possessives):
            variants = _variants("equivalence", [wording + ending for wording in group])
            yield from ((wording.lower(), entry) for wording, entry in variants)


def _variants(kind: str, group: Sequence[str]) -> Iterator[tuple[str, _Listing]]:
    """Each stays as it was written, and may be said as any other."""
    return ((wording, _Listing(kind, (None, *group), group[0])) for wording in group)
