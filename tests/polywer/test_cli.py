import json
import subprocess
import sys
from pathlib import Path

import pytest

import polywer

ROOT = Path(__file__).parents[2]
JAPANESE = [str(ROOT / "corpora" / "ja" / name) for name in ("reference.jsonl", "whisper-small.jsonl")]


def run(*arguments, stdin=""):
    command = [sys.executable, "-m", "polywer", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")


def test_closed_streams_are_empty_ones(tmp_path):
    def closed(redirection, *arguments):
        command = ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, "-m", "polywer", *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout, done.stderr

    empty = run("score", "-", "--lang", "en")
    assert closed("<&-", "score", "-", "--lang", "en") == (2, "", empty.stderr)
    assert closed(">&- 2>&-", "score", *JAPANESE, "--lang", "ja", "-o", tmp_path / "out.txt")[0] == 0
    assert (tmp_path / "out.txt").read_text(encoding="utf-8").startswith("CER")


def test_version():
    assert run("--version").stdout == f"polywer {polywer.__version__}\n"


def test_json_is_the_result_of_the_api_and_its_rows_add_up(tmp_path):
    done = run("score", *JAPANESE, "--lang", "ja", "--format", "json", "--utterances", tmp_path / "rows.jsonl")
    result = json.loads(done.stdout)
    assert result == polywer.score_files(*JAPANESE, lang="ja")[0].to_dict()
    assert (result["format_version"], result["unit"], result["metric"], done.stderr) == (1, "char", "cer", "")
    rows = [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text("utf-8").splitlines()]
    assert sum(row["errors"] for row in rows) == result["errors"] > 0


def test_with_no_language_a_line_says_what_is_counted():
    done = run("score", *JAPANESE)
    assert done.stdout.startswith("CER ")
    assert "language-neutral rules and counting characters" in done.stderr


@pytest.mark.parametrize(("limit", "code"), [("25", 0), ("24.9", 1)])
def test_fail_above(limit, code):
    done = run("score", "-", "--lang", "en", "--fail-above", limit, stdin='{"ref": "a b c d", "hyp": "a b c"}\n')
    assert (done.returncode, done.stdout[:10]) == (code, "WER 25.00%")


def test_a_language_column_gives_a_result_for_each_and_keeps_the_order_of_rows(tmp_path):
    (tmp_path / "rows.csv").write_text("lang,ref,hyp\nen,2 cats,two cats\nja,25人,二十五人\nEnglish,a,b\n", "utf-8")
    done = run("score", tmp_path / "rows.csv", "--format", "json", "--utterances", tmp_path / "rows.jsonl")
    assert [(each["language"], each["errors"]) for each in json.loads(done.stdout)["results"]] == [("en", 1), ("ja", 0)]
    rows = (tmp_path / "rows.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(row)["language"] for row in rows] == ["en", "ja", "en"]


@pytest.mark.parametrize(
    ("options", "stdin", "message"),
    [
        (["--lang", "en"], '{"ref": "[cough]", "hyp": "a"}\n', "no reference text is left"),
        (["--lang", "sweedish"], '{"ref": "a", "hyp": "a"}\n', "sweedish"),
        (["--group-by", "speaker"], '{"ref": "a", "hyp": "a"}\n', "speaker"),
        (["--rules", "absent.toml"], '{"ref": "a", "hyp": "a"}\n', "absent.toml"),
    ],
)
def test_bad_input_gets_one_message(options, stdin, message):
    done = run("score", "-", *options, stdin=stdin)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["score", *JAPANESE, "--lang", "ja", "-l", "zh"],
        ["score", *JAPANESE, "--fail-above", "1", "--fail-above=99"],
        ["compare", *JAPANESE, JAPANESE[1], "--seed", "0", "--seed", "1"],
        ["explain", "a", "b", "--profile", "none", "--profile", "standard"],
        ["languages", "--format", "json", "--format", "text"],
    ],
)
def test_two_values_for_an_option_that_takes_one_are_refused(arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert "takes one value, but was given both" in done.stderr


def test_an_option_may_be_repeated_with_the_same_value_or_where_it_is_a_list():
    twice = ["--format", "json", "--format", "JSON", "-l", "en", "-l", "en", "-m", "cer", "-m", "major"]
    done = run("score", "-", *twice, stdin='{"ref": "a b", "hyp": "a"}\n')
    assert {"cer", "major"} <= json.loads(done.stdout)["metrics"].keys()
    report = ["report", ROOT / "corpora", "--format", "csv"]
    assert run(*report, "-l", "en", "-l", "sv").stdout == run(*report, "-l", "en,sv").stdout != ""


def test_normalize_goes_line_for_line():
    assert run("normalize", "--lang", "en", stdin="It's 5 km.\n\nUm.\n").stdout == "it's five kilometers\n\n\n"


def test_normalize_shows_readings_and_their_rules():
    lines = run("normalize", "--lang", "en", "--readings", stdin="she's 21\n").stdout.splitlines()
    assert lines[1].split() == ["she's", "contraction", "she", "is", "|", "she", "has"]
    assert lines[2].split()[:4] == ["21", "integer", "twenty", "one"]


def test_scoring_imports_no_heavy_library():
    program = "import sys, polywer.cli; polywer.wer('5 km', 'a', lang='en'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "babel" in modules
    assert not {"numpy", "torch", "jinja2", "rich", "sudachipy", "openpyxl"}.intersection(modules)


def test_choices_may_be_typed_in_any_case():
    choices = ["--profile", "Basic", "--unit", "Char", "--format", "Csv", "--view", "Leaderboard"]
    report = ["report", ROOT / "corpora", "-l", "en"]
    assert run(*report, *choices).stdout == run(*report, *map(str.lower, choices)).stdout != ""
