"""Pairs that do or do not have a critical error. They are model-written and model-labelled."""

import json
from pathlib import Path

import pytest

import polywer

ROWS = [json.loads(line) for line in (Path(__file__).parent / "critical.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['lang']}: {row['reference']}")
def test_pair(row):
    result = polywer.score(row["reference"], row["hypothesis"], lang=row["lang"], metrics="critical")
    assert bool(result.tallies.critical_errors) == row["critical"]
