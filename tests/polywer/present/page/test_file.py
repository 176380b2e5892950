import os
import re
import subprocess
import sys
from pathlib import Path

import polywer

CORPORA = Path(__file__).parents[4] / "corpora"


def test_the_command_writes_the_same_bytes_each_time(tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "polywer", "report", CORPORA, "-l", "en,de", "-o", tmp_path / f"{seed}.html"]
        subprocess.run(command, check=True, env={**os.environ, "PYTHONHASHSEED": seed})
    page = (tmp_path / "1.html").read_bytes()
    assert page.startswith(b"<!DOCTYPE html>")
    assert page == (tmp_path / "2.html").read_bytes()


def test_the_page_names_no_other_file_and_allows_only_its_own_code():
    page = polywer.render(polywer.report(CORPORA, lang="en", keep_rows=True), "html")
    assert not re.search(r"\b(src|href)=|url\(|@import|https?:", page)
    policy = re.search(r'Content-Security-Policy" content="(.*?)"', page)[1].replace("&#39;", "'")
    assert re.match(r"default-src 'none'; style-src 'sha256-\S+'; script-src 'sha256-\S+';", policy)


def test_the_page_has_the_marks_of_the_svg():
    report = polywer.report(CORPORA, lang="en,de", intervals=True)
    page, svg = (re.findall(r"<(?:path|circle) .*?>", polywer.render(report, format)) for format in ("html", "svg"))
    assert len(page) > 12
    assert page == svg
