"""Long utterances: passages, critical errors and speakers."""

import re

import pytest

TALK = " ".join(
    f"Then word{chr(97 + at // 26)}{chr(97 + at % 26)} went over the hill, and far away." for at in range(200)
)
SAID = f"😀\x07 {TALK} Take 15 mg of it. {TALK} We have pain again."
HEARD = SAID.replace("15 mg", "50 mg").replace("have pain", "have no pain")


def show_all_passages(page):
    page.run("for (const gap of document.querySelectorAll('#utterances .gap')) gap.click()")


def test_passages_lose_nothing_and_keep_the_same_words_together(show):
    plain, wrong = re.sub("[.,]", "", TALK.lower()), TALK.replace("the hill", "mill", 90)
    page = show({"a": [("call", TALK, plain)], "b": [("call", TALK, wrong)]}).open(system="a", versus="b")
    assert len(page.all(".passage")) == 4
    show_all_passages(page)
    passages = page.each(".passage", "[...e.querySelectorAll('dd')].map(text => text.textContent)")
    assert ["".join(texts) for texts in zip(*passages, strict=True)] == [TALK, plain, wrong]
    assert all(len({tuple(re.findall(r"word\w+", text)) for text in texts}) == 1 for texts in passages)
    assert max(len(text) for texts in passages for text in texts) <= 400


def test_text_without_spaces_or_stops_is_cut_between_letters(show):
    said = "น้ำที่นี่ดีที่สุด" * 100
    page = show({("a", "th"): [("call", said, said)]}).open("th")
    show_all_passages(page)
    assert page.texts(".reference") == page.texts(".hypothesis")
    assert "".join(page.texts(".reference")) == said
    assert {text[0] for text in page.texts(".reference")} <= {*"นทดส", "ำ"}


def test_a_long_call_is_printed_whole(show):
    printed = "".join(show({"a": [("call", TALK, TALK)]}).open().printed())
    assert sorted(re.findall(r"word[a-z]{2}\b", printed)) == sorted(2 * re.findall(r"word\w+", TALK))


def test_thousands_of_matches_are_all_counted_and_drawn_when_they_are_reached(show):
    count = 2 * TALK.count("e")
    page = show({"a": [("call", TALK, TALK)]}).open(search="e")
    assert page.texts("#count") == [f"{count:,} matches in 1 utterance"]
    assert len(page.all(".passage")) == 4
    page.click("#previous")
    assert page.each("mark.hit", "e.ariaCurrent")[-1] == "true"
    assert page.is_in_view("mark[aria-current]")
    show_all_passages(page)
    assert ("".join(page.texts(".reference")), len(page.texts("mark.hit"))) == (TALK, count)


def test_switching_the_system_keeps_the_passage(show):
    page = show({"a": [("call", TALK, TALK)], "b": [("call", TALK, TALK.replace("hill", "mill"))]}).open(system="a")
    show_all_passages(page)
    find = "[...document.querySelectorAll('.reference')].find(e => e.textContent.includes('wordfa'))"
    page.run(f"{find}.parentElement.scrollIntoView()")
    page.choose("#system", "b")
    page.run(f"{find}.id = 'place'")
    assert page.is_in_view("#place")


@pytest.fixture
def call(show):
    return show({"a": [("call", SAID, HEARD), ("harmless", "a cat", "the cat")]}, metrics="critical")


def test_critical_errors_are_counted_beside_their_own_denominator(call):
    page = call.visit("figure=critical")
    assert page.texts(".heat td") == ["100.00% 2 of 2"]
    assert "words" not in page.texts(".heat tbody th")[0]
    page.open()
    assert "Critical errors100.00%2 of 2" in page.texts("#facts dl > div")
    assert page.texts("#utterances li:first-child header span")[1] == "Critical errors 100.00% (2 of 2)"


def test_a_critical_error_shows_its_context_and_leads_to_its_place(call):
    page = call.open()
    assert page.texts(".findings a") == ["Take 15 mg → 50 mg of it.", "We have ∅ → no pain again."]
    page.click(".findings a")
    assert page.texts("mark[aria-current]") == ["15 mg", "50 mg"]
    assert page.is_in_view("mark[aria-current]")
    page.visit(page.all(".findings a")[1].get_attribute("href")).wait_for_sheet()
    assert page.texts("mark[aria-current]") == ["", "no"]
    assert page.is_in_view(".hypothesis mark[aria-current]")


def test_the_filter_for_critical_errors_leads_from_one_to_the_next(call):
    page = call.open()
    page.choose("#show", "With critical errors")
    assert page.texts("#count") == ["2 critical errors in 1 of 2 utterances"]
    assert len(page.all(".passage")) == 2
    for heard in ("50 mg", "no"):
        page.click("#next")
        assert page.texts("mark[aria-current]") == [heard]


def test_a_critical_error_has_no_link_where_the_texts_are_shown_as_scored(show):
    page = show({"a": [("1", "Well, we have pain", "Well, we have no pain")]}, metrics="critical", profile="whisper")
    assert page.open(show="critical").texts(".findings li > :last-child") == ["Well, we have ∅ → no pain"]
    assert not page.all(".findings a, mark.critical")


def test_speakers_are_named_and_words_of_the_wrong_one_are_marked(show):
    files = {
        "reference.stm": "call 1 Agent 0 2 It costs five dollars.\ncall 1 Caller 2 4 Well, that is fine.",
        "a.stm": "call 1 Ann 0 2.5 it costs five dollars well\ncall 1 Bob 2.5 4 that is fine",
    }
    page = show(files=files, lang="en", metrics="wder").open()
    page.choose("#show", "With a wrong speaker")
    assert page.texts("#count") == ["1 wrong turn in 1 utterance"]
    assert page.drawn(".reference .turn", "before") == ["Agent", "Caller"]
    assert page.drawn(".hypothesis .turn", "before") == ["Ann", "✕ Ann", "Bob"]
    assert [text.strip() for text in page.texts("mark.wrong-speaker")] == ["well"]
    assert "✕ wrong speaker" in page.texts("#key span")
