import json
import os
import subprocess
import sys

import pytest

import polywer

ROWS = [
    {"id": "same", "ref": "All is well.", "hyp": "all is well"},
    {"id": "[bold]\x1b[2J", "ref": "the cat sat", "hyp": "the bat sat"},
    {"id": "spelled", "ref": "15 mg", "hyp": "fifteen milligrams"},
    {"id": "silent", "ref": "", "hyp": "thank you"},
]


def run(*arguments, **environment):
    command = [sys.executable, "-m", "polywer", *map(str, arguments)]
    environment = os.environ | {"NO_COLOR": "", "FORCE_COLOR": ""} | environment
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    return tmp_path / "rows.jsonl"


def test_diff_and_top_as_text(rows):
    text = run("score", rows, "-l", "en", "--diff", "--top", 3).stdout
    assert text.startswith("[bold]\\x1b[2J  33.33%  1 error in 3\n  ref  the cat sat\n  hyp  the bat sat\n")
    assert "\x1b" not in text
    assert "All is well" not in text
    assert run("score", rows, "-l", "en").stdout in text
    for expected in ("~number", "1  cat  ->  bat", "! likely hallucination", "silent  speech over an empty reference"):
        assert expected in text


def test_colour_can_be_forced_for_a_pager_but_not_into_a_file(rows, tmp_path):
    assert "\x1b[31mbat\x1b[0m" in run("score", rows, "-l", "en", "--diff", FORCE_COLOR="1").stdout
    run("score", rows, "-l", "en", "--diff", "-o", tmp_path / "out.txt", FORCE_COLOR="1")
    assert "the bat sat" in (tmp_path / "out.txt").read_text("utf-8")


def test_json_has_the_analysis_of_the_api_and_the_diff(rows, tmp_path):
    options = "--diff", "--top", 3, "--format", "json", "--utterances", tmp_path / "each.jsonl"
    found = json.loads(run("score", rows, "-l", "en", *options).stdout)
    diff = found.pop("diff")
    assert found == polywer.score_files(rows, lang="en", top=3)[0].to_dict()
    lines = list(map(json.loads, (tmp_path / "each.jsonl").read_text("utf-8").splitlines()))
    assert [row | {"ref": row["original_reference"], "hyp": row["original_hypothesis"]} for row in diff] == lines[1:]
    assert diff[1]["stretches"] == [
        {"status": "forgiven", "reference": "15 mg", "hypothesis": "fifteen milligrams", "kind": "number"}
    ]


def test_an_empty_diff_is_valid_json(rows):
    rows.write_text(json.dumps(ROWS[0]))
    assert json.loads(run("score", rows, "--diff", "--format", "json").stdout)["diff"] == []


def test_a_run_that_fails_shows_no_diff(rows):
    rows.write_text(json.dumps(ROWS[3]))
    done = run("score", rows, "--diff")
    assert (done.returncode, done.stdout) == (2, "")


def test_explain_shows_the_formula_and_the_matrix():
    text = run("explain", "Cat", "Mat", "--unit", "char", "--matrix").stdout
    assert "CER = (S + D + I) / N = (1 + 0 + 0) / 3 = 33.33%" in text
    assert "  t   3    3    2   [1]" in text


def test_a_wide_matrix_is_cut_to_fit():
    text = run("explain", "abcdefghijklmnopqrst", "abcdefghijklmnopqrs", "--unit", "char", "--matrix", COLUMNS="40")
    lines = [line for line in text.stdout.splitlines() if line.endswith("]") or "] " in line]
    assert len(lines) == 21
    assert max(map(len, lines)) <= 40


def test_explain_as_json_is_the_api():
    printed = run("explain", "--format", "json", "--matrix", "-l", "en", "--", "-4 cats", "4 cats").stdout
    assert json.loads(printed) == json.loads(
        json.dumps(polywer.explain("-4 cats", "4 cats", lang="en", matrix=True).to_dict())
    )
    assert json.loads(printed)["errors"] == 1


def test_an_empty_reference_has_no_rate():
    assert "(0 + 0 + 1) / 0 has no value" in run("explain", "", "hello").stdout
