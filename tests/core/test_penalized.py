"""Penalized fits on awkward columns, judged by their optimality conditions in the caller's own units."""

import numpy as np
import pytest

from core import fit, penalty_path, softmax


def awkward(seed):
    """Wild scales, offsets, copies, powers of one column and more columns than rows, with any strength of penalty."""
    rng = np.random.RandomState(seed)
    n, d, classes = rng.choice([12, 40, 200, 1500]), rng.choice([1, 3, 8, 25, 70]), rng.choice([2, 2, 3])
    kinds = [rng.randn(n, d), rng.standard_t(1.5, (n, d)), 1.0 * (rng.rand(n, d) < 0.2), np.exp(2 * rng.randn(n, d))]
    X = kinds[rng.randint(4)]
    p = softmax(X @ rng.randn(d, classes) * rng.choice([0.1, 1, 5]))
    y = (rng.rand(n, 1) > p.cumsum(axis=1)[:, :-1]).sum(axis=1)
    y[:classes] = range(classes)
    if rng.rand() < 0.2:
        X = (10 * np.abs(X[:, :1]) ** 0.5) ** (1 + np.arange(d) % 5) * X[:, np.arange(d) // 5]
    if rng.rand() < 0.3:
        X = X[:, rng.randint(d, size=d)]
    if rng.rand() < 0.7:
        X = (X + rng.choice([0, 0, 1000], d)) * 10 ** (rng.uniform(-1, 1, d) * rng.choice([2, 6]))
    options = {"standardize": rng.rand() < 0.4, "weights": rng.randint(1, 5, n) if rng.rand() < 0.2 else None}
    return X, y, 10 ** rng.uniform(-8, 3), rng.choice([0, 0.5, 1, 1]), options


def slope_left(model, X, y, l1, l2, standardize, weights):
    """The steepest slope of the objective along any one standardized column or intercept."""
    shares = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
    centred = X - X[0] - shares @ (X - X[0])
    deviation = np.sqrt(shares @ centred**2)
    deviation[deviation == 0] = 1
    p, unit = model.predict_proba(X), deviation if standardize else 1
    errors = (p - (y if p.ndim == 1 else np.eye(p.shape[1])[y])).T * shares
    w = model.coef * unit
    slope = errors @ centred / unit + l2 * w
    left = np.where(w == 0, np.maximum(np.abs(slope) - l1, 0), slope + l1 * np.sign(w))
    return max(np.abs(left / np.sqrt((deviation / unit) ** 2 + l2)).max(), np.abs(errors.sum(axis=-1)).max())


def faults(seed):
    X, y, strength, share, options = awkward(seed)
    fits = [(strength, fit(X, y, l1=strength * share, l2=strength * (1 - share), **options))]
    if seed % 4 == 0:
        path = penalty_path(X, y, strength * np.geomspace(1000, 1, 4), l1_share=share, **options)
        fits += zip(path.strengths, path.fits, strict=True)
    judged = [(str(m.status), m.steps, slope_left(m, X, y, s * share, s * (1 - share), **options)) for s, m in fits]
    return [(status, steps, left) for status, steps, left in judged if status != "converged" or not left < 1e-6]


@pytest.mark.parametrize("seed", [*range(40), 312, 1044, 1428, 3050])
def test_a_penalized_fit_is_at_its_minimum(seed):
    assert not faults(seed)


def rare_events(seed):
    """A few events and long tails, on which whole Newton steps can go round in circles."""
    rng = np.random.RandomState(seed)
    X = np.exp(rng.randn(400, 1)) ** [1, 2, 3]
    y = 1 * (rng.rand(400) < 0.02 * X[:, 0] ** rng.rand())
    y[0] = 1
    return X, y, rng.uniform(0.1, 0.9) * np.abs((y - y.mean()) @ X).max() / 400


def test_newton_does_not_go_round_in_circles():
    for X, y, l1 in map(rare_events, range(100)):
        model = fit(X, y, l1=l1, standardize=False)
        assert model.status == "converged"
        assert slope_left(model, X, y, l1, 0, False, None) < 1e-6


def test_a_faint_ridge_still_centres_softmax_s_weights():
    rng = np.random.RandomState(0)
    model = fit(1e6 * rng.randn(200, 3), rng.randint(3, size=200), l2=1e-6, standardize=False)
    assert np.abs(model.coef.sum(axis=0)).max() < 1e-9 * np.abs(model.coef).max()
