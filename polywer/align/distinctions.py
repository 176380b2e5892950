"""Charge for words that matched only because a fold dropped what both sides had written."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lang_rules import Normalized, Normalizer, Phrase
from polywer.align.levenshtein import blocks
from polywer.align.rewriting import Rewrite

if TYPE_CHECKING:
    from lang_rules import Distinctions, Mark, Marks


def with_distinctions(
    rewrites: list[Rewrite],
    reference: Normalized,
    hypothesis: Normalized,
    marks: tuple[Marks, Marks],
    distinctions: Distinctions,
    normalizer: Normalizer,
) -> list[Rewrite]:
    """The rewrites, and one that costs 1 for each place where the sides' marks differ."""
    result = []
    for step in _steps(rewrites, reference.tokens, hypothesis.tokens, marks):
        i, j = step.reference[0], step.hypothesis[0]
        mine, theirs = marks[0].get(i), marks[1].get(j)
        if mine and theirs and distinctions.differ(mine, theirs):
            del marks[0][i]
            phrase = Phrase(theirs.kind, theirs.written, theirs.key)
            if not theirs.key:
                result.append(Rewrite((i, i), (j, j), (_unlike("", theirs, normalizer),), phrase, 1))
            elif step.tokens and not step.cost:
                tokens = (*step.tokens[:-1], _unlike(step.tokens[-1], theirs, normalizer))
                step = step._replace(tokens=tokens, phrase=phrase, cost=1)
        if step.phrase:
            result.append(step)
    return result


def _steps(
    rewrites: list[Rewrite], reference: Sequence[str], hypothesis: Sequence[str], marks: tuple[Marks, Marks]
) -> Iterator[Rewrite]:
    """The rewrites and, between them, each hit at a mark. Where errors start or the text ends, the step is empty."""
    marked = sorted(marks[0])
    i = j = 0
    for rewrite in (*rewrites, None):
        i_end, j_end = (rewrite.reference[0], rewrite.hypothesis[0]) if rewrite else (len(reference), len(hypothesis))
        if bisect_left(marked, i) < bisect_left(marked, i_end):
            for action, a, b, c, _ in blocks(reference[i:i_end], hypothesis[j:j_end]):
                for at in marked[
                    bisect_left(marked, i + a) : bisect_left(marked, i + (b if action == "equal" else a + 1))
                ]:
                    other = j + c + at - i - a
                    size = action == "equal"
                    yield Rewrite(
                        (at, at + size), (other, other + size), tuple(hypothesis[other : other + size]), None, 0
                    )
        yield rewrite or Rewrite((i_end, i_end), (j_end, j_end), (), None, 0)
        if rewrite:
            i, j = rewrite.reference[1], rewrite.hypothesis[1]


def _unlike(token: str, mark: Mark, normalizer: Normalizer) -> str:
    """A token that is one unit away from `token`. Where it can, it shows what the hypothesis wrote."""
    written = "".join(mark.written.split())
    if normalizer.by_character:
        return written[0] if written and written[0] != token else "*"
    return written if written not in ("", token) and normalizer.unit != "char" else token + "*"
