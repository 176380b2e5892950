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
        ("ja", "ここに行く", "こに行く", 1),
    ],
)
def test_what_is_left(lang, reference, hypothesis, major):
    result = polywer.score(reference, hypothesis, lang=lang, metrics="major")
    assert result.errors > 0
    assert result.tallies.ratios["major"] == (major, result.reference_length)


def test_fillers_and_spellings_are_minor_under_any_profile():
    result = polywer.score("um the colour red", "the color red", lang="en", profile="basic", metrics="major")
    assert (result.errors, result.metrics["major"]) == (2, 0)


def test_it_counts_in_the_unit_of_the_result():
    result = polywer.score("the the cat", "the cot", lang="en", unit="char", metrics="major")
    assert (result.errors, result.tallies.ratios["major"]) == (5, (1, 11))
