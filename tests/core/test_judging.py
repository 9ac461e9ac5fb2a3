"""Metrics, calibration and ranking."""

from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax
from sklearn import metrics as peer
from sklearn.calibration import calibration_curve
from statsmodels.stats.proportion import proportion_confint

from core import fit, metrics, simulate
from core.calibration import reliability
from core.ranking import cost_threshold, curve
from tests.reference import WORKED

rng = np.random.default_rng(0)
P = rng.uniform(0.01, 0.99, 300).round(2)
Y = (rng.random(300) < P).astype(int)
MEASURES = [metrics.log_loss, metrics.log_loss_of_scores, metrics.brier, metrics.accuracy, metrics.confusion]


def test_two_class_metrics_match_scikit_learn():
    assert metrics.log_loss(Y, P) == pytest.approx(peer.log_loss(Y, P))
    assert metrics.log_loss_of_scores(Y, np.log(P / (1 - P))) == pytest.approx(peer.log_loss(Y, P))
    assert metrics.brier(pd.Series(Y == 1), list(P)) == pytest.approx(peer.brier_score_loss(Y, P))
    table, called = metrics.confusion(Y, P, 0.3), P >= 0.3
    assert astuple(table) == tuple(peer.confusion_matrix(Y, called).ravel())
    assert_allclose([table.accuracy, metrics.accuracy(Y, P, 0.3)], peer.accuracy_score(Y, called))
    precision, recall, f1, _ = peer.precision_recall_fscore_support(Y, called)
    assert_allclose([table.precision, table.f1], [precision[1], f1[1]])
    assert_allclose([table.specificity, table.recall, 1 - table.false_positive_rate], recall[[0, 1, 0]])


def test_many_class_metrics_match_scikit_learn():
    rng = np.random.default_rng(1)
    scores, y = rng.normal(size=(100, 4)), rng.integers(4, size=100)
    p = softmax(scores, axis=1)
    assert_allclose([metrics.log_loss(y, p), metrics.log_loss_of_scores(y, scores)], peer.log_loss(y, p))
    assert metrics.brier(y, p) == pytest.approx(peer.brier_score_loss(y, p))
    assert metrics.accuracy(y, p) == pytest.approx(peer.accuracy_score(y, p.argmax(axis=1)))
    np.testing.assert_array_equal(metrics.confusion_matrix(y, p), peer.confusion_matrix(y, p.argmax(axis=1)))


def test_log_loss_is_never_clipped_unasked():
    assert metrics.log_loss([0, 1], [0, 1]) == 0
    assert metrics.log_loss([0, 1], [1, 1]) == np.inf
    assert metrics.log_loss([0, 1], [1, 0], floor=0.01) == pytest.approx(np.log(100))
    assert metrics.log_loss([0, 1], [1, 0.5], weights=[0, 1]) == pytest.approx(np.log(2))
    assert metrics.log_loss_of_scores([0, 1], [1000, -3000]) == 2000


@pytest.mark.parametrize(
    "measure",
    [
        *MEASURES[:4],
        lambda *rows, **weights: astuple(metrics.confusion(*rows, **weights)),
        lambda *rows, **weights: astuple(curve(*rows, **weights)),
        lambda *rows, **weights: astuple(reliability(*rows, **weights))[1:],
        lambda *rows, **weights: astuple(reliability(*rows, 4, equal_count=True, **weights))[1:],
    ],
)
def test_counts_out_of_trials_equal_their_rows(measure):
    events, trials, p = np.array([1, 0, 4, 2, 0]), np.array([3, 2, 5, 2, 0]), np.array([0.2, 0.4, 0.7, 0.9, 1.0])
    y = np.concatenate([np.arange(n) < k for k, n in zip(events, trials, strict=True)])
    assert_allclose(measure(events / np.maximum(trials, 1), p, weights=trials), measure(y, p.repeat(trials)))


def test_curves_with_ties_match_scikit_learn():
    swept = curve(Y, P)
    assert_allclose(
        [swept.false_positive_rate, swept.recall, swept.thresholds], peer.roc_curve(Y, P, drop_intermediate=False)
    )
    assert_allclose(swept.precision[1:], peer.precision_recall_curve(Y, P)[0][-2::-1])
    assert swept.auc == pytest.approx(peer.roc_auc_score(Y, P))
    assert swept.average_precision == pytest.approx(peer.average_precision_score(Y, P))


@pytest.mark.parametrize("costs", [(1, 1), (1, 5), (1, 0)])
def test_no_threshold_costs_less_than_the_best(costs):
    least = min(metrics.confusion(Y, P, threshold).cost(*costs) for threshold in np.linspace(0, 1, 201))
    assert metrics.confusion(Y, P, curve(Y, P).best_threshold(*costs)).cost(*costs) == least


def test_the_cost_threshold_is_where_both_calls_cost_the_same():
    p = cost_threshold(2, 7)
    assert (1 - p) * 2 == pytest.approx(p * 7)


@pytest.mark.parametrize("equal_count", [False, True])
def test_rounding_noise_does_not_break_ties(equal_count):
    y = np.array([1, 0, 0, 0] * 2)
    p = 0.25 + 1e-16 * (2 * y - 1)
    assert curve(y, p).auc == 0.5
    assert list(reliability(y, p, 4, equal_count).count) == [8]
    assert metrics.confusion(y, p).precision is None
    assert metrics.confusion(y, p, 0.25).precision == 0.25


@pytest.mark.parametrize("link", ["logit", "probit", "cloglog"])
def test_a_useless_feature_gives_tied_predictions(link):
    x, y = np.repeat([1990.1, 1990.7, 2003.3], 4), np.tile([1, 0, 0, 0], 3)
    p = fit(x, y, link=link).predict_proba(x)
    assert len(curve(y, p).thresholds) == 2
    assert list(reliability(y, p, 4).count) == [12]


def test_bins_are_closed_on_the_right_and_empty_ones_are_left_out():
    bins = reliability([0, 0, 1, 0, 1, 1, 0, 1], [0, 0.05, 0.1, 0.2, 0.5, 0.85, 0.9, 1], 5)
    assert (list(bins.index), list(bins.count)) == ([0, 2, 4], [4, 1, 3])
    assert bins.error == pytest.approx(0.2375)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_bins_match_scikit_learn_and_their_intervals_statsmodels(strategy):
    bins = reliability(Y, P + np.arange(300) / 1e6, 6, equal_count=strategy == "quantile")
    assert_allclose(
        [bins.rate, bins.mean_p], calibration_curve(Y, P + np.arange(300) / 1e6, n_bins=6, strategy=strategy)
    )
    assert_allclose([bins.low, bins.high], proportion_confint(bins.rate * bins.count, bins.count, method="wilson"))


@pytest.mark.parametrize("expected", WORKED["calibration"].values())
def test_the_worked_calibration_example(expected):
    sample = simulate.tumour(np.random.RandomState(42), 200)
    y, p = sample.y[150:], expit(expected["w"][0] + sample.X[150:] @ expected["w"][1:])
    assert_allclose(
        [metrics.log_loss(y, p), metrics.brier(y, p), reliability(y, p, 8).error],
        [expected["test_logloss"], expected["test_brier"], expected["test_ece8"]],
        rtol=1e-6,
    )


@pytest.mark.parametrize("measure", [*MEASURES, reliability, curve])
@pytest.mark.parametrize(
    ("y", "p", "weights", "cause"),
    [
        ([0, 1], [0.5, np.nan], None, "NaN"),
        ([0, 1], [0.5], None, "row"),
        ([-1, 1], [0.5, 0.5], None, "from 0 to 1"),
        ([], [], None, "no rows"),
        ([0, 1], [0.5, 0.5], [2, -1], "negative"),
    ],
)
def test_bad_input_is_named(measure, y, p, weights, cause):
    with pytest.raises(ValueError, match=cause):
        measure(y, p, weights=weights)


def test_scores_are_not_probabilities_and_one_class_has_no_curve():
    with pytest.raises(ValueError, match="probabilities"):
        metrics.brier([0, 1], [-2, 3])
    with pytest.raises(ValueError, match="one class"):
        curve([1, 1], [0.2, 0.3])
