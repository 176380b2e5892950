"""A short way through the Chinese and Japanese sentences to which no rule applies, as to nine in ten.

Such text has no words to cache, so each sentence is read anew.
"""

import re
from collections.abc import Iterable
from itertools import accumulate

from lang_rules.text.normalized import Piece

_LETTERS = "々ぁ-ゖァ-ヺー一-鿿"
_PAUSES = ",!?、。"
_IS_PLAIN = re.compile(rf"[{_LETTERS}{_PAUSES}]*").fullmatch
_CLAUSES = re.compile(rf"[{_PAUSES}.]").split


class PlainSentences:
    def __init__(self, signs_of_rules: Iterable[str]) -> None:
        """Every rule for words needs one of these signs in the text."""
        self.may_have_rule = re.compile("|".join(map(re.escape, filter(_IS_PLAIN, signs_of_rules))) or "(?!)").search

    def piece(self, text: str) -> Piece | None:
        """For prepared text without numbers, where the tokens are characters. None if it is not plain."""
        if not _IS_PLAIN(text.removesuffix(".")) or self.may_have_rule(text):
            return None
        clauses = _CLAUSES(text)
        piece = Piece(text, "".join(clauses))
        if len(clauses) > 1:
            piece.pauses = tuple(accumulate(map(len, clauses[:-1])))
        return piece
