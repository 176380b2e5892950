"""The cheapest way through a short stretch of two texts, when spans may be read in any of their ways."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from lang_rules import Phrase, Span
from polywer.align.levenshtein import distance
from polywer.align.prospects import Graph, Node, Prospects


class Excerpt(NamedTuple):
    """A stretch of one text. Positions count from its start."""

    tokens: tuple[str, ...]
    spans: tuple[Span, ...]
    pauses: tuple[int, ...]


class Bridge(NamedTuple):
    """Tokens of the two texts that a reading pairs."""

    reference: tuple[int, int]
    hypothesis: tuple[int, int]
    phrase: Phrase
    walked: int = 0
    """The side whose tokens say the reading of a span on the other: 0 for the reference, 1 for the hypothesis."""
    wrong: tuple[int, ...] = ()
    """Tokens of that side that are not in the reading."""
    missing: tuple[int, ...] = ()
    """Where that side lacks a token of the reading."""

    @property
    def cost(self) -> int:
        return len(self.wrong) + len(self.missing)


MOST_STATES = 20_000
"""Real text needs about a hundred. Beyond this the search starts again, with no near misses and ten times the room."""
MANY_ERRORS, MANY_SPANS = 32, 4
"""Where a stretch has more of both, as when a recognizer loops on a number, a near miss would be chance. There only
whole readings count."""

# How far a walk through a reading has come. One that never hits a token is no near miss, so it does not count.
_FRESH, _STARTED, _HIT = range(3)

type _Between = tuple[int, int]
"""Outside any span: a position on each side."""
type _Inside = tuple[_Walk, Node, int, int, int]
"""The walk, the place in its reading, the other side's token and the characters of it that are used, the progress."""
type _State = _Between | _Inside


class _Track:
    """A side with an empty token in each empty span, so that optional text can be said only once."""

    def __init__(self, side: Excerpt, spans: list[Span]) -> None:
        empty = sorted((span for span in spans if span.start == span.end), key=itemgetter(0))
        gaps = [span.start for span in empty]
        self.tokens = list(side.tokens)
        self.origins = list(range(len(side.tokens) + 1))
        """For each position, the position on the side."""
        self.spans: list[Span] = []
        for earlier, (position, _, phrase) in enumerate(empty):
            self.tokens.insert(position + earlier, "")
            self.origins.insert(position + earlier, position)
            self.spans.append(Span(position + earlier, position + earlier + 1, phrase))
        self.spans += [
            Span(start + bisect_right(gaps, start), end + bisect_left(gaps, end), phrase)
            for start, end, phrase in spans
            if start < end
        ]
        self.pauses = {position + bisect_right(gaps, position) for position in side.pauses}


class _Walk:
    """A span, and the other side's tokens, which may say one of its readings."""

    __slots__ = ("graph", "other", "owner", "pauses", "span")

    def __init__(self, owner: int, span: Span, graph: Graph, other: _Track) -> None:
        self.owner, self.span, self.graph, self.other = owner, span, graph, other
        self.pauses = () if span.phrase.crosses_pauses else other.pauses

    def free_moves(self, node: Node, at: int, used: int, progress: int) -> Iterator[_State]:
        tokens = self.other.tokens
        if node.is_end and not used:
            is_silent = progress == _FRESH and node is self.graph.start
            if progress == _HIT or is_silent or self.span.phrase.is_stated:
                yield (at, self.span.end) if self.owner else (self.span.end, at)
        if at == len(tokens):
            return
        if not tokens[at]:
            yield self, node, at + 1, 0, progress
        elif used or not progress or at not in self.pauses:
            for word, following in node.by_initial.get(tokens[at][used], ()):
                if not used and word == tokens[at]:
                    yield self, following, at + 1, 0, _HIT
                elif self.span.phrase.free_spacing and (end := self._across_spaces(word, at, used)):
                    yield self, following, *end, _HIT

    def _across_spaces(self, word: str, at: int, used: int) -> tuple[int, int] | None:
        tokens = self.other.tokens
        while not (rest := tokens[at][used:]).startswith(word):
            if not word.startswith(rest) or at + 1 == len(tokens) or at + 1 in self.pauses:
                return None
            word, at, used = word[len(rest) :], at + 1, 0
        return (at + 1, 0) if word == rest else (at, used + len(word))

    def errors(self, node: Node, at: int, used: int, progress: int) -> Iterator[_State]:
        if used or self.span.phrase.whole_only:
            return
        for following in node.successors:
            yield self, following, at, 0, progress
        if at < len(self.other.tokens) and self.other.tokens[at] and not (progress and at in self.pauses):
            for following in (*node.successors, node) if progress else node.successors:
                yield self, following, at + 1, 0, progress or _STARTED


class _Search:
    def __init__(self, reference: _Track, hypothesis: _Track, graph_of: Callable[[Phrase], Graph]) -> None:
        self.tracks = reference, hypothesis
        self.walks: tuple[dict[int, list[_Walk]], ...] = ({}, {})
        for owner, (track, other) in enumerate((self.tracks, self.tracks[::-1])):
            for span in track.spans:
                self.walks[owner].setdefault(span.start, []).append(_Walk(owner, span, graph_of(span.phrase), other))
        self.twins: dict[_Between, dict[_Between, Phrase]] = {}
        for mine in reference.spans:
            for theirs in hypothesis.spans:
                if mine.phrase.shares_meaning(theirs.phrase):
                    self.twins.setdefault((mine.start, theirs.start), {})[mine.end, theirs.end] = mine.phrase

    def cheapest_path(self, below: int, near_misses: bool = True) -> list[_State]:
        """Breadth first, by cost: all that is free is tried before the next error. Empty if none is cheap enough.

        It ends where no span is left, as the rest is a plain distance.
        """
        mine, theirs = (track.tokens for track in self.tracks)
        last_mine, last_theirs = (max(walks, default=-1) for walks in self.walks)
        parents: dict[_State, _State | None] = {(0, 0): None}
        level: list[_State] = [(0, 0)]
        cost, limit, best = 0, below, None
        while cost < limit:
            unfinished = []
            for state in level:
                if len(state) != 2:
                    moves = state[0].free_moves(*state[1:])
                elif state[0] <= last_mine or state[1] <= last_theirs:
                    moves = self._free_moves(*state)
                else:
                    if (total := cost + distance(mine[state[0] :], theirs[state[1] :])) < limit:
                        limit, best = total, state
                    continue
                unfinished.append(state)
                for move in moves:
                    if move not in parents:
                        parents[move] = state
                        level.append(move)
            if len(parents) > MOST_STATES * (1 if near_misses else 10):
                return self.cheapest_path(below, near_misses=False) if near_misses else []
            cost, level = cost + 1, []
            for state in () if cost >= limit else unfinished if near_misses else filter(_is_between, unfinished):
                for move in self._errors(*state) if len(state) == 2 else state[0].errors(*state[1:]):
                    if move not in parents:
                        parents[move] = state
                        level.append(move)
        path: list[_State] = [best] if best else []
        while path and (parent := parents[path[-1]]):
            path.append(parent)
        return path[::-1]

    def _free_moves(self, i: int, j: int) -> Iterator[_State]:
        mine, theirs = self.tracks[0].tokens[i : i + 1], self.tracks[1].tokens[j : j + 1]
        if mine and mine == theirs:
            yield i + 1, j + 1
        if mine == [""]:
            yield i + 1, j
        if theirs == [""]:
            yield i, j + 1
        yield from self.twins.get((i, j), ())
        for walk in self.walks[0].get(i, ()):
            yield walk, walk.graph.start, j, 0, _FRESH
        for walk in self.walks[1].get(j, ()):
            yield walk, walk.graph.start, i, 0, _FRESH

    def _errors(self, i: int, j: int) -> Iterator[_State]:
        more_mine, more_theirs = i < len(self.tracks[0].tokens), j < len(self.tracks[1].tokens)
        if more_mine and more_theirs:
            yield i + 1, j + 1
        if more_mine:
            yield i + 1, j
        if more_theirs:
            yield i, j + 1

    def bridges(self, path: list[_State]) -> Iterator[Bridge]:
        start: _Between = (0, 0)
        inside: list[_Inside] = []
        for state in path[1:]:
            if len(state) != 2:
                inside.append(state)
                continue
            mine, theirs = ((track.origins[start[n]], track.origins[state[n]]) for n, track in enumerate(self.tracks))
            if inside:
                yield _walked_bridge(mine, theirs, inside)
            elif phrase := self.twins.get(start, {}).get(state):
                yield Bridge(mine, theirs, phrase)
            start, inside = state, []


def _is_between(state: _State) -> bool:
    return len(state) == 2


def _walked_bridge(mine: tuple[int, int], theirs: tuple[int, int], states: list[_Inside]) -> Bridge:
    walk = states[0][0]
    errors = [
        (state[2], following[2])
        for state, following in pairwise(states)
        if following not in walk.free_moves(*state[1:])
    ]
    wrong = tuple(walk.other.origins[at] for at, after in errors if after > at)
    missing = tuple(walk.other.origins[at] for at, after in errors if after == at)
    return Bridge(mine, theirs, walk.span.phrase, 1 - walk.owner, wrong, missing)


def _has_many_spans(side: Excerpt) -> bool:
    return sum(not span.phrase.whole_only for span in side.spans) > MANY_SPANS


def cheapest_bridges(reference: Excerpt, hypothesis: Excerpt, prospects: Prospects) -> list[Bridge]:
    """The readings to use, in order, for the fewest errors. None where the default readings are as good."""
    plain = distance(reference.tokens, hypothesis.tokens)
    if not plain:
        return []
    near_misses = plain <= MANY_ERRORS or not (_has_many_spans(reference) or _has_many_spans(hypothesis))
    mine = prospects.promising(reference.spans, hypothesis.tokens, hypothesis.spans, near_misses)
    theirs = prospects.promising(hypothesis.spans, reference.tokens, reference.spans, near_misses)
    if not (mine or theirs):
        return []
    search = _Search(_Track(reference, mine), _Track(hypothesis, theirs), prospects.graph_of)
    return [
        bridge
        for bridge in search.bridges(search.cheapest_path(plain, near_misses))
        if bridge.cost
        < distance(reference.tokens[slice(*bridge.reference)], hypothesis.tokens[slice(*bridge.hypothesis)])
    ]
