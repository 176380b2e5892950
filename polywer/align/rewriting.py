"""Rewrite a stretch of hypothesis so that a plain alignment charges just what the readings leave."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lang_rules import Phrase, Span
from polywer.align.levenshtein import Edit, blocks, distance, edits
from polywer.align.prospects import Prospects
from polywer.align.search import Bridge, Excerpt, cheapest_bridges


class Rewrite(NamedTuple):
    """Hypothesis tokens that are replaced, and the reference tokens that they stand against."""

    reference: tuple[int, int]
    hypothesis: tuple[int, int]
    tokens: tuple[str, ...]
    phrase: Phrase | None
    cost: int
    """The errors that are left: 0 where all is forgiven."""


def rewrite_stretch(sides: tuple[Excerpt, Excerpt], prospects: Prospects, by_character: bool) -> list[Rewrite]:
    rewrites = [
        Rewrite(bridge.reference, bridge.hypothesis, _as_reference(bridge, *sides), bridge.phrase, bridge.cost)
        for bridge in cheapest_bridges(*sides, prospects)
    ]
    if any(rewrite.cost for rewrite in rewrites) and _hides_errors(rewrites, *sides):
        rewrites = [rewrite for rewrite in rewrites if not rewrite.cost]
    numbers = [[span for span in side.spans if span.phrase.is_exact] for side in sides]
    if not any(numbers[owner] and (numbers[1 - owner] or sides[1 - owner].pauses) for owner in (0, 1)):
        return rewrites
    steps = list(with_plain_steps(rewrites, sides[0].tokens, sides[1].tokens))
    for owner in (0, 1):
        for span in numbers[owner]:
            _charge_false_match(steps, sides, owner, span, by_character)
    return [step for step in steps if step.phrase]


def rewritten(tokens: Sequence[str], rewrites: Sequence[Rewrite]) -> list[str]:
    result: list[str] = []
    done = 0
    for rewrite in rewrites:
        result += tokens[done : rewrite.hypothesis[0]]
        result += rewrite.tokens
        done = rewrite.hypothesis[1]
    result += tokens[done:]
    return result


def _hides_errors(rewrites: list[Rewrite], reference: Excerpt, hypothesis: Excerpt) -> bool:
    """Whether the errors that near misses leave cancel out against their neighbours."""
    cost = sum(step.cost for step in with_plain_steps(rewrites, reference.tokens, hypothesis.tokens))
    return distance(reference.tokens, rewritten(hypothesis.tokens, rewrites)) < cost


def _as_reference(bridge: Bridge, reference: Excerpt, hypothesis: Excerpt) -> tuple[str, ...]:
    """The reference's own tokens, with as many of the hypothesis's edits as the near miss costs.

    Any n edits of a shortest script are n away from the reference; those at the wrong tokens are the telling ones.
    """
    mine, theirs = reference.tokens[slice(*bridge.reference)], hypothesis.tokens[slice(*bridge.hypothesis)]
    offset = bridge[bridge.walked][0]  # type: ignore[index]
    lacking = "delete" if bridge.walked else "insert"

    def rank(edit: Edit) -> float:
        at = offset + (edit[2] if bridge.walked else edit[1])
        if edit[0] == lacking:
            return min((abs(at - gap) / 1000 for gap in bridge.missing), default=3)
        return 0 if at in bridge.wrong else 2

    script = edits(mine, theirs)[::-1]
    kept = sorted(script, key=rank)[: bridge.cost]
    tokens = list(mine)
    for action, i, j in filter(kept.__contains__, script):
        tokens[i : i + (action != "insert")] = theirs[j : j + (action != "delete")]
    return tuple(tokens)


def with_plain_steps(rewrites: list[Rewrite], reference: Sequence[str], hypothesis: Sequence[str]) -> Iterator[Rewrite]:
    """The whole alignment: the rewrites and, between them, each hit and each run of errors."""
    i = j = 0
    for rewrite in (*rewrites, None):
        i_end, j_end = (rewrite.reference[0], rewrite.hypothesis[0]) if rewrite else (None, None)
        for action, *ends in blocks(reference[i:i_end], hypothesis[j:j_end]):
            a, b, c, d = i + ends[0], i + ends[1], j + ends[2], j + ends[3]
            if action != "equal":
                yield Rewrite((a, b), (c, d), tuple(hypothesis[c:d]), None, max(b - a, d - c))
                continue
            for n in range(b - a):
                yield Rewrite((a + n, a + n + 1), (c + n, c + n + 1), (hypothesis[c + n],), None, 0)
        if rewrite:
            yield rewrite
            i, j = rewrite.reference[1], rewrite.hypothesis[1]


def _charge_false_match(
    steps: list[Rewrite], sides: tuple[Excerpt, Excerpt], owner: int, span: Span, by_character: bool
) -> None:
    """A number that matched another number (`1:50`, `150`), or words across a comma, only sounds right: it costs 1."""
    mine = _flawless_steps(steps, owner, span)
    if not mine or not steps[mine[-1]].tokens:
        return
    other, last = sides[1 - owner], steps[mine[-1]]
    start, end = _range(steps[mine[0]], 1 - owner)[0], _range(last, 1 - owner)[1]
    rivals = [
        rival.phrase
        for rival in other.spans
        if rival.start < end and start < rival.end
        if rival.phrase.contradicts(span.phrase, rival[:2] == (start, end))
        if _flawless_steps(steps, 1 - owner, rival)
    ]
    if not rivals and (span.phrase.crosses_pauses or not any(start < pause < end for pause in other.pauses)):
        return
    if owner or rivals:
        written = "".join((span.phrase if owner else rivals[-1]).written.split())
        token = next((digit for digit in reversed(written) if digit.isdigit()), "#") if by_character else written
        tokens = (*last.tokens[:-1], token if token != last.tokens[-1] else "#")
    else:
        tokens = (*last.tokens[:-1], ",", last.tokens[-1])
    steps[mine[-1]] = last._replace(tokens=tokens, phrase=span.phrase, cost=1)


def _flawless_steps(steps: list[Rewrite], side: int, span: Span) -> list[int]:
    """The steps that hold a span, or none if one of them has an error."""
    found = [
        n for n, step in enumerate(steps) if span.start < _range(step, side)[1] and _range(step, side)[0] < span.end
    ]
    return [] if any(steps[n].cost for n in found) else found


def _range(step: Rewrite, side: int) -> tuple[int, int]:
    return step.hypothesis if side else step.reference
