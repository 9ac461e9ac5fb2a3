import numpy as np
import pytest
from scipy import special, stats

from core import CLOGLOG, LOGIT, PROBIT, Objective, Softmax, logit, sigmoid, softmax, with_intercept
from core.blocks import BlockedObjective
from core.firth import FirthObjective
from core.rows import softmax_gram, weighted_gram

LINKS = pytest.mark.parametrize("family", [LOGIT, PROBIT, CLOGLOG], ids=lambda family: family.name)
FAR = np.array([-1e6, -800, -100, -37.5, -21, -19, -17, -3, -1e-9, 0, 0.5, 3, 19, 21, 100, 650])


def differences(function, w, h=1e-5):
    return np.array([(function(w + h * e) - function(w - h * e)) / (2 * h) for e in np.eye(len(w))])


def test_sigmoid_keeps_its_digits_in_both_tails():
    np.testing.assert_allclose(sigmoid(FAR), special.expit(FAR), rtol=1e-14)
    np.testing.assert_allclose([sigmoid(z) for z in FAR.tolist()], special.expit(FAR), rtol=1e-14)
    assert sigmoid([-np.inf, 0, 1e308, np.inf]).tolist() == [0, 0.5, 1, 1]


def test_logit_inverts_the_sigmoid():
    np.testing.assert_allclose(logit(sigmoid(np.array([-300, -2, 0, 5]))), [-300, -2, 0, 5], atol=1e-12)
    assert logit(np.array([0, 1])).tolist() == [-np.inf, np.inf]


def test_softmax_of_two_scores_is_the_sigmoid():
    np.testing.assert_allclose(softmax(np.column_stack([0 * FAR, FAR]))[:, 1], sigmoid(FAR), rtol=1e-14)


@pytest.mark.parametrize(("family", "log_p"), [(LOGIT, special.log_expit), (PROBIT, special.log_ndtr)])
def test_losses_are_not_clipped(family, log_p):
    np.testing.assert_allclose(family.loss(FAR, 1.0), -log_p(FAR), rtol=1e-11)
    np.testing.assert_allclose(family.loss(FAR, 0.0), -log_p(-FAR), rtol=1e-11)


def test_cloglog_is_the_gumbel_distribution():
    z = FAR[2:]
    np.testing.assert_allclose(CLOGLOG.probability(z), stats.gumbel_l.cdf(z), rtol=1e-13)
    np.testing.assert_allclose(CLOGLOG.loss(z, 1.0), -stats.gumbel_l.logcdf(z), rtol=1e-9, atol=1e-15)
    assert CLOGLOG.loss(np.array([-1e6, 1e6]), 1.0).tolist() == [1e6, 0]


@LINKS
@pytest.mark.parametrize("y", [0.0, 0.3, 1.0])
def test_each_row_s_derivatives_match_finite_differences(family, y):
    z, h = FAR[1:-1], 1e-5
    slope = (family.loss(z + h, y) - family.loss(z - h, y)) / (2 * h)
    curvature = (family.slope(z + h, y) - family.slope(z - h, y)) / (2 * h)
    np.testing.assert_allclose(family.slope(z, y), slope, rtol=1e-6, atol=1e-8)
    np.testing.assert_allclose(family.curvature(z, y), curvature, rtol=1e-5, atol=1e-8)


@LINKS
def test_bernoulli_families_broadcast(family):
    scores, y = np.random.RandomState(0).randn(4, 3, 5), np.array([0, 1, 1, 0, 0.5])
    for method in (family.loss, family.slope, family.curvature):
        np.testing.assert_allclose(method(scores, y)[2, 1], method(scores[2, 1], y))


def random_objective(family, rows=40, **options):
    rng = np.random.RandomState(1)
    y = rng.dirichlet(np.ones(4), rows) if isinstance(family, Softmax) else rng.rand(rows).round(1)
    objective = Objective(with_intercept(rng.randn(rows, 3)), y, family=family, weights=rng.rand(rows) * 2, **options)
    return objective, rng.randn(objective.size) / 2


@pytest.mark.parametrize("family", [LOGIT, PROBIT, CLOGLOG, Softmax(), Softmax(0), Softmax(2), "firth", "many rows"])
def test_gradient_and_hessian_match_finite_differences(family):
    if family == "firth":
        plain, w = random_objective(LOGIT)
        objective = FirthObjective(plain)
    elif family == "many rows":
        objective, w = random_objective(LOGIT, rows=30_000, l2=0.3)
        whole, objective = objective, BlockedObjective(objective.design, objective.y, weights=objective.weights, l2=0.3)
        assert len(objective.parts) > 1
        assert objective.loss(w) == pytest.approx(whole.loss(w))
    else:
        objective, w = random_objective(family, l2=[0.1, 0.2, 0, 0.4])
    np.testing.assert_allclose(objective.gradient(w), differences(objective.loss, w), atol=1e-8)
    np.testing.assert_allclose(objective.hessian(w), differences(objective.gradient, w), atol=1e-7)
    for together, alone in zip(objective.derivatives(w), (objective.gradient(w), objective.hessian(w)), strict=True):
        np.testing.assert_allclose(together, alone, atol=1e-13)


@pytest.mark.parametrize("family", [LOGIT, PROBIT, Softmax(1)])
def test_a_stack_of_weights_gives_one_loss_each(family):
    objective, w = random_objective(family, l2=0.1, l1=0.2)
    stack = np.linspace(-2, 2, 700)[:, None] * w
    np.testing.assert_allclose(objective.loss(stack), [objective.loss(row) for row in stack])


def test_a_scalar_penalty_spares_the_intercept():
    objective, _ = random_objective(LOGIT, l2=2.0, l1=10.0)
    assert objective.penalty([100, 1, -2, 0]) == 5 + 30


@pytest.mark.parametrize("family", [LOGIT, Softmax(0)])
@pytest.mark.parametrize("size", [1, 8])
def test_batch_gradients_average_to_the_gradient(family, size):
    objective, w = random_objective(family, l2=0.1)
    seen = [objective.batch_gradient(w, batch) for batch in objective.batches(np.arange(40)[::-1], size)]
    np.testing.assert_allclose(np.mean(seen, axis=0), objective.gradient(w))


@pytest.mark.parametrize(("rough", "tolerance"), [(False, 1e-11), (True, 1e-2)])
def test_gram_matrices_equal_their_definitions(rough, tolerance):
    rng = np.random.RandomState(2)
    X, weights, scores = rng.randn(3000, 20), rng.rand(3000) * (rng.rand(3000) < 0.3), rng.randn(3000, 2)
    np.testing.assert_allclose(weighted_gram(X, weights, rough), (X.T * weights) @ X, atol=tolerance)
    blocks = [[(X.T * (weights * c)) @ X for c in row] for row in Softmax(0).curvature(scores).T]
    p = Softmax(0).probability(scores)[:, 1:]
    np.testing.assert_allclose(softmax_gram(X, p, weights, rough), np.block(blocks), atol=tolerance)
