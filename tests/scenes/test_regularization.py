import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from core import sigmoid
from core.surface import profile_losses
from scenes.regularization import SCENE
from scenes.regularization.model import STRENGTH, cancer, design_for, prepare, sklearn_c
from scenes.regularization.paths import TRIED, validated
from tests.figures import points, readouts, shown
from tests.reference import WORKED

BOOK = SCENE.presets["Tumour: MAP with 0.1‖w‖²"]
every_penalty = pytest.mark.parametrize("penalty", ["l2", "l1", "mix"])


@pytest.mark.parametrize(
    ("intercept", "expected", "loss"),
    [
        (True, WORKED["final_table_map"], "0.436"),
        (False, WORKED["tumour_polynomial"]["degree1_lam0.1_intercept_free"], "0.366"),
    ],
)
def test_the_map_example(intercept, expected, loss):
    assert prepare(SCENE.start(**BOOK, intercept=intercept)).parameters == pytest.approx(expected["w"], abs=1e-6)
    marks = readouts(shown(SCENE, **BOOK, intercept=intercept))
    assert marks["b, w₁, w₂"] == "({:.3f}, {:.3f}, {:.3f})".format(*expected["w"]).replace("-", "−")
    assert marks["Train accuracy"] == f"{expected['train_acc']:.1%}"
    assert (marks["Test accuracy"], marks["Test log-loss"]) == (f"{expected['test_acc']:.1%}", loss)


@every_penalty
@pytest.mark.parametrize("strength", [0.01, 0.2])
def test_the_fit_is_the_lowest_point_of_the_drawn_ball_and_on_the_drawn_contour(penalty, strength):
    s, panel = SCENE.start(penalty=penalty, strength=strength), shown(SCENE, penalty=penalty, strength=strength)
    design, w, panel = design_for(s), prepare(s).coef, panel["panels"][0]
    lowest = design.objective().loss(prepare(s).parameters)
    assert -1e-4 < profile_losses(design.X, design.y, points(panel, "ball")).min() - lowest < 2e-3
    assert np.hypot(*(points(panel, "touching") - w).T).min() < 0.1


def test_l1_reaches_exactly_zero_and_l2_does_not():
    assert shown(SCENE, strength=0.2)["note"]["headline"] == "w₂ is exactly zero."
    assert shown(SCENE, strength=1)["note"]["headline"] == "Both weights are exactly zero."
    assert readouts(shown(SCENE, view="paths", strength=10))["Weights exactly zero"] == "30 of 30"
    assert readouts(shown(SCENE, view="paths", strength=10, penalty="l2"))["Weights exactly zero"] == "0 of 30"


def test_only_a_free_intercept_keeps_the_base_rate():
    free, penalized = (SCENE.start(**BOOK, intercept=intercept) for intercept in (False, True))
    X, y = design_for(free).X, design_for(free).y
    assert sigmoid(prepare(free).scores(X)).mean() == pytest.approx(y.mean())
    assert sigmoid(prepare(penalized).scores(X)).mean() > y.mean() + 0.1


@pytest.mark.parametrize(("penalty", "share"), [("l2", 0), ("l1", 1), ("mix", 0.5)])
def test_the_c_on_the_screen_gives_scikit_learn_the_same_fit(penalty, share):
    s = SCENE.start(penalty=penalty, view="prior")
    peer = LogisticRegression(C=sklearn_c(s), l1_ratio=share, solver="saga", tol=1e-10, max_iter=9999, random_state=0)
    assert peer.fit(design_for(s).X, design_for(s).y).coef_[0] == pytest.approx(prepare(s).coef, abs=1e-5)


def test_scikit_learn_left_alone_gives_the_default_that_is_shown():
    changes = SCENE.presets["Tumour: scikit-learn's default, on all rows"]
    design = design_for(SCENE.start(**changes))
    peer = LogisticRegression().fit(design.X, design.y).coef_[0]
    marks = readouts(shown(SCENE, **changes))
    assert marks["scikit-learn's default, C = 1: w"] == "({:.2f}, {:.2f})".format(*peer) != marks["No penalty (MLE): w"]


def test_other_notations():
    rows = dict(shown(SCENE, **BOOK, view="prior")["panels"][1]["rows"])
    assert (rows["Mean loss + λ‖w‖²"], rows["Summed loss + (λ/2)‖w‖²"]) == ("λ = 0.100", "λ = 30.0")


@every_penalty
@pytest.mark.parametrize("strength", [0.01, 0.2])
def test_the_posterior_peaks_at_the_fit(penalty, strength):
    changes = {"view": "prior", "penalty": penalty, "strength": strength}
    curve = points(shown(SCENE, **changes)["panels"][0], "posterior")
    assert curve[curve[:, 1].argmax(), 0] == pytest.approx(prepare(SCENE.start(**changes)).coef[1], abs=0.005)


def test_the_paths_pass_through_the_current_fit():
    panel = shown(SCENE, view="paths", strength=0.01)["panels"][0]
    lines, w = points(panel, "kept"), prepare(SCENE.start(view="paths", strength=0.01)).coef
    assert lines[lines[:, 0] == -2, 1] == pytest.approx(w[w != 0], abs=1e-3)


@every_penalty
def test_cross_validation_picks_a_stop_of_the_slider_from_the_training_rows(penalty):
    tried = validated(penalty)
    assert set(TRIED) <= set(STRENGTH.stops)
    assert TRIED[0] < tried.best <= tried.simplest < 0.1
    assert len(tried.fold) == cancer().train
    assert shown(SCENE, view="cv", penalty=penalty, strength=tried.best)["note"]["tone"] == "good"


def test_thirty_features_separate_and_get_no_log_loss():
    frame = shown(SCENE, view="paths", strength=0)
    assert frame["note"]["headline"].startswith("Separated")
    assert readouts(frame)["Test log-loss"] == "–"


def test_the_twins_scatter_along_the_valley_until_l2_gathers_them():
    plain, penalized = (points(panel, "refits") for panel in shown(SCENE, view="valley")["panels"])
    assert plain[:, 0].std() > 5 * plain.sum(axis=1).std()
    assert np.ptp(penalized[:, 0]) < np.ptp(plain[:, 0]) / 10


def test_dragging_the_fit_finds_its_strength():
    w = prepare(SCENE.start(strength=0.1)).coef
    assert SCENE.edit(SCENE.start(), {"gesture": "fit", "drag": [*w, 0, 0]}).strength == 0.1
