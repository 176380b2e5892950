import datetime
import gzip
import json
import subprocess
import sys

import openpyxl
import pyarrow.parquet
import pytest

import polywer
from polywer import InputError, PolywerWarning

GOOD = '{"audio_filepath":"a.wav", "duration": 1800.00, "text": "Take 2 \\u00e9s.", "pred_text": "take two és"}'
BAD = '{"audio_filepath": "a.wav", "duration": 5400, "text": "turn left", "pred_text": "turn right", "x": NaN}'


@pytest.fixture
def split(tmp_path):
    """Filter some bytes or a file, and give the kept and the rejected file."""

    def split(name, content=None, limit=10, **options):
        if content is not None:
            (tmp_path / name).write_bytes(content)
        kept, rejected = tmp_path / f"kept-{name}", tmp_path / f"rejected-{name}"
        options = {"lang": "en"} | options
        split.done = polywer.filter(tmp_path / name, max_error_rate=limit, output=kept, rejected=rejected, **options)
        return kept, rejected

    return split


@pytest.mark.parametrize(
    ("name", "top", "good", "bad"),
    [
        ("a.jsonl", "", GOOD + "\n", BAD + "\n"),
        ("nemo.json", "\ufeff", GOOD + "\r\n", BAD + "\r\n\r\n"),
        ("a.csv", "My set\n\nID;Ref;Hyp\n", '007; =two ;"=2"\n', '8;"turn\n""left""";right\n'),
        ("recogs.txt", "", "c1:\tref=['A']\nc1:\thyp=['a']\n", "c2:\tref=['A']\nc2:\thyp=[]\n"),
        ("a.tsv", "\ufeffsentence\tpred\r\n", '"So, 2\tso two\r\n', "left\tright\r\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_rows_keep_their_bytes(split, name, top, good, bad, encoding):
    top = "\ufeff" + top.lstrip("\ufeff") if encoding != "utf-8" else top
    files = split(name, (top + bad + good + bad + good).encode(encoding))
    assert [file.read_bytes() for file in files] == [(top + 2 * rows).encode(encoding) for rows in (good, bad)]


def test_a_named_encoding_and_compression_are_kept(split):
    content = "ref,hyp\n子供,子ども\n橋,箸".encode("cp932")
    kept, rejected = split("a.csv.gz", gzip.compress(content), encoding="shift_jis", lang="ja")
    assert gzip.decompress(kept.read_bytes()) == "ref,hyp\n子供,子ども\n".encode("cp932")
    assert gzip.decompress(rejected.read_bytes()) == "ref,hyp\n橋,箸\n".encode("cp932")


@pytest.mark.parametrize("layout", ["[{},{},{}]", "[\n  {},\n  {} ,\n  {}\n]\n"])
def test_a_json_array_stays_an_array(split, layout):
    kept, rejected = split("a.json", layout.format(BAD, GOOD, GOOD).encode())
    assert (json.loads(kept.read_text()), kept.read_text().count(GOOD)) == ([json.loads(GOOD)] * 2, 2)
    assert [row["text"] for row in json.loads(rejected.read_text())] == ["turn left"]


def test_parquet_keeps_its_audio_and_schema(split, tmp_path):
    audio = [{"bytes": bytes([number]) * 9, "path": f"{number}.wav"} for number in range(5)]
    table = pyarrow.table({"audio": audio, "text": ["a"] * 5, "pred": list("abbaa")}, metadata={"made": "here"})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet", row_group_size=2)
    kept, rejected = map(pyarrow.parquet.read_table, split("a.parquet"))
    assert (kept, rejected, kept.schema.metadata) == (table.take([0, 3, 4]), table.take([1, 2]), {b"made": b"here"})


def test_a_workbook_keeps_text_numbers_and_dates(split, tmp_path):
    book, day = openpyxl.Workbook(), datetime.datetime(2024, 5, 1)
    rows = [("Title", None, None, None), ("ref", "hyp", "day", "n"), ("a", "b", day, 1), ("=x", " =x", day, 2.5)]
    sheet = book.create_sheet("Rows")
    for row in rows:
        sheet.append(row)
    sheet["A4"].data_type = "s"
    book.save(tmp_path / "a.xlsx")
    kept, rejected = (openpyxl.load_workbook(file, data_only=True)["Rows"] for file in split("a.xlsx", profile="basic"))
    assert ([*kept.values], [*rejected.values]) == ([*rows[:2], rows[3]], rows[:3])


def test_the_limit_is_inclusive_and_hours_are_counted(split):
    said = " ".join(["a"] * 100)
    rows = [{"ref": said, "hyp": said[: -2 * lost], "duration": lost * 3600} for lost in (7, 8)] + [
        {"ref": "a", "hyp": "a"}
    ]
    split("a.jsonl", "\n".join(map(json.dumps, rows)).encode(), limit=7)
    assert split.done == polywer.Filtered(7, 2, 1, 7, 8, 1, split.done.results)


def test_empty_references_pass_only_with_empty_hypotheses(split):
    rows = [{"ref": ref, "hyp": hyp} for ref, hyp in [("", ""), ("um", ""), ("um", "thank you"), ("yes", None)]]
    with pytest.warns(PolywerWarning, match="no hypothesis"):
        kept, _ = split("a.jsonl", "\n".join(map(json.dumps, rows)).encode(), limit=50)
    assert [*map(json.loads, kept.read_text().splitlines())] == rows[:2]


def test_rows_of_several_languages_keep_their_order_on_several_processes(split, monkeypatch):
    monkeypatch.setattr("polywer.parallel.SECONDS_ALONE", 0)
    monkeypatch.setattr("polywer.chunks.CHUNK_CHARACTERS", 500)
    lines = [f"{n},{'en' if n % 2 else 'sv'},2,{'två' if n % 3 else 'two'}\n" for n in range(300)]
    kept, _ = split("a.csv", "".join(["id,lang,ref,hyp\n", *lines]).encode(), jobs=2, lang=None)
    assert kept.read_text().splitlines(keepends=True)[1:] == [
        line for n, line in enumerate(lines) if n % 6 in (2, 3, 4)
    ]


def test_a_fraction_for_a_limit_is_warned_of(split):
    with pytest.warns(PolywerWarning, match="For 20%, give 20"):
        split("a.jsonl", GOOD.encode(), limit=0.2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "in.jsonl"}, "would overwrite"),
        ({"rejected": "out.jsonl"}, "two outputs"),
        ({"output": "out.csv"}, "keeps the format"),
        ({"max_error_rate": float("nan")}, "percentage"),
        ({"max_error_rate": "10"}, "percentage"),
        ({"hyp_column": "x"}, "line 2"),
        ({"table": "absent.jsonl"}, "cannot be read"),
        ({"table": "."}, "cannot be read"),
    ],
)
def test_bad_input_leaves_no_file(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.jsonl").write_text(f"{BAD}\n{GOOD}\n")
    with pytest.raises(InputError, match=message):
        polywer.filter(**{"table": "in.jsonl", "max_error_rate": 10, "output": "out.jsonl"} | options)
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_a_table_without_an_extension_may_be_given_one(tmp_path):
    (tmp_path / "rows").write_text("ref\thyp\na\ta\n")
    polywer.filter(tmp_path / "rows", max_error_rate=0, output=tmp_path / "kept.tsv")
    assert (tmp_path / "kept.tsv").read_text() == "ref\thyp\na\ta\n"


def test_the_command_works_in_a_pipe():
    command = [sys.executable, "-m", "polywer", "filter", "-", "--max-error-rate", "10%", "-o", "-", "-l", "en"]
    done = subprocess.run(command, input=f"{BAD}\n{GOOD}\n", capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (0, GOOD + "\n")
    assert "Kept 1 of 2 rows (50.00%) and 0.50 of 2.00 hours (25.00%), with at most 10% WER." in done.stderr
