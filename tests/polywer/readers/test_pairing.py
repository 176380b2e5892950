import unicodedata

import pytest

from polywer.errors import InputError
from polywer.readers import ReadOptions, read_pairs


def keyed(*ids):
    return [{"id": id, "text": f"text of {id}"} for id in ids]


def test_a_blank_line_is_an_empty_utterance(files):
    rows = files.rows({"r.txt": "a\n\nc\n", "h.txt": "\nb\nc\n"})
    assert rows == [("1", "a", ""), ("2", "", "b"), ("3", "c", "c")]


@pytest.mark.parametrize(("reference", "hypothesis"), [("a\n\n \n", "b"), ("a", "b\n\n\n")])
def test_blank_lines_beyond_the_other_side_do_no_harm(files, reference, hypothesis):
    assert files.texts({"r.txt": reference, "h.txt": hypothesis}) == [("a", "b")]


def test_unequal_line_counts_are_refused_unless_joined(files):
    contents = {"r.txt": "a\nb\n\nc\n\n", "h.txt": "a b\nc\n"}
    message = files.refusal(contents)
    assert "r.txt has 4 lines but h.txt has 2 lines" in message
    assert "--document" in message
    assert files.texts(contents, document=True) == [("a b c", "a b c")]


@pytest.mark.parametrize("name", ["h.txt", "h.jsonl", "h.json", "h.csv", "h.tsv", "h.trn", "h.ctm", "h.srt", "h.vtt"])
@pytest.mark.parametrize("reference", [{"r.txt": "a\nb\n"}, {"r.txt": "utt1 a\nutt2 b\n"}])
@pytest.mark.parametrize("content", ["", "\n"])
def test_an_empty_hypothesis_file_heard_nothing(files, name, reference, content):
    said, heard = zip(*files.texts({**reference, name: content}), strict=True)
    assert (" ".join(said), "".join(heard)) == ("a b", "")


def test_missing_and_extra_hypotheses_are_named(files):
    pairing = files.pairing({"r.jsonl": keyed("a", "b", "c"), "h.jsonl": keyed("x", "c", "a")})
    assert [(pair.id, pair.hypothesis) for pair in pairing] == [("a", "text of a"), ("b", ""), ("c", "text of c")]
    assert (pairing.missing_hypotheses, pairing.extra_hypotheses, pairing.files) == (["b"], ["x"], None)


@pytest.mark.parametrize(
    ("references", "hypotheses", "expected"),
    [
        ("ab", "xy", "no ID in common (the first are 'a' and 'x')"),
        ("aba", "ab", "r.jsonl, line 3: duplicate ID 'a'"),
        ("ab", "aab", "h.jsonl, line 2: duplicate ID 'a'"),
        ("ab", "bba", "h.jsonl, line 2: duplicate ID 'b'"),
        ("ab", "abb", "h.jsonl, line 3: duplicate ID 'b'"),
        ("a", "axx", "h.jsonl, line 3: duplicate ID 'x'"),
        ("a", "A", "no ID in common"),
        (["x/1.wav"], ["y/1.wav"], "no ID in common"),
        (["1"], ["x/1.wav", "y/1.wav"], "could be 'x/1.wav' or 'y/1.wav'"),
        (["01", "001"], ["1"], "could be '01' or '001'"),
        (["a", "5.06993E+18"], ["a", "5069926933251281875"], "a spreadsheet has rounded"),
    ],
)
def test_ids_that_cannot_be_paired_are_refused(files, references, hypotheses, expected):
    assert expected in files.refusal({"r.jsonl": keyed(*references), "h.jsonl": keyed(*hypotheses)})


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("007", 7), ("7.0", "7"), ("a.mp3", "/data/a.wav"), ("x\\a.wav", "x/a"), ("é", unicodedata.normalize("NFD", "é"))],
)
def test_another_spelling_of_an_id_pairs(files, ours, theirs):
    pairing = files.pairing({"r.jsonl": keyed(ours), "h.jsonl": keyed(theirs)})
    assert [pair.hypothesis for pair in pairing] == [f"text of {theirs}"]
    assert pairing.extra_hypotheses == []


def test_an_exact_id_has_the_first_claim(files):
    assert files.texts({"r.jsonl": keyed("7", "007"), "h.jsonl": keyed("007")}) == [
        ("text of 7", ""),
        ("text of 007", "text of 007"),
    ]


def test_lines_pair_in_order_with_rows_and_take_their_ids(files):
    assert files.rows({"r.txt": "a\n", "h.jsonl": keyed("x")}) == [("x", "a", "text of x")]


def test_ids_in_an_unusual_column_are_not_passed_over(files):
    contents = {"r.csv": "clip,text\nx,a\ny,b\n", "h.csv": "clip,text\ny,b\nx,a\n"}
    assert "--id-column clip" in files.refusal(contents)
    assert files.texts(contents, id_column="clip") == [("a", "a"), ("b", "b")]


@pytest.mark.parametrize("option", ["id_column", "lang_column", "ref_column", "hyp_column"])
def test_a_column_that_no_file_has_is_refused(files, option):
    assert "'typo'" in files.refusal({"r.jsonl": keyed("a"), "h.txt": "b"}, **{option: "typo"})


def test_only_the_reference_sets_the_language(files):
    hypotheses = [{"id": "a", "text": "x", "language": "cy", "speaker": "0", "model": "tiny"}]
    [pair] = files.pairs({"r.jsonl": [{"id": "a", "text": "x", "Speaker": "ann"}], "h.jsonl": hypotheses})
    assert (pair.language, pair.columns["speaker"], pair.columns["model"]) == (None, "ann", "tiny")


def test_a_document_follows_the_reference_order(files):
    texts = files.texts({"r.jsonl": keyed("a", "b"), "h.jsonl": keyed("b", "a")}, document=True)
    assert texts == [("text of a text of b",) * 2]


def test_a_reply_named_after_an_id_is_that_utterance(files):
    pairing = files.pairing({"r.jsonl": keyed("a", "b"), "b.wav.json": '{"text": "hi"}'})
    assert [pair.hypothesis for pair in pairing] == ["", "hi"]
    assert pairing.missing_hypotheses == ["a"]


@pytest.mark.parametrize("contents", [{"r.txt": " \n\n", "h.txt": "a\nb\n"}, {"r.csv": "ref,hyp\n"}, {"r.csv": ""}])
def test_no_reference_text_is_refused(files, contents):
    assert "no reference text" in files.refusal(contents)


def test_one_file_alone_must_be_a_table(files):
    assert "give a hypothesis file too" in files.refusal({"r.txt": "a\n"})


def test_further_references_pair_as_a_hypothesis_would(files):
    paths = files.write("r.jsonl", keyed("a", "b")), files.write("h.jsonl", keyed("a", "b"))
    others = [files.write("2.csv", "id,text\nb,bee\n"), files.write("3.txt", "one\ntwo\n")]
    assert [pair.other_references for pair in read_pairs(*paths, other_references=others)] == [("one",), ("bee", "two")]
    [whole] = read_pairs(*paths, ReadOptions(document=True), others[1:])
    assert whole.other_references == ("one two",)


def test_an_empty_further_reference_is_refused(files):
    with pytest.raises(InputError, match="no reference text"):
        list(read_pairs(files.write("r.txt", "a"), files.write("h.txt", "a"), other_references=[files.write("2", "")]))


@pytest.mark.parametrize("line", ["some words {}\n", "utt{} some words\n"])
def test_pairs_come_before_the_files_are_read_to_their_end(files, line):
    content = "".join(map(line.format, range(100_000))).encode() + b"\xff"
    assert next(iter(files.pairing({"r.txt": content, "h.txt": content}))).reference.startswith("some words")
