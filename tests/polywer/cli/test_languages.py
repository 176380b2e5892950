import json
from pathlib import Path

from typer.testing import CliRunner

import polywer
from polywer.cli import make_app

TABLE = Path(__file__).parents[3] / "docs" / "language-table.md"


def listing(*options):
    result = CliRunner().invoke(make_app(), ["languages", *options])
    assert result.exit_code == 0
    return result.stdout


def test_the_list_is_right_about_where_digits_stay_digits():
    listed = json.loads(listing("--format", "json"))
    assert len(listed) > 100
    for each in listed:
        assert (polywer.normalize("42", lang=each["code"]) == "42") == (not each["numbers"]), each["code"]


def test_the_text_says_what_each_language_has():
    lines = {line.split()[0]: " ".join(line.split()) for line in listing().splitlines() if line}
    assert lines["sd"] == "sd Sindhi word basic none: digits stay digits"
    assert lines["ja"].startswith("ja Japanese char deep cardinals, decimals")


def test_the_docs_table_is_current():
    """To renew it: polywer languages --format markdown > docs/language-table.md"""
    assert TABLE.read_text("utf-8") == listing("--format", "markdown")
