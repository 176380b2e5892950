import pytest

import polywer
from polywer.present.terminal import unstyled
from polywer.present.terminal.metrics import in_sentence

UNITS = ["word", "char", "mixed"]

CRITICAL = [
    ("en", "take fifteen milligrams daily", "take fifty milligrams daily", "number"),
    ("en", "take 15 mg daily", "take fifty milligrams daily", "number"),
    ("en", "take fifteen milligrams", "take fifteen micrograms", "number"),
    ("en", "take fifteen milligrams", "take fifteen", "number"),
    ("en", "15 mg per day", "15 mg per week", "number"),
    ("en", "take one tablet", "take two tablet", "number"),
    ("en", "twenty people", "twenty five people", "number"),
    ("en", "point five milligrams", "five milligrams", "number"),
    ("en", "it is -4 degrees", "it is 4 degrees", "number"),
    ("en", "it costs $1.50", "it costs 150", "number"),
    ("en", "in 2024", "in two thousand and twenty five", "number"),
    ("en", "on the tenth of March", "on the tenth of May", "number"),
    ("en", "slide four", "slide for", "number"),
    ("en", "I don't smoke", "I do smoke", "negation"),
    ("en", "I have pain", "I have no pain", "negation"),
    ("en", "it is safe", "it is unsafe", "negation"),
    ("en", "it is now here", "it is nowhere", "negation"),
    ("en", "No, I do not take it", "no I need to get it", "negation"),
    ("sv", "ta femton milligram", "ta femtio milligram", "number"),
    ("en", "once a day", "twice a day", "number"),
    ("ar", "جاء رجل وخمسون امرأة", "جاء رجل وستون امرأة", "number"),
    ("vi", "vào tháng sáu", "vào tháng tám", "number"),
    ("vi", "năm 2017", "năm hai nghìn lẻ mười tám", "number"),
    ("sv", "jag har inte ont", "jag har ont", "negation"),
    ("ja", "十五ミリグラム飲む", "五十ミリグラム飲む", "number"),
    ("ja", "15mg飲む", "五十ミリグラム飲む", "number"),
    ("ja", "三人います", "四人います", "number"),
    ("ja", "薬を飲まないでください", "薬を飲んでください", "negation"),
    ("ja", "薬を飲みます", "薬を飲みません", "negation"),
    ("zh", "我有三个", "我有四个", "number"),
    ("ko", "두 명이 왔다", "세 명이 왔다", "number"),
    ("ko", "이 사람이 안 왔다", "그 사람이 왔다", "negation"),
    ("tr", "ilacı almadım", "ilacı aldım", "negation"),
    ("ru", "это возможно", "это невозможно", "negation"),
    ("en", "no rash, itching", "rash, no itching", "negation"),
    ("en", "wait 2 to 3 days", "wait 23 days", "number"),
    ("ja", "五人来た", "五台来た", "number"),
    ("en", "we bill monthly", "we bill yearly", "contrast"),
    ("en", "your left knee", "your right knee", "contrast"),
    ("ja", "午前中に来て", "午後に来て", "contrast"),
    ("en", "flight QF472 is late", "flight QS472 is late", "code"),
    ("en", "flight QF472 is late", "flight Q F 4 7 3 is late", "code"),
    ("en", "flight q f four seven two is late", "flight QF473 is late", "code"),
    ("en", "call 415-555-0132 now", "call 415-555-0133 now", "code"),
    ("en", "write to lena.park@example.org", "write to lena dot bark at example dot org", "code"),
    ("en", "write to lena dot park at example dot org", "write to lena.park@example.com", "code"),
    ("es", "visite example.org hoy", "visite hoy", "code"),
]
NOT_CRITICAL = [
    ("en", "take fifteen milligrams", "take fifteen milligram"),
    ("en", "a hundred people", "one hundred people"),
    ("en", "fifteen hundred people", "one thousand five hundred people"),
    ("en", "one point five million", "one million five hundred thousand"),
    ("en", "15 mg a day", "15 mg daily"),
    ("en", "I have a pain", "I have pain"),
    ("en", "the one I like", "the thing I like"),
    ("en", "one day I left", "the day I left"),
    ("en", "the third quarter", "the third order"),
    ("en", "five may come", "five might come"),
    ("en", "no no no", "no no"),
    ("en", "I never smoke", "I don't smoke"),
    ("en", "he is unable to walk", "he is not able to walk"),
    ("en", "go inside", "go side"),
    ("en", "an unusual day", "an odd day"),
    ("en", "flight QF472 is late", "light Q F 4 7 2 was late"),
    ("en", "write to lena.park@example.org", "right to lena dot park at example dot org"),
    ("es", "no no saqué nada", "no saqué nada"),
    ("sv", "jag har en hund", "jag har hund"),
    ("de", "da kommt ein Mann", "da kommt der Mann"),
    ("fr", "je ne sais pas", "je sais pas"),
    ("pt", "24½ polegadas", "24,5 polegadas"),
    ("ja", "薬を飲みません", "薬を飲まない"),
    ("ja", "一緒に行く", "先に行く"),
    ("zh", "建立了一个基地", "建立了基地"),
]


def critical(reference, hypothesis, lang="en", **options):
    return polywer.score(reference, hypothesis, lang=lang, metrics="critical", **options)


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize(("lang", "reference", "hypothesis", "kind"), CRITICAL)
def test_critical(lang, reference, hypothesis, kind, unit):
    result = critical(reference, hypothesis, lang, unit=unit)
    assert [error.kind for error in result.tallies.critical_errors] == [kind]
    assert result.metrics[f"critical_{kind}"] > 0


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize(("lang", "reference", "hypothesis"), NOT_CRITICAL)
def test_an_error_that_is_not_critical(lang, reference, hypothesis, unit):
    result = critical(reference, hypothesis, lang, unit=unit)
    assert result.errors > 0
    assert result.tallies.critical_errors == ()


@pytest.mark.parametrize("profile", ["standard", "basic", "none", "whisper"])
@pytest.mark.parametrize(
    ("lang", "words"), [("en", "fifteen milligrams"), ("sv", "femton milligram"), ("ja", "十五ミリグラム")]
)
def test_digits_for_words_are_right_under_every_profile(lang, words, profile):
    assert critical("15 mg", words, lang, profile=profile).metrics["critical_number"] == 0
    assert critical("50 mg", words, lang, profile=profile).metrics["critical_number"] == 1


def test_a_comma_parts_numbers():
    assert critical("fem, tio", "femtio", "sv").metrics["critical_number"] == 1
    assert critical("fem tio", "femtio", "sv").metrics["critical_number"] == 0


@pytest.mark.parametrize(
    ("lang", "reference", "hypothesis"),
    [("th", "ราวปี 1740 ถึงวันนี้", "ราวปี 17 41 ถึงวันนี้"), ("en", "in 1740", "in 17, 3, 9"), ("en", "pick 4, 7", "pick")],
)
def test_no_error_is_listed_twice(lang, reference, hypothesis):
    errors = critical(reference, hypothesis, lang).tallies.critical_errors
    assert len(errors) == len(set(errors)) > 0


def test_rates():
    result = critical("two cats, three dogs, no birds, not one fish", "two cats five dogs no birds one fish in six")
    found = {name: terms for name, terms in result.tallies.ratios.items() if terms.whole}
    assert found == {"critical": (3, 5), "critical_number": (2, 3), "critical_negation": (1, 2)}
    assert [error.change for error in result.tallies.critical_errors] == ["changed", "lost", "added"]


@pytest.mark.parametrize(
    ("lang", "reference", "hypothesis", "shown"),
    [
        ("en", "Hello. Take 15 mg daily. Bye.", "hello take 50 mg daily bye", "Take [15 mg -> 50 mg] daily."),
        ("en", "I don't smoke.", "I do smoke", "I [don't -> do] smoke."),
        ("en", "I have pain.", "I have no pain", "I have [∅ -> no] pain."),
        ("en", "", "no", "[∅ -> no]"),
        ("en", "In 2024, take 15 mg", "in two thousand and twenty four take 50 mg", "In 2024, take [15 mg -> 50 mg]"),
        ("ja", "はい。15mg飲む。", "はい、50mg飲む", "[15mg -> 50mg]飲む。"),
        ("en", "word " * 50 + "ten" + " word" * 50, "word " * 50 + "six" + " word" * 50, None),
    ],
)
def test_an_error_is_shown_in_its_sentence(lang, reference, hypothesis, shown):
    [error] = critical(reference, hypothesis, lang).tallies.critical_errors
    assert unstyled(in_sentence(error)) == (shown or f"…{'word ' * 7}[ten -> six]{' word' * 7}…")


def test_an_error_knows_its_place_in_both_texts():
    [error] = critical("Ten, I said. Take ten.", "ten I said take two", "en").tallies.critical_errors
    assert (error.reference_offset, error.hypothesis_offset) == (18, 16)


def test_without_data_the_rate_is_null_and_a_warning_says_why():
    with pytest.warns(polywer.PolywerWarning) as warned:
        result = critical("not 15 mg", "15 g", lang=None, unit="mixed", profile="basic")
    assert any("negations are not known without --lang" in str(warning.message) for warning in warned)
    assert (result.metrics["critical_negation"], result.metrics["critical_number"]) == (None, 1)
    assert "negation:none" in result.signature
