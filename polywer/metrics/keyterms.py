"""Recall and precision of a user's key terms."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from lang_rules import Meaning, Normalizer, RunningText, each_reading
from polywer.align.sides import AlignedText
from polywer.errors import InputError
from polywer.metrics.mentions import Check, Fault, Mention, places, unmatched
from polywer.metrics.meter import Utterance, standard_normalizer, standard_signature
from polywer.metrics.tallies import Tallies, TermCounts
from polywer.settings import Settings
from polywer.signature import short_hash

MOST_READINGS = 50
LONGEST_CLAUSE = 500
NO_ACCIDENT = 4
"""In an unspaced script, a term of so many characters counts wherever it stands; a shorter one only as whole words."""


class TermCheck(NamedTuple):
    check: Check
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
            for start, end, phrase in self.normalizer.every_spelling(tokens):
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
        for start, end, phrase in [*normalized.spans(), *self.normalizer.every_spelling(tokens)]:
            readings = list(islice(each_reading(phrase.readings()), MOST_READINGS)) if phrase.readings else []
            if phrase.default:
                joined = [phrase.default.replace(" ", "")] if phrase.free_spacing else []
                for reading in filter(str.strip, readings + joined):
                    yield self._text([*tokens[:start], *self.normalizer.split(reading), *tokens[end:]])

    def _text(self, tokens: Sequence[str]) -> str:
        return ("" if self.by_character else " ").join(tokens)

    def mentions(self, side: AlignedText) -> list[Mention]:
        """In order. A mention that is found in both ways, or at two lengths, is one."""
        found: list[Mention] = []
        ends = Counter[Hashable]()
        for mention in sorted([*self._by_wording(side), *self._by_meaning(side)], key=_longest_first):
            if mention.columns[0] >= ends[mention.key]:
                found.append(mention)
                ends[mention.key] = mention.columns[1]
        return found

    def _by_meaning(self, side: AlignedText) -> Iterator[Mention]:
        tokens = side.normalized.tokens
        for clause, end in pairwise([0, *side.normalized.pauses(), len(tokens)]) if self.meanings else ():
            for at in range(clause, end, LONGEST_CLAUSE):
                for first, last, phrase in self.normalizer.every_spelling(tokens[at : min(end, at + LONGEST_CLAUSE)]):
                    for term in filter(None, map(self.meanings.get, phrase.meanings)):
                        yield Mention((side.firsts[at + first], side.lasts[at + last - 1]), term)

    def _by_wording(self, side: AlignedText) -> Iterator[Mention]:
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


@lru_cache(maxsize=16)
def _finder(settings: Settings) -> TermFinder:
    return TermFinder(settings.keyterms, standard_normalizer(settings))


def check_terms(utterance: Utterance) -> TermCheck:
    alignment, finder = utterance.standard, _finder(utterance.settings)
    said = finder.mentions(alignment.reference)
    faults = []
    for place in (
        places(alignment.columns, said, finder.mentions(alignment.hypothesis)) if alignment.columns.runs else ()
    ):
        lost, added = (
            [mention for mention in each if alignment.columns.runs_in(mention.columns)] for each in unmatched(place)[1:]
        )
        faults += [Fault(mine, theirs) for mine, theirs in zip_longest(lost, added)]
    spoken = Counter(mention.key for mention in said)
    missed = Counter(fault.said.key for fault in faults if fault.said)
    invented = Counter(fault.written.key for fault in faults if fault.written)
    terms = {
        str(term): TermCounts(spoken[term] - missed[term], missed[term], invented[term]) for term in spoken | invented
    }
    return TermCheck(Check(len(said) - missed.total(), faults), terms)


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        terms = utterance.once(check_terms).terms
        total = TermCounts(*map(sum, zip(*terms.values(), strict=True)))
        yield Tallies({f"keyterm_{name}": found for name, found in total.ratios().items()}, recalls={"keyterms": terms})


def signature_parts(settings: Settings) -> dict[str, str]:
    return {**standard_signature(settings), "keyterms": short_hash(settings.keyterms)}
