"""The `standard` profile: all of a language's rules."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import regex

from lang_rules.cache import Cache
from lang_rules.characters import PAUSE, words_and_marks_of, words_of
from lang_rules.language import Language
from lang_rules.numbers.codes import Addresses, Letters
from lang_rules.rules.contexts import Contexts
from lang_rules.spans import OneOf, Phrase, Span, Surroundings
from lang_rules.text.distinctions import Distinctions
from lang_rules.text.markup import GLOSS, Marked, Markup
from lang_rules.text.normalized import Piece
from lang_rules.text.normalizer import FoldingNormalizer, Unit
from lang_rules.text.plain_sentences import PlainSentences
from lang_rules.text.runs import Runs
from lang_rules.text.user_rules import UserRules
from lang_rules.text.variants import Compounds, ForeignAccents
from lang_rules.text.words import WordFinder

if TYPE_CHECKING:
    from lang_rules.numbers.finder import NumberFinder

_LONGEST_SENTENCE = 300
_MAY_HOLD_ADDRESS = re.compile(r"\w(?:@|\.\w\w)").search
_PLAIN_WORD = regex.compile(r"(\p{Lu}?\p{Ll}+)([,.?]?)").fullmatch
_JOINING, _CONTEXT, _MARKUP = 1, 2, 4
"""The bits of `Piece.needs`."""
_NEIGHBOURS = 3
"""How many pieces on each side a context sees."""


class StandardNormalizer(FoldingNormalizer):
    has_readings = True

    def __init__(self, language: Language, unit: Unit, user: UserRules) -> None:
        language = language.keeping_script() if user.is_on("keep_script") else language
        super().__init__(language, unit)
        self.user = user
        self.skip = user.skip
        self.lower: Callable[[str], str] = str if user.is_on("keep_case") else language.lower
        self.keeps_punctuation = user.is_on("keep_punctuation")
        self.forgives_compounds = user.is_on("forgive_compounds")
        self.has_spellings = language.finds_spellings and "spelling" not in user.skip
        self.finds_spellings = self.has_spellings or self.forgives_compounds
        self.contexts = Contexts(language.rules.contexts)
        self.markup = Markup(language, self.contexts)
        own_letters = None if self.by_character else language.rules.own_letters
        self.accents = None if own_letters is None else ForeignAccents(own_letters, self.contexts)
        if language.rules.contexts["compound"] and not self.by_character:
            self.split_compounds = Compounds(self.contexts)
        self.words = WordFinder(language, user, self.contexts, self.fold, lambda *symbol: self.numbers.names(*symbol))
        self.compares_words = language.compares_words and "spelling" not in user.skip
        self.checks_words = self.compares_words or not language.spaced
        self.compounds: Cache[str, Phrase] = Cache(
            lambda word: Phrase("compound", word, word, lambda: word, free_spacing=True, whole_only=True)
        )
        if language.has_marks or language.rules.latin_glosses or language.rules.words_like_acronyms:
            self.distinctions = Distinctions(language, self.contexts, self.fold)
        self.number_anchor = re.compile(language.rules.numbers.anchor)
        self.chunks = Cache(self.read if self.keeps_punctuation else self._read_chunk, limit=100_000)
        self.sentences = Cache(self.read, limit=1_000)
        """In an unspaced script: a reference recurs for every system, and so does what they get right."""
        self.marked = Cache(self._read_marked, limit=2_000)
        self.decided = Cache(self._decided)
        self.runs = Runs(
            self.words,
            lambda chunk: self.numbers.may_stand_beside(chunk),
            lambda cue, neighbour: self.numbers.cues.fits(cue, neighbour),
            self.chunks,
            self.read,
            language.rules.numbers,
        )
        self.letters = Letters(language, self.fold)
        is_plain = self.by_character and not language.spaced and not self.keeps_punctuation
        signs = [*self.words.users.entries, *self.words.listed.entries, *(sign for sign, _ in self.words.triggers)]
        signs += [sign for rule in self.markup.rules for sign in rule.needs]
        self.plain_sentences = PlainSentences(language, signs) if is_plain else None

    @cached_property
    def numbers(self) -> NumberFinder:
        from lang_rules.numbers.finder import NumberFinder

        return NumberFinder(self.language, self.number_anchor, self.fold)

    @cached_property
    def addresses(self) -> Addresses:
        return Addresses(self.language, self.letters, lambda digits: self.numbers.find(digits))

    def fold(self, text: str) -> str:
        """Text of a rule, as it would be if a transcript held it and no rule applied."""
        return " ".join(words_of(self.lower(self.language.prepare(text))))

    def words_in(self, text: str) -> list[str]:
        return (words_and_marks_of if self.keeps_punctuation else words_of)(self.lower(text))

    def spellings(self, tokens: Sequence[str], start: int, end: int) -> Iterable[Span]:
        if self.has_spellings:
            yield from self.language.spellings(tokens, start, end)
        if self.forgives_compounds:
            yield from (Span(at, at + 1, self.compounds[tokens[at]]) for at in range(start, end))

    def pieces(self, text: str, is_reference: bool) -> list[Piece]:
        if self.user.rewrites:
            text = self.user.rewritten(text)
        if not self.language.spaced or len(text) > _LONGEST_SENTENCE:
            if self.plain_sentences and (plain := self.plain_sentences.piece(text)):
                return [plain]
            return self._with_markup(text, is_reference) if self.markup.may_be_in(text) else self._speech(text)
        # Most short texts need no more than their chunks, and the chunks know what else is needed.
        pieces, needs = list(map(self.chunks.__getitem__, chunks := text.split())), 0
        for piece in pieces:
            if piece.needs:
                needs |= piece.needs
        if not needs:
            return pieces
        if needs & _MARKUP:
            return self._with_markup(text, is_reference)
        joined = self.runs.joined(chunks, pieces) if needs & _JOINING else pieces
        return self._in_context(joined) if needs & _CONTEXT or len(joined) < len(pieces) else joined

    def _with_markup(self, text: str, is_reference: bool) -> list[Piece]:
        parts = self.markup.split(text, is_reference)
        return [
            piece for part in parts for piece in (self._speech(part) if isinstance(part, str) else [self.marked[part]])
        ]

    def _read_marked(self, marked: Marked) -> Piece:
        kind, text, said = marked
        if kind == GLOSS:
            return self.choice("optional", text, OneOf(said), rule=GLOSS)
        if said:
            return self.choice(kind, text, OneOf(said))
        piece = Piece(text, self.split(""))
        piece.add(Span(0, 0, Phrase(kind, text, "")), (0, len(text)))
        return piece

    def _speech(self, text: str) -> list[Piece]:
        if not self.language.spaced:
            text = " ".join(text.split())
            return [self.sentences[text] if len(text) <= _LONGEST_SENTENCE else self.read(text)]
        chunks = text.split()
        return self._in_context(self.runs.joined(chunks, list(map(self.chunks.__getitem__, chunks))))

    def _in_context(self, pieces: list[Piece]) -> list[Piece]:
        for at, piece in enumerate(pieces):
            if piece.undecided:
                before = "".join([f"{other.text} " for other in pieces[max(at - _NEIGHBOURS, 0) : at]])
                after = "".join([f" {other.text}" for other in pieces[at + 1 : at + 1 + _NEIGHBOURS]])
                phrases = [self.contexts.phrase_of(span, piece.text, before, after) for span in piece.undecided]
                pieces[at] = self.decided[piece, tuple(phrases)]
        return pieces

    def _decided(self, choice: tuple[Piece, Sequence[Phrase | None]]) -> Piece:
        piece, phrases = choice
        return self._piece(piece.text, _with_phrases(piece.undecided, phrases))

    def _read_chunk(self, chunk: str) -> Piece:
        """Most new chunks are a word that no rule knows, and then this gives what `read` does much sooner."""
        found = _PLAIN_WORD(chunk)
        if (
            not found
            or self.words.may_know(found[1].lower())
            or self.language.prepare(chunk) != chunk
            or self._has_number(chunk)
            or self.runs.joins(chunk, False)
        ):
            return self.read(chunk)
        piece = Piece(chunk, self.split(self.lower(found[1])))
        piece.pauses = (len(piece.tokens),) if found[2] else ()
        if self.accents and not chunk.isascii():
            piece.open_spans = list(self.accents.spans(piece.tokens))
        return piece

    def read(self, text: str, cues: frozenset[str] = frozenset()) -> Piece:
        """Apply every rule to some text. Given the cues at its edges, a run of chunks reads as inside the whole."""
        raw, text = text, self.language.prepare(text)
        has_number = self._has_number(text)
        around = Surroundings(cues) if has_number and self.language.spaced else None
        spans = self._spans(text, has_number, around)
        if any(span.phrase.in_context for span in spans):
            piece = self._piece(text, _with_phrases(spans, [self.contexts.phrase_of(span, text) for span in spans]))
            piece.undecided = spans
        else:
            piece = self._piece(text, spans)
        if self.language.spaced:
            piece.joins = self.runs.joins(text, has_number)
            piece.cues = around.asked if around else ()
            has_markup = bool(self.markup.may_be_in(f" {raw}"))
            piece.needs = _JOINING * bool(piece.joins) | _CONTEXT * bool(piece.undecided) | _MARKUP * has_markup
        return piece

    def _piece(self, text: str, spans: list[Span]) -> Piece:
        tokens: Any = self.split("")
        piece = Piece(text, tokens)
        pauses: list[int] = []
        at = 0
        for start, end, phrase in spans:
            tokens += self._plain(text[at:start], len(tokens), pauses)
            said = self.split(phrase.default)
            piece.add(Span(len(tokens), len(tokens) + len(said), phrase), (start, end))
            tokens += said
            at = end
        piece.tokens = tokens + self._plain(text[at:], len(tokens), pauses)
        piece.pauses = tuple(pauses)
        if self.distinctions and self.language.spaced and not text.islower():
            piece.acronyms = self.distinctions.acronyms_in(piece)
        if self.accents and not text.isascii():
            piece.open_spans = [*piece.open_spans, *self.accents.spans(piece.tokens)]
        return piece

    def _has_number(self, text: str) -> bool:
        return "number" not in self.skip and bool(self.number_anchor.search(text))

    def _plain(self, text: str, position: int, pauses: list[int]) -> Sequence[str]:
        """The tokens of text without spans. Its pauses are added, counted from `position`."""
        text = self.lower(text)
        if not text or text.isalpha():
            return self.split(text)
        if self.keeps_punctuation:
            return self.split(" ".join(self.words_in(text)))
        tokens: Any = self.split("")
        for clause in PAUSE.split(text):
            if clause:
                tokens += self.split(clause if clause.isalpha() else " ".join(words_of(clause)))
            pauses.append(position + len(tokens))
        pauses.pop()
        return tokens  # type: ignore[no-any-return]

    def _spans(self, text: str, has_number: bool, around: Surroundings | None) -> list[Span]:
        """A user's rules come first, then addresses, then numbers, then words."""
        spans = list(self.words.find_users(text)) if self.words.users.entries else []
        if ("." in text or "@" in text) and _MAY_HOLD_ADDRESS(text):
            spans = _with_gaps_read(text, spans, self.addresses.find)
        if has_number:
            spans = _with_gaps_read(text, spans, lambda gap: self.numbers.find(gap, around))
        if spans:
            found = [span for start, end in _gaps(text, spans) for span in self.words.find(text, start, end)]
            spans = sorted(spans + found, key=attrgetter("start")) if found else spans
        else:
            spans = self.words.find(text, 0, len(text))
        if (has_number or self.letters.table or "_" in text) and text != text.lower():
            return self.letters.added_to(text, spans)
        return spans


def _gaps(text: str, spans: list[Span]) -> Iterable[tuple[int, int]]:
    return zip([0, *(span.end for span in spans)], [*(span.start for span in spans), len(text)], strict=True)


def _with_gaps_read(text: str, spans: list[Span], find: Callable[[str], Iterable[Span]]) -> list[Span]:
    """The spans, and those that `find` gives for the text between them."""
    if not spans:
        return list(find(text))
    found = [
        Span(start + span.start, start + span.end, span.phrase)
        for start, end in _gaps(text, spans)
        for span in find(text[start:end])
    ]
    return sorted(spans + found, key=attrgetter("start"))


def _with_phrases(spans: Sequence[Span], phrases: Sequence[Phrase | None]) -> list[Span]:
    return [Span(span.start, span.end, phrase) for span, phrase in zip(spans, phrases, strict=True) if phrase]
