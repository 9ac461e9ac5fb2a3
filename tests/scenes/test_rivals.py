import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from core import check_separation, fit, simulate, with_intercept
from scenes.kit.data import load
from scenes.rivals import SCENE, samples
from scenes.rivals.model import SIZES, VIEWS, lines, outlier_pull, pulls, rows_of
from tests.figures import points, shown

PEERS = {
    "logistic": LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky"),
    "svm": SVC(kernel="linear", tol=1e-8),
    "lda": LinearDiscriminantAnalysis(solver="lsqr"),
}


@pytest.mark.parametrize("name", PEERS)
def test_the_drawn_lines_match_scikit_learn_with_and_without_the_outlier(name):
    settings, panel = SCENE.start(), shown(SCENE)["panels"][0]
    for tag, data in ((name, rows_of(settings)), (f"{name} before", load(settings))):
        assert np.allclose(PEERS[name].fit(*data.training).decision_function(points(panel, tag)), [0, 0], atol=0.01)


@pytest.mark.parametrize("view", VIEWS)
def test_a_drag_changes_no_trace_or_axis(view):
    frames = [shown(SCENE, view=view, x1=x, x2=x) for x in (-4, 0, 4)]
    assert len({tuple(panel.get("digest") for panel in frame["panels"]) for frame in frames}) == 1


def test_least_squares_has_the_direction_of_lda():
    data, w = rows_of(SCENE.start()), lines(SCENE.start())["lda"][1:]
    squares = np.linalg.lstsq(with_intercept(data.X), 2 * data.y - 1)[0][1:]
    assert np.allclose(squares / np.linalg.norm(squares), w / np.linalg.norm(w))


def test_each_shift_is_that_of_a_real_refit():
    settings = SCENE.start(size=60)
    (X, y), whole = rows_of(settings).training, lines(settings)["logistic"]
    refits = [fit(np.delete(X, row, axis=0), np.delete(y, row)).parameters for row in range(len(y))]
    assert np.allclose(pulls(settings, "shift"), np.linalg.norm(refits - whole, axis=1), atol=2e-3)
    assert outlier_pull(settings, "shift") == pytest.approx(np.linalg.norm(refits[-1] - whole))


def test_the_shifts_of_many_rows_are_close_to_those_of_refits():
    settings = SCENE.start(size=200)
    (X, y), whole = rows_of(settings).training, lines(settings)["logistic"]
    refits = [fit(np.delete(X, row, axis=0), np.delete(y, row)).parameters for row in range(len(y))]
    assert np.allclose(pulls(settings, "shift"), np.linalg.norm(refits - whole, axis=1), atol=5e-3)


def test_separated_rows_are_penalized_and_say_so():
    assert "L2" in shown(SCENE, data="separable", view="pull", pull="shift")["note"]["text"]


@pytest.mark.parametrize("overlap", [0.5, 0.8, 1.1, 2.0])
def test_the_samples_drawn_at_infinity_are_those_that_separate(overlap):
    X, y = samples.draws("gaussians", samples.LINES, samples.ROWS, overlap, 1000)
    verdicts = [bool(check_separation(rows, labels)) for rows, labels in zip(X, y, strict=True)]
    assert np.isinf(samples.fan(overlap).lengths("logistic")).tolist() == verdicts


def test_the_test_error_is_that_of_plain_fits_on_other_rows():
    X, y = samples.draws("skewed", samples.SAMPLES, SIZES[-1], 1.0, 1000)
    fresh = simulate.skewed(np.random.RandomState(7), 20_000)
    errors = [
        (fit(rows[:80], labels[:80]).predict(fresh.X) != fresh.y).mean() for rows, labels in zip(X, y, strict=True)
    ]
    assert samples.race("skewed").errors["logistic"][SIZES.index(80)] == pytest.approx(np.mean(errors), abs=0.01)


@pytest.mark.parametrize("view", VIEWS)
def test_rows_with_no_spread_still_give_a_figure(view):
    for rows in ["1_1_0~1_1_1", "0_0_0~2_2_0~3_3_1"]:
        shown(SCENE, view=view, data="drawn", points=rows, x1=1, x2=1, shape="curve", pull="shift")


@pytest.mark.parametrize(("to", "rows"), [(1.2, 40), (3.9, 160), (0.8, 10), (30, 640)])
def test_the_sample_size_handle_snaps_to_the_prepared_sizes(to, rows):
    start = SCENE.start(view="size")
    assert SCENE.edit(start, {"gesture": "size", "drag": [to, 0, 1, 0]}).n == rows
