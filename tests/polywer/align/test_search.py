"""The fast search against the definition, computed by brute force."""

import random
from functools import cache
from string import ascii_lowercase

import pytest

from lang_rules import (
    InOrder,
    Meaning,
    Normalized,
    Normalizer,
    OneOf,
    Phrase,
    Piece,
    Span,
    each_reading,
    neutral_language,
)
from polywer.align.aligner import aligner_for
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import distance
from polywer.align.readings import Rewriter
from polywer.settings import Settings

NORMALIZER = Normalizer(neutral_language(), "word")
REWRITER = Rewriter(NORMALIZER)


@cache
def near_miss(reading, said, has_hit=False):
    """The distance, over alignments with at least one hit."""
    if not reading or not said:
        return len(reading) + len(said) if has_hit else 99
    is_hit = reading[0] == said[0]
    return min(
        near_miss(reading[1:], said[1:], has_hit or is_hit) + (not is_hit),
        near_miss(reading[1:], said, has_hit) + 1,
        near_miss(reading, said[1:], has_hit) + 1,
    )


def brute_force(reference, hypothesis):
    """Try every reading of every span against every stretch of the other side."""
    texts = [[token for piece in text.pieces for token in piece.tokens or [""]] for text in (reference, hypothesis)]
    spans = [{}, {}]
    for found, text in zip(spans, (reference, hypothesis), strict=True):
        at = 0
        for piece in text.pieces:
            if piece.spans:
                found[at] = at + (len(piece.tokens) or 1), piece.spans[0].phrase
            at += len(piece.tokens) or 1

    def said(phrase, tokens):
        tokens = tuple(filter(None, tokens))
        readings = [tuple(reading.split()) for reading in each_reading(phrase.readings())]
        return min(0 if reading == tokens else near_miss(reading, tokens) for reading in readings)

    @cache
    def best(i, j):
        mine, theirs = texts[0][i:], texts[1][j:]
        costs = [0] if not mine and not theirs else []
        if mine and theirs:
            costs.append(best(i + 1, j + 1) + (mine[0] != theirs[0]))
        if mine:
            costs.append(best(i + 1, j) + bool(mine[0]))
        if theirs:
            costs.append(best(i, j + 1) + bool(theirs[0]))
        if i in spans[0]:
            end, phrase = spans[0][i]
            costs += [said(phrase, theirs[:n]) + best(end, j + n) for n in range(len(theirs) + 1)]
        if j in spans[1]:
            end, phrase = spans[1][j]
            costs += [said(phrase, mine[:n]) + best(i + n, end) for n in range(len(mine) + 1)]
        if i in spans[0] and j in spans[1] and spans[0][i][1].meanings == spans[1][j][1].meanings:
            costs.append(best(spans[0][i][0], spans[1][j][0]))
        return min(costs)

    return best(0, 0)


def cost_of(alignment):
    """Of the readings that were chosen. The final alignment can be cheaper still, where tokens repeat by chance."""
    mine, theirs = (text.tokens for text in alignment.normalized)
    cost = i = j = 0
    for (start, end), (other_start, other_end), _, _, errors in alignment.rewrites:
        cost += errors + distance(mine[i:start], theirs[j:other_start])
        i, j = end, other_end
    return cost + distance(mine[i:], theirs[j:])


def random_phrase(rng, words):
    def choice():
        return OneOf(" ".join(["", *rng.choices(words, k=rng.randint(0, 2)), ""]) for _ in range(rng.randint(1, 3)))

    readings = InOrder(choice() for _ in range(rng.randint(1, 2)))
    default = " ".join(next(each_reading(readings)).split())
    return Phrase("test", default, default, lambda: readings, (Meaning("test", rng.random()),))


def as_text(items):
    pieces = []
    for item in items:
        pieces.append(Piece(item, [item]) if isinstance(item, str) else Piece(item.default, item.default.split()))
        if isinstance(item, Phrase):
            pieces[-1].add(Span(0, len(pieces[-1].tokens), item), (0, len(item.default)))
    return Normalized("", pieces)


def random_pair(rng, words, length):
    """Two transcripts of one speech: each writes a phrase or one of its readings, and makes some mistakes."""
    phrases = [random_phrase(rng, words) for _ in range(3)]
    speech = [rng.choice(phrases) if rng.random() < 0.3 else rng.choice(words) for _ in range(rng.randint(1, length))]
    for _ in range(2):
        items = []
        for item in speech:
            is_spoken = isinstance(item, Phrase) and rng.random() < 0.5
            for part in rng.choice(list(each_reading(item.readings()))).split() if is_spoken else [item]:
                items += rng.choices(words + phrases, k=rng.randint(0, 2)) if rng.random() < 0.15 else [part]
        yield as_text(items)


def compared(words, length, count):
    rng = random.Random(7)
    for _ in range(count):
        reference, hypothesis = random_pair(rng, list(words), length)
        if hypothesis.tokens:
            rewrites = REWRITER.rewrites(reference, hypothesis)
            yield Alignment(NORMALIZER, reference, hypothesis, rewrites), brute_force(reference, hypothesis)


@pytest.mark.parametrize("words", ["abc", "abcdef", ascii_lowercase])
def test_fast_search_equals_brute_force_on_small_inputs(words):
    results = list(compared(words, length=4, count=600))
    assert sum(bool(alignment.rewrites) for alignment, _ in results) > 50
    for alignment, least in results:
        assert len(alignment.edits) <= cost_of(alignment) == least
        assert bool(alignment.edits) == bool(least)


def test_windows_in_longer_inputs_rarely_miss_a_reading_and_never_invent_one():
    excess = [cost_of(alignment) - least for alignment, least in compared(ascii_lowercase, length=16, count=400)]
    assert min(excess) == 0
    assert excess.count(0) > 0.99 * len(excess)


def test_a_number_that_is_said_amid_a_loop_is_still_found():
    around = "and then one thing led to another " * 4
    reference, loop = f"{around} two thousand and twenty {around}", "2020, " * 30
    aligner = aligner_for(Settings("en"))
    assert [rewrite.tokens for rewrite in aligner.align(reference, loop).rewrites] == [
        ("two", "thousand", "and", "twenty")
    ]
