"""Two languages in one text, as in `--lang zh,en`: each has the rules for its own script."""

from dataclasses import replace

import regex

from lang_rules.cache import Cache
from lang_rules.language import Language
from lang_rules.spans import OneOf, Phrase, Readings, Span
from lang_rules.text.normalized import Piece
from lang_rules.text.normalizer import Unit
from lang_rules.text.standard import StandardNormalizer
from lang_rules.text.user_rules import UserRules

# Not the unit of 5 km, nor a lone letter or acronym, which a speaker says in the language around it.
_HAS_WORDS = regex.compile(r"(?<![\d\p{L}]|\d )\p{L}\p{Ll}|\p{Ll}{4}|\p{L}['’]\p{L}|\p{L}{2} \p{L}{2}").search
_COUNTING = regex.compile(r"(?<!\w)\p{Sc}?\d[\d.,:%]* ?$").search


class _SharingNumbers(StandardNormalizer):
    """Digits belong to no script, so a number may be said in the other language too."""

    other: StandardNormalizer

    def __init__(self, language: Language, unit: Unit, user: UserRules) -> None:
        super().__init__(language, unit, user)
        self.in_both = Cache(self._in_both)

    def _piece(self, text: str, spans: list[Span]) -> Piece:
        return super()._piece(text, [Span(start, end, self.in_both[phrase]) for start, end, phrase in spans])

    def _in_both(self, phrase: Phrase) -> Phrase:
        if phrase.kind != "number" or not (own := phrase.readings):
            return phrase

        def readings() -> Readings:
            found = (span.phrase for span in self.other.numbers.find(phrase.written))
            return OneOf(
                [own(), *(each.readings() for each in found if each.readings and each.written == phrase.written)]
            )

        return replace(phrase, readings=readings)


class BilingualNormalizer(_SharingNumbers):
    def __init__(self, language: Language, second: Language, unit: Unit, user: UserRules) -> None:
        super().__init__(language, unit, user)
        self.other = other = _SharingNumbers(second, unit, replace(user, rewrites=()))
        other.other = self
        self.split_compounds = other.split_compounds or self.split_compounds
        self.stretches = regex.compile(rf"[[^\p{{L}}\p{{M}}]\p{{sc={second.script}}}\p{{Inherited}}]+", regex.V1)
        """Text with no letter of the first language."""

    def pieces(self, text: str, is_reference: bool) -> list[Piece]:
        return self._with_markup(self.user.rewritten(text), is_reference)

    def _speech(self, text: str) -> list[Piece]:
        pieces: list[Piece] = []
        at = 0
        for stretch in self.stretches.finditer(text):
            if _HAS_WORDS(stretch[0]):
                start, end = stretch.span()
                if end < len(text) and (number := _COUNTING(stretch[0][-40:])):
                    end -= len(number[0])  # It counts the word after it.
                pieces += super()._speech(text[at:start]) + self.other.pieces(text[start:end], False)
                at = end
        return [piece for piece in pieces + super()._speech(text[at:]) if piece.text]
