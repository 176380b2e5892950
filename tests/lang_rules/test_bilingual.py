import pytest

import polywer
from polywer.testing import assert_forgiven


@pytest.mark.parametrize(
    ("lang", "text", "same", "near_miss"),
    [
        ("zh,en", "我觉得 it's OK，有3个", "我觉得it is okay有三个", "我觉得it was okay有三个"),
        ("en,zh", "这个colour很好 um 真的", "這個color很好真的", "这个collar很好真的"),
        ("zh,en", "买了iPhone 15", "买了iphone十五", "买了iphone fifty"),
        ("zh,en", "大概20吧", "大概twenty吧", "大概twelve吧"),
        ("zh,en", "跑了5km", "跑了五公里", "跑了五米"),
        ("ja,en", "それは I don't know です", "それはi do not knowです", "それはi do knowです"),
        ("ko,en", "그건 I'm fine 3개", "그건 I am fine 세 개", "그건 I am fine 네 개"),
        ("hi,en", "मुझे 5 चाहिए, I'm sure", "मुझे पांच चाहिए I am sure", "मुझे छह चाहिए I am sure"),
        ("hi,en", "मुझे 25 tickets चाहिए", "मुझे पच्चीस tickets चाहिए", "मुझे twenty six tickets चाहिए"),
    ],
)
def test_each_script_has_its_own_rules(lang, text, same, near_miss):
    assert_forgiven(lang, text, same, near_miss)


def test_the_unit_is_mixed_where_one_language_has_no_spaces():
    result = polywer.score("我们 meet again", "我们 meat again", lang="english, zh")
    assert (result.unit, result.reference_length, result.errors) == ("mixed", 4, 1)
    assert "lang:zh,en|" in result.signature
    assert polywer.score("हम meet", "हम meet", lang="hi,en").unit == "word"


@pytest.mark.parametrize("lang", ["es,en", "zh,ja", "zh,en,hi", "en,en"])
def test_languages_that_no_script_tells_apart_are_refused(lang):
    with pytest.raises(polywer.InputError, match="cannot mix"):
        polywer.score("a", "a", lang=lang)
