import datetime
import io

import openpyxl
import pytest

from polywer.pair import Pair


def workbook(*sheets, number_format=None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        if number_format:
            sheet["A2"].number_format = number_format
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        'id,reference,hypothesis\n007,"a, b",NA\n7,null,\n',
        "ID;Ref;HYP\r\n007;a, b;NA\r\n7;null;\r\n",
        'sep=,\nResults,\n\nid,ref,hyp\n\n007,"a, b",NA\n,,\n7,null,\n\n',
        ' Utt ID , text , pred_text ,\n 007 , "a, b", NA ,\n7,null,,\n',
        'id,ref,hyp\n007,"a, b",NA\nid,ref,hyp\n7,null,\n',
        "id|ref|hyp\n007|a, b|NA\n7|null|",
        '"id"\t"ref"\t"hyp"\n"007"\t"a, b"\t"NA"\n"7"\t"null"\t""\n',
    ],
)
def test_a_table_as_people_save_it(files, content):
    assert files.rows({"t.csv": content}) == [("007", "a, b", "NA"), ("7", "null", "")]


def test_common_voice_keeps_its_stray_quotes(files):
    table = 'client_id\tpath\tsentence\tlocale\nc\ta.mp3\t"Open\ten\nc\tb.mp3\tshut"\ten\nc\tc.mp3\t"Both"\ten\n'
    pairs = files.pairs({"test.tsv": table, "h.txt": "a\nb\nc\n"})
    assert [pair.reference for pair in pairs] == ['"Open', 'shut"', '"Both"']
    assert pairs[0] == Pair("a.mp3", '"Open', "a", "en", {"client_id": "c"})


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_quoted_cell_may_span_lines(files, separator):
    content = 'ref,hyp\n"a\nb","say ""c"""\nd,e\n'.replace(",", separator)
    assert files.texts({"t.tsv": content}) == [("a\nb", 'say "c"'), ("d", "e")]


@pytest.mark.parametrize(("name", "blank"), [("h.csv", ""), ("h.csv", '""'), ("h.tsv", '""')])
def test_a_blank_row_of_a_single_column_is_an_utterance(files, name, blank):
    texts = files.texts({"r.txt": "a\nb\nc\n", name: f"text\nx\n{blank}\ntext\n"})
    assert texts == [("a", "x"), ("b", ""), ("c", "text")]


def test_an_id_may_recur_under_another_system_language_or_dataset(files):
    rows = ["1,en,x,d,a,a", "1,en,y,d,a,b", "1,sv,x,d,c,c", "1,en,x,e,a,a", "2,en,x,d,f,g"]
    table = "\n".join(["id,Language,System,dataset,ref,hyp", *rows])
    assert files.pairs({"t.csv": table})[1] == Pair("1", "a", "b", "en", {"system": "y", "dataset": "d"})
    assert files.texts({"t.csv": table}, document=True) == [("a f", "a g"), ("a", "b"), ("c", "c"), ("a", "a")]
    assert "line 7: duplicate ID '1'" in files.refusal({"t.csv": f"{table}\n{rows[0]}"})


def test_options_name_other_columns(files):
    options = {"ref_column": "gold", "hyp_column": "Model A", "id_column": "n", "lang_column": "tongue"}
    [pair] = files.pairs({"t.csv": "Title\nn;Gold;model a;tongue\nx;a;b;sv\n"}, **options)
    assert pair == Pair("x", "a", "b", "sv")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("ref,hyp\na,b\nc,d,e\n", "t.csv, line 3: 3 cells in this row, but 2"),
        ("ref,hyp\na\n", "t.csv, line 2: 1 cell in this row"),
        ('ref,hyp\na,b\n"c,d\ne,f\n', "t.csv, line 3: broken quotes"),
        ("ref,asr\na,b\n", "The columns are: ref, asr. Name one with --hyp-column"),
        ("text,sentence,hyp\na,b,c\n", "'text' and 'sentence' could both be the reference"),
        ("ref,hyp,hyp\na,b,c\n", "could both be the hypothesis"),
        ("id,ref,hyp\n,a,b\n", "t.csv, line 2: the ID in 'id' is empty"),
        ("a,b\nc,d\n", "t.csv, line 1: no hypothesis column"),
    ],
)
def test_a_bad_table_is_refused(files, content, expected):
    assert expected in files.refusal({"t.csv": content})


def test_data_above_a_cell_that_says_text_is_no_title(files):
    assert "no reference column" in files.refusal({"r.csv": "1,hello\n2,text\n3,world\n", "h.txt": "world\n"})


def test_a_workbook_with_a_title_numbers_and_notes(files):
    rows = [["Results"], [], ["id", "ref", "hyp"], [7, " NA ", 42], [], [8.0, "b", None], [9, "a_x000D_\nb", True]]
    found = files.rows({"t.xlsx": workbook([["Notes"]], rows)})
    assert found == [("7", "NA", "42"), ("8", "b", ""), ("9", "a \nb", "TRUE")]


def test_a_workbook_keeps_the_zeros_that_it_shows(files):
    assert files.texts({"t.xlsx": workbook([["ref", "hyp"], [7, "a"]], number_format="000")}) == [("007", "a")]


@pytest.mark.parametrize(
    ("cell", "number_format", "expected"),
    [
        (datetime.date(2024, 3, 1), None, "was made into a number or date"),
        (0.5, "0%", "was made into a number or date"),
        ("#NAME?", None, "is the spreadsheet error"),
        ("=B2", None, "is a formula without a value"),
    ],
)
def test_a_cell_whose_text_is_lost_is_refused_only_if_scored(files, cell, number_format, expected):
    content = workbook([["ref", "hyp", "other"], [cell, "a", "b"]], number_format=number_format)
    assert f"t.xlsx, row 2: 'ref' {expected}" in files.refusal({"t.xlsx": content})
    assert files.texts({"t.xlsx": content}, ref_column="other") == [("b", "a")]


def test_two_sheets_with_tables_are_a_doubt(files):
    rows = [["ref", "hyp"], ["a", "b"]]
    assert "both hold a table" in files.refusal({"t.xlsx": workbook(rows, rows)})


def test_a_broken_workbook_is_refused(files):
    assert "t.xlsx: not a readable xlsx" in files.refusal({"t.xlsx": "ref,hyp\n"})


def test_parquet_takes_the_id_from_an_audio_column(files):
    pyarrow, content = pytest.importorskip("pyarrow"), io.BytesIO()
    rows = [{"audio": {"bytes": b"RIFF", "path": "a.wav"}, "samples": [0.5], "ref": "a", "hyp": "b", "age": 30}]
    pytest.importorskip("pyarrow.parquet").write_table(pyarrow.Table.from_pylist(rows), content)
    assert files.pairs({"t.parquet": content.getvalue()}) == [
        Pair("a.wav", "a", "b", None, {"age": "30", "audio.path": "a.wav"})
    ]
    assert "t.parquet: not a readable Parquet" in files.refusal({"t.parquet": content.getvalue()[:-9]})
