"""The API takes the objects that programs have, and refuses those that it would have to guess about."""

import pickle
from pathlib import Path

import numpy
import pandas
import pyarrow
import pytest

import polywer
from polywer import InputError, PolywerWarning, Segment

SAID, HEARD, IDS = ["turn left", "go on now"], ["turn right", "go on now"], ["u1", "u2"]
TABLE = {"id": IDS, "text": SAID, "pred_text": HEARD, "Duration": [1.5, 2.0]}


@pytest.mark.parametrize(
    "kind",
    [
        tuple,
        iter,
        numpy.array,
        pandas.Series,
        pyarrow.array,
        lambda texts: list(pyarrow.array(texts)),
        lambda texts: pyarrow.chunked_array([texts[:1], texts[1:]]),
        lambda texts: dict(zip(IDS, texts, strict=True)),
        lambda texts: dict(enumerate(texts)).values(),
        lambda texts: [{"text": text} for text in texts],
        lambda texts: pandas.DataFrame({"text": texts}),
        lambda texts: pyarrow.table({"id": IDS, "sentence": texts}),
    ],
)
def test_every_kind_of_list_gives_the_same_result(kind):
    assert polywer.score(kind(SAID), kind(HEARD)) == polywer.score(SAID, HEARD)
    assert polywer.wer(kind(SAID), kind(HEARD)) == 1 / 5


@pytest.mark.parametrize("function", [polywer.wer, polywer.mer, lambda **sides: polywer.score(**sides).error_rate])
def test_the_keywords_of_jiwer_and_evaluate(function):
    assert function(reference="a b", hypothesis="a") == function(predictions=["a"], references=["a b"]) == 0.5


@pytest.mark.parametrize(
    "kind",
    [
        dict,
        pandas.Series,
        lambda texts: pandas.DataFrame({"text": texts}),
        lambda texts: pandas.DataFrame({"utt_id": [*texts], "text": [*texts.values()]}).set_index("utt_id"),
        lambda texts: [{"id": id, "text": text} for id, text in texts.items()],
    ],
)
def test_keys_pair_as_ids_do(kind):
    with pytest.warns(PolywerWarning):
        result = polywer.score(
            kind({"a": "one two", "b": "three", "c": "x"}), kind({"b": "three", "a": "one", "d": "x"})
        )
    assert (result.errors, result.missing_hypotheses, result.extra_hypotheses) == (2, ("c",), ("d",))


@pytest.mark.parametrize("kind", [pandas.DataFrame, pyarrow.table, lambda table: pyarrow.table(table).to_pylist()])
def test_one_table_holds_both_sides(kind):
    assert polywer.wer(kind(TABLE)) == polywer.wer(kind(TABLE), kind(TABLE)) == 1 / 5
    assert polywer.wer(kind({"a": SAID, "b": HEARD}), ref_column="a", hyp_column="b") == 1 / 5


@pytest.mark.parametrize("nothing", [None, float("nan"), numpy.float32("nan"), pandas.NA])
def test_a_missing_hypothesis_is_all_deleted(nothing):
    heard = [nothing, "go on now"]
    for sides in [(SAID, heard), (SAID, pandas.Series(heard)), (pandas.DataFrame({"ref": SAID, "hyp": heard}),)]:
        with pytest.warns(PolywerWarning, match="no hypothesis"):
            result = polywer.score(*sides)
        assert (result.deletions, result.errors, result.missing_hypotheses) == (2, 2, ("1",))
    with pytest.warns(PolywerWarning):
        assert polywer.wer("none nan", nothing) == 1


def test_the_best_of_several_references_counts():
    assert polywer.wer([["turn left", "turn right"], "go on"], ["turn right", "go on"]) == 0
    assert polywer.wer({"a": ("turn left", "turn back")}, {"a": "turn right"}) == 1 / 2


@pytest.mark.parametrize(
    "kind",
    [
        lambda turns: [Segment(text, speaker, start=at, end=at + len(text) / 7) for text, speaker, at in turns],
        lambda turns: [
            {"words": text, "speaker": speaker, "start_time": at, "end_time": at + len(text) / 7}
            for text, speaker, at in turns
        ],
    ],
)
@pytest.mark.parametrize("wrap", [lambda turns: turns, lambda turns: [turns], lambda turns: {"call": turns}])
def test_transcripts_with_speakers(kind, wrap):
    said = kind([("good morning", "Ann", 0), ("hello there", "Bo", 2), ("shall we", "Ann", 4)])
    heard = kind([("hello there shall we", 0, 2), ("good morning", 1, 0)])
    result = polywer.score(wrap(said), wrap(heard), lang="en", metrics="cpwer,wder")
    assert (result.errors, result.metrics["cpwer"], result.metrics["wder"]) == (0, 4 / 6, 2 / 6)
    assert polywer.wer(wrap(said), wrap(heard), lang="en") == 0


@pytest.mark.parametrize(
    ("sides", "options", "message"),
    [
        (({"u1": "a"}, {"u2": "a"}), {}, "in common"),
        (({"u1": "a"}, ["a"]), {}, "no keys"),
        (("a", {"text": "a"}), {}, "no keys"),
        (({"id": "x", "text": "a"}, {"id": "x", "text": "b"}), {}, "names of columns"),
        ((pandas.DataFrame(TABLE).iloc[0], pandas.DataFrame(TABLE).iloc[1]), {}, "names of columns"),
        (("a", "a"), {"on_row": 3}, "on_row"),
        ((pandas.DataFrame({"x": SAID}), pandas.DataFrame({"x": HEARD})), {}, "no reference column"),
        ((pandas.Series(SAID), pandas.Series(HEARD)[::-1]), {}, "different indexes"),
        ((pandas.DataFrame({**TABLE, "lang": ["en", "sv"]}),), {}, "several languages"),
        (({"a", "b"}, {"a", "b"}), {}, "not set"),
        ((b"a", b"a"), {}, "not bytes"),
        ((1, 2), {}, "not int"),
        ((Path("a"), Path("b")), {}, "score_files"),
        (([None], ["a"]), {}, "reference is None"),
        ((["a b"], [["a", "b"]]), {}, "join a list of words"),
        ((["a"], numpy.array([[7, 8]])), {}, "token IDs"),
        ((["a", "b"], "a"), {}, "several references"),
        ((["a"], []), {}, "hypotheses end at 0"),
        ((["a"], ["a", ""]), {}, "references end at 1"),
        (([Segment("a"), "b"], "a"), {}, "expected a string"),
        (([Segment("a", start="early")], "a"), {}, "seconds"),
        ((["a"],), {}, "hypotheses too"),
        ((), {}, "give the references"),
        (("a", "a"), {"hypothesis": "b"}, "twice"),
        (("a", "a"), {"language": "en"}, "unknown option"),
        (("a", "a"), {"lang": 5}, "lang cannot be 5"),
        (("a", "a"), {"profile": ["none"]}, "profile cannot be"),
        (("a", "a"), {"jobs": "4"}, "jobs must be"),
        (("a", "a"), {"ref_column": "text"}, "no table"),
    ],
)
@pytest.mark.parametrize("function", [polywer.score, polywer.wer])
def test_anything_else_is_an_input_error(function, sides, options, message):
    with pytest.raises(InputError, match=message):
        function(*sides, **options)


def test_normalize_takes_many_texts():
    assert polywer.normalize(pandas.Series(["2 Cats!", None]), lang="en") == ["two cats", None]
    assert polywer.normalize({"a": "2 Cats!"}, lang="en") == {"a": "two cats"}
    assert polywer.normalize(None) is None
    for texts in (5, [5], pandas.DataFrame(TABLE)):
        with pytest.raises(InputError):
            polywer.normalize(texts)


def test_rows_make_a_data_frame_with_their_own_columns():
    result = polywer.score(pandas.DataFrame(TABLE | {"errors": ["mine", "too"]}), rows=True, metrics="cer")
    assert [row.error_rate for row in result.rows] == [0.5, 0]
    table = pandas.DataFrame(result.rows)
    assert table[["id", "error_rate", "errors", "input_errors", "Duration", "original_hypothesis"]].values.tolist() == [
        ["u1", 0.5, 1, "mine", 1.5, "turn right"],
        ["u2", 0, 0, "too", 2.0, "go on now"],
    ]
    assert table["cer"][0] == 4 / 9
    assert pickle.loads(pickle.dumps(result)).rows == result.rows


def test_results_and_their_rows_add_up_with_sum():
    total = sum(polywer.score(*pair, rows=True) for pair in zip(SAID, HEARD, strict=True))
    assert total == polywer.score(SAID, HEARD)
    assert sum(row.counts for row in total.rows) == total.counts
    with pytest.raises(InputError, match="rows=True"):
        polywer.score("a", "a").rows  # noqa: B018


def test_the_words_of_a_reference_are_not_taken_for_several_references():
    with pytest.raises(polywer.InputError, match="Join the words"):
        polywer.wer([["turn", "left", "now"]], ["turn left here"])
    assert polywer.wer([["okay", "ok"]], ["ok then"], profile="none") == 1


def test_the_numbered_segments_of_a_recognizer_are_one_transcript():
    segments = [
        {"id": 0, "start": 0.0, "end": 1.0, "text": " turn"},
        {"id": 1, "start": 1.0, "end": 2.0, "text": " on"},
    ]
    assert polywer.wer("turn off", segments) == 0.5


@pytest.mark.parametrize("option", ["exclude", "keyterms", "rules"])
def test_a_list_in_another_encoding_gets_advice_that_works(tmp_path, option):
    (path := tmp_path / "list.txt").write_bytes(b"caf\xe9\n")
    with pytest.raises(polywer.InputError, match=r"Save it as UTF-8\.$"):
        polywer.score("a", "a", **{option: path})


def test_a_system_has_one_vote_in_an_audit(tmp_path):
    reference, first, second = paths = [tmp_path / name for name in ("r.txt", "a.txt", "b.txt")]
    for path in paths:
        path.write_text("turn left\n")
    with pytest.raises(polywer.InputError, match="given twice"):
        polywer.audit(reference, first, second, first)
