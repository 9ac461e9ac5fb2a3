"""Firth's objective can have several valleys, and the fit must be in the deepest."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from benchmarks.firth import least_by_wide_search, problem
from core import fit, simulate
from core.features import polynomial
from core.firth import settle

RUGGED = [15, 23, 43, 52, 136, 223, 283]


@pytest.mark.parametrize("seed", RUGGED)
def test_the_fit_is_in_a_deeper_valley_than_one_start_finds(seed):
    model = fit(*problem(seed), firth=True)
    loss = model.objective.loss(model.w)
    assert model.status == "converged"
    assert loss < settle(model.objective, 0 * model.w).losses[-1] - 1e-5
    assert loss < least_by_wide_search(model, np.random.RandomState(0), starts=4) + 1e-8


@pytest.mark.parametrize("seed", RUGGED[2:5])
def test_the_valley_does_not_depend_on_order_units_or_repeats(seed):
    X, y = problem(seed)
    counts = 1 + np.arange(len(y)) % 2
    weighted = fit(X, y, weights=counts, firth=True)
    repeated = fit(1000 * X.repeat(counts, axis=0)[::-1] + 5, y.repeat(counts)[::-1], firth=True)
    assert_allclose(weighted.predict_proba(X), repeated.predict_proba(1000 * X + 5), atol=1e-6)


def test_a_far_row_makes_a_second_valley_even_with_one_column():
    x, y = [-2, -1, -0.5, 0.5, 1, 2, 300], [0, 0, 0, 1, 1, 1, 1]
    model = fit(x, y, firth=True)
    grid = [(b, w) for b in np.linspace(-1, 1, 11) for w in np.geomspace(1e-3, 5, 60)]
    assert model.objective.loss(model.w) <= model.objective.loss(model.scaling.from_user(np.array(grid))).min()


@pytest.mark.parametrize("cases", [1e4, 1e7, 1e9])
def test_huge_separated_counts_still_gain_half_a_case(cases):
    model = fit([0, 1], [0, cases], trials=cases, firth=True)
    assert_allclose(model.coef, 2 * np.log(2 * cases + 1), rtol=1e-5)


def test_rounding_in_a_large_determinant_is_not_taken_for_a_stall():
    sample = simulate.moons(np.random.RandomState(0), 150)
    assert fit(polynomial(sample.X, 8), sample.y, firth=True).status == "converged"
