import json
from pathlib import Path

import pytest

CORPORA = Path(__file__).parents[3] / "corpora"
PAGE = "\ufeff# Title\r\n```\r\n<!-- polywer:start -->\r\n```\r\n<!-- polywer:start -->\r\n{}<!--polywer:end-->\r\nrest"


def test_the_same_input_gives_the_same_bytes(run):
    arguments = "report", CORPORA, "--intervals", "--format", "json", "--lang", "en,sv,ja"
    one, two = run(*arguments, "--jobs", 1), run(*arguments, "--jobs", 2)
    assert one.stdout == two.stdout
    assert {(each["language"], each["system"]) for each in json.loads(one.stdout)["results"]} > {("ja", "whisper-tiny")}


def test_update_rewrites_only_what_stands_between_the_markers(bench, write, run):
    write({"README.md": PAGE.format("old\r\n")})
    assert run("report", bench, "--update", "README.md", "--check").returncode == 1
    assert Path("README.md").read_bytes().decode() == PAGE.format("old\r\n")
    assert run("report", bench, "--update", "README.md").returncode == 0
    table = f"\n{run('report', bench).stdout}\n".replace("\n", "\r\n")
    assert Path("README.md").read_bytes().decode() == PAGE.format(table)

    write({"README.md": PAGE.format(table.replace("polywer 0.", "polywer 00."))})
    assert run("report", bench, "--update", "README.md", "--check").returncode == 0
    write({"bench/ja/a.txt": "橋を渡る"})
    assert run("report", bench, "--update", "README.md", "--check").returncode == 1


def test_update_takes_the_format_and_the_section_from_the_page(bench, write, run):
    write({"page.rst": ".. polywer:start one\n\nkept\n\n.. polywer:end\n\n.. polywer:start two\n.. polywer:end two\n"})
    assert run("report", bench, "--update", "page.rst", "--section", "two").returncode == 0
    first, second = Path("page.rst").read_text("utf-8").split("polywer:start two")
    assert "kept" in first and ".. list-table::" in second


@pytest.mark.parametrize(
    "page", ["none", "<!-- polywer:start -->\n", "<!-- polywer:start -->\n<!-- polywer:end -->\n" * 2]
)
def test_update_refuses_a_page_without_one_pair_of_markers(bench, write, run, page):
    write({"README.md": page})
    done = run("report", bench, "--update", "README.md")
    assert (done.returncode, Path("README.md").read_text()) == (2, page)
    assert "exactly one line <!-- polywer:start -->" in done.stderr


def test_an_input_is_never_overwritten(bench, run):
    assert run("report", bench, "--output", "bench/en/b.txt").returncode == 2
    assert Path("bench/en/b.txt").read_text().startswith("a red cart")


def test_fail_above(bench, run):
    assert run("report", bench, "--fail-above", 25).returncode == 0
    assert run("report", bench, "--fail-above", "nan").returncode == 1
    done = run("report", bench, "--fail-above", 20)
    assert (done.returncode, done.stderr.count("above the limit")) == (1, 2)
    assert "en/b WER is 25.00%" in done.stderr and "12.50%" in done.stdout


def test_the_baseline_gate(bench, write, run):
    run("report", bench, "--output", "baseline.json")
    gate = "report", bench, "--baseline", "baseline.json"
    assert run(*gate).returncode == run(*gate, "--lang", "ja").returncode == 0
    assert "profile is standard, not basic" in run(*gate, "--profile", "basic").stderr

    write({"bench/en/a.txt": "the bed cart\nit costs five dollars today\n"})
    done = run(*gate)
    assert (done.returncode, done.stderr) == (1, "polywer: en/a WER is 25.00%, and was 12.50%\n")
    assert run(*gate, "--tolerance", 12.5).returncode == 0

    Path("bench/en/b.txt").unlink()
    assert "en/b WER is missing" in run(*gate, "--tolerance", 50).stderr
