"""The page in real browsers. Every test that uses `show` runs in Chromium and in Firefox."""

import base64
import json
import os
import shutil
import subprocess
from functools import cache
from unicodedata import normalize
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

import polywer

WIDTH, HEIGHT = 1280, 900
CHROMIUM_FLAGS = [
    *("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync", "disable-component-update"),
    *("disable-background-networking", "no-proxy-server", "host-resolver-rules=MAP * ~NOTFOUND"),
]
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "fission.autostart": False}
WATCH_FOR_FAULTS = """
window.faults = [];
for (const name of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(name, (event) => faults.push(`${name}: ${event.message ?? event.reason ?? event.blockedURI}`));
}
"""


def absent(what):
    (pytest.fail if os.environ.get("POLYWER_REQUIRE_EXTRAS") else pytest.skip)(f"needs {what}")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or absent(f"{names[0]} on PATH")


# Both name the paths of the browser and its driver, because Selenium would otherwise download them.
def chromium(webdriver):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*CHROMIUM_FLAGS, *["no-sandbox"] * is_root]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox(webdriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class Page:
    """What a reader can do and see."""

    def __init__(self, driver, path):
        self.driver, self.path = driver, path

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def each(self, selector, expression):
        """The value of a JavaScript expression for each visible element `e`."""
        visible = (
            "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility() && !e.closest('[hidden]'))"
        )
        return self.run(f"return {visible}.map(e => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def drawn(self, selector, part):
        """What the style sheet writes `before` or `after` the elements."""
        attributes = "replace(/attr\\((.*?)\\)/g, (_, name) => e.getAttribute(name))"
        contents = self.each(selector, f"getComputedStyle(e, '::{part}').content.{attributes}")
        return [" ".join(content.replace('"', "").split()) for content in contents]

    def is_in_view(self, selector):
        """Whether the first such element is within the window, and nothing covers it."""
        script = """const e = document.querySelector(arguments[0]), box = e.getClientRects()[0];
                    return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))"""
        return self.run(script, selector)

    @property
    def address(self):
        return dict(parse_qsl(urlsplit(self.driver.current_url).fragment))

    def wait_for(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, 30, 0.02).until(lambda _: condition())

    def wait_for_sheet(self, is_open=True):
        self.wait_for(lambda: bool(self.all("dialog[open]")) == is_open)

    def visit(self, address=""):
        """As in a new tab, so that nothing but the address carries over."""
        self.driver.get("about:blank")
        self.driver.get(address if ":" in address[:6] else f"{self.path.as_uri()}#{address}")
        self.run(WATCH_FOR_FAULTS)
        return self

    def open(self, row="en", **view):
        self.visit(urlencode({"row": row, **view})).wait_for_sheet()
        return self

    def click(self, selector):
        self.one(selector).click()

    def choose(self, selector, text):
        self.all(f"{selector} option")[self.each(selector, "[...e.options].map(o => o.text)")[0].index(text)].click()

    def type(self, selector, text):
        from selenium.webdriver import Keys

        field = self.one(selector)
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text or Keys.DELETE)

    def press(self, *keys):
        from selenium.webdriver import Keys

        for key in keys:
            self.driver.switch_to.active_element.send_keys(getattr(Keys, key))

    def printed(self):
        """The text of each sheet of paper, with ligatures taken apart."""
        pdf = base64.b64decode(self.driver.print_page())
        done = subprocess.run([program("pdftotext"), "-layout", "-", "-"], input=pdf, capture_output=True, check=True)
        return normalize("NFKC", done.stdout.decode()).split("\f")[:-1]


@pytest.fixture(scope="package", params=[chromium, firefox])
def driver(request):
    try:
        from selenium import webdriver
    except ImportError:
        absent("selenium, from the test extra")
    with request.param(webdriver) as driver:
        driver.set_window_size(WIDTH, HEIGHT)
        yield driver


@pytest.fixture(scope="package")
def written(tmp_path_factory):
    """The path of the page of some files. Each page is made only once."""

    @cache
    def written(files, saved=False, **options):
        folder = tmp_path_factory.mktemp("page")
        for name, text in files:
            (folder / name).write_text(text, encoding="utf-8")
        paths = (folder / name for name, _ in files)
        report = polywer.report(*paths, keep_rows=True, intervals=True, resamples=1000, **options)
        if saved:
            (folder / "saved.json").write_text(polywer.render(report, "json"), encoding="utf-8")
            report = polywer.report(folder / "saved.json", keep_rows=True)
        (folder / "page.html").write_text(polywer.render(report, "html"), encoding="utf-8")
        return folder / "page.html"

    return written


def table_of(systems):
    """Each system has a list of (ID, reference, hypothesis) or of rows. Its key is a name, or a name and a language."""
    rows = [
        dict(zip(("system", "language"), (key, "en") if isinstance(key, str) else key, strict=True))
        | (row if isinstance(row, dict) else dict(zip(("id", "reference", "hypothesis"), row, strict=True)))
        for key, utterances in systems.items()
        for row in utterances
    ]
    return "\n".join(map(json.dumps, rows))


@pytest.fixture
def show(driver, written):
    """The page of some systems, or of some files by their names. It is not yet visited."""

    def show(systems=None, files=None, **options):
        return Page(driver, written(tuple((files or {"all.jsonl": table_of(systems)}).items()), **options))

    yield show
    assert not driver.execute_script("return window.faults")
    if driver.name == "chrome":  # Its log also has what went wrong while the page was loading.
        assert driver.get_log("browser") == []
