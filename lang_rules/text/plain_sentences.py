"""A short way through the Chinese and Japanese sentences to which no rule applies, as to nine in ten.

Such text has no words to cache, so each sentence is read anew.
"""

import re
from collections.abc import Iterable
from itertools import accumulate

from lang_rules.language import Language
from lang_rules.text.normalized import Piece

_LETTERS = "々ぁ-ゖァ-ヺー一-鿿"
"""NFKC leaves these as they are, and they have no case."""
_PAUSES = ",!?、。，！？"
_IS_PLAIN = re.compile(rf"[{_LETTERS}{_PAUSES}]*(?:(?<=.)\.)?").fullmatch
"""A last full stop is plain too. As a sign on its own it is not, since its rules are for Latin words."""
_CLAUSES = re.compile(rf"[{_PAUSES}.]").split


class PlainSentences:
    def __init__(self, language: Language, signs: Iterable[str]) -> None:
        """Every rule for words or markup needs one of the `signs` in the text."""
        self.language = language
        self.may_have_rule = re.compile("|".join(map(re.escape, filter(_IS_PLAIN, signs))) or "(?!)").search
        self.may_have_number = re.compile(language.rules.numbers.anchor).search

    def piece(self, written: str) -> Piece | None:
        """Its tokens are characters. None if the text is not plain."""
        if not _IS_PLAIN(written):
            return None
        text = self.language.fold(written)
        text = text if self.language.keeps_script else self.language.fold_script(text)
        if self.may_have_rule(text) or self.may_have_number(text) or (text != written and not _IS_PLAIN(text)):
            return None
        clauses = _CLAUSES(text)
        piece = Piece(text, "".join(clauses))
        if len(clauses) > 1:
            piece.pauses = tuple(accumulate(map(len, clauses[:-1])))
        return piece
