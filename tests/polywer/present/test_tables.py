import csv
import io
import json
from html import unescape
from re import findall

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from markdown_it import MarkdownIt

import polywer

NAMES = [
    *("<script>alert(1)</script>", "a|b", "a\\|b", "_x_", "gemini_2_pro", "name_", "**b**", "`c`", "=1+1", "[bold]"),
    *(
        "[a](b)",
        "&amp;",
        "~~s~~",
        "$x$",
        "1. one",
        "- dash",
        "--",
        ".. note::",
        ":math:`x`",
        "http://example.org",
        "50%",
    ),
]


def report_of(tmp_path, systems, **options):
    rows = [
        {"system": system, "language": language, "reference": "1 b c d", "hypothesis": "one b c" + " x" * (at + 1)}
        for at, system in enumerate(systems)
        for language in ("en", "sv")[: 2 - (system == "partial")]
    ]
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return polywer.report(tmp_path / "all.jsonl", **options)


def markdown_rows(text):
    page = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"]).render(text)
    return [findall(r"<t[dh].*?>(.*?)</t[dh]>", row) for row in page.split("<tr>")[1:]]


def test_markdown(tmp_path):
    assert markdown_rows(polywer.render(report_of(tmp_path, ["full", "partial"]), bands=True)) == [
        ["Language", "Code", "Metric", "Utterances", "Size", "full", "Band", "partial", "Band"],
        ["English", "en", "WER", "1", "4 words", "<strong>25.00%</strong>", "Good", "50.00%", "Moderate"],
        ["Swedish", "sv", "WER", "1", "4 words", "50.00%", "Moderate", "–", ""],
        ["Mean over languages", "", "WER", "", "", "37.50%", "", "–", ""],
    ]


def test_the_view_of_bands(tmp_path):
    assert markdown_rows(polywer.render(report_of(tmp_path, ["full"], thresholds="1,2,50,60"), view="bands"))[1:] == [
        ["full", "Good", "up to 50%", "English (en, WER), Swedish (sv, WER)"]
    ]


def test_the_view_of_spelling(tmp_path):
    rows = markdown_rows(polywer.render(report_of(tmp_path, ["partial"], spelling=True), view="spelling"))
    assert rows[1] == ["English", "en", "WER", "partial", "50.00%", "4", "50.00%", "4", "25.00%", "4", "number 1"]


def test_the_footnote_names_what_repeats_the_run(tmp_path):
    report = report_of(tmp_path, ["a"], document=True)
    text = polywer.render(report)
    assert "--document" in text and str(tmp_path) not in text
    assert all(part.partition(":")[2] in text for line in report.lines for part in line.result.signature.split("|"))


def test_names_stay_text_in_markdown(tmp_path):
    header = markdown_rows(polywer.render(report_of(tmp_path, NAMES)))[0][5:]
    assert not any("<" in cell for cell in header)
    assert [*map(unescape, header)] == NAMES


@pytest.mark.parametrize("view", ["rates", "bands"])
def test_names_stay_text_in_rst(tmp_path, view):
    text = polywer.render(report_of(tmp_path, NAMES), "rst", view)
    tree = publish_doctree(text, settings_overrides={"halt_level": 1})
    cells = [cell for cell in tree.findall(nodes.entry) if cell.astext() in NAMES]
    assert {cell.astext() for cell in cells} == set(NAMES)
    assert {type(node) for cell in cells for node in cell.findall()} == {nodes.entry, nodes.paragraph, nodes.Text}


def test_names_stay_text_in_latex(tmp_path):
    text = polywer.render(report_of(tmp_path, ["a_b & 5%", "[x]\\input{y}", "<a|b>---$#~^"]), "latex")
    assert (
        r"a\_b \& 5\% & {[}x{]}\textbackslash{}input\{y\} & "
        r"\textless{}a\textbar{}b\textgreater{}-{}-{}-\$\#\textasciitilde{}\textasciicircum{} \\"
    ) in text
    assert r"English & en & WER & 1 & 4 words & \textbf{25.00\%}" in text


def test_csv_has_fractions_and_runs_no_formula(tmp_path):
    text = polywer.render(report_of(tmp_path, ["=1+1", 'a,"b', "partial"]), "csv")
    english, swedish, mean = csv.DictReader(io.StringIO(text))
    assert (english["'=1+1"], english['a,"b'], english["Best"], swedish["partial"]) == ("0.25", "0.5", "'=1+1", "")
    assert english["Signature"].startswith("lang:en|") and mean["Language"] == "Mean over languages"


@pytest.mark.parametrize("format", ["markdown", "rst", "latex", "csv", "json"])
def test_escape_codes_and_line_breaks_are_spelled_out(tmp_path, format):
    text = polywer.render(report_of(tmp_path, ["a\x1b[2Jb\nc\x9bd"]), format)
    assert "\x1b" not in text and "\x9b" not in text and "b\nc" not in text
