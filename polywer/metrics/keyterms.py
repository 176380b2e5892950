"""Recall and precision of a user's key terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import TYPE_CHECKING, NamedTuple

from lang_rules import Meaning, Normalizer, RunningText, Span, each_reading
from polywer.errors import InputError
from polywer.metrics.comparison import Comparison, Mention, Side, unmatched
from polywer.metrics.findings import Fault, Findings
from polywer.metrics.tallies import Tallies, TermCounts

if TYPE_CHECKING:
    from polywer.metrics.utterance import Utterance

MOST_READINGS = 50
LONGEST_CLAUSE = 500
NO_ACCIDENT = 4
"""In an unspaced script, a term of so many characters counts wherever it stands; a shorter one only as whole words."""


class TermFindings(NamedTuple):
    findings: Findings
    terms: dict[str, TermCounts]


class TermFinder:
    def __init__(self, terms: Iterable[str], normalizer: Normalizer) -> None:
        self.normalizer = normalizer
        self.by_character = normalizer.language.unit == "char"
        self.terms: dict[str, str] = {}
        """By wording. Of terms that are worded alike, the first in the alphabet names them all."""
        self.meanings: dict[Meaning, str] = {}
        """Of the terms that are one word with spellings that no list can hold, such as 子供 and 子ども."""
        for term in sorted(terms):
            wordings = [wording for wording in self._wordings(term) if wording]
            if not wordings:
                raise InputError(f"nothing is left of the key term {term!r} after normalization: take it off the list.")
            name = self.terms.get(wordings[0], term)
            for wording in wordings:
                self.terms.setdefault(wording, name)
            tokens = normalizer(term, is_reference=False).tokens
            for start, end, phrase in self._spellings(tokens):
                self.meanings |= dict.fromkeys(phrase.meanings if end - start == len(tokens) else (), name)
        self.lengths: dict[str, set[int]] = {}
        """By first character."""
        for wording in self.terms:
            self.lengths.setdefault(wording[0], set()).add(len(wording))

    def _wordings(self, term: str) -> Iterator[str]:
        """The default reading, then with each other reading of one span."""
        normalized = self.normalizer(term, is_reference=False)
        tokens = normalized.tokens
        yield self._text(tokens)
        for start, end, phrase in [*normalized.spans(), *self._spellings(tokens)]:
            readings = list(islice(each_reading(phrase.readings()), MOST_READINGS)) if phrase.readings else []
            if phrase.default:
                joined = [phrase.default.replace(" ", "")] if phrase.free_spacing else []
                for reading in filter(str.strip, readings + joined):
                    yield self._text([*tokens[:start], *self.normalizer.split(reading), *tokens[end:]])

    def _spellings(self, tokens: Sequence[str]) -> Iterable[Span]:
        return self.normalizer.spellings(tokens, 0, len(tokens)) if self.normalizer.finds_spellings else ()

    def _text(self, tokens: Sequence[str]) -> str:
        return ("" if self.by_character else " ").join(tokens)

    def mentions(self, side: Side) -> list[Mention]:
        """In order. A mention that is found in both ways, or at two lengths, is one."""
        found: list[Mention] = []
        ends = Counter[Hashable]()
        for mention in sorted([*self._by_wording(side), *self._by_meaning(side)], key=_longest_first):
            if mention.columns[0] >= ends[mention.key]:
                found.append(mention)
                ends[mention.key] = mention.columns[1]
        return found

    def _by_meaning(self, side: Side) -> Iterator[Mention]:
        tokens = side.normalized.tokens
        for clause, end in pairwise([0, *side.normalized.pauses(), len(tokens)]) if self.meanings else ():
            for at in range(clause, end, LONGEST_CLAUSE):
                for first, last, phrase in self._spellings(tokens[at : min(end, at + LONGEST_CLAUSE)]):
                    for term in filter(None, map(self.meanings.get, phrase.meanings)):
                        yield Mention((side.firsts[at + first], side.lasts[at + last - 1]), term)

    def _by_wording(self, side: Side) -> Iterator[Mention]:
        """Each term is sought on its own, so *heart* is also found in *heart attack*."""
        text = side.text
        offsets = [at for at, character in enumerate(text.text) if character != " " or not self.by_character]
        searched = text.text.replace(" ", "") if self.by_character else text.text
        for at in range(len(searched)) if self.by_character else sorted(text.edges):
            for length in self.lengths.get(searched[at : at + 1], ()):
                term = self.terms.get(searched[at : at + length]) if at + length <= len(searched) else None
                if term:
                    start, end = offsets[at], offsets[at + length - 1] + 1
                    if self._is_whole(text, start, end):
                        yield Mention(side.columns(start, end), term)

    def _is_whole(self, text: RunningText, start: int, end: int) -> bool:
        if not self.by_character:
            return start in text.edges and end in text.edges
        if text.language.spaced:  # Particles follow a word directly.
            return start in text.edges and not (text.text[end - 1 : end + 1].isascii() and end not in text.edges)
        return end - start >= NO_ACCIDENT or (start in text.edges and end in text.edges)


def _longest_first(mention: Mention) -> tuple[int, int]:
    return mention.columns[0], -mention.columns[1]


def check_terms(comparison: Comparison, finder: TermFinder) -> TermFindings:
    said = finder.mentions(comparison.reference)
    faults = []
    for place in comparison.places(said, finder.mentions(comparison.hypothesis)) if comparison.differences else ():
        lost, added = (
            [mention for mention in each if comparison.differences_in(mention.columns)] for each in unmatched(place)[1:]
        )
        faults += [Fault(mine, theirs) for mine, theirs in zip_longest(lost, added)]
    spoken = Counter(mention.key for mention in said)
    missed = Counter(fault.said.key for fault in faults if fault.said)
    invented = Counter(fault.written.key for fault in faults if fault.written)
    terms = {
        str(term): TermCounts(spoken[term] - missed[term], missed[term], invented[term]) for term in spoken | invented
    }
    return TermFindings(Findings(len(said) - missed.total(), faults), terms)


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        terms = utterance.terms.terms
        total = TermCounts(*map(sum, zip(*terms.values(), strict=True)))
        yield Tallies({f"keyterm_{name}": found for name, found in total.ratios().items()}, terms=terms)
