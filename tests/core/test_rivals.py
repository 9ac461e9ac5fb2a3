import numpy as np
import pytest
from numpy.random import RandomState
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.calibration import CalibratedClassifierCV
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from core import simulate
from core.discriminant import lda, qda
from core.one_vs_rest import one_vs_rest
from core.platt import platt_scaling
from core.svm import linear_svm
from core.tree import decision_tree

GRID = RandomState(0).uniform(-4, 4, (200, 2))


def hinge_objective(X, y, C, b, w):
    return w @ w / 2 + C * np.maximum(0, 1 - (2 * y - 1) * (X @ w + b)).sum()


@pytest.mark.parametrize("recipe", [simulate.tumour, simulate.moons, simulate.separable])
@pytest.mark.parametrize("C", [0.001, 1, 100])
def test_svm_matches_scikit_learn(recipe, C):
    sample = recipe(RandomState(0), 120)
    X, y = sample.X, sample.y
    ours, peer = linear_svm(X, y, C), SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    # libsvm keeps its kernel in single precision, so ours must be at least as good, and only roughly the same.
    assert_allclose(ours.scores(GRID), peer.decision_function(GRID), atol=2e-3)
    assert list(np.flatnonzero(ours.support)) == sorted(peer.support_)
    best = hinge_objective(X, y, C, peer.intercept_[0], peer.coef_[0])
    assert hinge_objective(X, y, C, ours.intercept, ours.coef) <= best * (1 + 1e-9)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
@pytest.mark.parametrize("gap", [1, 1e-3])
def test_the_hard_margin_is_half_the_gap(unit, gap):
    X = unit * np.array([[0, 0], [0, 2], [-3, 1], [gap, 1], [4, 5]])
    machine = linear_svm(X, [0, 0, 0, 1, 1], np.inf)
    assert machine.margin == pytest.approx(unit * gap / 2, rel=1e-7)
    assert list(machine.support) == [True, True, False, True, False]


def test_the_hard_margin_is_the_limit_of_the_soft_one():
    rng = RandomState(0)
    for _ in range(100):
        n, d = rng.randint(2, 80), rng.randint(1, 9)
        X = rng.randn(n, d) if rng.rand() < 0.5 else 1.0 * rng.randint(3, size=(n, d))
        z = X @ rng.randint(-3, 4, d)
        if (y := z > np.median(z)).any():
            hard, soft = linear_svm(X, y, np.inf), linear_svm(X, y, 1e8)
            assert_allclose(hard.scores(X), soft.scores(X), rtol=1e-4, atol=1e-4)


def test_overlapping_classes_have_no_hard_margin():
    with pytest.raises(ValueError, match="No line separates"):
        linear_svm([[0], [1], [2]], [0, 1, 0], np.inf)


def test_svm_gives_up_on_a_line_when_none_helps():
    machine = linear_svm([[-2], [-1], [0], [1], [2]], [0, 0, 1, 0, 0])
    assert (machine.margin, machine.intercept) == (np.inf, -1)


def test_no_nudge_improves_the_svm_on_small_tied_problems():
    rng = RandomState(0)
    for _ in range(60):
        n, C = rng.randint(2, 30), 10 ** rng.uniform(-3, 4)
        X, y = rng.randint(3, size=(n, 2)).astype(float), np.r_[0, 1, rng.randint(2, size=n - 2)]
        machine = linear_svm(X, y, C)
        nearby = np.r_[machine.intercept, machine.coef] + 1e-4 * rng.randn(20, 3)
        best = min(hinge_objective(X, y, C, w[0], w[1:]) for w in nearby)
        assert hinge_objective(X, y, C, machine.intercept, machine.coef) <= best * (1 + 1e-9)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    ("ours", "peer"),
    [
        (lda, LinearDiscriminantAnalysis(solver="lsqr")),
        (one_vs_rest, OneVsRestClassifier(LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12))),
        (qda, QuadraticDiscriminantAnalysis()),
        (lambda X, y: decision_tree(X, y, 3, 12), DecisionTreeClassifier(max_depth=3, min_samples_leaf=12)),
    ],
)
def test_probabilities_match_scikit_learn(ours, peer, classes):
    sample = simulate.blobs(RandomState(0), 300, 2.5, classes)
    expected = peer.fit(sample.X, sample.y).predict_proba(GRID)
    assert_allclose(ours(sample.X, sample.y).predict_proba(GRID), expected[:, 1] if classes == 2 else expected)


@pytest.mark.parametrize("method", [lda, qda])
def test_the_densities_are_gaussian_and_give_the_scores(method):
    sample = simulate.skewed(RandomState(0), 100, balance=0.3)
    model = method(sample.X, sample.y)
    logs = [multivariate_normal(*moments).logpdf(GRID) for moments in zip(model.means, model.covariances, strict=True)]
    assert_allclose(model.log_density(GRID).T, logs)
    assert_allclose(model.scores(GRID), logs[1] - logs[0] + np.log(model.priors[1] / model.priors[0]))


def test_lda_is_a_line_whatever_the_units():
    sample = simulate.tumour(RandomState(0), 100)
    model, moved = lda(sample.X, sample.y), lda(sample.X * [1e-6, 1e6] + [1, 1e12], sample.y)
    assert_allclose(model.scores(GRID), model.intercept + GRID @ model.coef)
    assert_allclose(moved.coef * [1e-6, 1e6], model.coef, rtol=1e-6)


@pytest.mark.parametrize("recipe", [simulate.tumour, simulate.separable])
def test_platt_scaling_matches_scikit_learn(recipe):
    sample = recipe(RandomState(0), 200)
    machine, X, y = SVC(kernel="linear").fit(sample.X[:100], sample.y[:100]), sample.X[100:], sample.y[100:]
    ours = platt_scaling(machine.decision_function(X), y)
    peer = CalibratedClassifierCV(FrozenEstimator(machine)).fit(X, y)
    assert ours.status == "converged"
    assert_allclose(ours.predict_proba(machine.decision_function(GRID)), peer.predict_proba(GRID)[:, 1], atol=1e-5)


def test_one_vs_rest_still_sums_to_one_where_every_model_says_zero():
    sample = simulate.blobs(RandomState(0), 60, 0.1)
    model = one_vs_rest(sample.X, sample.y)
    assert [part.status for part in model.fits] == ["separated"] * 3
    assert_allclose(model.predict_proba(1e3 * GRID).sum(axis=1), 1)


def test_qda_names_a_class_with_too_few_rows():
    with pytest.raises(ValueError, match="Class 1 has no spread"):
        qda(GRID[:8], [0] * 6 + [1] * 2)


def test_a_tree_never_cuts_between_equal_values():
    assert_allclose(decision_tree([[0], [0], [1], [1]], [0, 1, 1, 1], 9).predict_proba([[0], [1]]), [0.5, 1])


@pytest.mark.parametrize("rival", [linear_svm, lda, qda, decision_tree, one_vs_rest, platt_scaling])
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [([[0], [1]], [1, 1], "one class"), ([[0], [np.nan]], [0, 1], "NaN"), ([[0], [1]], [0, 0.5], "class numbers")],
)
def test_bad_input_is_named(rival, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        rival(X, y)
