from concurrent.futures import ThreadPoolExecutor

import pytest

import polywer
from lang_rules import NO_RULES, make_normalizer
from lang_rules.registry import load_language
from polywer.testing import errors_both_ways


def test_okurigana_does_not_spell_another_word():
    assert errors_both_ways("ja", "仕事を終えた", "仕事を得た") == (2, 2)


def test_a_demonstrative_is_no_filler():
    assert errors_both_ways("ja", "あの店です", "店です") == (2, 2)


def test_words_come_from_sudachi():
    reference, hypothesis = "ダロウェイ夫人は、自分で花を買うと言った。", "ミス・ダロウェイは、自分で花を買うと言った。"
    result = polywer.score(reference, hypothesis, lang="ja", unit="word")
    assert (result.errors, result.reference_length) == (2, 11)


@pytest.mark.parametrize("unit", ["word", "mixed"])
def test_spellings_beside_latin_words(unit):
    assert polywer.score("Linux kernelが分かる子供", "Linux kernelがわかる子ども", lang="ja", unit=unit).errors == 0
    assert polywer.score("Linux kernelの橋", "Linux kernelの箸", lang="ja", unit=unit).errors == 1


def test_segments_text_longer_than_sudachi_takes():
    words = ["自分", "で", "花", "を", "買う", "と", "言っ", "た"] * 2_000
    assert load_language("ja").segment("".join(words)) == words


def test_segments_from_several_threads():
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(load_language("ja").segment, ["花を買う" * 500] * 16))
    assert found == [["花", "を", "買う"] * 500] * 16


@pytest.mark.parametrize("lang", ["ja", "zh"])
def test_plain_sentences_read_as_by_all_the_rules(lang):
    language = load_language(lang)
    short, long = (make_normalizer(language, "standard", "char", NO_RULES) for _ in range(2))
    long.plain_sentences = None
    assert short.plain_sentences.piece("雨だ、帰ろう。")
    for text in [
        "雨だ、帰ろう。.",
        "えーと、雨だ！",
        "こんにちわ、人々",
        "二〇二四年",
        "、。",
        "",
        "呃，走吧？",
        "其它的人",
        "ケーキ!?はい",
    ]:
        found = [(each.compact, each.pauses(), len(each.spans())) for each in (short(text), long(text))]
        assert found[0] == found[1]


def test_spellings_in_a_text_longer_than_sudachi_takes():
    assert polywer.score("子供が来た" * 4_000, "子どもがきた" * 4_000, lang="ja").errors == 0
