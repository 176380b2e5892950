"""What the gold tables cannot state: exact costs, and what must not hold outside a region."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways


def test_swiss_rules():
    assert_forgiven("de-CH", "in Maßen", "in Massen", "in Messen")
    assert_forgiven("de-CH", "CHF 1'250.50", "tausendzweihundertfünfzig Franken fünfzig", "tausend Franken fünfzig")


def test_india_counts_in_lakhs():
    assert_forgiven("en-IN", "₹2,50,000", "two lakh fifty thousand rupees", "two lakh fifteen thousand rupees")
    assert all(errors_both_ways("en", "250,000", "two lakh fifty thousand"))


@pytest.mark.parametrize("near_miss", ["2025", "twenty twenty five", "two thousand and twenty-five"])
def test_a_near_miss_costs_its_distance_to_the_nearest_reading(near_miss):
    assert errors_both_ways("en", "2024", near_miss) == (1, 1)


def test_the_errors_of_a_near_miss_do_not_cancel_out():
    assert polywer.score("$2.45 to $2.55", "45 cents to two dollars and fifty five", lang="en").errors == 2


def test_a_reading_may_leave_a_word_to_its_neighbour():
    said = "earnings per share will be in the range of {} for the whole year"
    assert errors_both_ways("en", said.format("$2.35 cents"), said.format("$2.35")) == (0, 0)


def test_words_are_segmented_on_request():
    assert polywer.normalize("ฉันดื่มน้ำ", lang="th", unit="word") == "ฉัน ดื่ม น้ำ"


def test_the_dollar_sign_is_local_in_taiwan():
    assert errors_both_ways("zh-TW", "$300", "新台幣三百元") == (0, 0)
    assert all(errors_both_ways("zh", "$300", "新台幣三百元"))


def test_default_reading():
    assert polywer.normalize("2蚊同$25", lang="yue") == "两蚊同二十五蚊"
