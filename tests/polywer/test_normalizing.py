"""`normalize` changes the text of a file, and nothing else."""

import gzip
import re
import subprocess
import sys

import openpyxl
import pyarrow.parquet
import pytest

import polywer
from polywer import InputError, PolywerWarning

TEXTGRID = """File type = "ooTextFile"
Object class = "TextGrid"

0
2
<exists>
2
"IntervalTier"
"Ann - words"
0
2
1
0
2
"@"
"IntervalTier"
"Ann - phones"
0
2
1
0
2
"T UW1"
"""
LAYOUTS = {
    "plain.txt": "@\n\n@\n",
    "text": "utt_1 @\r\nutt_2\r\nutt_3\t@\r\n",
    "list.txt": "wavs/1.wav|@\nwavs/2.wav|@\n",
    "turns.txt": "[00:00:01] Speaker 1: @\n[00:00:04] Speaker 2: @\n",
    "printed.txt": "[00:00.000 --> 00:02.000]  @\n[00:02.000 --> 00:03.000]  @\n",
    "a.trn": ";; Made in 2024\n@ (spk_1)\n@ (spk_2)",
    "a.stm": "f1 A Ann 0.0 2.50 <O,F0> @\nf1 A gap 3 4 IGNORE_TIME_SEGMENT_IN_SCORING\n",
    "a.srt": "\ufeff1\n00:00:01,000 --> 00:00:02,000\n<i>@</i>\n@\n\n2\n00:00:03,000 --> 00:00:04,000\n@\n",
    "a.vtt": "WEBVTT\n\nNOTE Take 1\n\n00:01.000 --> 00:02.000 line:0\n<v Ann 1>@</v>\n",
    "a.ass": "[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,Ann,0,0,0,,{\\i1}@\\N@\n",
    "a.cha": "@Begin\n*MOT:\t@ . \x150_1800\x15\n%com:\tTake 1\n",
    "a.TextGrid": TEXTGRID,
    "a.jsonl": '{"id": "1", "text":"@", "n": [1.50, NaN], "m": {"text": "A 1"}, "pred_text": "@"}\n\n{"text": "@"}\n',
    "one.jsonl": '{"id": "1", "text": "@", "pred_text": null}',
    "array.json": '[\n {"id": 1, "Sentence": "@", "tags": ["A 1", 2]},\n {"id": 2, "Sentence": "@"}\n]\n',
    "keyed.json": '{"utt1": "@",\n "utt2": "@"}',
    "strings.json": '["@", "@"]',
    "seglst.json": '[{"session_id": "S1", "speaker": "A 1", "start_time": 0, "end_time": 1, "words": "@"}]',
    "cuts.jsonl": '{"id": "c1", "supervisions": [{"id": "S 1", "text": "@", "custom": {"text": "A 1"}}]}\n' * 2,
    "reply.json": '{"text": " @", "segments": [{"id": 0, "text": " @", "tokens": [5]}], "language": "en"}',
    "labelled.json": '{"text": "Speaker 1: @\\nSpeaker 2: @"}',
    "a.csv": '\ufeffSet 1\r\nid;Ref;note;hyp\r\n007;"@";"A;\n1";@\r\n\r\n8;@; =1 ;\r\n',
    "a.tsv": 'path\tsentence\tage\n1.mp3\t@\t"20\n',
}


@pytest.fixture
def normalized(tmp_path):
    def normalized(name, content, **options):
        (tmp_path / name).write_bytes(content.encode())
        polywer.normalize_file(tmp_path / name, tmp_path / f"new-{name}", **{"lang": "en"} | options)
        return (tmp_path / f"new-{name}").read_bytes().decode()

    return normalized


@pytest.mark.parametrize("name", LAYOUTS)
def test_only_the_text_changes(normalized, name):
    old, new = (re.sub("@(?!Begin)", text, LAYOUTS[name]) for text in ("Buy 2 Cats", "buy two cats"))
    assert normalized(name, old) == new


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.trn", "A { 2 / Too / @ } (Cats) (a_1)\n", "a { two / too / @ } (cats) (a_1)\n"),
        ("a.ctm", "f A 1.0 0.5 25 0.9\nf A 2 1 ...\n", "f A 1.000 0.250 twenty 0.9\nf A 1.250 0.250 five 0.9\n"),
        ("a.nlp", "token|speaker|punctuation\n1|1|.\n", "token|speaker|punctuation\none|1|.\n"),
        ("a.nlp", "token|speaker\n$5|1\nmillion|1\nEach|1\n", "token|speaker\nfive|1\nmillion dollars|1\neach|1\n"),
        ("recogs.txt", "c-1:\tref=['A', '25']\nc-1:\thyp=[]\n", "c-1:\tref=['a', 'twenty', 'five']\nc-1:\thyp=[]\n"),
        ("a.srt", "1\n0:01,0 --> 0:02,0\n...\nA &amp; B\n", "1\n0:01,0 --> 0:02,0\na and b\n"),
        ("text", "1 1\n2 2\n", "1 one\n2 two\n"),
        ("a.txt", "1 cat\n2 dogs\n15 mg\n", "one cat\ntwo dogs\nfifteen milligrams\n"),
        ("a.csv", "id,lang,text\n1,sv,2\n2,,2\n", "id,lang,text\n1,sv,två\n2,,two\n"),
        (
            "a.json",
            '[{"lang": "sv", "text": 2}, {"text": "\\u0416 2"}]',
            '[{"lang": "sv", "text": "två"}, {"text": "\\u0436 two"}]',
        ),
        ("empty.csv", "", ""),
    ],
)
def test_what_a_format_needs(normalized, name, old, new):
    assert normalized(name, old) == new


@pytest.mark.parametrize("times", [1, 700])
def test_each_json_line_has_its_own_language(normalized, times):
    rows = '{"lang": "en", "text": "%s"}\n{"lang": "sv", "text": "%s"}\n' * times
    assert normalized("a.jsonl", rows % (("2", "2") * times)) == rows % (("two", "två") * times)


def test_named_columns_are_the_only_ones_changed(normalized):
    old = '{"text": "1", "nbest": [{"t": "2"}, {"t": "3"}]}\n' * 2
    assert normalized("a.jsonl", old, ref_column="nbest.0.t") == old.replace("2", "two")
    assert normalized("a.jsonl", old, hyp_column="nbest.t") == old.replace("2", "two").replace("3", "three")


def test_a_doubt_about_ids_is_told(normalized):
    with pytest.warns(PolywerWarning, match="--ref-format lines"):
        assert normalized("a.txt", "utt1 2 cats\n") == "utt1 two cats\n"


def test_a_cell_does_not_become_a_formula(normalized):
    assert normalized("a.csv", "id,text\n1,＝A1\n", profile="basic").startswith("id,text\n1,'=")


def test_workbooks_and_parquet(tmp_path):
    book = openpyxl.Workbook()
    for row in [("id", "text", "n"), (1, 2, 2.5), (2, "=A 2", None)]:
        book.active.append(row)
    book.active["B3"].data_type = "s"
    book.create_sheet("Notes").append(["Take 1"])
    book.save(tmp_path / "a.xlsx")
    polywer.normalize_file(tmp_path / "a.xlsx", tmp_path / "b.xlsx", profile="none")
    assert openpyxl.load_workbook(tmp_path / "b.xlsx").active["B3"].data_type == "s"
    polywer.normalize_file(tmp_path / "a.xlsx", tmp_path / "b.xlsx", lang="en")
    first, notes = ([*sheet.values] for sheet in openpyxl.load_workbook(tmp_path / "b.xlsx"))
    assert (first[1], notes) == ((1, "two", 2.5), [("Take 1",)])

    old = pyarrow.table({"audio": [b"1", b"2"], "text": ["2 Cats", None]})
    pyarrow.parquet.write_table(old, tmp_path / "a.parquet")
    polywer.normalize_file(tmp_path / "a.parquet", tmp_path / "b.parquet", lang="en")
    assert pyarrow.parquet.read_table(tmp_path / "b.parquet") == old.set_column(1, "text", [["two cats", None]])


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "id,said\n1,2\n", {}, "no reference column"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', {}, "line 2"),
        ("a.jsonl", '{"text": "a", "lang": "xx-nope"}\n', {}, "xx-nope"),
        ("a.txt", "a\n", {"ref_column": "text"}, "no column"),
        ("a.json", '{"tokens": [{"text": " Hel"}, {"text": "lo"}]}', {}, "parts of words"),
    ],
)
def test_bad_input_leaves_no_file(normalized, tmp_path, name, content, options, message):
    with pytest.raises(InputError, match=message):
        normalized(name, content, **options)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_the_command_reads_a_pipe_and_compresses(tmp_path):
    command = [sys.executable, "-m", "polywer", "normalize", "-l", "en"]
    rows = b'{"id": "u1", "text": "2"}\n' * 2
    assert subprocess.run(command, input=rows, capture_output=True).stdout == rows.replace(b'"2"', b'"two"')
    subprocess.run([*command, "-o", tmp_path / "a.jsonl.gz"], input=rows)
    assert gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()) == rows.replace(b'"2"', b'"two"')
    assert subprocess.run([*command, "--readings"], input=rows, capture_output=True).stdout.startswith(b"two\n")


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("text", "utt{at} {at}.0 {at}.5 {words}\n"),
        ("rows.jsonl", '{{"id": "u{at}", "text": "Speaker {at}: {words}"}}\n'),
        ("cues.vtt", "00:0{at}.000 --> 00:0{at}.500\n&gt;&gt; Speaker {at}: {words}\n\n"),
    ],
)
def test_labels_inside_a_text_stay_labels(tmp_path, name, pattern):
    def content(words):
        return "".join(pattern.format(at=at, words=words + " now" * at) for at in range(3))

    (tmp_path / name).write_text(content("Take 2 of them"))
    polywer.normalize_file(tmp_path / name, tmp_path / "copy", lang="en")
    assert (tmp_path / "copy").read_text() == content("take two of them")


def test_plain_text_is_not_written_under_the_name_of_a_word_document(tmp_path):
    import docx

    docx.Document().save(tmp_path / "in.docx")
    with pytest.raises(polywer.InputError, match=r"extension \.txt"):
        polywer.normalize_file(tmp_path / "in.docx", tmp_path / "out.docx")
