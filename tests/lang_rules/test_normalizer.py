import pytest
from hypothesis import given
from hypothesis import strategies as st

import polywer
from lang_rules.numbers.expressions import expression
from lang_rules.registry import load_language
from lang_rules.rules.templates import wordings
from lang_rules.text.profiles import make_normalizer
from lang_rules.text.user_rules import NO_RULES

ENGLISH = make_normalizer(load_language("en"), "standard", "word", NO_RULES)
CHUNKS = """$ 5 12 1,000 2.5 million km sq mi July 4th of the 2020 7:30 p.m. EST F B I a uh huh per cent % - it's No.
well-known Yes, why? Dr. colour. O , 1/2 AD o k et cetera (555) 010-4477"""


@given(st.lists(st.sampled_from(CHUNKS.split()), max_size=8).map(" ".join))
def test_reading_chunk_by_chunk_equals_reading_the_whole(text):
    assert ENGLISH(text).tokens == ENGLISH.read(text).tokens


@pytest.mark.parametrize("chunk", ["table", "Table,", "why?", "done.", "Gen.", "um,", "favour?", "ok", "per"])
def test_the_short_way_for_plain_words_changes_nothing(chunk):
    short, full = ENGLISH.chunks[chunk], ENGLISH.read(chunk)
    assert all(getattr(short, name) == getattr(full, name) for name in short.__slots__ if name != "known_places")


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ("standard", "she's got five dollars the a end"),
        ("basic", "she's got $5 um the a end"),
        ("none", "She’s got $5, um—the Ａ 'end'."),
        ("whisper", "she s got $5 the a end"),
    ],
)
def test_profiles(profile, expected):
    assert polywer.normalize("She’s\tgot  $5, um—the Ａ 'end'.", lang="en", profile=profile) == expected


def test_the_whisper_profile_has_only_whispers_rules():
    said = "I kinda dunno the cause, gonna see John's"
    assert polywer.normalize(said, lang="en", profile="whisper") == "i kinda dunno the cause going to see john is"


@pytest.mark.parametrize(
    ("reference", "hypothesis", "errors"),
    [
        ("go [BLANK_AUDIO] on <sil>", "[inaudible 00:12] go on <|0.00|>", 0),
        ("go [music] on", "go music on", 1),
        ("go (laughs) on", "go on", 0),
        ("go (slowly) on", "go on", 1),
        ("go [very slowly] on", "go on", 0),
        ("go [very slowly] on", "go very slowly on", 0),
        ("go [very slowly] on", "go very quickly on", 1),
        ("go [slowly] on", "go slowly slowly on", 1),
        ("go on", "go [very slowly] on", 2),
    ],
)
def test_brackets(reference, hypothesis, errors):
    assert polywer.score(reference, hypothesis, lang="en").errors == errors


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("1,000 km", "1000 KM", "100 km"),
        ("٢٥", "25", "52"),
        ("-4", "−4", "4"),
        ("2.5", "2,5", "25"),
        ("10⁶", "10⁶.", "106"),
        ("co\u00adop\u200b", "coop", "co op"),
        ("दिल", "दिल।", "दाल"),
    ],
)
def test_neutral_rules(first, same, other):
    assert polywer.score(first, same).errors == 0
    assert polywer.score(first, other).errors > 0


def test_spans_and_tokens_know_their_place_in_the_source():
    source = "Well,  it’s ＄5  million [cough] today"
    normalized = ENGLISH(source)
    assert [source[start:end] for start, end in normalized.span_places()] == ["it’s", "＄5  million", "[cough]"]
    places = dict(zip(normalized.tokens, normalized.token_places(), strict=True))
    assert [source[slice(*places[token])] for token in ("well", "dollars", "today")] == [
        "Well",
        "＄5  million",
        "today",
    ]
    assert normalized.spans()[1].phrase.meanings[0][:3] == ("number", 5_000_000, "USD")


def test_templates():
    assert wordings(r"a[b](c|\(d)") == ["ac", "a(d", "abc", "ab(d"]
    with pytest.raises(ValueError, match="unbalanced"):
        wordings("(a|b")


def test_expressions_compute_but_cannot_call():
    assert expression("1 < n % 100 < 20 and n // 100")({"n": 712}.get) == 7
    for source in ("print(1)", "n.__class__"):
        with pytest.raises(ValueError, match="cannot compute"):
            expression(source)


@pytest.mark.parametrize("lang", ["pl", "ru", "de", "en", "hi"])
@pytest.mark.parametrize("text", ["7 0/0", "3 1/0", "999999999999999999,999999999999999999999999 mln"])
def test_arithmetic_that_fails_leaves_a_number_its_other_readings(lang, text):
    assert polywer.score(text, text + ".", lang=lang).errors == 0
    assert polywer.score(text, "8" + text[1:], lang=lang, metrics="critical").errors > 0
