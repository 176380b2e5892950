"""Charge for words that matched only because a fold dropped what both sides had written."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lang_rules import Normalized, Normalizer, Phrase
from polywer.align.rewriting import Rewrite, with_plain_steps

if TYPE_CHECKING:
    from lang_rules import Distinctions, Mark


def with_distinctions(
    rewrites: list[Rewrite],
    reference: Normalized,
    hypothesis: Normalized,
    distinctions: Distinctions,
    normalizer: Normalizer,
) -> list[Rewrite]:
    """The rewrites, and one that costs 1 for each place where the sides' marks differ."""
    marks = distinctions.between(reference, hypothesis)
    if not marks:
        return rewrites
    ends = len(reference.tokens), len(hypothesis.tokens)
    last = Rewrite((ends[0], ends[0]), (ends[1], ends[1]), (), None, 0)
    result = []
    for step in (*with_plain_steps(rewrites, reference.tokens, hypothesis.tokens), last):
        i, j = step.reference[0], step.hypothesis[0]
        mine, theirs = marks[0].get(i), marks[1].get(j)
        if mine and theirs and distinctions.differ(mine, theirs):
            del marks[0][i]
            phrase = Phrase(theirs.kind, theirs.written, theirs.key)
            if not theirs.key:
                result.append(Rewrite((i, i), (j, j), (_unlike("", theirs, normalizer),), phrase, 1))
            elif step.tokens and not step.cost:
                tokens = step.tokens
                step = step._replace(
                    tokens=(*tokens[:-1], _unlike(tokens[-1], theirs, normalizer)), phrase=phrase, cost=1
                )
        if step.phrase:
            result.append(step)
    return result


def _unlike(token: str, mark: Mark, normalizer: Normalizer) -> str:
    """A token that is one unit away from `token`. Where it can, it shows what the hypothesis wrote."""
    written = "".join(mark.written.split())
    if normalizer.by_character:
        return written[0] if written and written[0] != token else "*"
    return written if written not in ("", token) and normalizer.unit != "char" else token + "*"
