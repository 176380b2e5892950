import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import polywer
from polywer import chunks
from polywer.analysis import confusions

REFERENCES = ["The cat sat.", "A cat ran to the door", "the colour of a Cat", "yes", ""]
HYPOTHESES = ["the bat sat", "a bat ran to door", "color of a hat", "yes sir", "thank you sir"]


def test_the_most_frequent_come_first_and_what_was_forgiven_is_not_listed():
    analysis = polywer.score(REFERENCES, HYPOTHESES, lang="en", top=2).analysis
    assert analysis.substitutions == (("cat", "bat", 2), ("cat", "hat", 1))
    assert analysis.deletions == (("the", "", 2),)
    assert analysis.insertions == (("", "sir", 2), ("", "thank", 1))
    assert [row.id for row in analysis.worst] == ["5", "3"]
    assert ([row.id for row in analysis.hallucinations], analysis.hallucination_count) == (["5"], 1)
    assert analysis.is_exact


@pytest.mark.parametrize(
    ("options", "reference", "hypothesis", "words"),
    [
        ({"lang": "ja"}, "明日は、学校に行く。", "明日は学生に行く", ("学校", "学生")),
        ({"lang": "ja", "profile": "none"}, "明日は学校に行く", "明日は学生に行く", ("学校", "学生")),
        ({"lang": "zh"}, "我们去学校", "我们去学习", ("学校", "学习")),
        ({}, "我们去学校", "我们去学习", ("学校", "学习")),
        ({"lang": "th"}, "ฉันกินข้าว", "ฉัน กิน ข่าว", ("ข้าว", "ข่าว")),
        ({"lang": "ko"}, "오늘 학교에 간다", "오늘 학원에 간다", ("학교에", "학원에")),
        ({"lang": "en", "unit": "char"}, "The kitten sat", "the sitting sat", ("kitten", "sitting")),
        ({"lang": "en", "unit": "char"}, "I am now here", "I am nowhere", ("now here", "nowhere")),
        ({"lang": "en"}, "in 2024", "in 2025", ("2024", "2025")),
    ],
)
def test_errors_are_whole_words(options, reference, hypothesis, words):
    analysis = polywer.score(reference, hypothesis, top=5, **options).analysis
    assert (*analysis.substitutions, *analysis.deletions, *analysis.insertions) == ((*words, 1),)


def test_it_changes_no_count_and_is_the_same_in_chunks(monkeypatch):
    whole = polywer.score(REFERENCES, HYPOTHESES, lang="en", top=3)
    assert whole.counts == polywer.score(REFERENCES, HYPOTHESES, lang="en").counts
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 1)
    with ThreadPoolExecutor(2) as pool:
        assert polywer.score(REFERENCES, HYPOTHESES, lang="en", top=3, jobs=pool) == whole
    assert pickle.loads(pickle.dumps(whole)) == whole


def test_each_language_has_its_own(tmp_path):
    rows = [{"ref": "one cat", "hyp": "one bat", "lang": "en"}, {"ref": "ein Hut", "hyp": "ein Mut", "lang": "de"}]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    results = polywer.score_files(tmp_path / "rows.jsonl", top=5)
    assert [result.analysis.substitutions for result in results] == [(("cat", "bat", 1),), (("hut", "mut", 1),)]


def test_rare_errors_are_forgotten_and_that_is_said(monkeypatch):
    monkeypatch.setattr(confusions, "MOST_DISTINCT", 10)
    references = [word for n in range(1, 40) for word in ("cat", "x" * n)]
    analysis = polywer.score(references, ["bat"] * len(references), profile="none", top=50).analysis
    assert (analysis.substitutions[0], analysis.is_exact) == (("cat", "bat", 39), False)
    assert len(analysis.substitutions) <= 10


def test_none_unless_asked_for_and_no_negative_length():
    assert "analysis" not in polywer.score("a", "b").to_dict()
    with pytest.raises(polywer.InputError, match="top must be"):
        polywer.score("a", "b", top=-1)
