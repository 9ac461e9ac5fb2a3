from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from core import logit, sigmoid
from scenes.threshold import SCENE
from scenes.threshold.imbalance import remedies
from scenes.threshold.model import TESTED, TRAINING, TUNING, book_of, cost_at, loans, true_weights, tuned_cut
from scenes.threshold.rare import studies
from tests.figures import points, readouts, shown


@pytest.mark.parametrize("cut", [0.05, 0.2, 0.5, 0.9])
def test_one_cut_moves_the_boundary_the_matrix_the_roc_point_and_the_cost(cut):
    book, frame = book_of(SCENE.start()), shown(SCENE, cut=cut)
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(book.training.X, book.training.y)
    tn, fp, fn, tp = metrics.confusion_matrix(book.test.y, peer.predict_proba(book.test.X)[:, 1] >= cut).ravel()
    plane, roc = frame["panels"]
    assert peer.predict_proba(points(plane, "boundary"))[:, 1] == pytest.approx([cut, cut], abs=1e-3)
    assert [int(each["text"]) for each in roc["moving"]["annotations"]] == [tn, fp, fn, tp]
    assert [roc["handles"][0][axis] for axis in "xy"] == pytest.approx([fp / (fp + tn), tp / (tp + fn)])
    assert readouts(frame)["Cost of the mistakes"] == f"£{1000 * (fp + 4 * fn):,}"


@pytest.mark.parametrize(
    ("metric", "peer"),
    [
        ("recall", metrics.recall_score),
        ("precision", metrics.precision_score),
        ("accuracy", metrics.accuracy_score),
        ("specificity", lambda y, called: metrics.recall_score(y, called, pos_label=0)),
        ("alarms", lambda y, called: 1 - metrics.recall_score(y, called, pos_label=0)),
    ],
)
def test_the_lit_points_are_the_metrics_numerator_and_denominator(metric, peer):
    book, panel = book_of(SCENE.start()), shown(SCENE, metric=metric, cut=0.3)["panels"][0]
    rest, above = (mark["path"].count("M") for mark in panel["moving"]["shapes"] if mark["tag"] == "lit")
    assert above / (above + rest) == pytest.approx(peer(book.test.y, book.p >= 0.3))


def test_the_cost_curve_is_the_cost_at_each_cut():
    s = SCENE.start(view="cost")
    cuts, drawn = points(shown(SCENE, view="cost")["panels"][1], "cost").T
    costs = np.array([cost_at(s, cut) for cut in cuts])
    assert drawn == pytest.approx(costs / costs.max(), abs=1e-4)


def test_the_cut_is_tuned_on_rows_that_neither_fit_nor_judge():
    s = SCENE.start()
    book, tuning = book_of(s), loans(s.seed + 2000, TUNING, s.noise, s.balance)
    rows = np.vstack([book.training.X, tuning.X, book.test.X, book.fresh(s.balance).X])
    assert len(np.unique(rows[:, 0])) == len(rows)
    p = book.model.predict_proba(tuning.X)
    costs = [s.alarm * (tuning.y[p >= cut] == 0).sum() + s.miss * tuning.y[p < cut].sum() for cut in [tuned_cut(s), *p]]
    assert costs[0] == min(costs)


def test_every_seed_has_defaults_at_the_lowest_share():
    for offset, size in ((0, TRAINING), (1000, TESTED), (2000, TUNING)):
        assert all(loans(seed + offset, size, 1.7, 0.02).y.any() for seed in range(201))


def test_correcting_the_intercept_undoes_weighting_and_spoils_a_plain_fit():
    for seed in range(10):
        every = remedies(book_of(replace(SCENE.start(view="imbalance"), seed=seed)))
        assert every["moved"].bins.error == every["plain"].bins.error
        assert every["undone"].bins.error < 0.03 < min(every["spoilt"].bins.error, every["weighted"].bins.error)


def test_the_true_weights_give_the_true_probabilities():
    sample = loans(3, 50, 1.7, 0.1)
    b, *w = true_weights(sample)
    assert sigmoid(b + sample.X @ w) == pytest.approx(sample.truth(sample.X))


def test_the_bias_fades_as_events_are_added():
    assert all(data.y.sum() == 4 for data in studies(4).samples)
    assert studies(4).means[0] > studies(10).means[0] > studies(40).means[0] > studies(40).means[1]


def test_each_drawn_sigmoid_is_as_steep_as_its_fit():
    frame = shown(SCENE, view="rare")
    for name in ("MLE", "Firth"):
        z, p = points(frame["panels"][1], name).T
        middle = np.abs(p - 0.5) < 0.45
        slope = np.polyfit(z[middle], logit(p[middle]), 1)[0]
        assert readouts(frame)[f"{name}: this sample"] == f"{slope:.2f}×"
