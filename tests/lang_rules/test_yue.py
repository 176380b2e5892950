import pytest

import polywer
from polywer.testing import assert_forgiven

CASES = [
    ("佢哋講廣東話", "佢哋讲广东话", "我哋講廣東話"),
    ("畀本書我", "俾本書我", "比本書我"),
    ("佢呃我", "佢呃我。", "佢我"),
    ("23歲", "廿三歲", "卅三歲"),
    ("180", "百八", "一百零八"),
    ("$50", "五十蚊", "五十美元"),
    ("$3.50", "三個半", "三個二"),
    ("4:20", "四點四個字", "四點五個字"),
    ("30%", "百分之三十", "百分之十三"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), CASES)
def test_forgives_only_spelling(text, same, near_miss):
    assert_forgiven("yue", text, same, near_miss)


def test_default_reading():
    assert polywer.normalize("2蚊同$25", lang="yue") == "两蚊同二十五蚊"
