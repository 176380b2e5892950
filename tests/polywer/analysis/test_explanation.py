import random
from itertools import pairwise

import pytest

import polywer
from polywer.analysis.explanation import LARGEST_MATRIX


def test_cat_and_mat_are_one_apart():
    found = polywer.explain("Cat", "Mat", unit="char", matrix=True)
    assert found.matrix.distances == ((0, 1, 2, 3), (1, 1, 2, 3), (2, 2, 1, 2), (3, 3, 2, 1))
    assert found.matrix.path == ((0, 0), (1, 1), (2, 2), (3, 3))
    assert found.result == polywer.score("Cat", "Mat", unit="char")


def test_the_path_costs_the_counted_errors_step_by_step():
    chance = random.Random(2)
    for _ in range(200):
        texts = (" ".join(chance.choices(["a", "cat", "2", "two", "um"], k=chance.randrange(6))) for _ in range(2))
        found = polywer.explain(*texts, lang="en", matrix=True)
        distances, path = found.matrix
        costs = [distances[k][m] - distances[i][j] for (i, j), (k, m) in pairwise(path)]
        assert costs == [step.status != "equal" for step in found.alignment]
        assert sum(costs) == distances[-1][-1] == found.result.errors


def test_what_each_rule_did():
    found = polywer.explain("Um, 15 mg of colour", "fifteen milligrams of color", lang="en")
    assert found.changes == (
        ("reference", "filler", "Um", "", None),
        ("reference", "number", "15 mg", "fifteen milligrams", None),
        ("hypothesis", "spelling", "color", "colour", 0),
    )


def test_a_near_miss_says_what_is_left():
    change = polywer.explain("2024", "two thousand and twenty five", lang="en").changes[-1]
    assert (change.after, change.errors) == ("twenty twenty five", 1)


def test_the_matrix_has_a_limit_that_the_rest_has_not():
    text = "word " * LARGEST_MATRIX
    assert len(polywer.explain(text, "word", matrix=True).matrix.distances) == LARGEST_MATRIX + 1
    assert polywer.explain("word", text + "more").result.insertions == LARGEST_MATRIX
    with pytest.raises(polywer.InputError, match=f"at most {LARGEST_MATRIX}"):
        polywer.explain("word", text + "more", matrix=True)


def test_lists_are_refused():
    with pytest.raises(polywer.InputError, match="both strings"):
        polywer.explain(["a"], ["b"])
