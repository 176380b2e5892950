"""A phrase's readings as a graph of tokens, and whether the other side could be saying any of them."""

from collections.abc import Callable, Sequence
from itertools import islice

from lang_rules import Cache, OneOf, Phrase, Readings, Span, each_reading

MOST_SPELLINGS = 64


class Node:
    """A place inside a reading."""

    __slots__ = ("by_initial", "edges", "is_end", "successors")

    def __init__(self, edges: tuple[tuple[str, Node], ...], is_end: bool) -> None:
        self.edges = edges
        self.is_end = is_end
        self.successors = tuple(dict.fromkeys(node for _, node in edges))
        self.by_initial: dict[str, list[tuple[str, Node]]] = {}
        for edge in edges:
            self.by_initial.setdefault(edge[0][0], []).append(edge)


class Graph:
    """What the search walks. Its size is the sum of the choices, not their product."""

    __slots__ = ("start", "tokens")

    def __init__(self, readings: Readings, split: Callable[[str], Sequence[str]]) -> None:
        nodes: dict[tuple[tuple[tuple[str, Node], ...], bool], Node] = {}
        built: dict[tuple[int, Node], Node] = {}
        self.tokens: set[str] = set()

        def node(edges: tuple[tuple[str, Node], ...], is_end: bool) -> Node:
            if (edges, is_end) not in nodes:
                nodes[edges, is_end] = Node(edges, is_end)
            return nodes[edges, is_end]

        def before(part: Readings, after: Node) -> Node:
            if isinstance(part, str):
                for token in reversed(split(part)):
                    self.tokens.add(token)
                    after = node(((token, after),), False)
                return after
            key = (id(part), after)
            if key not in built:
                if isinstance(part, OneOf):
                    starts = [before(option, after) for option in part]
                    edges = tuple(dict.fromkeys(edge for start in starts for edge in start.edges))
                    after = node(edges, any(start.is_end for start in starts))
                else:
                    for earlier in reversed(part):
                        after = before(earlier, after)
                built[key] = after
            return built[key]

        self.start = before(readings, node((), True))

    def is_said_in(self, text: str) -> bool:
        """Whether a text without spaces holds a whole reading."""
        places = {(self.start, at) for at, letter in enumerate(text) if letter in self.start.by_initial}
        while places and not any(node.is_end for node, _ in places):
            places = {
                (following, at + len(token))
                for node, at in places
                for token, following in node.by_initial.get(text[at : at + 1], ())
                if text.startswith(token, at)
            }
        return bool(places) or self.start.is_end


class Prospects:
    """Most spans cannot lower the cost, and a look is much quicker than a search."""

    def __init__(self, split: Callable[[str], Sequence[str]]) -> None:
        self.split = split
        self.word_graphs = Cache(self._graph)
        self.number_graphs = Cache(self._graph, limit=1_000)  # Each is some hundred times as large.
        self.spellings = Cache(_other_spellings)

    def graph_of(self, phrase: Phrase) -> Graph:
        return (self.number_graphs if phrase.is_exact else self.word_graphs)[phrase]

    def promising(
        self, spans: Sequence[Span], other_tokens: Sequence[str], other_spans: Sequence[Span], near_misses: bool = True
    ) -> list[Span]:
        """Those of which the other side says a reading or a near miss of one, or writes the meaning differently."""
        text = other_tokens if isinstance(other_tokens, str) else "".join(other_tokens)
        meant = {meaning for span in other_spans for meaning in span.phrase.meanings} if spans else set()
        return [
            span
            for span in spans
            if self._may_be_said(phrase := span.phrase, other_tokens, text, near_misses)
            or (not meant.isdisjoint(phrase.meanings) and _has_other_twin(phrase, other_spans))
        ]

    def _may_be_said(self, phrase: Phrase, tokens: Sequence[str], text: str, near_misses: bool) -> bool:
        if phrase.whole_only:
            return any(map(text.__contains__, self.spellings[phrase]))
        graph = self.graph_of(phrase)
        if not near_misses:
            return graph.is_said_in(text)
        if graph.start.is_end or phrase.is_stated or not graph.tokens.isdisjoint(tokens):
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
