import io
import zipfile

import openpyxl
import pytest

from polywer.readers.formats import json_files, subtitles, workbook


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("h.srt", "00:00:01,000 --> 00:00:02,000\na\n\n" * 400),
        ("h.json", "[" + "{}," * 400 + "{}]"),
        ("h.json", '{"text": ' + "[" * 900 + "]" * 900 + "}"),
        ("h.jsonl", '{"text": "a"}\n{"text": "a", "x": ' + "[" * 900 + "]" * 900 + "}"),
        ("h.csv", "id,text\na" + "," * 20_000),
        ("h.tsv", "id\ttext\na" + "\t" * 20_000),
    ],
    ids=lambda value: value[:12],
)
def test_input_past_a_limit_is_refused(files, monkeypatch, name, content):
    monkeypatch.setattr(subtitles, "MOST_CUES", 100)
    monkeypatch.setattr(json_files, "MOST_VALUES", 1000 if content.startswith("[") else 10_000)
    assert "over the limit" in files.refusal({"r.txt": "a", name: content})


def test_a_workbook_is_measured_before_it_is_unpacked(files, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", "a" * 1001)
    assert "over the limit" in files.refusal({"t.xlsx": content.getvalue()})


def test_a_formatted_cell_far_to_the_right_is_passed_over(files):
    book = openpyxl.Workbook()
    for number, row in enumerate([("ref", "hyp"), ("a", "b")], 40):
        book.active[f"A{number}"], book.active[f"B{number}"] = row
        book.active[f"XFD{number}"].number_format = "0.0"
    book.save(content := io.BytesIO())
    assert files.texts({"t.xlsx": content.getvalue()}) == [("a", "b")]


def test_half_an_emoji_is_dropped(files):
    assert files.heard("h.json", r'{"text": "a\ud83d \ud83d\ude00 \\ud83d"}') == "a 😀 \\ud83d"
