"""Normalized text for people and for training. Unlike the tokens that are scored, it holds no guess at a word."""

import regex

from lang_rules.characters import COUNTED_BY_CHARACTER
from lang_rules.spans import Phrase
from lang_rules.text.normalized import Piece
from lang_rules.text.normalizer import Normalizer

_JOINT = "\0"
"""Where words meet that had no space between them."""
_SPACED_JOINT = rf"(?<=[^\s\0{COUNTED_BY_CHARACTER}])\0+(?=[^\s\0{COUNTED_BY_CHARACTER}])"


def true_text(text: str, normalizer: Normalizer) -> str:
    """A wording that may stand for several words stays as it was written, and so do the spaces between characters."""
    normalized = normalizer(text)
    pieces, language = normalized.pieces, normalizer.language
    if normalizer.unit == language.unit != "word" and normalizer.has_readings:
        between = " " if language.spaced or language.second else _JOINT
        joined = between.join(_with_own_spaces(piece, normalizer) for piece in pieces)
        return " ".join(regex.sub(_SPACED_JOINT, " ", joined).replace(_JOINT, "").split())
    if normalizer.by_character and language.spaced:
        return " ".join(word for piece in pieces for word in piece.text.split())
    tokens = normalized.compact
    if guesses := [span for span in normalized.open_spans if span.phrase.unresolved]:
        tokens, done = [], 0
        for start, end, phrase in guesses:
            tokens += [*normalized.compact[done:start], *normalizer.split(phrase.unresolved)]
            done = end
        tokens += normalized.compact[done:]
    units = normalizer.units(tokens)
    return units if isinstance(units, str) else " ".join(units)


def _with_own_spaces(piece: Piece, normalizer: Normalizer) -> str:
    def said(phrase: Phrase) -> str:
        words = phrase.unresolved or phrase.default
        return words if normalizer.language.spaced else words.replace(" ", _JOINT)

    def plain(start: int, end: int) -> str:
        return " ".join(_JOINT.join(normalizer.words_in(chunk)) for chunk in piece.text[start:end].split(" "))

    parts, at = [], 0
    for (start, end), span in zip(piece.places, piece.spans, strict=True):
        parts += [plain(at, start), said(span.phrase)]
        at = end
    return _JOINT.join([*parts, plain(at, len(piece.text))])
