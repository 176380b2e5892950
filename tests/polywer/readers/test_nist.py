import pytest

from lang_rules import each_reading
from polywer.api import score_files
from polywer.readers.formats.nist import MAX_DEPTH, as_readings

STM = """\
;; LABEL "O" "Overall"
call a ann 1.0 2.0 <O,F> one { um / uh }
call a ann 4.0 5.0 <O,F>
call a ann 5.0 6.0 IGNORETIMESEGMENTINSCORING
call a ann 6.0 7.0 two
call b bob 0.0 9.0 three
"""


def readings(text):
    return [" ".join(reading.split()) for reading in each_reading(as_readings(text))]


def ctm(*words):
    return "".join(f"CALL A {begin} {duration} {word} 0.9\n" for begin, duration, word in words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a { um / uh / @ } b", ["a um b", "a uh b", "a b"]),
        ("{um/uh}", ["um", "uh"]),
        ("{ @ / um }", ["", "um"]),
        ("a { b { c / d } / e }", ["a b c", "a b d", "a e"]),
        ("a (b-) c", ["a c", "a b- c"]),
        ("(b c) (())", ["", "", "b c", "b c"]),
        ("and/or friend(s) a@b @", ["and/or friend(s) a@b"]),
        ("a;tag b;;tag c\\;d e; f", ["a b c;d e; f"]),
    ],
)
@pytest.mark.parametrize("document", [False, True])
def test_choices_become_readings(files, text, expected, document):
    pairs = files.pairs({"r.trn": f"x (s-1)\n{text} (s-2)", "h.trn": f"{text} (S-2)"}, document=document)
    assert readings(pairs[-1].hypothesis) == expected
    assert pairs[-1].hypothesis.split() == expected[0].split()


def test_other_formats_have_no_choices(files):
    assert readings(files.heard("h.txt", "a { b / c } (d)")) == ["a { b / c } (d)"]


@pytest.mark.parametrize("profile", ["none", "basic", "standard"])
def test_any_reading_is_right_and_the_first_gives_the_length(files, profile):
    paths = files.write("r.trn", "a { b c / d } (e) f (s-1)"), files.write("h.trn", "a d e f (s-1)")
    [result] = score_files(*paths, profile=profile)
    assert (result.errors, result.reference_length) == (0, 4)


def test_sphinx_scores_are_no_part_of_an_id(files):
    assert files.rows({"r.trn": "a (s-1)", "h.trn": "b (s-1 -4021)"}) == [("s-1", "a", "b")]


def test_a_word_goes_to_the_segment_of_its_midpoint(files):
    words = [(0, 0.2, "early"), (1.7, 0.4, "in"), (1.9, 0.4, "over"), (3, 0.2, "gap"), (5.2, 0.2, "ignored")]
    pairing = files.pairing({"r.stm": STM, "h.ctm": ctm((8, 0.2, "late"), *words) + "other A 0 1 spare\n"})
    pairs = list(pairing)
    assert [pair[1:3] for pair in pairs] == [("one um", "early in"), ("", "over gap"), ("two", "late"), ("three", "")]
    assert pairs[0].columns == {"file": "call", "channel": "a", "speaker": "ann"}
    assert (pairing.missing_hypotheses, pairing.extra_hypotheses) == (["call-b-0.000-9.000"], ["other"])


def test_a_ctm_has_alternations(files):
    begin, bar, end = (("*", "*", marker) for marker in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"))
    words = ctm((1, 0.1, "a"), begin, (1.2, 0.1, "b"), (1.3, 0.1, "c"), bar, (1.2, 0.2, "d"), bar, ("*", "*", "@"), end)
    assert readings(files.pairs({"r.stm": STM, "h.ctm": words})[0].hypothesis) == ["a b c", "a d", "a"]


def test_an_stm_pairs_by_recording_with_rows_that_name_recordings(files):
    texts = files.texts({"r.stm": STM, "h.csv": "id,text\ncall-B,y\ncall-A,x\n"})
    assert texts == [("one um two", "x"), ("three", "y")]


def test_against_a_document_the_channels_are_mixed_by_time(files):
    assert files.texts({"r.stm": STM, "h.json": '{"text": "x"}'}) == [("three one um two", "x")]


def test_the_content_tells_the_format(files):
    assert files.texts({"r.txt": STM, "h.txt": ctm((1.0, 0.2, "one"))})[0] == ("one um", "one")


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("h.trn", "a (s-1)\nb\n", "line 2: no ID at the end"),
        ("h.trn", "a { b / c (s-1)", "line 1: a { is never closed"),
        ("h.trn", "a } (s-1)", "line 1: a } closes no alternation"),
        ("h.trn", "{ " * (MAX_DEPTH + 1) + "(s-1)", f"line 1: over the limit of {MAX_DEPTH} alternations"),
        ("h.stm", "call a 1.0 2.0 one two", "line 1: expected `file channel speaker"),
        ("h.stm", "call a ann 2.0 0.5 one", "line 1: the segment ends at 0.5"),
        ("h.ctm", "call a 1.0 nan one", "line 1: expected `file channel begin"),
        ("h.ctm", "call a 1.0 0.5 one two", "line 1: expected `file channel begin"),
        ("h.ctm", "call a * * <ALT>", "line 1: <ALT> is out of place"),
        ("h.ctm", "call a * * <ALT_BEGIN>\ncall a 1 1 one", "line 1: this <ALT_BEGIN> has no"),
    ],
)
def test_broken_nist_files_are_refused(files, name, content, expected):
    assert f"{name}, {expected}" in files.refusal({"r.stm": STM, name: content})


@pytest.mark.parametrize("profile", ["none", "standard"])
@pytest.mark.parametrize(
    ("reference", "hypothesis", "errors"),
    [
        ("a { red / blue } hat", "a { green / blue } hat", 0),
        ("a { red / blue } hat", "a { green / pink } hat", 1),
        ("a { dark red / blue } hat", "a glue hat", 1),
        ("a { dark red / blue } hat", "a hat", 1),
        ("a { dark red / pale blue } hat", "a glue hat", 2),
        ("a { dark red / blue } hat", "a new glue hat", 2),
        ("a ye- yellow hat", "a yell yellow hat", 0),
        ("a ye- yellow hat", "a bell yellow hat", 1),
    ],
)
def test_the_nearest_alternative_counts(files, profile, reference, hypothesis, errors):
    contents = {"r.trn": f"{reference} (s-1)", "h.trn": f"{hypothesis} (s-1)"}
    assert files.counts(contents, profile=profile)[0] == errors


def test_a_brace_inside_a_word_is_a_letter(files):
    assert files.texts({"r.trn": "{bn qA}d (s-1)", "h.trn": "{bn (s-1)"}) == [("{bn qA}d", "{bn")]


def test_the_id_of_a_trn_line_names_its_speaker(files):
    assert files.pairs({"r.trn": "a (host-7)", "h.trn": "a (host-7)"})[0].columns == {"speaker": "host"}
