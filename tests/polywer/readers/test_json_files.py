import json

import pytest


def alternatives(*texts):
    return {"alternatives": [{"transcript": text} for text in texts]}


@pytest.mark.parametrize(
    "reply",
    [
        {"text": " one two", "segments": [{"id": 0, "text": " one", "avg_logprob": float("nan")}], "language": "en"},
        {"segments": [{"text": "one"}, {"text": "two"}]},
        {"transcription": [{"text": " one t"}, {"text": "wo"}]},
        {"id": "5551722", "status": "completed", "text": "one two", "words": []},
        {"results": {"transcripts": [{"transcript": "one"}, {"transcript": "two"}], "items": []}},
        {"results": {"channels": [alternatives("one", "won"), alternatives("two")]}},
        {"results": [alternatives("one", "won"), {"languageCode": "en"}, {"alternatives": [{}]}, alternatives(" two")]},
        {"combinedPhrases": [{"text": "one"}, {"text": "two"}], "phrases": [{"text": "one"}]},
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_all_parts_of_a_reply_are_joined(files, reply, indent):
    assert files.heard("h.json", json.dumps(reply, indent=indent)) == "one two"


@pytest.mark.parametrize("reply", [{"text": ""}, {"results": []}, {"metadata": {"totalBilledDuration": "3s"}}])
def test_a_reply_may_have_heard_nothing(files, reply):
    assert files.heard("h.json", json.dumps(reply)) == ""


@pytest.mark.parametrize("path", ["out.nbest.0.words", "out.nbest[0].words"])
@pytest.mark.parametrize("name", ["h.json", "h.jsonl"])
def test_a_dotted_path_names_the_text(files, path, name):
    assert files.heard(name, [{"out": {"nbest": [{"words": "one"}, {"words": "won"}]}}], hyp_column=path) == "one"


def test_a_nemo_manifest_holds_both_sides(files):
    rows = [{"audio_filepath": "a.wav", "offset": offset, "text": "a", "pred_text": "b"} for offset in (0.0, 2.5)]
    assert files.rows({"manifest.json": rows}) == [("a.wav", "a", "b"), ("a.wav@2.5", "a", "b")]
    assert files.texts({"r.json": rows[:1], "h.json": rows[:1]}) == [("a", "b")]


def test_rows_may_differ_in_their_other_keys(files):
    rows = [{"ref": "a", "hyp": 42}, {"ref": "b", "hyp": "c", "lang": "sv", "Speaker": 3, "words": []}]
    assert [pair[:5] for pair in files.pairs({"t.jsonl": rows})] == [
        ("1", "a", "42", None, {}),
        ("2", "b", "c", "sv", {"speaker": "3"}),
    ]


@pytest.mark.parametrize("nothing", [None, float("nan")])
def test_a_null_hypothesis_is_a_missing_one(files, nothing):
    pairing = files.pairing({"t.jsonl": [{"id": "x", "ref": 'say "NaN"', "hyp": nothing}]})
    assert [pair[1:3] for pair in pairing] == [('say "NaN"', "")]
    assert pairing.missing_hypotheses == ["x"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{"text": "a"}\n\n{"text": "b"\n', "h.json, line 3: broken JSON"),
        ('{"text": "a"\n{"text": "b"}\n', "h.json, line 1: broken JSON"),
        ('[\n{"text": "a"},\n{"text" "b"}\n]', "h.json, line 3: broken JSON"),
        ("[" * 5000, "h.json, line 1: broken JSON"),
        ('{"text": "a"}\n{"txt": "b"}\n', "h.json, line 2: this row has no 'text'"),
        ('{"text": "a"}\n[1]\n', "h.json, line 2: expected an object"),
        ('[{"text": "a"}, {"text": ["b"]}]', "h.json, item 2: 'text' holds a list"),
        ('[{"text": 1.50}]', "holds a number"),
        ("3", "expected a JSON object or array"),
        ('{"answer": "a"}', "The keys are: answer. Give its dotted path with --hyp-column"),
        ('{"results": [{"words": "a"}]}', "no text in a known place"),
        ('{"error": {"message": "quota"}}', "reported a failure"),
        ('{"text": "", "code": "-", "message": "not authorized"}', "reported a failure (not authorized)"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_json_is_refused(files, content, expected):
    assert expected in files.refusal({"r.txt": "a\nb\n", "h.json": content})
