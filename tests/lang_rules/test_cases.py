"""Model-written, model-labelled pairs for the kinds of fault that scorers are known for."""

import json
from pathlib import Path

import pytest

from polywer.testing import errors_both_ways

FILES = [Path(__file__).with_name(name) for name in ("cases.jsonl", "more-cases.jsonl")]
CASES = [json.loads(line) for path in FILES for line in path.read_text("utf-8").strip().split("\n")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['lang']}-{case['kind']}")
def test_spelling_is_forgiven_and_errors_are_charged(case):
    errors = errors_both_ways(case["lang"], case["a"], case["b"])
    assert errors == (0, 0) if case["same"] else all(errors)
