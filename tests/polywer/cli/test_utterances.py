import csv
import gzip
import json
import subprocess
import sys

import openpyxl
import pandas
import pytest

ROWS = [
    {"audio_filepath": "a.wav", "Duration": 1.5, "text": "Take 2, now.", "pred_text": "take two now"},
    {"audio_filepath": "b.wav", "Duration": 2, "text": '=1+1 "so"\tx', "pred_text": "#N/A", "tags": ["x"]},
]


@pytest.fixture
def write(tmp_path):
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))

    def write(name, *inputs, code=0):
        command = [
            sys.executable,
            "-m",
            "polywer",
            "score",
            *(inputs or ["in.jsonl"]),
            "-l",
            "en",
            "--utterances",
            name,
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return tmp_path / name

    return write


def test_json_lines_keep_each_rows_columns_and_texts(write):
    rows = [json.loads(line) for line in gzip.decompress(write("u.jsonl.gz").read_bytes()).splitlines()]
    assert all(row.items() >= given.items() for row, given in zip(rows, ROWS, strict=True))
    assert (rows[0]["reference"], rows[0]["original_reference"]) == ("take two now", "Take 2, now.")


def test_two_files_give_the_columns_of_both(write, tmp_path):
    (tmp_path / "hyp.csv").write_text("id,text,Duration,Time\nb.wav,x,9,0.25\na.wav,take,9,0.5\n")
    row = json.loads(write("u.jsonl", "in.jsonl", "hyp.csv").read_text().splitlines()[0])
    assert (row["text"], row["original_hypothesis"], row["Duration"], row["Time"]) == (
        "Take 2, now.",
        "take",
        1.5,
        "0.5",
    )


@pytest.mark.parametrize("name", ["u.jsonl", "u.csv", "u.TSV", "u.xlsx", "u.parquet", "u.csv.gz"])
def test_the_file_can_be_scored_again(write, name):
    first, second = write("first.jsonl"), write("second.jsonl", write(name), "--profile", "none")
    errors = [[json.loads(line)["errors"] for line in path.read_text().splitlines()] for path in (first, second)]
    assert errors[0] == errors[1]


@pytest.mark.parametrize(("name", "separator"), [("u.csv", ","), ("u.tsv", "\t")])
def test_no_cell_of_a_csv_is_a_formula(write, name, separator):
    with write(name).open(newline="") as file:
        first, second = csv.DictReader(file, delimiter=separator)
    assert (first["error_rate"], first["tags"], second["tags"]) == ("0.0", "", '["x"]')
    assert second["text"] == "'" + ROWS[1]["text"]


def test_text_stays_text_in_a_workbook(write):
    header, _, cells = openpyxl.load_workbook(write("u.xlsx")).active.rows
    row = {name.value: (cell.value, cell.data_type) for name, cell in zip(header, cells, strict=True)}
    assert [row["text"], row["pred_text"], row["Duration"]] == [(ROWS[1]["text"], "s"), ("#N/A", "s"), (2, "n")]


def test_parquet_has_typed_columns(write):
    table = pandas.read_parquet(write("u.parquet"))
    assert (table["Duration"].tolist(), table["text"][1], table["errors"].dtype) == ([1.5, 2], ROWS[1]["text"], "int64")


def test_a_format_that_is_not_written_is_refused(write):
    assert not write("u.xls", code=2).exists()
