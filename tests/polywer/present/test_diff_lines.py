import random

import pytest

import polywer
from polywer.present.terminal import unstyled, width
from polywer.present.terminal.diff import diff_lines


def lines_of(reference, hypothesis, columns=60, **options):
    rows = []
    polywer.score(reference, hypothesis, on_row=rows.append, reviews=True, **options)
    return [unstyled(line) for line in diff_lines(rows[0], columns)]


def test_every_sort_of_stretch_can_be_told_without_colour():
    assert lines_of("Take 15 mg of the red pill now.", "take fifteen milligrams of red bill now too", lang="en") == [
        "1  37.50%  3 errors in 8",
        "  ref  Take 15 mg              of the red pill now ***.",
        "  hyp  take fifteen milligrams of *** red bill now too",
        "            ~number~~~~~~~~~~~    D^^     S^^^     I^^",
    ]


@pytest.mark.parametrize(
    ("lang", "reference", "hypothesis", "cells"),
    [
        ("ja", "今日は、猫だ", "今日は犬だ", 8),
        ("th", "ที่นี่มีงู", "ที่นี่มีปู", 3),
        ("fr", "e\u0301te\u0301 chaud", "été froid", 4),
        ("ko", "\u1112\u1161\u11ab 말", "한 발", 3),
        ("th", "ดี Marianne ดู", "ดี Maria Nne ปู", 12),
    ],
)
def test_a_mark_stands_under_its_error(lang, reference, hypothesis, cells):
    assert lines_of(reference, hypothesis, lang=lang)[3].index("S") == len("  ref  ") + cells


@pytest.mark.parametrize("columns", [20, 33, 80])
@pytest.mark.parametrize(("lang", "words"), [("en", ["a ", "cat, ", "x" * 90 + " "]), ("ja", ["猫", "きょう", "犬。"])])
def test_wrapping_fits_and_loses_nothing(lang, words, columns):
    chance = random.Random(3)
    reference = "".join(chance.choices(words, k=60))
    lines = lines_of(reference, "", columns, lang=lang)[1:]
    assert max(map(width, lines)) <= columns
    assert "".join(line[7:] for line in lines if line.startswith("  ref")).replace(" ", "") == reference.replace(
        " ", ""
    )


def test_lines_break_between_words():
    lines = lines_of("alpha bravo charlie's delta", "alpha bravo charlie's delta!", 27, lang="en")
    assert [line for line in lines if line.startswith("  ref")] == ["  ref  alpha bravo", "  ref  charlie's delta"]


def test_a_long_text_shows_only_its_marked_lines():
    around = "all is well here " * 100
    lines = lines_of(f"{around}cat {around}", f"{around}bat {around}", lang="en")
    assert [line[:5].strip() for line in lines[1:]] == ["...", "", "ref", "hyp", "", "..."]


def test_escape_codes_stay_text_and_a_wrong_space_is_seen():
    assert lines_of("a \x1b[31mb", "a c", profile="none")[1] == "  ref  a \\x1b[31mb"
    assert lines_of("now here", "nowhere", unit="char")[1:3] == ["  ref  now␣here", "  hyp  now*here"]


def test_a_hallucination_is_flagged():
    assert lines_of("", "thanks")[:2] == [
        "1  n/a  1 error in 0",
        "  ! likely hallucination: speech over an empty reference",
    ]
