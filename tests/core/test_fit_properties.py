"""What must be true of any fit, on seeded random data. The sizes reach each of the tuned solver's ways of working."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import SOFTMAX, Objective, correct_prior, fit, penalty_path, prior_shift, sigmoid, softmax, with_intercept

SIZES = pytest.mark.parametrize(("n", "d"), [(80, 2), (1500, 25), (24_000, 12)])
MODELS = pytest.mark.parametrize(
    "options",
    [
        {},
        {"link": "probit"},
        {"link": "cloglog"},
        {"l2": 0.01},
        {"l1": 0.01, "l2": 0.001},
        {"firth": True},
        {"classes": 3},
        {"classes": 3, "l2": 0.01},
        {"class_weight": "balanced"},
    ],
    ids=str,
)


def data(n, d, classes=2, seed=0):
    rng = np.random.RandomState(seed)
    X = rng.randn(n, d) + 0.5 * rng.randn(n, 1)
    p = softmax(X @ rng.randn(d, classes) / np.sqrt(d))
    return X, (rng.rand(n, 1) > p.cumsum(axis=1)[:, :-1]).sum(axis=1), rng


def slope_left(model, X, y, l1=0.0, l2=0.0):
    """The worst breach of the optimality conditions, worked out afresh in the user's units."""
    softmax_options = {"y": np.eye(y.max() + 1)[y], "family": SOFTMAX}
    options = softmax_options if model.link == "softmax" else {"y": y, "family": model.family}
    return Objective(with_intercept(X), l1=l1, l2=l2, **options).optimality(model.parameters.ravel())


@SIZES
@MODELS
def test_row_order_units_and_offsets_change_nothing(n, d, options):
    options = dict(options)
    X, y, rng = data(n, d, options.pop("classes", 2))
    order, moved = rng.permutation(n), (X + rng.choice([0, 1e4], d)) * 10 ** rng.uniform(-6, 6, d)
    model, other = fit(X, y, **options), fit(np.asfortranarray(moved[order]), y[order], **options)
    assert model.status == other.status == "converged"
    assert_allclose(other.predict_proba(moved), model.predict_proba(X), atol=1e-6)


@MODELS
def test_weights_are_repeated_rows(options):
    options = dict(options)
    X, y, rng = data(90, 3, options.pop("classes", 2))
    counts = rng.randint(0, 4, 90)
    repeated = fit(X.repeat(counts, axis=0), y.repeat(counts), **options)
    assert_allclose(fit(X, y, weights=counts, **options).parameters, repeated.parameters, atol=1e-7)


@pytest.mark.parametrize("options", [{}, {"link": "probit"}, {"l1": 0.02}, {"firth": True}], ids=str)
def test_swapping_the_labels_negates_the_fit(options):
    X, y, _ = data(100, 4)
    assert_allclose(fit(X, 1 - y, **options).parameters, -fit(X, y, **options).parameters, atol=1e-7)


def test_counts_out_of_trials_are_that_many_rows():
    rows = fit([1, 1, 1, 2, 2, 3, 3, 3, 3], [1, 0, 0, 1, 0, 1, 1, 1, 0])
    assert_allclose(fit([1, 2, 3, 9], [1, 1, 3, 0], trials=[3, 2, 4, 0]).parameters, rows.parameters, atol=1e-8)


@pytest.mark.parametrize(("n", "d"), [(30, 4), (25, 90), (400, 70), (12_000, 12)])
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(("l1", "l2"), [(0, 1e-4), (0.05, 0), (1e-3, 0), (0.01, 0.01)])
def test_penalized_fits_meet_their_optimality_conditions(n, d, classes, l1, l2):
    X, y, _ = data(n, d, classes, seed=n)
    X[:, -1], X[:, 1] = X[:, 0], 30 * X[:, 1]
    model = fit(X, y, l1=l1, l2=l2, standardize=False)
    assert model.status == "converged"
    assert slope_left(model, X, y, l1, l2) < 2e-7


@pytest.mark.parametrize("shape", ["sorted", "alternating", "rare class", "rare column", "outlier", "long rows"])
def test_a_sample_that_misleads_does_not_change_the_answer(shape):
    X, y, rng = data(40_000, 40 if shape == "long rows" else 11)
    if shape == "sorted":
        X, y = X[np.argsort(y)], np.sort(y)
    elif shape == "alternating":
        y = np.arange(len(y)) % 2
    elif shape == "rare class":
        y = y * (rng.rand(len(y)) < 0.002)
    elif shape == "rare column":
        X[:, 0] = 0
        X[1:4, 0], y[1:4] = 1, [0, 1, 1]
    elif shape == "outlier":
        X[7, 0] = 1e7
    model = fit(X, y)
    assert (model.status, model.redundant, model.constant) == ("converged", (), ())
    objective, w = Objective(with_intercept(X), y), model.parameters
    assert np.abs(np.linalg.solve(objective.hessian(w), objective.gradient(w))).max() < 1e-6


@pytest.mark.parametrize("far", [1e3, 1e6, 1e9, 1e12])
@pytest.mark.parametrize(("n", "d"), [(100, 2), (3000, 25), (30_000, 12)])
def test_one_far_row_on_its_own_side_changes_nothing(far, n, d):
    X, y, _ = data(n, d)
    model = fit(X, y)
    with_far = fit(np.vstack([X, far * np.sign(model.coef) * np.eye(d)[0]]), np.append(y, 1))
    assert with_far.status == "converged"
    assert_allclose(with_far.parameters, model.parameters, atol=1e-6)


def test_columns_without_a_penalty_can_still_separate():
    X, y, _ = data(60, 2)
    leaky = np.column_stack([X, y])
    assert fit(leaky, y, l2=[0, 0, 0, 0.1]).status == "converged"
    model = fit(leaky, y, l2=[0, 0.1, 0.1, 0])
    assert (model.status, model.separation.names) == ("separated", ("x3",))


def test_softmax_s_reference_class_changes_no_probability():
    X, y, _ = data(200, 2, classes=3)
    labels = np.array(["a", "b", "c"])[y]
    first, last = fit(X, labels), fit(X, labels, reference="c")
    assert not first.parameters[0].any() and not last.parameters[2].any()
    assert_allclose(last.predict_proba(X), first.predict_proba(X), atol=1e-7)
    assert (first.predict(X) == np.array(first.classes)[first.scores(X).argmax(axis=1)]).all()


@pytest.mark.parametrize("options", [{}, {"l1": 0.01}])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_warm_start_saves_steps_and_changes_nothing(options, classes):
    X, y, _ = data(200, 3, classes)
    cold = fit(X, y, **options)
    warm = fit(X, y, start=fit(X[1:], y[1:], **options), **options)
    assert warm.steps < cold.steps
    assert_allclose(warm.parameters, cold.parameters, atol=1e-7)
    assert_allclose(fit(X, y, start=fit(X / 1e6, y), **options).parameters, cold.parameters, atol=1e-7)


@pytest.mark.parametrize("cells", [(3, 7, 8, 2), (0, 5, 6, 0), (1, 40, 0, 9)])
def test_firth_on_a_two_by_two_table_adds_a_half_to_each_cell(cells):
    a, b, c, d = np.add(cells, 0.5)
    model = fit([0, 0, 1, 1], [1, 0, 1, 0], weights=cells, firth=True)
    assert (model.status, bool(model.separation)) == ("converged", 0 in cells)
    assert_allclose(model.parameters, [np.log(a / b), np.log(c / d / (a / b))], atol=1e-8)


@pytest.mark.parametrize(("n", "d", "classes"), [(150, 6, 2), (150, 6, 3), (60, 100, 2), (4000, 20, 2)])
@pytest.mark.parametrize("l1_share", [0, 0.5, 1])
def test_a_path_holds_the_fit_at_each_strength(n, d, classes, l1_share):
    X, y, _ = data(n, d, classes)
    strengths = [0.01, 0.3, 0.1, 0.002, 0.03, 0.01]
    path = penalty_path(X, y, strengths, l1_share=l1_share)
    fits = [fit(X, y, l1=strength * l1_share, l2=strength * (1 - l1_share)) for strength in strengths]
    assert_allclose(path.coefs, [model.coef for model in fits], atol=1e-6)
    assert_allclose(path.intercepts, [model.intercept for model in fits], atol=1e-6)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_default_path_starts_where_the_first_coefficient_is_about_to_enter(classes):
    X, y, _ = data(150, 6, classes)
    path = penalty_path(X * 7, y, standardize=False)
    assert not path.coefs[0].any()
    assert fit(X * 7, y, l1=0.999 * path.strengths[0], standardize=False).coef.any()


def test_class_weights_are_row_weights_by_class():
    X, y, _ = data(120, 2)
    assert_allclose(fit(X, y, class_weight={1: 4}).parameters, fit(X, y, weights=1 + 3 * y).parameters)
    balanced = fit(X, y, class_weight="balanced")
    assert np.mean([balanced.predict_proba(X[y == k]).mean() for k in (0, 1)]) == pytest.approx(0.5)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_prior_correction_undoes_class_weights(classes):
    rng = np.random.RandomState(0)
    X, y = rng.randint(2, size=300), rng.choice(classes, 300, p=[0.8, 0.2] if classes == 2 else [0.6, 0.3, 0.1])
    corrected = correct_prior(fit(X, y, class_weight="balanced"), np.bincount(y) / 300)
    assert_allclose(corrected.parameters, fit(X, y).parameters, atol=1e-7)  # exactly, as this model is saturated
    assert_allclose(correct_prior(corrected, np.bincount(y) / 300).parameters, corrected.parameters)


def test_the_prior_shift_is_the_change_in_log_odds():
    assert sigmoid(float(np.diff(prior_shift(0.5, 0.1))[0])) == pytest.approx(0.1)
    with pytest.raises(ValueError, match="between 0 and 1"):
        prior_shift(0.5, 1.0)
    with pytest.raises(ValueError, match="cannot correct a probit fit"):
        correct_prior(fit(*data(50, 1)[:2], link="probit"), 0.1)
