"""Run the tables of gold/CODE/*.toml. For one language: `pytest tests/lang_rules/test_gold.py -k sv/`."""

import tomllib
from pathlib import Path

import pytest

import polywer
from polywer.align.aligner import aligner_for, as_text
from polywer.settings import Settings
from polywer.testing import assert_forgiven, errors_both_ways

GOLD = Path(__file__).with_name("gold")


def apart(lang, first, second):
    assert all(errors_both_ways(lang, first, second))


def default(lang, text, reading):
    assert as_text(aligner_for(Settings(lang)).align(text, text).units[0]) == reading


def critical(lang, text, same, changed):
    results = [polywer.score(text, other, lang=lang, metrics="critical") for other in (same, changed)]
    assert [result.metrics["critical_errors"] for result in results] == [0, 1]


CHECKS = {"forgiven": assert_forgiven, "apart": apart, "default": default, "critical": critical}
ROWS = [
    pytest.param(path.parent.name, table, row, id=f"{path.parent.name}/{path.stem}-{table}-{number}")
    for path in sorted(GOLD.glob("*/*.toml"))
    for table, rows in tomllib.loads(path.read_text("utf-8")).items()
    for number, row in enumerate(rows, start=1)
]


@pytest.mark.parametrize(("lang", "table", "row"), ROWS)
def test_gold(lang, table, row):
    CHECKS[table](lang, *row)
