"""Which spans could lower the cost at all. Most cannot, and a look is much quicker than a search."""

from collections.abc import Callable, Sequence
from itertools import islice

from lang_rules import Cache, Phrase, Span, each_reading
from polywer.align.graph import Graph

MOST_SPELLINGS = 64


class Prospects:
    def __init__(self, split: Callable[[str], Sequence[str]]) -> None:
        self.split = split
        self.word_graphs = Cache(self._graph)
        self.number_graphs = Cache(self._graph, limit=1_000)  # Each is some hundred times as large.
        self.spellings = Cache(_other_spellings)

    def graph_of(self, phrase: Phrase) -> Graph:
        return (self.number_graphs if phrase.kind == "number" else self.word_graphs)[phrase]

    def promising(self, spans: Sequence[Span], other_tokens: Sequence[str], other_spans: Sequence[Span]) -> list[Span]:
        """Those of which the other side says a reading or a part of one, or writes the meaning differently."""
        text = other_tokens if isinstance(other_tokens, str) else "".join(other_tokens)
        meant = {meaning for span in other_spans for meaning in span.phrase.meanings} if spans else set()
        return [
            span
            for span in spans
            if self._may_be_said(phrase := span.phrase, other_tokens, text)
            or (not meant.isdisjoint(phrase.meanings) and _has_other_twin(phrase, other_spans))
        ]

    def _may_be_said(self, phrase: Phrase, tokens: Sequence[str], text: str) -> bool:
        if phrase.whole_only:
            return any(map(text.__contains__, self.spellings[phrase]))
        graph = self.graph_of(phrase)
        if graph.start.is_end or not graph.tokens.isdisjoint(tokens):
            return True
        return phrase.free_spacing and any(map(text.__contains__, graph.tokens))

    def _graph(self, phrase: Phrase) -> Graph:
        return Graph(phrase.readings() if phrase.readings else phrase.default, self.split)


def _has_other_twin(phrase: Phrase, spans: Sequence[Span]) -> bool:
    return any(phrase.default != span.phrase.default and phrase.shares_meaning(span.phrase) for span in spans)


def _other_spellings(phrase: Phrase) -> list[str]:
    """Without spaces. Too many are given as the empty text, which any text holds."""
    readings = list(islice(each_reading(phrase.readings() if phrase.readings else phrase.default), MOST_SPELLINGS))
    others = (words for words in map(str.split, readings) if phrase.free_spacing or words != phrase.default.split())
    return [""] if len(readings) == MOST_SPELLINGS else list(map("".join, others))
