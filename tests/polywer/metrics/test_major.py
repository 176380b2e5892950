import pytest

import polywer


@pytest.mark.parametrize(
    ("lang", "reference", "hypothesis", "major"),
    [
        ("en", "the the cat sat", "the cat sat", 0),
        ("en", "the cat sat", "the cat the cat sat", 0),
        ("en", "I want I wanted tea", "I wanted tea", 0),
        ("en", "the nuc nuclear plant", "the nuclear plant", 0),
        ("en", "some pear cake", "some pearcake", 0),
        ("en", "the the cat sat", "the dog sat", 1),
        ("en", "a apple", "apple", 1),
        ("en", "the cat sat", "cat sat", 1),
        ("en", "it is now here", "it is nowhere", 2),
        ("en", "dial five five five", "dial five five", 1),
        ("en", "no nothing helps", "nothing helps", 1),
        ("en", "thanks", "thanks " * 30, 21),
        ("ja", "私は私は行きます", "私は行きます", 0),
        ("en", "it was, you know, fine", "it was fine", 0),
        ("en", "it was fine", "it was you know fine", 0),
        ("en", "you know, you should go", "you should go", 0),
        ("en", "I, I mean, I want tea", "I want tea", 0),
        ("en", "Oh okay, thanks.", "thanks", 0),
        ("en", "Well, it is, like, big", "well it is like bag", 1),
        ("en", "Uh-huh. Go on.", "go on", 0),
        ("en", "do you know him", "do him", 2),
        ("en", "I like it", "I it", 1),
        ("en", "all is well.", "all is", 1),
        ("en", "Right, then stop", "Left, then stop", 1),
        ("en", "Yes.", "", 1),
        ("es", "Quiero, este, una cita", "quiero una cita", 0),
        ("es", "quiero este libro", "quiero libro", 1),
        ("tr", "yani kart geldi", "kart geldi", 0),
        ("tr", "bir şey geldi", "bir geldi", 1),
        ("zh", "那个，我要退款", "我要退款", 0),
        ("zh", "我要那个杯子", "我要杯子", 2),
        ("ja", "あの、予約をしたいです", "予約をしたいです", 0),
        ("ja", "あの本を読みたい", "本を読みたい", 2),
        ("ja", "ここに行く", "こに行く", 1),
    ],
)
def test_what_is_left(lang, reference, hypothesis, major):
    result = polywer.score(reference, hypothesis, lang=lang, metrics="major")
    assert polywer.score(reference, hypothesis, lang=lang, profile="basic").errors > 0
    assert result.tallies.ratios["major"] == (major, result.reference_length)


def test_fillers_and_spellings_are_minor_under_any_profile():
    result = polywer.score("um the colour red", "the color red", lang="en", profile="basic", metrics="major")
    assert (result.errors, result.metrics["major"]) == (2, 0)


def test_it_counts_in_the_unit_of_the_result():
    result = polywer.score("the the cat", "the cot", lang="en", unit="char", metrics="major")
    assert (result.errors, result.tallies.ratios["major"]) == (5, (1, 11))
