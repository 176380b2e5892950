"""The languages without deep rules: their scripts and their numbers."""

import pytest

import polywer
from lang_rules.registry import load_language
from polywer.testing import errors_both_ways


@pytest.mark.parametrize("lang", ["sd", "ht", "yo", "umb", "ff"])
def test_digits_stay_digits_where_no_library_spells_them(lang):
    assert polywer.normalize("21", lang=lang) == "21"
    assert all(errors_both_ways(lang, "21", "twenty one"))


@pytest.mark.parametrize(
    ("lang", "text", "words"),
    [
        ("lo", "ຂ້ອຍດື່ມນ້ຳໝົດ", "ຂ້ອຍ ດື່ມ ນ້ຳ ໝົດ"),
        ("km", "ខ្ញុំទៅផ្សារ", "ខ្ញុំ ទៅ ផ្សារ"),
        ("my", "သူစာအုပ်ဖတ်သည်", "သူ စာအုပ် ဖတ်သည်"),
        ("bo", "བཀྲ་ཤིས་བདེ་ལེགས།", "བཀྲ ཤིས བདེ ལེགས"),
    ],
)
def test_unspaced_scripts_count_characters_and_can_be_segmented(lang, text, words):
    assert load_language(lang).unit == "char"
    assert polywer.normalize(text, lang=lang, unit="word") == words


def test_a_user_can_keep_the_serbian_alphabets_apart():
    assert polywer.score("добар дан", "dobar dan", lang="sr", rules={"keep_script": True}).errors == 2
