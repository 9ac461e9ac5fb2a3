import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from scenes.separation import SCENE
from scenes.separation.model import VIEWS, case_of
from tests.figures import points, readouts, shown


@pytest.mark.parametrize(("offset", "kind"), [(-0.05, "none"), (0, "quasi-complete"), (0.05, "complete")])
def test_one_notch_decides_whether_there_is_a_best_fit(offset, kind):
    for frame in (shown(SCENE, x1=offset), shown(SCENE, view="hours", hours=5 + offset)):
        assert readouts(frame)["Separation"] == kind
        assert (readouts(frame)["Best ‖w‖"] == "∞") == (kind != "none")
        assert len(points(frame["panels"][1], "minimum")) == (kind == "none")
        assert (np.diff(points(frame["panels"][1], "loss")[:, 1]).max() > 0) == (kind == "none")


def test_a_drag_near_the_edge_lands_on_it_and_a_small_one_leaves_it():
    touching = SCENE.edit(SCENE.start(), {"gesture": "row", "drag": [0.11, 0.7, -1.5, 0]})
    assert case_of(touching).kind == "quasi-complete"
    assert case_of(SCENE.edit(touching, {"gesture": "row", "drag": [0.06, 0.7, 0, 0.7]})).kind == "complete"
    assert SCENE.edit(SCENE.start(view="hours"), {"gesture": "student", "drag": [4.9, 1, 4, 1]}).hours == 5


@pytest.mark.parametrize("view", VIEWS)
def test_a_drag_changes_no_trace_or_axis(view):
    frames = [shown(SCENE, view=view, x1=x, hours=5 + x) for x in (-2, 0, 2)]
    assert len({tuple(panel["digest"] for panel in frame["panels"]) for frame in frames}) == 1


def test_the_drawn_remedies_match_scikit_learn():
    settings = SCENE.start(view="remedies", x1=1, x2=1)
    case, panel = case_of(settings), shown(SCENE, view="remedies", x1=1, x2=1)["panels"][0]
    ridge = LogisticRegression(C=1 / (len(case.y) * settings.l2), tol=1e-12, solver="newton-cholesky")
    for tag, peer in (("l2", ridge), ("widest", SVC(kernel="linear", C=1e6, tol=1e-8))):
        assert np.allclose(peer.fit(case.X, case.y).decision_function(points(panel, tag)), [0, 0], atol=0.01)


def test_hours_studied_starts_at_the_classroom_fit():
    assert np.allclose(case_of(SCENE.start(view="hours")).best, [-4.984392, 1.090426])


def test_a_separated_run_is_never_called_converged():
    for x1 in (0, 1):
        frame = shown(SCENE, view="solver", x1=x1, digits=10)
        assert "not convergence" in frame["note"]["headline"]
        assert case_of(SCENE.start(x1=x1)).descent[1].min() < 1e-10


@pytest.mark.parametrize("view", VIEWS)
def test_the_loose_row_can_sit_on_another_or_in_line_with_them(view):
    for x1, x2 in [(0, 2), (0, -2), (0, 4), (-3, -0.6), (1.9, 1.7)]:
        shown(SCENE, view=view, x1=x1, x2=x2)
    for rows in ["1_1_0", "1_1_0~1_1_1", "0_0_0~2_2_0~3_3_1"]:
        shown(SCENE, view=view, data="drawn", points=rows, x1=1, x2=1)
