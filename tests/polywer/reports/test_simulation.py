"""The quick form of benchmarks/coverage.py."""

import runpy
from pathlib import Path

import pytest

SIMULATION = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "coverage.py"))
World, coverage, false_findings = (SIMULATION[name] for name in ("World", "coverage", "false_findings"))
WORLDS = [World(30), World(100), World(30, bursts=0.01), World(300, speakers=30)]


@pytest.mark.parametrize("world", WORLDS, ids=str)
def test_the_interval_holds_the_true_rate(world):
    assert 0.93 <= coverage(world, trials=1_500, resamples=1_000) <= 0.97


@pytest.mark.parametrize("world", WORLDS, ids=str)
def test_two_equal_systems_seem_to_differ_one_time_in_twenty(world):
    assert 0.03 <= false_findings(world, 2, trials=1_500, resamples=1_000) <= 0.07


def test_pooling_many_utterances_keeps_the_coverage():
    assert 0.92 <= coverage(World(2_500), trials=400, resamples=1_000) <= 0.98


def test_many_equal_systems_seem_to_differ_no_more_often():
    assert 0.01 <= false_findings(World(100), 8, trials=600, resamples=1_000) <= 0.07


def test_ignoring_speakers_would_fail():
    world = World(600, speakers=12, knows_speakers=False)
    assert coverage(world, trials=100, resamples=1_000) < 0.8
    assert false_findings(world, 2, trials=100, resamples=1_000) > 0.2
