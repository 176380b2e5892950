import dataclasses
import inspect
import json
from pathlib import Path

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polywer
from polywer.pair import MAX_UTTERANCE_CHARACTERS

CORPORA = Path(__file__).parents[2] / "corpora"
DALLOWAY = "ダロウェイ夫人は、自分で花を買うと言った。", "ミス・ダロウェイは、自分で花を買うと言った。"
VOCABULARY = {
    "en": "it's has is 2024 twenty four $1.50 150 one fifty um, colour color [so] so F B well-known 7:30 -4 and,",
    "ja": "子供 子ども 25 二十五 人 、 橋 はし 1万 円 です (abc) えーと 3.5 kg",
    "sv": "1 en ett 200 två hundra kr dom de t.ex. 6.30 halv sju , 20:e",
}


def texts(words, min_size=0):
    return st.lists(st.sampled_from(words.split()), min_size=min_size, max_size=12).map(" ".join)


in_a_language = st.sampled_from(sorted(VOCABULARY)).flatmap(
    lambda lang: st.tuples(st.just(lang), texts(VOCABULARY[lang]), texts(VOCABULARY[lang]))
)


def levenshtein(first, second):
    row = list(range(len(second) + 1))
    for i, mine in enumerate(first, 1):
        above, row = row, [i]
        for j, theirs in enumerate(second, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (mine != theirs)))
    return row[-1]


def jiwer_errors(unit, references, hypotheses):
    found = (jiwer.process_characters if unit == "char" else jiwer.process_words)(references, hypotheses)
    return found.substitutions + found.deletions + found.insertions


def test_counts_and_rates():
    pair = "the quick brown fox jumps over the lazy dog", "the quick brown fox leaps over the last lazy dog"
    result = polywer.score(*pair, lang="en")
    assert (result.hits, result.substitutions, result.deletions, result.insertions) == (8, 1, 0, 1)
    assert polywer.wer(*pair) == result.error_rate == 2 / 9
    assert polywer.mer(*pair) == 2 / 10
    assert polywer.wip(*pair) == pytest.approx(8 / 9 * 8 / 10)
    assert polywer.wil(*pair) == pytest.approx(1 - 8 / 9 * 8 / 10)


def test_a_title_is_a_word_like_any_other():
    reference = "Mrs. Dalloway said she would buy the flowers herself."
    result = polywer.score(reference, "Miss Dalloway said she would buy flowers herself.", lang="en")
    assert (result.substitutions, result.deletions, result.insertions, result.reference_length) == (1, 1, 0, 9)


def test_the_unit_follows_the_language_or_the_script():
    assert polywer.score(*DALLOWAY, lang="ja").metric == polywer.score(*DALLOWAY).metric == "cer"
    assert polywer.wer(*DALLOWAY, lang="ja") == 2 / 11
    assert polywer.score("one 字 here", "one 字 here").metric == "wer"


def test_spaces_count_as_characters_only_where_words_have_them():
    assert polywer.cer("in to", "into", lang="en") == 1 / 5
    assert polywer.cer("花 を", "花を", lang="ja") == 0
    assert polywer.cer("花 を", "花を", lang="ja", profile="none") == 1 / 3


def test_mixed_units():
    result = polywer.score("我喜欢 machine learning", "我喜欢 machine turning", lang="zh", unit="mixed")
    assert (result.metric, result.errors, result.reference_length) == ("mixed", 1, 5)


def test_the_corpus_rate_is_pooled_and_may_pass_one():
    result = polywer.score(["a", "", "b c d"], ["x y z", "noise here", "b c d"])
    assert (result.error_rate, result.ser, result.utterances) == (5 / 4, 2 / 3, 3)


def test_an_empty_reference_has_no_rate():
    assert polywer.score("", "noise").error_rate is None
    with pytest.raises(polywer.InputError, match="no utterances"):
        polywer.wer([], [])


@pytest.mark.parametrize("name", ["wer", "cer", "mer", "wil", "wip"])
@pytest.mark.parametrize("hypothesis", ["", "some noise"])
def test_the_rate_functions_give_jiwers_figure_for_an_empty_reference(name, hypothesis):
    expected = getattr(jiwer, name)("", hypothesis)
    assert getattr(polywer, name)("", hypothesis) == getattr(polywer, name)("Um,", hypothesis, lang="en") == expected


def test_a_whole_set_of_empty_references_is_warned_of():
    with pytest.warns(polywer.PolywerWarning, match="all references are empty"):
        assert polywer.wer(["", ""], ["a", "b"]) == 2


def test_an_empty_hypothesis_is_all_deleted():
    assert polywer.wer("it's 1100 or 10-15", "", lang="en") == 1


def test_results_are_frozen_and_add_up_under_one_signature():
    first, second = polywer.score("a b", "a", lang="en"), polywer.score("c", "d", lang="en")
    assert first + second == polywer.score(["a b", "c"], ["a", "d"], lang="en")
    with pytest.raises(dataclasses.FrozenInstanceError):
        first.hits = 2
    with pytest.raises(polywer.InputError, match="signatures"):
        first + polywer.score("c", "d", lang="sv")


def test_the_signature_names_what_can_change_a_score():
    signature = polywer.score("花", "花", lang="ja").signature
    for part in ("lang:ja", "unit:char", "profile:standard", "rules:", "polywer:", "unicode:", "icu:", "sudachidict"):
        assert part in signature


@pytest.mark.parametrize("function", [polywer.score, polywer.wer])
@pytest.mark.parametrize(
    ("references", "hypotheses", "options", "message"),
    [
        (["a", "b"], ["a"], {}, "hypotheses end at 1"),
        (["a"] * 1500, ["a"] * 1499 + [7], {}, "utterance 1500"),
        ("a", "a", {"profile": "fancy"}, "unknown profile"),
        ("a", "a", {"lang": "japanees"}, "japanees"),
        ("a" * (MAX_UTTERANCE_CHARACTERS + 1), "a", {}, "2,000,000"),
    ],
    ids=["lengths", "type", "profile", "language", "limit"],
)
def test_bad_input(function, references, hypotheses, options, message):
    with pytest.raises(polywer.InputError, match=message):
        function(references, hypotheses, **options)


def test_files_take_the_options_of_the_command_line(tmp_path):
    (tmp_path / "rows.csv").write_text("said;heard;speaker\na b;a;x\nc;c;y\n", "utf-16")
    [result] = polywer.score_files(tmp_path / "rows.csv", ref_column="said", hyp_column="heard", group_by="Speaker")
    assert {name: counts.errors for name, counts in result.groups.items()} == {"x": 1, "y": 0}


@given(texts("a b c A é 字 b,", min_size=1), texts("a b c A é 字 b,"), st.sampled_from(["word", "char"]))
def test_no_normalization_equals_jiwer_and_the_definition(reference, hypothesis, unit):
    errors = polywer.score(reference, hypothesis, profile="none", unit=unit).errors
    split = str.split if unit == "word" else list
    assert errors == jiwer_errors(unit, reference, hypothesis) == levenshtein(split(reference), split(hypothesis))


@given(in_a_language)
def test_a_text_has_no_errors_against_itself(example):
    lang, text, _ = example
    assert polywer.score(text, f"{text} ", lang=lang).errors == 0


@given(in_a_language)
def test_normalizing_twice_changes_nothing(example):
    lang, text, _ = example
    once = polywer.normalize(text, lang=lang)
    assert polywer.normalize(once, lang=lang) == once


@given(in_a_language, st.sampled_from(["word", "char", "mixed"]))
def test_n_ignores_the_hypothesis_and_jiwer_confirms_the_rows(example, unit):
    lang, reference, hypothesis = example
    rows = []
    result = polywer.score(reference, hypothesis, lang=lang, unit=unit, on_row=rows.append)
    assert result.reference_length == polywer.score(reference, "", lang=lang, unit=unit).reference_length
    assert result.errors == jiwer_errors(unit, rows[0].reference, rows[0].hypothesis)


@pytest.mark.parametrize("lang", ["en", "ja", "sv"])
def test_every_way_to_score_gives_one_result(lang):
    paths = CORPORA / lang / "reference.jsonl", CORPORA / lang / "whisper-base.jsonl"
    sides = [[json.loads(line)["text"] for line in path.read_text("utf-8").splitlines()] for path in paths]
    result = polywer.score(*sides, lang=lang)
    assert result == polywer.score_files(*paths, lang=lang)[0] == polywer.score(*sides, lang=lang, on_row=str)
    assert result.counts == polywer.score(*sides, lang=lang, metrics="cer").counts
    assert result.error_rate == getattr(polywer, result.metric)(*map(iter, sides), lang=lang)


def test_systems_in_one_table_are_never_only_pooled(tmp_path):
    path = tmp_path / "all.csv"
    path.write_text("Model,lang,ref,hyp\na,en,one two,one two\nb,en,one two,one\na,sv,ett,ett\n")
    english, swedish = polywer.score_files(path)
    assert {name: counts.errors for name, counts in english.groups.items()} == {"a": 0, "b": 1}
    assert not swedish.groups


@pytest.mark.parametrize("name", ["score", "score_files", "render", "Result", "Row", "Comparison", "Explanation"])
def test_editors_can_show_a_signature(name):
    assert inspect.signature(getattr(polywer, name)).parameters
