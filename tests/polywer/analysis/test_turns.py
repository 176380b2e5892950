import random

import pytest

from polywer.corpus import score_pairs
from polywer.options import settings_from
from polywer.pair import Pair, Segment
from polywer.present.terminal import unstyled
from polywer.present.terminal.diff import diff_lines


def row_of(reference, hypothesis, lang="en", **options):
    sides = [tuple(Segment(text, speaker) for speaker, text in side) for side in (reference, hypothesis)]
    pair = Pair("call", *(" ".join(each.text for each in side) for side in sides), None, None, (), *sides)
    rows = []
    score_pairs([pair], settings_from(lang=lang, metrics="wder", **options), on_row=rows.append, reviews=True)
    return rows[0]


def test_the_diff_shows_who_spoke_and_marks_words_of_the_wrong_speaker():
    row = row_of(
        [("Agent", "It costs $5."), ("Caller", "Well, that is fine.")],
        [("0", "it costs five dollars well"), ("1", "that is mine")],
    )
    assert [unstyled(line) for line in diff_lines(row)[1:]] == [
        "  Agent = 0",
        "  ref  It costs $5          .",
        "  hyp  it costs five dollars",
        "                ~number~~~~~",
        "  Caller -> 0 (wrong speaker)",
        "  ref  Well,",
        "  hyp  well",
        "       @@@@@",
        "  Caller = 1",
        "  ref  that is fine.",
        "  hyp  that is mine",
        "               S^^^",
    ]


def test_a_wrong_speaker_alone_is_a_mark():
    said = [("A", "one cat"), ("B", "two dogs")]
    assert row_of(said, [("x", "one cat two dogs")]).review.has_marks
    assert not row_of(said, [("x", "one cat"), ("y", "two dogs")]).review.has_marks


@pytest.mark.parametrize("profile", ["none", "standard", "whisper"])
def test_turns_lose_no_text_and_mark_the_words_that_wder_counts(profile):
    rng = random.Random(1)
    for _ in range(200):
        sides = (
            [(rng.choice(names), " ".join(rng.choices(["cat", "dog", "bird", "fish"], k=3))) for _ in range(3)]
            for names in ("AB", "xyz")
        )
        row = row_of(*sides, profile=profile)
        review = row.review
        assert (review.reference, review.hypothesis) == (row.reference, row.hypothesis)
        ends = [*(turn.start for turn in review.turns[1:]), None]
        wrong = [
            stretch
            for turn, end in zip(review.turns, ends, strict=True)
            for stretch in review.stretches[turn.start : end]
            if turn.wrong_speaker and stretch.status in ("equal", "replace")
        ]
        assert sum(len(stretch.reference.split()) for stretch in wrong) == row.terms("wder")[0]
