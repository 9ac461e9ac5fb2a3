import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from core import Objective, simulate, with_intercept
from core.surface import best_intercepts, profile_losses
from tests.reference import WORKED


def test_the_best_intercept_for_the_fitted_slopes_is_the_fitted_intercept():
    rows = simulate.tumour(np.random.RandomState(42), 200)
    b, *slopes = WORKED["irls"]["w"]
    assert best_intercepts(rows.X, rows.y, np.array([slopes])) == pytest.approx([b])


@pytest.mark.parametrize("recipe", [simulate.tumour, simulate.separable, simulate.skewed, simulate.xor])
@pytest.mark.parametrize("size", [12, 200])
def test_profile_losses_match_a_scalar_search(recipe, size):
    rows = recipe(np.random.RandomState(3), size, balance=0.3)
    objective = Objective(with_intercept(rows.X), rows.y)
    slopes = np.random.default_rng(0).normal(size=(30, 2)) * np.geomspace(0.01, 10, 30)[:, None]
    wanted = [
        minimize_scalar(lambda b, w=w: objective.loss([b, *w]), bounds=(-300, 300), method="bounded").fun
        for w in slopes
    ]
    assert profile_losses(rows.X, rows.y, slopes) == pytest.approx(wanted, abs=2e-4)
