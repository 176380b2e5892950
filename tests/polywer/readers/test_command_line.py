"""Reading and writing as a user meets them: in a process of its own."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SCORE = [sys.executable, "-m", "polywer", "score", "--lang", "en"]


def run(*arguments, **options):
    return subprocess.run([*SCORE, *arguments], capture_output=True, encoding="utf-8", check=False, **options)


def test_bad_input_gives_one_message_and_no_output_file(files):
    done = run(files.write("t.jsonl", '{"ref": "a", "hyp": "a"}\n{"ref"\n'), "--utterances", "rows.jsonl")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "t.jsonl, line 2: broken JSON" in done.stderr
    assert [path.name for path in Path().iterdir()] == ["t.jsonl"]


def test_the_best_reference_counts_and_gives_the_length(files):
    paths = files.write("r.txt", "a b c\nd\n"), "-", "--also-reference", files.write("2.txt", "a b\nx y\n")
    result = json.loads(run(*paths, "--format", "json", input="a b\nd\n").stdout)
    assert (result["errors"], result["reference_length"]) == (0, 3)


def test_folders_are_listed_worst_first_in_any_locale(files):
    for name, text in {"r/a.txt": "x y", "h/a.txt": "x z", "r/語.txt": "x", "h/b.txt": "x"}.items():
        files.write(name, text)
    done = run("r", "h", env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0"})
    assert [line.split()[:2] for line in done.stdout.splitlines()[1:3]] == [["語", "100.00%"], ["a", "50.00%"]]
    assert "all deleted: 語" in done.stderr


def test_a_closed_pipe_prints_nothing(files):
    path = files.write("r.txt", "a b\n" * 5_000)
    with subprocess.Popen([*SCORE, path, path, "--utterances", "-"], stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_leaves_no_output_file(files, stop):
    command = [*SCORE, files.write("r.txt", "a b\n" * 500_000), "-", "--utterances", "rows.jsonl"]
    # A test run that was started in the background ignores SIGINT, and its children would too.
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        process.stdin.write(b"a b\n" * 100_000)  # More than a pipe holds, so it returns only once reading has begun.
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + stop
    assert [path.name for path in Path().iterdir()] == ["r.txt"]
