from itertools import islice

import numpy as np
import pytest

from core import Objective, newton, sigmoid, simulate, with_intercept
from core.irls import irls_step, newton_from_many, working_responses
from core.probing import slice_minimum

SAMPLE = simulate.tumour(np.random.RandomState(42), 200)
OBJECTIVE = Objective(with_intercept(SAMPLE.X), SAMPLE.y)
STARTS = np.random.default_rng(0).normal(0, 0.3, (8, 3))


def test_the_tangent_reaches_the_label_at_the_working_response():
    z, y = np.linspace(-8, 8, 10), np.arange(10) % 2
    p = sigmoid(z)
    assert p + p * (1 - p) * (working_responses(z, y) - z) == pytest.approx(y, abs=1e-9)


def test_weighted_least_squares_is_newtons_step():
    for w in STARTS:
        assert irls_step(OBJECTIVE.design, OBJECTIVE.y, w) == pytest.approx(next(newton(OBJECTIVE, w)))


def test_many_starts_at_once_follow_newton():
    one_by_one = [list(islice(newton(OBJECTIVE, w), 3))[-1] for w in STARTS]
    np.testing.assert_allclose(newton_from_many(OBJECTIVE.design, OBJECTIVE.y, STARTS, 3), one_by_one)


def test_a_slice_at_the_true_intercept_has_its_minimum_elsewhere():
    assert slice_minimum(OBJECTIVE, -3) == pytest.approx([-3, 1.44, 2.30], abs=0.005)
