import csv
import json
from pathlib import Path

import pytest

import polywer
from polywer import InputError, PolywerWarning

FILES = "bench/en/reference.jsonl", "bench/en/a.jsonl"


@pytest.fixture(autouse=True)
def benchmark(write_rows):
    """In each language, a errs in both `bad` and `två`, and b in `good`."""
    said = {"good": "red car", "bad": "blue bus", "två": "old van"}
    texts = {"reference": said, "a": said | {"bad": "x y", "två": "old fan"}, "b": said | {"good": "red cart"}}
    rows = {name: [{"id": id, "text": text} for id, text in each.items()] for name, each in texts.items()}
    write_rows({f"bench/{code}/{name}.jsonl": each for name, each in rows.items() for code in ("en", "sv")})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ids.txt", "bad\ntvå\n"),
        ("ids", "\ufeff# Listened to on Monday\r\n\r\n bad \r\ntva\u030a\r\nbad"),
        ("ids.csv", "bad\ntvå"),
        ("ids.csv", 'Bad rows\n;\nwhy;ID\n"noise; wind";bad\nshort;två\n'),
        ("ids.tsv", "bad\tnoise, wind, rain\ntvå\tshort\n"),
        ("ids.json", '["bad", "två"]'),
        ("ids.json", '{"suspects": [\n{"id": "bad"},\n{"id": "två", "language": "en"}\n]}'),
        ("ids.txt", '{"suspects": [{"id": "bad"}, {"id": "två"}]}'),
        ("ids.jsonl", '{"id": "bad", "why": "noise"}\n{"id": "två"}\n'),
    ],
)
def test_lists_as_people_save_them(write, name, content):
    write({name: content})
    [result] = polywer.score_files(*FILES, lang="en", exclude=name)
    assert (result.excluded, result.utterances, result.errors) == (("bad", "två"), 1, 0)


def test_every_command_leaves_them_out_and_says_so(write, run):
    write({"one.txt": "bad", "two.txt": "två", "c.jsonl": Path(FILES[1]).read_text()})
    options = "--lang", "en", "--exclude", "one.txt", "--exclude", "two.txt"
    sides = *FILES, "bench/en/b.jsonl"
    for arguments in (("score", *FILES), ("compare", *sides), ("audit", *sides, "c.jsonl")):
        assert "--exclude left out 2 utterances." in run(*arguments, *options).stdout
        assert '"excluded": [' in run(*arguments, *options, "--format", "json").stdout
    printed = run("report", "bench", *options).stdout
    assert "--exclude left out utterances: English, 2 of 3." in printed and "--exclude one.txt, two.txt" in printed
    assert [
        row["Excluded"]
        for row in csv.DictReader(run("report", "bench", *options, "--format", "csv").stdout.splitlines())
    ] == ["2"]


def test_filter_rejects_them(write_rows):
    write_rows({"all.jsonl": [{"id": id, "text": "a", "pred_text": "a"} for id in "xy"]})
    done = polywer.filter("all.jsonl", max_error_rate=5, output="kept.jsonl", rejected="rest.jsonl", exclude=["x"])
    assert [json.loads(Path(name).read_text())["id"] for name in ("kept.jsonl", "rest.jsonl")] == ["y", "x"]
    assert done.excluded == ("x",)


def test_a_suspect_is_left_out_only_in_its_language(write):
    write({"ids.json": {"suspects": [{"id": "bad", "language": "sv"}]}})
    assert [line.result.utterances for line in polywer.report("bench", exclude="ids.json").lines] == [3, 2]
    assert [line.result.utterances for line in polywer.report("bench", exclude=["bad"]).lines] == [2, 2]


def test_what_is_left_out_is_not_missing():
    result = polywer.score({"a": "red car", "b": "blue bus"}, {"a": "red car"}, exclude=["b"])
    assert (result.errors, result.missing_hypotheses, result.excluded) == (0, (), ("b",))
    assert polywer.wer(["a b", "c d"], ["a b", "x y"], exclude=[2]) == 0


def test_an_id_that_is_not_there_is_named():
    with pytest.warns(PolywerWarning, match="no reference has: ba$"):
        [result] = polywer.score_files(*FILES, exclude=["ba", "två"])
    assert result.excluded == ("två",)


def test_saved_results_that_leave_out_other_utterances_are_not_compared(write):
    write({f"{id}.json": polywer.score_files(*FILES, lang="en", exclude=[id])[0].to_dict() for id in ("good", "bad")})
    with pytest.warns(PolywerWarning, match="not compared"):
        report = polywer.report("good.json", "bad.json")
    assert "English, 1 of 3; English, 1 of 3" in polywer.render(report)
    with pytest.raises(InputError, match="cannot be scored anew"):
        polywer.report("good.json", exclude=["bad"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('["good", "bad", "två"]', "leaves out every utterance"),
        ("[1,", "not valid JSON"),
        ('{"x": 1}', "expected an ID"),
    ],
)
def test_a_bad_list_is_refused(write, content, message):
    write({"ids.json": content})
    with pytest.raises(InputError, match=message):
        polywer.score_files(*FILES, exclude="ids.json")


def test_the_list_is_never_overwritten(write, run):
    write({"ids.txt": "bad"})
    for command in (("score", *FILES), ("report", "bench")):
        assert run(*command, "--exclude", "ids.txt", "--output", "ids.txt").returncode == 2
    assert Path("ids.txt").read_text() == "bad"
