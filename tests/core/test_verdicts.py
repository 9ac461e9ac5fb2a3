"""Separation and rank."""

import numpy as np
import pytest

from benchmarks.verdicts import awkward_problem, judge
from core import check_separation, fit, with_intercept


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_random_problems_get_linprog_s_verdict_and_a_stationary_fit(first):
    results = {seed: judge(seed) for seed in range(first, first + 100)}
    assert {seed: fault for seed, (_, fault) in results.items() if fault} == {}
    assert {truth for truth, _ in results.values()} == {"none", "quasi-complete", "complete"}


@pytest.mark.parametrize("options", [{"l1": 1e-3, "standardize": False}, {"l2": 1e-6}, {"l1": 0.02}], ids=str)
def test_penalized_fits_to_random_problems_converge(options):
    for X, _, y in map(awkward_problem, range(400, 480)):
        model = fit(X, y, **options)
        assert model.status == "converged"
        assert model.objective.optimality(model.w) < 1e-7


def test_the_certificate_loses_no_row_and_wins_those_that_it_claims():
    separated = 0
    for _, X, y in map(awkward_problem, range(300)):
        if found := check_separation(X, y):
            scores = with_intercept(X) @ found.direction.T
            scores = np.column_stack([0 * scores, scores]) if scores.ndim == 1 else scores
            leads = scores[np.arange(len(y)), y, None] - scores
            assert leads.min() > -1e-9
            assert ((leads.max(axis=1) > 1e-9) == found.rows).all()
            separated += 1
    assert separated > 50


@pytest.mark.parametrize(
    ("gap", "kind"), [(1e-3, "complete"), (1e-8, "complete"), (0, "quasi-complete"), (-1e-8, "none")]
)
def test_a_narrow_gap_is_told_from_a_tie_and_from_an_overlap(gap, kind):
    X, y = [[0, 0], [1, 1], [0, 3], [0.5 + gap, 0.5], [2, 0], [3, 1]], [0, 0, 0, 1, 1, 1]
    assert check_separation(X, y).kind == fit(X, y).separation.kind == kind


def test_a_soft_label_is_on_both_sides_and_a_row_of_weight_zero_on_neither():
    assert check_separation([1, 2, 3], [0, 0.5, 1]).kind == "quasi-complete"
    assert check_separation([1, 2, 3], [0.1, 0.5, 1]).kind == "none"
    found = check_separation([1, 2, 3, 4], [0, 1, 0, 1], weights=[1, 0, 1, 1])
    assert (found.kind, found.rows.tolist()) == ("complete", [True, False, True, True])


@pytest.mark.parametrize("options", [{}, {"link": "probit"}, {"link": "cloglog"}], ids=str)
def test_one_row_in_many_thousands_can_separate(options):
    rng = np.random.RandomState(0)
    X, y = rng.randn(20_000, 3), rng.rand(20_000) < 0.4
    X[:, 1] = np.arange(20_000) == 12_345
    found = fit(X, y, **options).separation
    assert (found.kind, found.names, np.flatnonzero(found.rows).tolist()) == ("quasi-complete", ("x2",), [12_345])


def test_a_class_that_stands_apart_among_many_rows_is_named():
    rng = np.random.RandomState(0)
    X = rng.randn(6000, 3)
    y = np.where(X[:, 0] + X[:, 2] > 1, 2, rng.choice([0, 1, 3], 6000))
    found = fit(X, y).separation
    assert (found.kind, found.classes) == ("quasi-complete", (2,))
    y[np.argmax(X[:, 0] + X[:, 2])] = 0
    assert not check_separation(X, y)


def test_many_separated_rows_get_a_boundary():
    X = np.random.RandomState(0).randn(20_000, 12)
    y = X.sum(axis=1) > 0.3
    model = fit(X, y)
    assert model.separation.kind == check_separation(X, y).kind == "complete"
    assert (model.predict(X) == y).all()


@pytest.mark.parametrize("seed", range(20))
def test_constant_and_redundant_columns_do_not_depend_on_units_offsets_or_row_order(seed):
    rng = np.random.RandomState(seed)
    n = rng.choice([30, 5000])
    a, b, c = rng.randn(3, n)
    X = np.column_stack([a, np.full(n, 0.1), b, a - 2 * b, a + 1e-4 * c, a])
    X = (X + rng.choice([0, 1e6], 6)) * 10 ** rng.uniform(-6, 6, 6)
    model = fit(X[rng.permutation(n)], rng.rand(n) < 0.5, names=["a", "same", "b", "mix", "near", "copy"])
    assert (model.constant, model.redundant, model.kept.tolist()) == (("same",), ("mix", "copy"), [0, 2, 4])
