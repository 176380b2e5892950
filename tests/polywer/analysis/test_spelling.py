import pickle

import pytest

import polywer
from lang_rules import UserRules
from polywer.pair import Pair
from polywer.reports.spelling import spelling_of
from polywer.settings import Settings

TEXTS = [("Take 15 mg, um, daily.", "take fifteen milligrams daily"), ("The colour is red.", "the color is bed")]
PAIRS = [Pair(str(number), *texts) for number, texts in enumerate(TEXTS)]


def test_each_profile_has_the_counts_of_score():
    spelling = spelling_of(PAIRS, Settings("en", profile="whisper"))
    assert list(spelling.counts) == ["none", "basic", "standard"]
    for profile, counts in spelling.counts.items():
        assert counts == polywer.score(*zip(*TEXTS, strict=True), lang="en", profile=profile).counts
    assert pickle.loads(pickle.dumps(spelling)) == spelling


def test_each_kind_has_the_errors_that_basic_charges():
    spelling = spelling_of(PAIRS, Settings("en"))
    assert list(spelling.forgiven.items()) == [("number", 2), ("filler", 1), ("spelling", 1)]
    assert spelling.counts["basic"].errors - spelling.counts["standard"].errors == 4


def test_a_wrong_number_is_not_forgiven():
    assert spelling_of([Pair("1", "15 mg", "fifty milligrams")], Settings("en")).forgiven == {}


def test_characters_are_counted_in_the_language_of_the_rows():
    assert spelling_of([Pair("1", "子供が来た", "子どもが来た", "ja")], Settings()).forgiven == {"spelling": 2}


def test_a_users_rules_count_under_standard_alone():
    spelling = spelling_of(PAIRS, Settings("en", rules=UserRules(equivalences=(("red", "bed"),))))
    assert (spelling.forgiven["equivalence"], spelling.counts["standard"].errors) == (1, 0)
    assert spelling.counts["basic"].errors == 5


def test_two_languages_are_refused():
    with pytest.raises(polywer.InputError, match="one language"):
        spelling_of([Pair("1", "a", "a", "en"), Pair("2", "a", "a", "de")], Settings())
