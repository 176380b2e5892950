import json
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import polywer
from polywer.metrics.tallies import Tallies

REFERENCES = ["Take 15 mg of Xanax.", "I do not smoke.", ""]
HYPOTHESES = ["take 50 mg of Xanax", "I do do smoke", "no"]
OPTIONS = {"lang": "en", "metrics": "cer,critical,major", "keyterms": ["Xanax"]}


def python(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8")


def test_rows_and_results_add_up_and_pickle():
    rows = []
    whole = polywer.score(REFERENCES, HYPOTHESES, on_row=rows.append, **OPTIONS)
    assert Tallies.total(row.tallies for row in rows) == whole.tallies
    assert pickle.loads(pickle.dumps((whole, rows))) == (whole, rows)
    first, second, third = (polywer.score(*pair, **OPTIONS) for pair in zip(REFERENCES, HYPOTHESES, strict=True))
    assert (first + second + third).metrics == whole.metrics
    assert [row.to_dict()["metrics"] for row in rows] == [first.metrics, second.metrics, third.metrics]


def test_no_utterance_gives_every_figure_as_null():
    assert polywer.score([], [], **OPTIONS).metrics.keys() == polywer.score("a", "b", **OPTIONS).metrics.keys()
    assert polywer.score([], [], **OPTIONS).metrics["major"] is None


def test_results_with_other_metrics_do_not_add_up():
    with pytest.raises(polywer.InputError, match="different metrics"):
        polywer.score("a", "b", metrics="cer") + polywer.score("a", "b")


def test_plain_metrics_are_those_of_the_other_units():
    texts = "東京で Python を学ぶ", "京都で Pithon を学ぶ"
    figures = polywer.score(*texts, lang="ja", metrics=["WER", "cer, Mixed", "ser"]).metrics
    rates = [polywer.score(*texts, lang="ja", unit=unit).error_rate for unit in ("word", "char", "mixed")]
    assert [figures[name] for name in ("wer", "cer", "mixed")] == rates
    assert len(set(rates)) == 3


def test_a_misspelled_metric_gets_a_suggestion():
    with pytest.raises(polywer.InputError, match="Did you mean semdist"):
        polywer.score("a", "b", metrics="semdst")


@pytest.mark.parametrize(("metrics", "unloaded"), [(None, "polywer.metrics.critical"), ("critical,major", "torch")])
def test_nothing_is_loaded_that_is_not_asked_for(metrics, unloaded):
    code = f"import sys, polywer; polywer.score('a', 'b', lang='en', metrics={metrics!r}); print(*sys.modules)"
    modules = python("-c", code).stdout.split()
    assert "polywer" in modules
    assert unloaded not in modules


def test_without_the_extra_the_message_gives_the_command():
    hide = "import sys; sys.modules['sentence_transformers'] = None"
    done = python("-c", f"{hide}; import polywer; polywer.score('a', 'b', metrics='swer')")
    assert "pip install 'polywer[semantic]'" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(("limit", "code"), [("0", 1), ("49", 1), ("50", 0)])
def test_the_gate(tmp_path, limit, code):
    path = tmp_path / "pairs.jsonl"
    path.write_text(json.dumps({"ref": "Take 15 mg \x1b for two days.", "hyp": "take 50 mg \x1b for two days"}))
    done = python("-m", "polywer", "score", path, "--lang", "en", "--profile", "none", "--fail-critical", limit)
    assert "Take [15 mg -> 50 mg]" in done.stdout
    assert "\x1b" not in done.stdout
    assert done.returncode == code


WORDS = {
    "en": "no not don't one two twenty hundred a and point mg 15 1.50 $5 2024 May uh the unsafe safe [x] (y) , . -4 "
    "III half to daily weekly harmless harm QF47 a@example.org Dr. like yeah ?",
    "ja": "ない ません 一 十 五 万 mg ミリグラム 15 2024年 飲ま 薬 を 子供 子ども えー 、 。 Python",
    "ko": "안 않다 이 십 오 두 명 15 mg 사람 을 약 , .",
}


@pytest.mark.parametrize("lang", WORDS)
@given(data=st.data(), unit=st.sampled_from(["word", "char", "mixed"]))
def test_what_holds_for_any_texts(lang, data, unit):
    words = WORDS[lang].split()
    reference, hypothesis = (data.draw(st.lists(st.sampled_from(words), max_size=9).map(" ".join)) for _ in "rh")
    options = {"lang": lang, "unit": unit, "metrics": "critical,major,punctuation,case", "keyterms": words[3:6]}
    result = polywer.score(reference, hypothesis, **options)
    assert 0 <= result.tallies.ratios["major"].part <= result.errors
    assert all(0 <= part <= whole for name, (part, whole) in result.tallies.ratios.items() if name != "major")
    assert all(
        error.reference in reference and error.hypothesis in hypothesis for error in result.tallies.critical_errors
    )
    copy = polywer.score(reference, reference, **options).tallies.ratios
    assert copy["punctuation"].part == copy["case"].part == 0
    assert result.errors or not result.tallies.critical_errors
