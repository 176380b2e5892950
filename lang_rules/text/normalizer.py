"""Text in, tokens out: what all profiles share, and the three simple ones."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, islice
from typing import TYPE_CHECKING, Literal

import regex
from unicodedata2 import category, normalize

from lang_rules.cache import Cache
from lang_rules.characters import characters_of, join_unspaced, mixed_units_of
from lang_rules.language import Language
from lang_rules.spans import (
    InOrder,
    Meaning,
    OneOf,
    Phrase,
    Readings,
    Span,
    TextWithChoices,
    default_reading,
    each_reading,
)
from lang_rules.text.normalized import Normalized, Piece

if TYPE_CHECKING:
    from lang_rules.text.distinctions import Distinctions
    from lang_rules.text.variants import Compounds

type Unit = Literal["word", "char", "mixed"]


class Normalizer:
    """The `none` profile, which only splits. Other profiles fold the text first, or make their own `pieces`.

    Readings are matched on *tokens*: words, or characters where spaces do not count. `units` gives what is counted.
    """

    has_readings = False
    """Whether the profile's own rules make spans."""
    finds_spellings = False
    checks_words = False
    """Whether matches must be checked against the words of both texts, as no spaces show them."""
    compares_words = False
    """Whether `Language.same_words` applies."""
    distinctions: Distinctions | None = None
    split_compounds: Compounds | None = None
    prepare: Callable[[str], str] | None = None

    def __init__(self, language: Language, unit: Unit) -> None:
        self.language = language
        self.unit = unit
        self.spaces_count = self._spaces_count()
        self.segments = unit == "word" and not self.spaces_count and not language.spaced
        self.split: Callable[[str], Sequence[str]] = str.split
        """The tokens of text that is already normalized."""
        if unit == "mixed" or self.segments:
            self.split = mixed_units_of
        elif unit == "char" and not self.spaces_count:
            self.split = characters_of
        self.by_character = self.split is characters_of

    def __call__(self, text: str, is_reference: bool = True) -> Normalized:
        if isinstance(text, TextWithChoices):
            return Normalized(text, self._pieces_with_choices(text.parts, is_reference), self.by_character)
        return Normalized(text, self.pieces(text, is_reference), self.by_character)

    def pieces(self, text: str, is_reference: bool) -> list[Piece]:
        text = self.prepare(text) if self.prepare else text
        return [Piece(text, self.split(text))]

    def plain_units(self) -> Callable[[str], Sequence[str]]:
        """The shortest way from a text that has no spans to its units."""
        prepare, split, units = self.prepare, self.split, self.units
        if prepare or self.unit == "char":
            return lambda text: units(split(prepare(text) if prepare else text))
        return split

    def words_in(self, text: str) -> list[str]:
        """Of prepared text that holds no span."""
        return text.split()

    def spellings(self, tokens: Sequence[str], start: int, end: int) -> Iterable[Span]:
        """See `Language.spellings`."""
        return ()

    def every_spelling(self, tokens: Sequence[str]) -> Iterable[Span]:
        """The other spellings of a text's words that can be known without a second text."""
        if self.compares_words:
            positions = {offset: at for at, offset in enumerate(accumulate(map(len, tokens), initial=0))}
            for start, end, phrase in self.language.word_spellings("".join(tokens)):
                if start in positions and end in positions:
                    yield Span(positions[start], positions[end], phrase)
        if self.finds_spellings:
            yield from self.spellings(tokens, 0, len(tokens))

    def units(self, tokens: Sequence[str]) -> Sequence[str]:
        """What is counted. Characters come as one string."""
        if self.unit == "char":
            return tokens if isinstance(tokens, str) else (" " if self.spaces_count else "").join(tokens)
        return self.language.segment(join_unspaced(tokens)) if self.segments else tokens

    def _spaces_count(self) -> bool:
        return True

    def _pieces_with_choices(self, parts: Readings, is_reference: bool) -> list[Piece]:
        if isinstance(parts, str):
            return self.pieces(parts, is_reference)
        if isinstance(parts, InOrder):
            return [piece for part in parts for piece in self._pieces_with_choices(part, is_reference)]
        return [self.choice("alternation", default_reading(parts), parts)]

    def choice(self, kind: str, written: str, options: OneOf, rule: str = "") -> Piece:
        """A piece that may be said as any of several raw texts."""

        def normalized(readings: Readings) -> Readings:
            if isinstance(readings, str):
                return " ".join(["", *self(readings, is_reference=False).tokens, ""])
            return type(readings)(map(normalized, readings))

        readings = normalized(options)
        default = " ".join(default_reading(readings).split())
        piece = Piece(written, self.split(default))
        # Two alternations match where they have an alternative in common.
        stated = islice(each_reading(readings), 64 * (kind == "alternation"))
        meanings = tuple(Meaning(kind, words) for each in stated if (words := tuple(each.split())))
        phrase = Phrase(kind, written, default, lambda: readings, meanings, rule, crosses_pauses=True)
        piece.add(Span(0, len(piece.tokens), phrase), (0, len(written)))
        return piece


class FoldingNormalizer(Normalizer):
    """A profile under which spaces do not count in the languages that are counted by character."""

    def _spaces_count(self) -> bool:
        return self.language.unit == "word"


_PUNCTUATION_AS_SPACE: Cache[int, str] = Cache(
    lambda code: " " if category(chr(code)).startswith("P") and chr(code) != "'" else chr(code)
)
_OUTER_APOSTROPHE = regex.compile(r"'(?:(?<![\p{L}\p{M}\p{N}]')|(?!\p{L}))")


class BasicNormalizer(FoldingNormalizer):
    """NFKC, lower case, and punctuation as spaces; apostrophes inside words stay."""

    def __init__(self, language: Language, unit: Unit) -> None:
        super().__init__(language, unit)
        self.prepare = self._fold

    def _fold(self, text: str) -> str:
        text = self.language.lower(normalize("NFKC", text)).replace("’", "'").translate(_PUNCTUATION_AS_SPACE)
        return _OUTER_APOSTROPHE.sub(" ", text) if "'" in text else text


class WhisperNormalizer(FoldingNormalizer):
    def __init__(self, language: Language, unit: Unit) -> None:
        super().__init__(language, unit)
        if language.rules.whisper_normalizer == "english":
            from whisper_normalizer.english import EnglishTextNormalizer

            normalize = EnglishTextNormalizer(compat="whisper")  # Without the rules that the package adds.
        else:
            from whisper_normalizer.basic import BasicTextNormalizer

            normalize = BasicTextNormalizer()
        # In a report, a reference recurs for every system, and so does what they get right.
        sentences = Cache(normalize, limit=2_000)
        self.prepare = lambda text: sentences[text] if len(text) <= 1_000 else normalize(text)
