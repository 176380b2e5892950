"""The list of utterances that a cell opens."""

import re

import pytest

from polywer.metrics.table import FIGURES

ENGLISH = [
    ("short", "red car", "blue bus"),
    ("long", "we saw the old mill by the river at dawn", "we saw the mill by a river at dawn today"),
    ("number", "It costs $5.", "it costs five dollars"),
    ("silence", "", "thanks for watching"),
]
BENCH = {"a": ENGLISH, "b": [(id, said, said) for id, said, _ in ENGLISH]}
MANY = {"a": [(f"u{at:03}", f"the marker{at:03} stands", "it stands") for at in range(70)]}
HOSTILE = "</script><img src=x><!-- &amp; \"'{{ 7*7 }} | _ =1+1 [bold]"


def test_a_click_shows_the_original_texts_with_their_marks(show):
    page = show(BENCH).visit()
    assert not page.all("#utterances li")
    page.click('.cell[data-system="a"]')
    page.wait_for_sheet()
    assert page.texts("#facts .value") == ["50.00%", "Moderate", "8", "3 / 1 / 4"]
    page.choose("#sort", "As in the input")
    shown = zip(page.texts(".id"), page.texts(".reference"), page.texts(".hypothesis"), strict=True)
    assert list(shown) == ENGLISH
    assert page.texts("li:nth-child(2) mark.replace") == ["the", "a"]
    assert page.texts(".reference .delete") == ["old"]
    assert page.texts("li:nth-child(2) mark.insert") == ["today"]
    assert page.texts("mark.forgiven") == ["$5", "five dollars"]
    lines = page.each(
        "#key p:first-child span", "getComputedStyle(e).textDecorationLine + getComputedStyle(e).textDecorationStyle"
    )
    assert len(set(lines)) == 4
    page.choose("#system", "b")
    assert page.texts(".hypothesis") == [said for _, said, _ in ENGLISH]


def test_a_click_in_the_chart_opens_the_same_cell(show):
    page = show(BENCH).visit()
    page.click('.panels [data-system="b"] text')
    page.wait_for_sheet()
    assert (page.texts("#title"), page.texts("#facts .value")[0]) == (["English (en)"], "0.00%")


def test_sort_and_filter(show):
    page = show(BENCH).open(system="a")
    assert page.texts(".id") == ["long", "silence", "short", "number"]
    page.choose("#sort", "Worst: WER")
    assert page.texts(".id") == ["silence", "short", "long", "number"]  # Speech over silence is the worst.
    for choice, ids in {
        "With errors": ["silence", "short", "long"],
        "With forgiven spans": ["number"],
        "Likely hallucinations": ["silence"],
    }.items():
        page.choose("#show", choice)
        assert page.texts(".id") == ids
    page.choose("#system", "b")
    page.choose("#show", "All utterances")
    assert page.texts(".id")[-1] == "silence"  # Silence over silence is not.


def test_the_key_names_the_kinds_of_forgiven_span_and_each_span_bears_its_kind(show):
    page = show({"a": [("1", "The colour is 5 or 6.", "the color is five or six"), ("2", "um yes", "yes")]}).open()
    assert page.texts("#kinds > span") == [
        "num number (2): 5 → five",
        "spe spelling (1): colour → color",
        "fil filler (1): um → ∅",
    ]
    assert page.drawn("mark[data-label]", "after") == ["spe", "num", "num", "fil"]
    page.choose("#show", "Forgiven: filler")
    assert page.texts(".id") == ["2"]


@pytest.mark.parametrize(("lang", "text", "direction"), [("ar", "Zoom لا يعمل هنا", "rtl"), ("ja", "橋を渡る", "ltr")])
def test_language_and_direction(show, lang, text, direction):
    page = show({("a", lang): [("1", text, text)]}).open(lang)
    assert page.each(".reference", "[e.lang, getComputedStyle(e).direction]") == [[lang, direction]]


def test_hostile_texts_stay_text(show):
    def row(hypothesis):
        return {"id": HOSTILE, "reference": HOSTILE, "hypothesis": hypothesis, "dataset": HOSTILE}

    heard = {HOSTILE: f"{HOSTILE} \x1b[0m\u202e", "\x1b[31m": ""}
    page = show({(name, lang): [row(heard[name])] for lang in ("en", "sv") for name in heard}, spelling=True).visit()
    assert page.texts(".heat thead th")[1:] == page.texts(".leaders h2") == [HOSTILE, "\\x1b[31m"]
    page.click("button.cell")
    page.wait_for_sheet()
    page.click(".id")
    page.visit(page.driver.current_url).wait_for_sheet()
    assert page.texts("#title") == [f"English (en, {HOSTILE})"]
    assert page.texts("[aria-current] :is(.id, dd)") == [HOSTILE, HOSTILE, f"{HOSTILE} \\x1b[0m\\u202e"]
    page.choose("#versus", "\\x1b[31m")
    assert page.texts(".passage dt") == ["Reference", HOSTILE, "\\x1b[31m"]
    assert not page.all("img")


def test_saved_results_show_their_counts(show):
    page = show(BENCH, saved=True).open(system="a", versus="b")
    assert page.texts("#facts dl > :first-child .value") == ["50.00%", "0.00%"]
    assert page.texts("#count") == ["A saved result holds no utterances."]


def test_no_rate(show):
    page = show({"a": [("1", "[noise]", "hello")]}).open()
    assert page.texts(".heat td") == page.texts("#utterances header b") == ["n/a"]


def test_many_utterances_come_in_batches_and_all_are_searched(show):
    page = show(MANY).open()
    assert len(page.all(".id")) == 50
    page.click("#more")
    assert page.texts(".id") == [id for id, *_ in MANY["a"]]
    assert not page.texts("#more")
    page.type("#search", "u069")
    assert page.texts(".id") == ["u069"]


def test_all_that_is_listed_is_printed_once(show):
    page = show(MANY).open(utterance="u060")
    sheets = page.printed()
    page.wait_for(lambda: page.is_in_view("[aria-current] .reference"))
    assert re.findall(r"marker(\d+)", "".join(sheets)) == [f"{at:03}" for at in range(70)]
    assert len(sheets) > 3
    assert "Accuracy bands" not in "".join(sheets)
    assert re.findall(r"marker(\d+)", "".join(show(MANY).open(search="u01").printed())) == [f"01{n}" for n in range(10)]


def test_every_metric_that_needs_only_text_reaches_the_page(show):
    names = ["cer", "mer", "wil", "wip", "ser", "critical", "major", "punctuation", "case"]
    page = show(BENCH, metrics=",".join(names)).open(system="a", search="number")
    labels = [FIGURES[name].label for name in names]
    assert page.each("#figure", "[...e.options].map(option => option.value)") == [["error_rate", *names]]
    assert {*labels, "Mark F1"} < {*page.texts("#facts dt")}
    assert "Punctuation errors 100.00% (1 of 1)" in page.texts("#utterances header span")
    page.type("#search", "")
    page.choose("#sort", "Worst: Case errors")
    assert page.texts(".id")[0] == "number"


def test_errors_that_sound_the_same_have_a_mark_and_a_filter_of_their_own(show):
    rows = {("a", "ja"): [("same", "髪を切る", "紙を切る"), ("other", "髪を切る", "服を切る")]}
    page = show(rows, metrics="sound").open("ja")
    assert page.texts("mark.sounds-same") == ["髪", "紙"]
    assert len(set(page.each(".hypothesis mark", "getComputedStyle(e).textDecorationStyle"))) == 2
    assert page.texts("#key span") == ["substituted", "an error that sounds the same"]
    page.choose("#show", "With errors that sound the same")
    assert page.texts(".id") == ["same"]
    assert show(rows).open("ja").texts("#key span") == ["substituted"]
