"""A system that lacks hypotheses, and files that hold both sides."""

import csv
import json

import pytest

import polywer
from polywer import InputError, PolywerWarning

SAID = {f"u{at}": f"go {['north', 'south', 'east', 'west'][at % 4]} now" for at in range(20)}


def manifest(wrong=(), absent=()):
    heard = {id: "go home now" if id in wrong else text for id, text in SAID.items()}
    return [{"id": id, "text": SAID[id], "pred_text": heard[id]} for id in SAID if id not in absent]


@pytest.fixture
def report(write_rows):
    rows = [{"id": id, "text": text} for id, text in SAID.items()]
    write_rows({"en/reference.jsonl": rows, "en/whole.jsonl": rows, "en/cut.jsonl": rows[2:]})
    with pytest.warns(PolywerWarning, match="no hypothesis"):
        return polywer.report(".", keep_rows=True, spelling=True)


@pytest.mark.parametrize("format", ["markdown", "rst", "latex"])
@pytest.mark.parametrize("view", ["rates", "leaderboard", "bands", "spelling"])
def test_the_cell_and_the_footnote_say_so(report, format, view):
    text = polywer.render(report, format, view)
    assert text.count(r"\ddag" if format == "latex" else "‡") == 2
    assert "cut in en, 2 of 20 (u0, u1)" in text


def test_csv_json_and_the_rows_say_so(report):
    [row] = csv.DictReader(polywer.render(report, "csv").splitlines())
    assert (row["cut missing"], row["whole missing"]) == ("2", "0")
    assert [
        row["English missing"] for row in csv.DictReader(polywer.render(report, "csv", "leaderboard").splitlines())
    ] == ["0", "2"]
    assert "cut in en, 2 of 20" in polywer.render(report, "csv", "bands")
    assert [each.get("missing_hypotheses") for each in report.to_dict()["results"]] == [["u0", "u1"], None]
    cell = report.lines[0].cells["cut"]
    assert [row.id for row in cell.rows if cell.lacks(row)] == ["u0", "u1"]


def test_a_saved_report_still_says_so(report, write):
    write({"saved.json": report.to_dict()})
    assert "10.00%†‡" in polywer.render(polywer.report("saved.json"))


def test_compare_says_so(report, run):
    printed = run("compare", "en/reference.jsonl", "en/whole.jsonl", "en/cut.jsonl").stdout
    assert "‡ cut lacks 2 of 20 hypotheses, which count as all deleted: u0, u1." in printed
    assert printed.count("‡ no hypothesis") == 2
    assert "cut ‡" in printed and "whole ‡" not in printed


def errors(*paths):
    [found] = polywer.compare(*paths, lang="en")
    return {system: result.errors for system, result in found.results.items()}


def test_each_file_that_holds_both_sides_is_a_system(write_rows):
    write_rows({"a.jsonl": manifest(["u1"]), "b.jsonl": manifest(["u1", "u2"])[::-1], "c.jsonl": manifest()})
    assert errors("a.jsonl", "b.jsonl", "c.jsonl") == {"a": 1, "b": 2, "c": 0}
    assert errors("a.jsonl", "b.jsonl") == {"a": 1, "b": 2}


def test_a_row_that_the_first_file_lacks_still_counts(write_rows):
    write_rows({"a.jsonl": manifest(absent=["u3"]), "b.jsonl": manifest(["u3"])})
    with pytest.warns(PolywerWarning, match="en/a: no hypothesis, counted as all deleted: u3"):
        assert errors("a.jsonl", "b.jsonl") == {"a": 3, "b": 1}


def test_files_with_other_references_are_refused(write_rows):
    write_rows({"a.jsonl": manifest(), "b.jsonl": [row | {"text": "stay here"} for row in manifest()]})
    with pytest.raises(InputError, match="hold different references"):
        errors("a.jsonl", "b.jsonl")


def test_the_reference_is_never_ranked(write_rows):
    references = [{"id": id, "text": text} for id, text in SAID.items()]
    write_rows({"reference.jsonl": references, "a.jsonl": manifest(["u1"]), "b.jsonl": manifest()})
    with pytest.warns(PolywerWarning, match="is the reference"):
        assert errors("reference.jsonl", "a.jsonl", "b.jsonl", "./reference.jsonl") == {"a": 1, "b": 0}
    write_rows({"c.jsonl": references})
    with pytest.raises(InputError, match="Give the reference first"):
        errors("c.jsonl", "a.jsonl", "reference.jsonl")


def test_mappings_pair_by_key_and_none_is_missing():
    backwards = dict(reversed(SAID.items()))
    with pytest.warns(PolywerWarning, match="no hypothesis, counted as all deleted: u0"):
        assert errors(SAID, backwards, {"cut": SAID | {"u0": None}}) == {"system 1": 0, "cut": 3}


def test_one_table_of_systems_is_compared(write_rows, run):
    rows = [row | {"system": name} for name, wrong in (("a", ()), ("b", SAID)) for row in manifest(wrong)]
    write_rows({"all.jsonl": rows})
    [found] = json.loads(run("compare", "all.jsonl", "--format", "json").stdout)["comparisons"]
    assert [(each["system"], each["errors"]) for each in found["systems"]] == [("a", 0), ("b", 20)]
