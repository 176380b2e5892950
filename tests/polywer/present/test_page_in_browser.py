import json
import os
import shutil

import pytest

import polywer

FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
ENGLISH = [
    ("short", "red car", "blue bus"),
    ("long", "we saw the old mill by the river at dawn", "we saw the mill by a river at dawn today"),
    ("number", "It costs $5.", "it costs five dollars"),
    ("silence", "", "thanks for watching"),
]
HOSTILE = "</script><img src=x><!-- &amp; \"'{{ 7*7 }} | _ =1+1 [bold]"


def rows_of(system, language, utterances):
    return [
        {"system": system, "language": language, "id": id, "reference": said, "hypothesis": heard}
        for id, said, heard in utterances
    ]


BENCH = [
    *rows_of("a", "en", ENGLISH),
    *rows_of("b", "en", [(id, said, said) for id, said, _ in ENGLISH]),
    *rows_of("a", "ja", [("1", "橋を渡る", "箸を渡る")]),
    *rows_of("a", "ar", [("1", "Zoom لا يعمل على هاتفي", "Zoom يعمل على هاتفي")]),
    *rows_of("b", "ar", [("1", "Zoom لا يعمل على هاتفي", "يعمل على هاتفي")]),
]


class Page:
    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return self.driver.execute_script(f"{script}.map(e => e.textContent)", selector)

    def press(self, *keys):
        from selenium.webdriver import Keys

        for key in keys:
            self.driver.switch_to.active_element.send_keys(getattr(Keys, key))

    def choose(self, selector, text):
        next(option for option in self.all(f"{selector} option") if option.text == text).click()

    def wait_for_sheet(self):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 30, 0.02).until(lambda _: self.all("dialog[open]"))

    def open(self, row, column):
        self.one(f".heat tbody tr:nth-child({row}) td:nth-of-type({column}) button").click()
        self.wait_for_sheet()


@pytest.fixture(scope="module")
def driver():
    absent = pytest.fail if os.environ.get("POLYWER_REQUIRE_EXTRAS") else pytest.skip
    browser, driver_path = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (browser and driver_path):
        absent("needs chromium and chromedriver on PATH")
    try:
        from selenium import webdriver
    except ImportError:
        absent("needs selenium, from the test extra")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*FLAGS.split(), "disable-sync", "window-size=1300,1000", *["no-sandbox"] * is_root]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver_path)) as driver:
        yield driver


@pytest.fixture
def show(driver, tmp_path):
    def show(rows=BENCH, saved=False, **options):
        (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, rows)))
        report = polywer.report(tmp_path / "all.jsonl", keep_rows=True, intervals=True, resamples=1000, **options)
        if saved:
            (tmp_path / "saved.json").write_text(polywer.render(report, "json"), encoding="utf-8")
            report = polywer.report(tmp_path / "saved.json", keep_rows=True)
        (tmp_path / "page.html").write_text(polywer.render(report, "html"), encoding="utf-8")
        driver.get((tmp_path / "page.html").as_uri())
        return Page(driver)

    yield show
    assert driver.get_log("browser") == []  # A script's error, or anything that the policy refused.


def test_heat_map_and_bands(show):
    page = show()
    assert page.texts(".heat thead th") == ["Language", "a", "b"]
    assert page.texts(".heat td") == ["◆20.00%", "40.00%", "50.00%", "◆0.00%", "25.00%", "–", "31.67%", "–"]
    assert page.texts("#bands tbody tr:first-child td") == ["", "", "2 Arabic, Japanese", "1 English", ""]
    assert page.texts(".leaders strong") == ["31.67%"]


def test_ties_and_intervals(show):
    page = show(
        [
            *rows_of("a", "en", [(str(at), "x y", "x" if at < 3 else "x y") for at in range(20)]),
            *rows_of("b", "en", [(str(at), "x y", "x" if at > 15 else "x y") for at in range(20)]),
        ]
    )
    assert [text.partition("(")[:2] for text in page.texts(".heat td")] == [("◆7.50% ", "("), ("10.00%† ", "(")]


def test_a_click_shows_the_original_texts_with_their_marks(show):
    page = show()
    assert not page.all("#utterances li")
    page.open(2, 1)
    assert page.texts("#facts .value") == ["50.00%", "Moderate", "8", "3 / 1 / 4"]
    page.choose("#order", "As in the input")
    shown = zip(page.texts(".id"), page.texts(".reference"), page.texts(".hypothesis"), strict=True)
    assert list(shown) == ENGLISH
    assert page.texts("li:nth-child(2) mark.replace") == ["the", "a"]
    assert page.texts("mark.delete") == ["old"]
    assert page.texts("li:nth-child(2) mark.insert") == ["today"]
    assert page.texts("mark.forgiven") == ["$5", "five dollars"]
    marks = [page.one(f"mark.{status}") for status in ("replace", "delete", "insert", "forgiven")]
    lines = {tuple(mark.value_of_css_property(f"text-decoration-{of}") for of in ("line", "style")) for mark in marks}
    assert len(lines) == 4
    page.choose("#system", "b")
    assert page.texts(".hypothesis") == [said for _, said, _ in ENGLISH]


def test_a_click_in_the_chart_opens_the_same_cell(show):
    page = show()
    page.one('.panels [data-cell="1-1"] text').click()
    page.wait_for_sheet()
    assert (page.one("#title").text, page.texts("#facts .value")[0]) == ("English (en)", "0.00%")


def test_sort_filter_and_search_utterances(show):
    page = show()
    page.open(2, 1)
    assert page.texts(".id") == ["long", "silence", "short", "number"]
    page.choose("#order", "Worst: Error rate")
    assert page.texts(".id") == ["short", "long", "number", "silence"]
    for choice, ids in {
        "With errors": ["short", "long", "silence"],
        "With forgiven spans": ["number"],
        "Likely hallucinations": ["silence"],
    }.items():
        page.choose("#show", choice)
        assert page.texts(".id") == ids
    page.choose("#show", "All utterances")
    for query, ids in {".*": [], "OLD MILL": ["long"], "blue": ["short"], "silen": ["silence"]}.items():
        page.one("#search").clear()
        page.one("#search").send_keys(query)
        assert page.texts(".id") == ids
    assert page.one("#count").text == "1 of 4 utterances"


def test_sort_and_search_languages(show):
    page = show()
    for order in (["English", "Arabic", "Japanese"], ["Arabic", "English", "Japanese"]):  # The missing one stays last.
        page.all(".heat .sort")[2].click()
        assert page.texts(".heat tbody b") == order
    page.one(".filter").send_keys("japan")
    assert page.texts(".heat tbody b") == ["Japanese"]


def test_keyboard(show):
    page = show()
    page.all(".heat .sort")[-1].send_keys("")
    page.press("TAB", "DOWN", "DOWN", "UP", "RIGHT", "RIGHT", "ENTER")
    page.wait_for_sheet()
    assert (page.one("#title").text, page.texts("#facts .value")[0]) == ("English (en)", "0.00%")
    page.press("ESCAPE")
    assert not page.all("dialog[open]")
    assert page.driver.switch_to.active_element.get_attribute("data-cell") == "1-1"
    assert len(page.all('.cell[tabindex="0"]')) == 1


@pytest.mark.parametrize(("row", "lang", "direction"), [(1, "ar", "rtl"), (3, "ja", "ltr")])
def test_language_and_direction(show, row, lang, direction):
    page = show()
    page.open(row, 1)
    text = page.one(".reference")
    assert (text.get_attribute("lang"), text.value_of_css_property("direction")) == (lang, direction)


def test_dark_mode_follows_the_system_until_it_is_switched(show):
    page = show()
    colours = []
    for scheme in ("dark", "light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        colours.append(page.one("body").value_of_css_property("background-color"))
    page.one("#theme").click()
    assert page.one("body").value_of_css_property("background-color") == colours[0] != colours[1]


def test_choosing_a_figure_and_the_spelling_table(show):
    page = show(metrics=["wip"], spelling=True, lang="en")
    page.choose("#figure", "WIP")
    assert page.texts(".heat td")[0] == "◆100.00%"
    assert "shade0" in page.one(".figure:not([hidden]) .cell").get_attribute("class")
    assert page.texts("#spelling td:last-child") == ["", "number 2"]
    page.one(".figure:not([hidden]) td:last-child button").click()
    page.wait_for_sheet()
    page.choose("#order", "Worst: WIP")
    assert page.texts(".id") == ["short", "long", "number", "silence"]


def test_hostile_texts_stay_text(show):
    rows = [
        row | {"dataset": HOSTILE}
        for language in ("en", "sv")
        for system in (HOSTILE, "\x1b[31m")
        for row in rows_of(system, language, [(HOSTILE, HOSTILE, f"{HOSTILE} \x1b[0m\u202e" * (system == HOSTILE))])
    ]
    page = show(rows, spelling=True)
    assert page.texts(".heat thead th")[1:] == page.texts(".leaders h2") == [HOSTILE, "\\x1b[31m"]
    page.open(1, 1)
    assert page.one("#title").text == f"English (en, {HOSTILE})"
    assert page.texts(".id, .reference, .hypothesis") == [HOSTILE, HOSTILE, f"{HOSTILE} \\x1b[0m\\u202e"]
    assert not page.all("img")


def test_saved_results_show_their_counts(show):
    page = show(saved=True)
    page.open(2, 1)
    assert page.texts("#facts .value")[0] == "50.00%"
    assert page.one("#count").text == "A saved result holds no utterances."


def test_no_rate(show):
    page = show(rows_of("a", "en", [("1", "[noise]", "hello")]))
    page.open(1, 1)
    assert page.texts(".heat td") == page.texts("#utterances b") == ["n/a"]


def test_many_utterances_come_in_batches_and_all_are_searched(show):
    page = show(rows_of("a", "en", [(f"u{at}", "yes", "yes") for at in range(70)]))
    page.open(1, 1)
    assert len(page.all(".id")) == 50
    page.one("#more").click()
    assert page.texts(".id") == [f"u{at}" for at in range(70)]
    assert not page.texts("#more")
    page.one("#search").send_keys("u69")
    assert page.texts(".id") == ["u69"]


def test_a_long_document_comes_in_passages_and_loses_nothing(show):
    said = "over the hill and far away " * 300 + "a lighthouse stands"
    heard = said.replace("lighthouse", "warehouse").replace("hill", "mill", 40)
    page = show(rows_of("a", "en", [("talk", said, heard)]))
    page.open(1, 1)
    assert len(page.all(".passage")) == 4
    page.one("#search").send_keys("lighthouse")
    assert page.texts("mark") == ["lighthouse", "warehouse"]
    page.one("#utterances button").click()
    assert ("".join(page.texts(".reference")), "".join(page.texts(".hypothesis"))) == (said, heard)
    assert max(map(len, page.texts(".reference"))) < 700
