import random

import pytest

from lang_rules import InOrder, OneOf, TextWithChoices
from polywer.analysis.review import ERRORS
from polywer.corpus import score_pairs
from polywer.pair import Pair
from polywer.settings import Settings


def rows_of(pairs, *settings):
    rows = []
    score_pairs(pairs, Settings(*settings), on_row=rows.append, reviews=True)
    return rows


def marked(reference, hypothesis, *settings):
    [row] = rows_of([Pair("1", reference, hypothesis)], *settings)
    return [tuple(filter(None, stretch)) for stretch in row.review.stretches if stretch.status != "equal"]


@pytest.mark.parametrize(
    ("settings", "reference", "hypothesis", "expected"),
    [
        (["en"], "Hello, World!", "hello world", []),
        (["en"], "Take 15 mg.", "take fifteen milligrams", [("forgiven", "15 mg", "fifteen milligrams", "number")]),
        (["en"], "Take 15 mg.", "take fifty milligrams", [("replace", "15 mg", "fifty milligrams")]),
        (["en"], "in 2024", "in twenty twenty-four", [("forgiven", "2024", "twenty twenty-four", "number")]),
        (["en"], "at 1:50", "at 150", [("replace", "1:50", "150")]),
        (["en"], "Well, um, yes", "well yes", [("forgiven", "um", "filler")]),
        (["en"], "yes", "yes [cough]", [("forgiven", "[cough]", "tag")]),
        (["en"], "we [really] do", "we really do", []),
        (["en"], "we [really] do", "we do", [("forgiven", "[really]", "optional")]),
        (["en"], "She's here", "she has here", [("forgiven", "She's", "she has", "contraction")]),
        (["en"], "A big old Cat sat.", "a old Mat sat", [("delete", "big"), ("replace", "Cat", "Mat")]),
        (["en"], "", "Thank you.", [("insert", "Thank"), ("insert", "you")]),
        (["en", "char"], "Cat", "Mat", [("replace", "C", "M")]),
        (["en", "char"], "now here", "nowhere", [("delete", " ")]),
        (["en", "word", "none"], "Yes, sir", "yes sir", [("replace", "Yes,", "yes")]),
        (["en", "word", "basic"], "TAKE 15, SIR", "take fifteen sir", [("replace", "15", "fifteen")]),
        (["en", "word", "whisper"], "Fifteen cats.", "15 Bats", [("replace", "cats", "bats")]),
        (["ja"], "子供が来た。", "子どもが見た", [("forgiven", "子供", "子ども", "spelling"), ("replace", "来", "見")]),
        (["ja", "word"], "学校に行く", "学生に行く", [("replace", "学校", "学生")]),
        (["ja", "char", "none"], "学校に行く", "学生に行く", [("replace", "校", "生")]),
        (["zh"], "天气好", "天氣好", [("forgiven", "气", "氣", "letters")]),
        (["th"], "ไม่ดี", "ไม้ดี", [("replace", "ม่", "ม้")]),
        (["th", "word", "basic"], "ทำงานดี!", "ทำงานมา", [("replace", "ดี", "มา")]),
        (["tr"], "“Irmak” İyi", "parmak iyi", [("replace", "Irmak", "parmak")]),
        (["fr"], "un cafe\u0301 noir", "un the\u0301 noir", [("replace", "cafe\u0301", "the\u0301")]),
    ],
)  # fmt: skip
def test_what_is_marked(settings, reference, hypothesis, expected):
    assert marked(reference, hypothesis, *settings) == expected


def test_the_reference_is_the_one_that_counted():
    [row] = rows_of([Pair("1", "a b", "c d", other_references=("C, d",))], "en")
    assert row.review.reference == "C, d"


def test_an_alternation_is_forgiven():
    reference = TextWithChoices(InOrder(["we ", OneOf(["cats", "dogs"]), " run"]))
    assert marked(reference, "we dogs run", "en") == [("forgiven", "cats", "dogs", "alternation")]


WORDS = {
    "en": "The cat, um 15 mg fifteen milligrams $1.50 150 she's is U.S. [cough] [so] so — ﬁne İ 2024 twenty 24 ½ ♪",
    "ja": "子供 子ども が 、 。 3人 三人 えーと ｶﾞｽ ガス ＡＩ (AI) ㍿ 2024年 [音楽]",
    "th": "น้ำ ไม่ ไม้ ๆ ๑๒ สิบสอง ดี (good) 12 \u200b",
    "ar": "كَتَبَ كتب ٣ ثلاثة أحمد احمد ، ﷲ ـــ",
    "ko": "3개 세 개 학교에 학교 에 음, TV를",
}


@pytest.mark.parametrize("profile", ["standard", "basic", "none", "whisper"])
@pytest.mark.parametrize("unit", ["word", "char", "mixed"])
@pytest.mark.parametrize("lang", WORDS)
def test_stretches_make_up_both_texts_and_show_errors_where_there_are_some(lang, unit, profile):
    chance, words = random.Random(1), WORDS[lang].split()

    def text(chosen):
        return "".join(word + chance.choice(["", " ", " ", " ", " \n"]) for word in chosen)

    pairs = []
    for _ in range(100):
        said = chance.choices(words, k=chance.randrange(7))
        heard = [new for word in said for new in chance.choice([[word]] * 5 + [[], chance.sample(words, 2)])]
        pairs.append(Pair("", text(said), text(heard)))
    for pair, row in zip(pairs, rows_of(pairs, lang, unit, profile), strict=True):
        texts = row if profile == "whisper" else pair
        assert (row.review.reference, row.review.hypothesis) == (texts.reference, texts.hypothesis)
        assert any(stretch.status in ERRORS for stretch in row.review.stretches) == bool(row.counts.errors)
        assert all(stretch.reference or stretch.hypothesis for stretch in row.review.stretches), pair
        assert all(bool(stretch.kind) == (stretch.status == "forgiven") for stretch in row.review.stretches)
