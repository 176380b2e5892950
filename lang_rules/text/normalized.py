"""What a normalizer returns."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import Any

from lang_rules.spans import Span


def _caseless(text: str) -> str:
    """As long as the text: İ is the one capital whose lower case is longer. I may be the capital of ı."""
    return text.replace("İ", "i").lower().replace("ı", "i")


class Piece:
    """A part of a text that reads the same wherever it stands, so that it can be cached."""

    __slots__ = (
        "acronyms",
        "cues",
        "joins",
        "known_places",
        "needs",
        "open_spans",
        "pauses",
        "places",
        "spans",
        "text",
        "tokens",
        "undecided",
    )

    def __init__(self, text: str, tokens: Sequence[str]) -> None:
        self.tokens = tokens
        self.text = text
        """As the rules saw it."""
        self.spans: Sequence[Span] = ()
        self.places: Sequence[tuple[int, int]] = ()
        """Where each span stands in `text`."""
        self.open_spans: Sequence[Span] = ()
        """The spans that have other readings."""
        self.pauses: Sequence[int] = ()
        """The tokens that a comma or the like stands before."""
        self.joins = 0
        """Whether a rule may read it together with its neighbours: see `runs.Joins`."""
        self.cues: Collection[str] = ()
        """What its numbers want to know about the words next to it."""
        self.acronyms: Sequence[tuple[int, str]] = ()
        """See `Distinctions.acronyms_in`."""
        self.undecided: Sequence[Span] = ()
        """If any span depends on its neighbours: all the spans, by their places in `text`."""
        self.needs = 0
        """What a text that holds it needs beyond its chunks, as bits. For most pieces that is nothing."""
        self.known_places: Sequence[tuple[int, int]] = ()
        """What `token_places` gave, once it has been asked."""

    def add(self, span: Span, place: tuple[int, int]) -> None:
        if (
            not isinstance(self.spans, list)
            or not isinstance(self.places, list)
            or not isinstance(self.open_spans, list)
        ):
            self.spans, self.places, self.open_spans = [], [], []
        self.spans.append(span)
        self.places.append(place)
        if span.phrase.readings:
            self.open_spans.append(span)

    def token_places(self) -> Sequence[tuple[int, int]]:
        """Where each token stands in `text`."""
        text = _caseless(self.text)
        rewritten = {
            index: place
            for (start, end, phrase), place in zip(self.spans, self.places, strict=True)
            if "".join(phrase.default.split()) != "".join(phrase.written.lower().split())
            for index in range(start, end)
        }
        resumes = {span.end: place[1] for span, place in zip(self.spans, self.places, strict=True)}
        places, at = [], 0
        for index, token in enumerate(self.tokens):
            at = max(at, resumes.get(index, 0))
            found = text.find(_caseless(token), at, at + len(token) + 80)
            start, at = rewritten.get(index) or (
                (found, found + len(token)) if found >= 0 else (at, min(len(text), at + len(token)))
            )
            places.append((start, at))
        self.known_places = places
        return places


class Normalized:
    """A text's tokens in their default reading. Places are worked out only when asked for."""

    __slots__ = ("_tokens", "compact", "open_spans", "pieces", "source")

    def __init__(self, source: str, pieces: list[Piece], by_character: bool = False) -> None:
        tokens: Any = "" if by_character else []
        open_spans: list[Span] = []
        for piece in pieces:
            if piece.open_spans:
                at = len(tokens)
                for start, end, phrase in piece.open_spans:
                    open_spans.append(tuple.__new__(Span, (at + start, at + end, phrase)))  # Twice as fast as Span().
            tokens += piece.tokens
        self.source, self.pieces = source, pieces
        self.compact: Sequence[str] = tokens
        """The tokens; characters as one string."""
        self._tokens: list[str] | None = None if by_character else tokens
        self.open_spans = open_spans
        """The spans that have other readings."""

    @property
    def tokens(self) -> list[str]:
        if self._tokens is None:
            self._tokens = list(self.compact)
        return self._tokens

    def placed(self) -> Iterable[tuple[int, Piece]]:
        """Each piece, after the position of its first token."""
        return zip(accumulate((len(piece.tokens) for piece in self.pieces), initial=0), self.pieces, strict=False)

    def piece_ends(self) -> Iterable[int]:
        """The positions in `tokens` at which a piece ends."""
        return accumulate(len(piece.tokens) for piece in self.pieces)

    def spans(self) -> list[Span]:
        """All that the rules recognized, with positions in `tokens`."""
        return [Span(at + start, at + end, what) for at, piece in self.placed() for start, end, what in piece.spans]

    def pauses(self) -> list[int]:
        """The positions in `tokens` that a comma or the like stands before, in order."""
        pauses, at = [], 0
        for piece in self.pieces:
            for pause in piece.pauses:
                pauses.append(at + pause)
            at += len(piece.tokens)
        return pauses

    def span_places(self) -> list[tuple[int, int]]:
        """Where each of `spans()` stands in the source."""
        starts = accumulate((len(piece.text) + 1 for piece in self.pieces), initial=0)
        placed = zip(starts, self.pieces, strict=False)
        return self._in_source([(at + start, at + end) for at, piece in placed for start, end in piece.places])

    def token_places(self) -> list[tuple[int, int]]:
        """Where each token comes from in the source. The tokens of a rewritten span all have the span's place."""
        places, at = [], 0
        for piece in self.pieces:
            for start, end in piece.known_places or piece.token_places():
                places.append((at + start, at + end))
            at += len(piece.text) + 1
        return self._in_source(places)

    def _in_source(self, places: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Folding and splitting move characters a little; an alignment says where to."""
        seen, source = _caseless(" ".join([piece.text for piece in self.pieces])), _caseless(self.source)
        if seen == source:
            return places
        from rapidfuzz.distance import Levenshtein

        blocks = Levenshtein.opcodes(seen, source, score_hint=31).as_list()
        blocks = [block for block in blocks if block[1] < block[2]]
        ends = [block[2] for block in blocks]

        def moved(position: int, is_end: bool) -> int:
            if not blocks:
                return 0
            _, start, _, source_start, source_end = blocks[min(bisect_left(ends, position + 1 - is_end), len(ends) - 1)]
            return min(source_start + position - start, source_end)

        return [(moved(start, False), max(moved(start, False), moved(end, True))) for start, end in places]
