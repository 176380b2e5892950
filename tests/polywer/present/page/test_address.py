"""The address holds the view."""

from urllib.parse import urlencode

ROWS = [(f"u{at}", f"the cat {'sat' if at % 2 else 'ran'} off", "the cat" + " x" * (at % 7)) for at in range(120)]
BENCH = {"a": ROWS, "b": [(id, said, said) for id, said, _ in ROWS]}
HOSTILE = '"><img src=x>\\'


def test_a_copied_address_gives_the_same_view(show):
    page = show(BENCH).visit()
    page.click('.cell[data-system="a"]')
    page.wait_for_sheet()
    page.choose("#versus", "b")
    page.choose("#show", "With errors")
    page.choose("#sort", "As in the input")
    page.type("#search", "sat")
    page.click("#next")
    assert page.address == {
        **{"row": "en", "system": "a", "versus": "b"},
        **{"show": "errors", "sort": "input", "search": "sat", "place": "1"},
    }
    seen = page.texts("#count, #step, .id, [aria-current]"), page.each("dialog :is(select, input)", "e.value")
    page.visit(page.driver.current_url).wait_for_sheet()
    assert (page.texts("#count, #step, .id, [aria-current]"), page.each("dialog :is(select, input)", "e.value")) == seen


def test_back_closes_the_details_also_after_a_reload_and_forward_opens_them(show):
    page = show(BENCH).visit()
    page.click('.cell[data-system="a"]')
    page.wait_for_sheet()
    page.type("#search", "sat")
    page.click(".id")
    page.driver.refresh()
    page.wait_for_sheet()
    page.driver.back()
    page.wait_for_sheet(is_open=False)
    assert (page.address, page.texts("h1")) == ({}, ["Speech recognition accuracy"])
    page.driver.forward()
    page.wait_for_sheet()
    assert page.each("#search", "e.value") == ["sat"]
    page.click("#close")
    page.wait_for(lambda: not page.address)


def test_closing_a_pasted_link_stays_in_the_report(show):
    page = show(BENCH).open(system="a", search="cat")
    page.click("#close")
    page.wait_for(lambda: page.driver.current_url == page.path.as_uri())
    assert not page.all("dialog[open]")


def test_an_utterance_has_a_link_that_leads_to_it_however_far_down_it_is(show):
    page = show(BENCH).open(system="a", search="u119")
    page.visit(page.one("#utterances a").get_attribute("href")).wait_for_sheet()
    assert page.texts("#count, [aria-current] .id") == ["120 utterances", "u119"]
    assert page.is_in_view("[aria-current] .id")
    while page.texts("#earlier"):
        page.run("document.getElementById('earlier').click()")
    ids = page.texts(".id")
    assert ids == page.open(system="a").texts(".id") + ids[50:]
    assert len(ids) == len(set(ids)) > 100


def test_an_address_that_names_what_is_not_there_says_so_as_text(show):
    page = show(BENCH).visit(urlencode({"row": HOSTILE, "figure": HOSTILE, "rates": f"ascending:{HOSTILE}"}))
    assert page.wait_for(lambda: page.texts(".notice")) == [
        f"The address names a row that this report lacks: {HOSTILE}"
    ]
    assert page.texts(".heat td")
    page.open(system=HOSTILE, show="constructor", sort="__proto__", place="-1")
    assert page.texts(".notice, #count") == [
        f"The address names a system that this row lacks: {HOSTILE}",
        "120 utterances",
    ]
    page.open(utterance=HOSTILE, search=HOSTILE * 500, at="1e99")
    assert page.texts(".notice") == [f"The address names an utterance that is not listed: {HOSTILE}"]
    assert not page.all("img")
