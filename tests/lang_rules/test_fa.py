"""Persian."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways

FORGIVEN = [
    ("\u0643تاب عل\u064a", "کتاب علی", "کباب علی"),
    ("کِتـــاب", "کتاب", "کتب"),
    ("می\u200cروم", "میروم", "نمیروم"),
    ("می\u200cروم", "می روم", "می روی"),
    ("نمیدانم", "نمی دانم", "می دانم"),
    ("کتاب\u200cها", "کتاب ها", "کتاب"),
    ("بزرگتر", "بزرگ تر", "بزرگ ترین"),
    ("نمی\u200cخواسته\u200cاند", "نمی خواسته اند", "می خواسته اند"),
    ("خانهٔ ما", "خانه\u200cی ما", "خان ما"),
    ("تأثیر", "تاثیر", "تاخیر"),
    ("پائیز", "پاییز", "پاریز"),
    ("اطاق", "اتاق", "اجاق"),
    ("اممم بله [خنده]", "بله", "نه"),
    ("۴۵", "٤٥", "۵۴"),
    ("۲۳", "بیست و سه", "سی و دو"),
    ("۱۵", "پونزده", "پنجاه"),
    ("۱۳۹۸", "هزار و سیصد و نود و هشت", "هزار و سیصد و نود"),
    ("۲٬۵۰۰", "دو هزار و پانصد", "دو هزار و پنجاه"),
    ("۲٫۵ میلیون", "دو و نیم میلیون", "دو میلیون"),
    ("۳ام", "سوم", "سی ام"),
    ("۲۰مین", "بیستمین", "بیستم"),
    ("۰٫۰۵", "پنج صدم", "پنج دهم"),
    ("۱۲/۵ درصد", "دوازده و نیم درصد", "دوازده درصد"),
    ("۳/۴", "سه چهارم", "چهار سوم"),
    ("٪۲۰", "بیست درصد", "بیست"),
    ("-۴ °C", "منفی چهار درجه", "چهار درجه"),
    ("25 mg", "بیست و پنج میلی\u200cگرم", "بیست و پنج گرم"),
    ("۵۰۰ تومان", "پانصد تومن", "پانصد ریال"),
    ("۸:۳۰", "هشت و نیم", "هفت و نیم"),
    ("۹:۴۵", "یک ربع به ده", "ده و ربع"),
    ("۱۴۰۲/۰۷/۱۵", "پانزدهم مهر هزار و چهارصد و دو", "پانزدهم آبان هزار و چهارصد و دو"),
    ("۳-۵ روز", "سه تا پنج روز", "سی و پنج روز"),
    (
        "۰۹۱۲۳۴۵۶۷۸۹",
        "صفر نهصد و دوازده سیصد و چهل و پنج شصت و هفت هشتاد و نه",
        "صفر نهصد و دوازده سیصد و چهل و پنج شصت و هفت هشتاد",
    ),
]

APART = [
    ("آب", "اب"),
    ("گل", "کل"),
    ("صد", "سد"),
    ("تنها", "تن ها"),
    ("۱:۵۰", "۱۵۰"),
]

DEFAULTS = [
    ("۱۰۰۰", "هزار"),
    ("۳۰ام", "سیام"),
    ("می\u200cروم", "میروم"),
]

VALUES = [
    ("پانزده میلی\u200cگرم", "۱۵ میلی\u200cگرم", "پنجاه میلی\u200cگرم"),
    ("دو هزار تومان", "۲۰۰۰ تومان", "دو هزار ریال"),
    ("بیست و سه نفر", "۲۳ نفر", "بیست و چهار نفر"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), FORGIVEN)
def test_forgives_the_spelling_and_charges_the_near_miss(text, same, near_miss):
    assert_forgiven("fa", text, same, near_miss)


@pytest.mark.parametrize(("first", "second"), APART)
def test_keeps_words_apart(first, second):
    assert all(errors_both_ways("fa", first, second))


@pytest.mark.parametrize(("text", "reading"), DEFAULTS)
def test_default_reading(text, reading):
    assert polywer.normalize(text, lang="fa") == reading


@pytest.mark.parametrize(("text", "same", "changed"), VALUES)
def test_only_a_changed_value_is_critical(text, same, changed):
    results = [polywer.score(text, other, lang="fa", metrics="critical") for other in (same, changed)]
    assert [result.metrics["critical_errors"] for result in results] == [0, 1]
