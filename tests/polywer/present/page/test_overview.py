"""What the page shows before any cell is opened."""

import pytest

SAID = "one cat saw two dogs"
BENCH = {
    "a": [("1", SAID, "one cat saw"), ("2", SAID, "one cat")],
    "b": [("1", SAID, SAID), ("2", SAID, SAID)],
    ("a", "ja"): [("1", "橋を渡る", "箸を渡る")],
    ("a", "ar"): [("1", "Zoom لا يعمل على هاتفي", "Zoom يعمل على هاتفي")],
    ("b", "ar"): [("1", "Zoom لا يعمل على هاتفي", "يعمل على هاتفي")],
}
LONG_NAMES = [f"acme-speech/multilingual-streaming-{size}-conformer-2026-a" for size in ("big", "mid")]


def systems(count):
    return {f"system{at:02}": [("1", "cat " * 40, "cat " * (40 - at))] for at in range(count)}


def test_heat_map_and_bands(show):
    page = show(BENCH).visit()
    assert page.texts(".heat thead th") == ["Language", "a", "b"]
    assert page.texts(".heat td") == ["◆20.00%", "40.00%", "50.00%", "◆0.00%", "25.00%", "–", "31.67%", "–"]
    bands = [text.strip() for text in page.texts("#bands tbody tr:first-child td")]
    assert bands == ["", "", "2 Arabic, Japanese", "1 English", ""]
    assert page.texts(".leaders strong") == ["31.67%"]


def test_ties_and_intervals(show):
    page = show(
        {
            "a": [(str(at), "x y", "x" if at < 3 else "x y") for at in range(20)],
            "b": [(str(at), "x y", "x" if at > 15 else "x y") for at in range(20)],
        }
    ).visit()
    assert [text.partition("(")[:2] for text in page.texts(".heat td")] == [("◆7.50% ", "("), ("10.00%† ", "(")]


@pytest.mark.filterwarnings("ignore:.*no hypothesis")
def test_missing_hypotheses_show_in_the_cell_the_footnote_and_the_utterances(show):
    rows = [(f"u{at}", SAID, SAID) for at in range(5)]
    page = show({"whole": rows, "holed": [*rows[:2], ("u2", SAID, "")]}).visit()
    assert page.texts(".heat td") == ["◆0.00%", "60.00%‡ 2 missing"]
    assert "‡ lacks hypotheses" in page.texts("section > footer")[0]
    assert "holed in en, 2 of 5" in page.texts("#method")[0]
    assert "60.00%‡" in page.texts(".panels text")
    page.open(system="holed", show="missing")
    assert page.texts("#facts .value")[-1] == "2 of 5"
    assert page.texts(".id") == ["u3", "u4"]  # An empty hypothesis is not a missing one.
    assert page.drawn(".hypothesis", "after") == ["(no hypothesis)"] * 2


def test_sorting_is_kept_in_the_address(show):
    page = show(BENCH).visit()
    for order in (["English", "Arabic", "Japanese"], ["Arabic", "English", "Japanese"]):  # The missing one stays last.
        page.all(".heat .sort")[2].click()
        assert page.texts(".heat tbody b") == order
    page.all(".heat .sort")[1].click()
    assert page.visit(page.driver.current_url).texts(".heat tbody b") == ["Arabic", "Japanese", "English"]


def test_finding_a_language_narrows_the_charts_too_and_says_when_none_matches(show):
    page = show(BENCH).visit()
    page.type(".finder", "JAPAN")
    assert page.visit(page.driver.current_url).texts(".heat b") == ["Japanese"]
    assert page.each(".panels svg", "e.firstChild.textContent") == ["Japanese (ja)"]
    assert not page.texts(".nothing-found")
    page.type(".finder", "klingon")
    assert page.texts(".nothing-found") == ["Nothing here matches what you typed."] * 2
    assert not page.texts(".panels svg")
    page.type(".finder", "")
    assert len(page.texts(".panels svg")) == 4


def test_a_system_out_of_view_is_announced_and_reached(show):
    page = show(systems(14)).visit()
    last = ".heat tbody td:last-child"
    assert not page.is_in_view(last)
    assert page.wait_for(lambda: page.texts(".beyond button")) in (["2 more systems"], ["3 more systems"])
    page.click(".beyond .later")
    page.wait_for(lambda: page.texts(".beyond .earlier"))
    assert page.is_in_view(last)
    assert not page.texts(".beyond .later")
    assert not show(BENCH).visit().texts(".beyond button")


def test_long_names_wrap_and_can_be_told_apart(show):
    page = show({name: [("1", SAID, SAID[at:])] for at, name in enumerate(LONG_NAMES)}).visit()
    labels = page.each(".panels [data-row]", "[...e.querySelectorAll('text')].slice(0, -1).map(t => t.textContent)")
    assert ["".join(lines) for lines in labels] == page.texts("#bands tbody th") == LONG_NAMES
    assert min(map(len, labels)) > 1
    assert page.each(".scroll", "e.scrollWidth <= e.clientWidth") == [True, True]


@pytest.mark.parametrize("address", [{}, {"system": LONG_NAMES[0], "versus": LONG_NAMES[1], "search": "cat"}])
def test_nothing_but_tables_is_wider_than_a_narrow_window(show, address):
    page = show({name: [("1", SAID, "x" * 300 + SAID[at:])] for at, name in enumerate(LONG_NAMES)})
    size = page.driver.get_window_size()
    page.driver.set_window_size(500, size["height"])  # Neither browser makes a narrower one.
    try:
        page.open(**address) if address else page.visit()
        assert set(page.each("html, dialog", "e.scrollWidth <= e.clientWidth")) == {True}
    finally:
        page.driver.set_window_size(**size)


def test_every_system_is_printed(show):
    page = show(systems(24)).visit()
    heat_map = "".join(page.printed()).partition("ranked")[0]
    assert [at for at in range(24) if f"system{at:02}" not in heat_map or f"{at / 40:.2%}" not in heat_map] == []
    assert len(page.texts(".heat")) == 1


def test_a_heat_map_of_several_sheets_names_the_systems_on_each(show):
    rows = [{"id": "1", "reference": "cat", "hypothesis": "cat", "dataset": f"set{at}"} for at in range(40)]
    sheets = [sheet for sheet in show({"vendor": rows}).visit().printed() if "1 word" in sheet]
    assert len(sheets) > 1
    assert all("vendor" in sheet.partition("1 word")[0] for sheet in sheets)


def test_breakdowns_and_speed_have_tables_that_sort_and_are_printed_whole(show):
    def rows(number):
        row = {"reference": "cat " * 40, "duration": 60, "time": number + 1}
        return [row | {"id": id, "accent": id, "hypothesis": "cat " * (40 - number - at)} for at, id in enumerate("xy")]

    page = show({f"system{number:02}": rows(number) for number in range(20)}, group_by="accent").visit()
    assert page.texts(".speed td.number")[:2] == ["60.00", "30.00"]
    assert page.texts(".groups h2") == ["Error rate by accent"]
    for order in (["0.00%", "2.50%"], ["2.50%", "0.00%"]):
        page.click(".groups th:nth-child(7) .sort")
        assert page.texts(".groups td:nth-child(7)") == order
    groups = "".join(page.printed()).partition("by accent")[2].partition("ranked")[0]
    assert "system19" in groups
    assert "50.00%" in groups


def test_keyboard(show):
    page = show(BENCH).visit()
    page.run("[...document.querySelectorAll('.sort')].at(-1).focus()")
    page.press("TAB", "DOWN", "DOWN", "UP", "RIGHT", "RIGHT", "ENTER")
    page.wait_for_sheet()
    assert page.address == {"row": "en", "system": "b"}
    page.press("ESCAPE")
    page.wait_for(lambda: not page.address)
    assert page.each(":focus", "[e.dataset.row, e.dataset.system]") == [["en", "b"]]
    assert len(page.all('.cell[tabindex="0"]')) == 1


def test_the_switch_changes_the_theme_and_changes_it_back(show):
    page, colours = show(BENCH).visit(), []
    for _ in range(3):
        colours += page.each("body", "getComputedStyle(e).backgroundColor")
        page.click("#theme")
    assert colours[0] == colours[2] != colours[1]


def test_choosing_a_figure_and_the_spelling_table(show):
    rows = {
        "a": [("1", "$5", "five dollars"), ("2", SAID, "cat"), ("3", "cat", "dog")],
    }
    page = show(rows | {"b": [(id, said, said) for id, said, _ in rows["a"]]}, metrics="wip", spelling=True).visit()
    page.choose("#figure", "WIP")
    assert page.visit(page.driver.current_url).texts(".figure h2") == ["WIP by language", "WIP, ranked"]
    assert page.texts(".spelling td:last-child") == ["", "number 2"]
    page.type(".spelling .finder", "b")
    assert page.texts(".spelling .name") == ["b"]
    page.click('.figure:not([hidden]) .cell[data-system="a"]')
    page.wait_for_sheet()
    assert page.texts(".id") == ["3", "2", "1"]
