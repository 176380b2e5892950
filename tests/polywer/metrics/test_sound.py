import json
import re
import sys

import pytest

import polywer
from lang_rules import pronunciation
from polywer.metrics import sound
from polywer.present.terminal.analysis import analysis_lines
from polywer.present.terminal.diff import diff_lines

PACKAGES = {"ja": "sudachipy", "zh": "pypinyin", "yue": "ToJyutping"}


def terms(reference, hypothesis, lang, **options):
    return tuple(polywer.score(reference, hypothesis, lang=lang, metrics="sound", **options).tallies.ratios["sound"])


@pytest.mark.parametrize(
    ("lang", "text", "homophone", "other"),
    [
        ("ja", "髪を切る", "紙を切る", "亀を切る"),
        ("ja", "橋を渡る", "箸を渡る", "足を渡る"),
        ("ja", "角を曲がる", "過度を曲がる", "窓を曲がる"),
        ("ja", "暴徒は来た", "ボートわ来た", "ボトは来た"),
        ("ja", "歯が痛い", "葉が痛い", "場が痛い"),
        ("zh", "我叫张伟", "我叫章伟", "我叫掌伟"),
        ("zh", "你说得对", "你说的对", "你说得堆"),
        ("yue", "公事", "工事", "貢事"),
        ("en", "their 2 knights", "there too nights", "their two kites"),
        ("en", "ice cream", "I scream", "eyes cream"),
        ("es", "la vaca", "la baca", "la boca"),
        ("es", "hola papá", "ola papá", "hola papa"),
        ("vi", "cái gì", "cái dì", "cái dí"),
        ("ko", "다리 밑", "다리 및", "따리 밑"),
        ("ko", "낮 불", "낫 불", "낮 뿔"),
        ("en", "to 東京", "too 東京", "to 大阪"),
    ],
)
def test_homophones_cost_nothing_and_other_sounds_do(needs, lang, text, homophone, other):
    needs(PACKAGES.get(lang, "phonemizer"))
    (same, length), (wrong, same_length) = terms(text, homophone, lang), terms(text, other, lang)
    assert (same, length) == (0, same_length)
    assert wrong > 0
    assert terms(homophone, text, lang)[0] == 0


@pytest.mark.parametrize("options", [{}, {"unit": "word"}, {"profile": "basic"}])
def test_counts_kana_with_numbers_as_words(options):
    assert terms("紙を3枚", "髪を四枚", "ja", **options) == (1, len("カミオサンマイ"))


def test_silence_loses_every_sound():
    assert terms("紙", "", "ja") == (2, 2)


@pytest.mark.parametrize("lang", [None, "th", "zu"])
def test_a_language_without_pronunciations_is_refused(needs, lang):
    needs("phonemizer")
    with pytest.raises(polywer.InputError, match=f"no pronunciations for {lang}" if lang else "give --lang"):
        terms("a", "b", lang)


def test_a_missing_package_names_the_extra(monkeypatch):
    for cached in (sound._pronouncer, pronunciation._espeak):
        cached.cache_clear()
    monkeypatch.setitem(sys.modules, "phonemizer.backend", None)
    with pytest.raises(polywer.InputError, match=r"pip install 'polywer\[sound\]'"):
        terms("a", "b", "sv")
    assert terms("紙", "髪", "ja") == (0, 2)


def test_the_errors_that_sound_the_same_are_marked():
    rows = []
    result = polywer.score(
        "髪を切り、川を渡る", "紙を切り川を渡す", lang="ja", metrics="sound", top=5, on_row=rows.append
    )
    errors = [each for each in rows[0].review.stretches if each.status == "replace"]
    assert [(each.reference, each.kind) for each in errors] == [("髪", "sound"), ("る", "")]
    assert re.findall(r"[=S^]+", diff_lines(rows[0])[3]) == ["==", "S^"]
    listed = json.loads(json.dumps(result.analysis.to_dict()))["substitutions"]
    assert [(each["reference"], "same_sound" in each) for each in listed] == [("髪", True), ("渡る", False)]
    assert sum("(same sound)" in line for line in analysis_lines(result)) == 1


def test_nothing_is_marked_without_the_metric():
    rows = []
    polywer.score("髪", "紙", lang="ja", reviews=True, on_row=rows.append)
    assert [each.kind for each in rows[0].review.stretches] == [""]
