"""What only the words of both texts can settle, in a language that is counted by character.

It forgives other spellings of a word (子供, 子ども), and charges for a digit that matched a part of one (千葉, 1000葉).
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter

from lang_rules import Normalized, Normalizer, Passage, Phrase, Place, Span
from polywer.align.levenshtein import rough_edits
from polywer.align.rewriting import Rewrite, rewritten, with_plain_steps

CONTEXT = 8
"""How many tokens on each side of a number a language sees."""
_IS_ROUND = re.compile(r"\d0*").fullmatch
_SPELLING = Phrase("spelling", "", "")


def with_whole_words(
    rewrites: list[Rewrite], reference: Normalized, hypothesis: Normalized, normalizer: Normalizer
) -> list[Rewrite]:
    if reference.open_spans or hypothesis.open_spans:
        rewrites = _without_digits_in_words(rewrites, (reference, hypothesis), normalizer)
    mine, theirs = reference.compact, hypothesis.compact
    if not normalizer.compares_words or mine == theirs or (rewrites and list(mine) == rewritten(theirs, rewrites)):
        return rewrites
    found = [
        Rewrite((a, b), (c, d), tuple(mine[a:b]), _SPELLING, 0)
        for a, b, c, d in _same_words(reference, hypothesis, normalizer)
    ]
    return _merged(rewrites, found) if rewrites and found else rewrites or found


def errors_between(mine: Sequence[str], theirs: Sequence[str]) -> list[Place]:
    """The places between the runs of hits."""
    places: list[Place] = []
    end = other_end = -1
    for action, i, j in rough_edits(mine, theirs):
        start, _, other_start, _ = places.pop() if i == end and j == other_end else (i, i, j, j)
        end, other_end = i + (action != "insert"), j + (action != "delete")
        places.append((start, end, other_start, other_end))
    return places


def _same_words(reference: Normalized, hypothesis: Normalized, normalizer: Normalizer) -> Iterator[Place]:
    """A language counts in characters, and the places that this gives count tokens. None goes across a pause."""
    (mine, starts), (theirs, other_starts) = _passage(reference), _passage(hypothesis)
    done = other_done = 0
    for a, b, c, d in normalizer.language.same_words(mine, theirs, errors_between(mine.text, theirs.text)):
        if _has_pause(mine.pauses, a, b) or _has_pause(theirs.pauses, c, d):
            continue
        if not normalizer.by_character:
            # A token may hold more than the word, such as a Korean particle, which must then be the same.
            i, i_end = bisect_right(starts, a) - 1, bisect_left(starts, b)
            j, j_end = bisect_right(other_starts, c) - 1, bisect_left(other_starts, d)
            around = mine.text[starts[i] : a], mine.text[b : starts[i_end]]
            if around != (theirs.text[other_starts[j] : c], theirs.text[d : other_starts[j_end]]):
                continue
            a, b, c, d = i, i_end, j, j_end
        if a >= done and c >= other_done:
            done, other_done = b, d
            yield a, b, c, d


def _passage(text: Normalized) -> tuple[Passage, Sequence[int]]:
    """The text, and the character at which each token starts."""
    tokens, pauses = text.compact, text.pauses()
    starts: Sequence[int] = range(len(tokens) + 1)
    if not isinstance(tokens, str):
        starts = list(accumulate(map(len, tokens), initial=0))
        tokens, pauses = "".join(tokens), [starts[at] for at in pauses]
    if not text.open_spans:
        return Passage(tokens, pauses), starts
    digits = {at for span in _numbers(text) for at in range(starts[span.start], starts[span.end])}
    return Passage(tokens, pauses, digits), starts


def _numbers(text: Normalized) -> list[Span]:
    return [span for span in text.open_spans if span.phrase.kind == "number"]


def _has_pause(pauses: Sequence[int], start: int, end: int) -> bool:
    return bisect_right(pauses, start) < bisect_left(pauses, end)


def _merged(rewrites: list[Rewrite], more: list[Rewrite]) -> list[Rewrite]:
    """The rewrites, and those of `more` that stand between them in both texts."""
    result: list[Rewrite] = []
    at = 0
    for new in more:
        while at < len(rewrites) and _is_before(rewrites[at], new):
            result.append(rewrites[at])
            at += 1
        if at == len(rewrites) or _is_before(new, rewrites[at]):
            result.append(new)
    return result + rewrites[at:]


def _is_before(first: Rewrite, second: Rewrite) -> bool:
    return first.reference[1] <= second.reference[0] and first.hypothesis[1] <= second.hypothesis[0]


def _without_digits_in_words(
    rewrites: list[Rewrite], texts: tuple[Normalized, Normalized], normalizer: Normalizer
) -> list[Rewrite]:
    """A number that matched a part of another word costs 1. Only a round one is short enough to do so by chance."""
    numbers = _numbers(texts[0]), _numbers(texts[1])
    if [span.phrase for span in numbers[0]] == [span.phrase for span in numbers[1]]:
        return rewrites
    suspects = [(side, span) for side in (0, 1) for span in numbers[side] if _IS_ROUND(span.phrase.written)]
    if not suspects:
        return rewrites
    steps = list(with_plain_steps(rewrites, texts[0].compact, texts[1].compact))
    ranges = [step.reference for step in steps], [step.hypothesis for step in steps]
    digits = [{at for span in spans for at in range(span.start, span.end)} for spans in numbers]
    read = [{at for span in text.open_spans for at in range(span.start, span.end)} for text in texts]
    is_spaced = normalizer.language.spaced
    breaks = [list(text.piece_ends()) if is_spaced else text.pauses() for text in texts]
    for side, span in suspects:
        first = bisect_right(ranges[side], span.start, key=itemgetter(1))
        last = bisect_left(ranges[side], span.end, key=itemgetter(0)) - 1
        if last < first or any(step.cost or not step.tokens for step in steps[first : last + 1]):
            continue
        if span.start - 1 in read[side] or span.end in read[side]:
            continue  # It is a part of a string of digits or of a code.
        other = 1 - side
        start, end = ranges[other][first][0], ranges[other][last][1]
        if start not in digits[other] and normalizer.language.is_inside_word(
            *_in_clause(texts[other].compact, breaks[other], start, end)
        ):
            tokens = (*steps[last].tokens[:-1], span.phrase.written[0])
            steps[last] = steps[last]._replace(tokens=tokens, phrase=span.phrase, cost=1)
    return [step for step in steps if step.phrase]


def _in_clause(tokens: Sequence[str], pauses: list[int], start: int, end: int) -> tuple[str, str, str]:
    """The text before some tokens, their own, and the text after them, each up to a pause or a space."""
    before, after = bisect_right(pauses, start), bisect_left(pauses, end)
    first = max(start - CONTEXT, pauses[before - 1] if before else 0)
    last = min(end + CONTEXT, pauses[after] if after < len(pauses) else len(tokens))
    return "".join(tokens[first:start]), "".join(tokens[start:end]), "".join(tokens[end:last])
