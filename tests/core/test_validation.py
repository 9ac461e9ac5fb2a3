import numpy as np
import pytest
from numpy.random import RandomState
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import fit, metrics, simulate
from core.splits import stratified_folds, stratified_split
from core.validation import cross_validate

TUMOUR, BLOBS = simulate.tumour(RandomState(42), 200), simulate.blobs(RandomState(0), 150, 2.0)
LABELS = np.repeat(["elm", "oak", "yew"], [53, 31, 6])


def test_folds_share_out_every_class_evenly_and_at_random():
    fold = stratified_folds(LABELS, 5, RandomState(0))
    for rows in [fold, *(fold[label == LABELS] for label in set(LABELS))]:
        assert np.ptp(np.bincount(rows, minlength=5)) <= 1
    assert (fold != stratified_folds(LABELS, 5, RandomState(1))).any()


def test_a_split_holds_out_the_same_share_of_every_class():
    train, test = stratified_split(LABELS, 0.3, np.random.default_rng(0))
    assert (sorted([*train, *test]), len(test)) == (list(range(90)), 27)
    assert_allclose(np.unique(LABELS[test], return_counts=True)[1], 0.3 * np.array([53, 31, 6]), atol=1)


def test_a_class_of_one_row_stays_in_training():
    assert 4 in stratified_split([0, 0, 0, 0, 1], 0.7, RandomState(0))[0]


def test_a_rare_class_is_refused_by_name():
    with pytest.raises(ValueError, match="'yew' has only 1 row,"):
        cross_validate(np.arange(85), LABELS[:85], [0.1], RandomState(0), folds=3)


@pytest.mark.parametrize("sample", [TUMOUR, BLOBS])
def test_held_out_predictions_match_a_scikit_learn_pipeline(sample):
    result = cross_validate(sample.X, sample.y, [0.01, 1, 0], RandomState(0), l1_share=0)
    for strength, mean in zip(result.strengths, result.mean, strict=True):
        C = 1 / (0.8 * len(sample.y) * strength) if strength else np.inf
        peer = make_pipeline(StandardScaler(), LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12))
        p = cross_val_predict(peer, sample.X, sample.y, cv=PredefinedSplit(result.fold), method="predict_proba")
        assert_allclose(result.predictions(strength), p[:, 1] if sample is TUMOUR else p, atol=1e-7)
        assert mean == pytest.approx(metrics.log_loss(sample.y, p))
    assert_allclose(result.standard_error, result.losses.std(axis=0, ddof=1) / np.sqrt(5))
    assert result.best == result.strengths[result.mean.argmin()] <= result.simplest < 1


def test_editing_held_out_rows_leaves_their_fit_alone():
    before = cross_validate(TUMOUR.X, TUMOUR.y, [0.1, 0.01], RandomState(0))
    edited = np.where(before.fold[:, None] == 2, 100 * TUMOUR.X + 7, TUMOUR.X)
    assert_array_equal(
        cross_validate(edited, TUMOUR.y, [0.1, 0.01], RandomState(0)).parameters[2], before.parameters[2]
    )


def test_counts_links_and_empty_rows_reach_each_fold():
    rng = RandomState(0)
    trials = rng.randint(4, size=200)
    y = rng.binomial(trials, TUMOUR.truth(TUMOUR.X))
    result = cross_validate(TUMOUR.X, y, [0.02], rng, trials=trials, link="probit")
    train = result.fold != 1
    alone = fit(TUMOUR.X[train], y[train], trials=trials[train], link="probit", l1=0.02)
    assert_allclose(result.parameters[1, 0], alone.parameters, rtol=1e-6)
    assert_allclose(result.mean, metrics.log_loss(y / np.maximum(trials, 1), result.predictions(), weights=trials))


def test_a_separated_fit_is_never_the_best():
    sample = simulate.separable(RandomState(0), 60)
    assert cross_validate(sample.X, sample.y, [0, 0.1], RandomState(0)).best == 0.1
    assert cross_validate(sample.X, sample.y, [0], RandomState(0), firth=True).converged.all()
    with pytest.raises(ValueError, match="separate"):
        cross_validate(sample.X, sample.y, [0], RandomState(0)).predictions()


@pytest.mark.parametrize("bad", [{"folds": 1}, {"strengths": [-1]}, {"strengths": []}, {"link": "tanh"}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        cross_validate(TUMOUR.X, TUMOUR.y, rng=RandomState(0), **{"strengths": [0.1]} | bad)
