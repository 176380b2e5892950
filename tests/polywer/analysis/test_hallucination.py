import pytest

import polywer

SAID = "we walked down to the river before the sun came up"
MADE_UP = "please like this video and subscribe to my channel today"
DOCUMENT = " ".join(f"word{chr(97 + n % 23)}{chr(97 + n % 19)}" for n in range(1_000))


@pytest.mark.parametrize(
    ("reference", "hypothesis", "options", "reason"),
    [
        ("", "Thank you.", {}, "speech over an empty reference"),
        ("[music]", "Thank you.", {}, "speech over an empty reference"),
        ("", "um [music]", {}, ""),
        (SAID, f"{SAID} {MADE_UP}", {}, "a run of 10 inserted words"),
        (SAID, f"{SAID} {MADE_UP}", {"unit": "char"}, "a run of 57 inserted characters"),
        (SAID, f"{SAID} and then we all went back home", {}, ""),
        (SAID, MADE_UP, {}, ""),
        (SAID, " ".join(f"{word} so" for word in SAID.split()), {}, ""),
        (SAID, SAID + " came up" * 5, {}, "a loop, repeated 6 times"),
        (SAID, SAID + " came up" * 5, {"unit": "char"}, "a loop, repeated 6 times"),
        (SAID, " ".join([SAID] * 4), {}, "a loop, repeated 4 times"),
        (SAID, SAID + " came up" * 2, {}, ""),
        ("no no no no no stop", "no no no no no stop it right there now", {}, ""),
        ("川へ歩いた", "川へ歩いた" + "歩いた" * 6, {"lang": "ja"}, "a loop, repeated 7 times"),
    ],
)
def test_reasons(reference, hypothesis, options, reason):
    rows = []
    polywer.score(reference, hypothesis, on_row=rows.append, reviews=True, **{"lang": "en"} | options)
    assert (rows[0].hallucination, rows[0].review.hallucination) == (reason, reason)
    assert rows[0].to_dict()["hallucination"] == (reason or None)


@pytest.mark.parametrize(("times", "reason"), [(1, ""), (2, "a run of 20 inserted words, 0% of the way in")])
def test_a_document_needs_a_longer_run_and_deletions_do_not_hide_it(times, reason):
    hypothesis = " ".join([MADE_UP] * times + DOCUMENT.split()[:-50])
    assert polywer.explain(DOCUMENT, hypothesis, lang="en").review.hallucination == reason


@pytest.mark.parametrize("unit", ["word", "char"])
@pytest.mark.parametrize("times", [20, 250, 2_000])
def test_a_loop_in_place_of_speech(times, unit):
    hypothesis = " ".join(DOCUMENT.split()[:500]) + " Thank you." * times
    rows = []
    polywer.score(DOCUMENT, hypothesis, lang="en", unit=unit, on_row=rows.append)
    assert rows[0].hallucination.startswith(f"a loop, repeated {times:,} times, ")


@pytest.mark.parametrize(
    ("reference", "hypothesis", "reason"),
    [
        (SAID, "we walked " + "thank you " * 4, "a loop, repeated 4 times"),
        (SAID, "we walked " + "thank you " * 3, ""),
        ("we need more money", "he need more more more more honey", ""),
        ("he said ha ha ha ha ha ha", "he said ah ho ho ho ho ho", ""),
    ],
)
def test_a_loop_needs_no_insertion_but_must_not_have_been_said(reference, hypothesis, reason):
    assert polywer.explain(reference, hypothesis, lang="en").review.hallucination == reason
