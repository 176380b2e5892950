import pytest


@pytest.mark.parametrize(
    "ids",
    [
        ("utt1", "utt2"),
        ("u1", "u2"),
        ("spk_a", "spk_b"),
        ("1089-134686-0000", "1089-134686-0001"),
        ("4T0C0201", "4T0C0202"),
        ("001", "002"),
        ("one.wav", "two.wav"),
        ("録音_1", "録音_2"),
    ],
)
@pytest.mark.parametrize(
    "line",
    ["{id} {text}\n", "{id}\t{text}\n", "{text} ({id})\n", "{id}|{text}\n", "{id} :: {text}\n", "{id}: {text}\n"],
)
def test_ids_in_a_text_file_pair_its_lines(files, ids, line):
    first, second = ids
    reference = line.format(id=first, text="a b") + line.format(id=second, text="c")
    hypothesis = line.format(id=second, text="d") + line.format(id=first, text="")
    assert files.rows({"r.txt": reference, "h.txt": hypothesis}) == [(first, "a b", ""), (second, "c", "d")]


@pytest.mark.parametrize(
    "text",
    [
        "B12 is a vitamin",
        "COVID-19 cases rose",
        "2024 was long",
        "2024-01-05 was a Friday",
        "555-123-4567 is the number",
        "15 mg\n20 dollars\n7 days",
        "3rd place\n1st place",
        "2024年に\n2025年に",
        "A1\nA2",
        "he left (laughs)\nshe came (sighs)\nwe sat (coughs)",
        "it was long ago (1984)",
        "a gas (CO2)",
        "text, as I said before, sentence",
    ],
)
def test_words_that_resemble_ids_stay_words(files, text):
    assert files.texts({"r.txt": text, "h.txt": text}) == [(line, line) for line in text.split("\n")]


@pytest.mark.parametrize(
    ("reference", "hypothesis"),
    [
        ("1 a\n2 b", "1 a\n2 c"),
        ("Q1 rose\nQ2 fell", "Q1 rose\nQ2 fell"),
        ("u1 a", "u1 b"),
        ("john_doe is here", "john doe is here"),
        ("ann\thi\nbob\tho", "ann\thi\nbob\tho"),
        ("ann hi\nbob ho\ncy ha", "bob ho\ncy ha\nann hi"),
        ("utt1 a\nutt2 b\nwrapped line\nutt3 c", "a\nb\nline\nc"),
    ],
)
def test_a_doubt_stops_until_the_format_is_named(files, reference, hypothesis):
    contents = {"r.txt": reference, "h.txt": hypothesis}
    assert "--ref-format" in files.refusal(contents)
    assert files.texts(contents, ref_format="lines", hyp_format="lines")[0][0] == reference.split("\n")[0]


def test_the_other_side_shows_that_words_are_ids(files):
    reference = [{"id": "ann", "text": "hi"}, {"id": "bob", "text": "ho"}]
    assert files.rows({"r.jsonl": reference, "h.txt": "bob ho\nann\n"}) == [("ann", "hi", ""), ("bob", "ho", "ho")]


def test_one_named_format_settles_the_other(files):
    assert files.texts({"r.txt": "1 a\n2 b", "h.txt": "2 c\n1 a"}, ref_format="kaldi") == [("a", "a"), ("b", "c")]


def test_a_file_named_text_is_kaldi(files):
    assert files.texts({"r/text": "ann hi\nbob ho", "h/text": "bob ho\nann ha"}) == [("hi", "ha"), ("ho", "ho")]


def test_one_line_may_have_an_id(files):
    assert files.rows({"r.txt": "utt1 a b", "h.txt": "utt1 a"}) == [("utt1", "a b", "a")]
