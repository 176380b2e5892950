from math import sqrt
from statistics import NormalDist

import numpy as np
import pytest

from polywer.reports.statistics.bootstrap import normal_of_student, student_of_normal
from polywer.reports.statistics.paired import as_ratio, holm, resample_terms
from polywer.reports.statistics.sample import Resampling


def evidence(*errors, lengths=10, resamples=1_000, seed=0):
    terms = np.array([np.broadcast_arrays(each, lengths) for each in errors], dtype=float)
    names = "abcdefgh"[: len(errors)]
    return resample_terms("error_rate", names, "utterance", terms, Resampling(seed, resamples, None, True, True))


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.005, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.9])
    assert holm([0.6, 0.7]) == [1, 1]


@pytest.mark.parametrize(("tail", "freedom", "t"), [(0.025, 5, 2.571), (0.025, 29, 2.045), (0.0005, 9, 4.781)])
def test_students_t_agrees_with_its_table(tail, freedom, t):
    z = -NormalDist().inv_cdf(tail)
    assert student_of_normal(z, freedom) == pytest.approx(t, rel=0.01)
    assert normal_of_student(student_of_normal(z, freedom), freedom) == pytest.approx(z)


@pytest.mark.parametrize("size", [800, 5_000])
def test_many_utterances_give_the_textbook_intervals(size):
    a, b = np.random.default_rng(0).poisson([[2], [2.1]], (2, size))
    found = evidence(a, b, resamples=10_000)
    [difference] = found.differences
    for interval, errors in ((found.intervals["a"], a), (difference.interval, a - b)):
        reach = 1.96 * errors.std() / 10 / sqrt(size)
        assert interval == pytest.approx((errors.mean() / 10 - reach, errors.mean() / 10 + reach), abs=reach / 10)


def test_the_interval_leaves_out_zero_exactly_when_p_is_below_the_level():
    random, outcomes = np.random.default_rng(0), []
    for _ in range(600):
        size = random.integers(12, 60)
        errors, lengths = random.poisson([[1], [1.6]], (2, size)), np.ceil(random.lognormal(2, 1.5, size))
        [found] = evidence(*errors, lengths=lengths).differences
        if found.unlike > 5:
            outcomes.append(found.p_value < 0.05)
            assert outcomes[-1] == (not found.interval.low <= 0 <= found.interval.high)
    assert 100 < sum(outcomes) < 500


def test_the_test_is_paired():
    shared = np.arange(40) % 9
    found = evidence(shared, shared + (np.arange(40) < 12))
    assert found.intervals["a"].high > found.intervals["b"].low
    assert found.differences[0].is_significant


def test_one_runaway_utterance_neither_makes_nor_hides_a_difference():
    assert not evidence([1] * 40, [500] + [1] * 39).differences[0].is_significant
    assert evidence([1] * 40, [500] + [2] * 39).differences[0].is_significant


@pytest.mark.parametrize(("unlike", "is_real"), [(0, False), (5, False), (7, True)])
def test_a_few_utterances_prove_nothing(unlike, is_real):
    [found] = evidence([0] * 200, [3] * unlike + [0] * (200 - unlike)).differences
    assert (found.unlike, found.is_significant) == (unlike, is_real)


def test_a_clear_difference_survives_a_correction_finer_than_the_resamples():
    errors = np.random.default_rng(0).poisson([[1], *[[4]] * 7], (8, 100))
    assert evidence(*errors).not_told_from("a") == set()


def test_no_errors_are_not_a_certainty():
    found = evidence([0] * 30, [1] + [0] * 29, [10] * 30).intervals
    assert found["a"] == pytest.approx((0, 3 / 300))
    assert found["b"] == pytest.approx((0, 4 / 300))
    assert found["c"] == pytest.approx((1 - 3 / 300, 1))


def test_a_rate_may_pass_one():
    low, high = evidence(np.arange(30) + 5).intervals["a"]
    assert 1 < low < 1.95 < high


def test_utterances_with_nothing_to_measure_are_no_evidence():
    found = evidence([1] * 30, [0] * 30, lengths=[5] * 9 + [0] * 21)
    assert (found.is_too_few, found.clusters, found.intervals, found.differences[0].p_value) == (True, 9, {}, None)


def test_the_seed_and_the_resamples_are_used():
    errors = np.random.default_rng(0).poisson(2, (2, 50))
    assert evidence(*errors) == evidence(*errors) != evidence(*errors, seed=1)
    assert evidence(*errors) != evidence(*errors, resamples=1_500)


def test_wip_as_a_ratio_has_its_value_and_its_slope():
    terms = np.array([[np.arange(200) % 7 + 3, np.arange(200) % 7 + 5, np.arange(200) % 11 + 9]], dtype=float)
    parts, wholes = as_ratio("wip", terms)
    for start, tolerance in ((0, 1e-12), (3, 1e-4)):
        hits, said, heard = terms[0, :, start:].sum(axis=1)
        assert parts[0, start:].sum() / wholes[0, start:].sum() == pytest.approx(hits**2 / said / heard, abs=tolerance)
