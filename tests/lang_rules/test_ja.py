from concurrent.futures import ThreadPoolExecutor

import pytest

import polywer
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
