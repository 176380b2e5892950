"""An utterance's errors as whole words, whatever unit was counted."""

from collections.abc import Iterator

import regex

from lang_rules import UNSPACED, Language
from polywer.analysis.columns import columns_of
from polywer.analysis.review import ERRORS, Review

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*")
_NEEDS_SEGMENTING = regex.compile(rf"[[{UNSPACED}]--\p{{Inherited}}]", regex.V1).search


def confusions_in(review: Review, language: Language) -> Iterator[tuple[str, str]]:
    """What was said and what was written for it. Each error is widened until it cuts no word on either side."""
    reference, hypothesis = review.reference, review.hypothesis
    mine, theirs = _inside_words(reference, language), _inside_words(hypothesis, language)
    i = j = i_start = j_start = 0
    has_error = False
    for status, said, heard, _ in columns_of(review.stretches):
        i, j, has_error = i + len(said), j + len(heard), has_error or status in ERRORS
        if i not in mine and j not in theirs:
            if has_error:
                yield _listed(reference[i_start:i], language), _listed(hypothesis[j_start:j], language)
            i_start, j_start, has_error = i, j, False


def _inside_words(text: str, language: Language) -> set[int]:
    """The positions at which a cut would part a word."""
    inside: set[int] = set()
    for found in _WORD.finditer(text):
        at = found.start()
        for word in language.segment(found[0]) if _NEEDS_SEGMENTING(found[0]) else [found[0]]:
            if (start := text.find(word, at, at + 2 * len(word))) >= 0:
                inside.update(range(start + 1, start + len(word)))
            at = max(at, start) + len(word)
    return inside


def _listed(text: str, language: Language) -> str:
    """A wrong space stays, so that it can be seen."""
    return " ".join(language.lower(text).split()) or " " * bool(text)
