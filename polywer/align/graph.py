"""A phrase's readings as a graph of tokens, which a search can walk."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from lang_rules import OneOf, Readings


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
    """Its size is the sum of the choices, not their product."""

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
