import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import sigmoid
from scenes.softmax import SCENE
from scenes.softmax.model import descent, fitted, load
from tests.figures import points, readouts, shown


@pytest.mark.parametrize("changes", [{}, {"classes": 5, "data": "row"}, {"data": "penguins"}, {"data": "iris"}])
def test_the_three_models_agree_with_scikit_learn(changes):
    s = SCENE.start(**changes)
    data = load(s)
    peer = LogisticRegression(C=1 / (data.train * s.l2), solver="newton-cholesky", tol=1e-12)
    peers = {"softmax": peer, "ovr": OneVsRestClassifier(peer), "lda": LinearDiscriminantAnalysis(solver="lsqr")}
    for way, model in peers.items():
        expected = make_pipeline(StandardScaler(), model).fit(*data.training).predict_proba(data.X)
        assert fitted(data, s.l2, way).probabilities(data.X) == pytest.approx(expected, abs=1e-6), way


@pytest.mark.parametrize("classes", [3, 4, 5])
def test_the_two_leading_classes_tie_along_every_border(classes):
    s = SCENE.start(classes=classes)
    ends = points(shown(SCENE, classes=classes)["panels"][0], "borders")
    z = np.sort(fitted(load(s), s.l2).scores(np.vstack([ends, (ends[::2] + ends[1::2]) / 2])))
    assert len(ends) >= 2 * classes
    assert z[:, -1] == pytest.approx(z[:, -2], abs=0.01)


def test_a_shift_moves_the_score_bars_and_no_probability():
    before, after = (shown(SCENE, shift=shift) for shift in (0, 3))
    assert readouts(before) == readouts(after)
    assert points(before["panels"][1], "score 0").sum() < points(after["panels"][1], "score 0").sum()


def test_the_halos_are_the_mistakes_of_the_confusion_matrix():
    frame = shown(SCENE, view="confusion", classes=4)
    cells = frame["panels"][1]["moving"]["annotations"]
    assert sum(int(cell["text"]) for cell in cells) == len(load(SCENE.start()).test[1])
    assert (
        sum(int(cell["text"]) for cell in cells if cell["x"] != cell["y"]) == len(points(frame["panels"][0], "lit")) / 2
    )


def test_two_classes_put_every_row_on_the_sigmoid():
    gaps, chances = points(shown(SCENE, view="two", classes=2)["panels"][1], "rows").T
    assert chances == pytest.approx(sigmoid(gaps), abs=1e-3)


def test_descent_follows_the_gradient_of_core_and_draws_the_model_that_it_reports():
    data = load(SCENE.start(data="penguins"))
    run, (X, y) = descent(data, 1.0, False), data.training
    assert run.gradient(5).T.ravel() == pytest.approx(run.objective.gradient(run.path[5].T.ravel()))
    assert -np.log(run.models[5].probabilities(X)[np.arange(len(y)), y.astype(int)]).mean() == pytest.approx(
        run.loss(5)
    )


def test_the_note_says_when_the_probe_is_far_from_every_row():
    far = next(each for each in SCENE.experiments if each.id == "far")
    assert "No training row is near" in shown(SCENE, **far.settings)["note"]["text"]
    assert "No training row is near" not in shown(SCENE)["note"]["text"]


def test_each_probability_bar_carries_its_value():
    frame = shown(SCENE)
    written = [float(each["text"]) for each in frame["panels"][1]["moving"]["annotations"][1::2]]
    assert np.allclose(written, [float(value) for value in readouts(frame).values()][:3], atol=0.006)
