import numpy as np
import pytest

from core.probing import finite_differences, slice_minimum
from scenes.loss import SCENE
from scenes.loss.hours import cut, own_probabilities
from scenes.loss.model import problem_of, weights
from scenes.loss.plane import LENGTH
from tests.figures import points, readouts, shown
from tests.reference import WORKED


def test_the_gradient_check_matches_its_reference():
    preset, expected = next(iter(SCENE.presets.values())), WORKED["gradient_check"]
    s = SCENE.start(**preset)
    objective, w = problem_of(s).objective, weights(s)
    assert finite_differences(objective, w, s.nudge) == pytest.approx(expected["analytic"], abs=1e-9)
    assert objective.hessian(w) == pytest.approx(np.array(expected["hessian"]))
    frame = shown(SCENE, **preset)
    formula, nudged = frame["panels"][0]["rows"][:2]
    assert [cell["text"] for cell in formula[1:]] == nudged[1:] == ["0.32428281", "0.01095532", "−0.34064451"]
    assert readouts(frame)["Mean log-loss L"] == "0.7836"


def test_the_loss_is_minus_the_mean_log_of_the_bars():
    s = SCENE.start()
    bars = points(shown(SCENE)["panels"][0], "bars")[:, 1].reshape(-1, 4)
    assert sorted(np.ptp(bars, axis=1)) == pytest.approx(sorted(own_probabilities(problem_of(s), weights(s))), abs=1e-3)
    assert -np.log(np.ptp(bars, axis=1)).mean() == pytest.approx(problem_of(s).objective.loss(weights(s)), abs=1e-3)


def test_a_slice_misses_the_best_fit_unless_it_passes_through_it():
    panel = shown(SCENE, view="contours", hold=True, b=-3)["panels"][1]
    assert points(panel, "slice")[0] == pytest.approx([1.44, 2.30], abs=0.005)
    assert points(panel, "minimum")[0] == pytest.approx([1.79, 2.83], abs=0.005)
    assert points(panel, "truth")[0] == pytest.approx([1.5, 2])
    problem = problem_of(SCENE.start(view="contours"))
    assert slice_minimum(problem.objective, problem.best[0]) == pytest.approx(problem.best, abs=1e-5)


def test_dragging_to_the_minimum_lays_the_boundary_on_the_best_fit():
    moved = SCENE.edit(SCENE.start(view="contours"), {"gesture": "weights", "drag": [1.79, 2.83, 0, 0]})
    panel = shown(SCENE, **SCENE.link(moved))["panels"][0]
    assert points(panel, "boundary") == pytest.approx(points(panel, "best"), abs=0.03)


def test_the_pulls_add_up_to_minus_the_gradient():
    s, panel = SCENE.start(view="gradient"), shown(SCENE, view="gradient")["panels"][1]
    tail, tip = points(panel, "downhill")
    assert tip - tail == pytest.approx(-LENGTH * problem_of(s).objective.gradient(weights(s))[1:], abs=1e-4)
    assert points(panel, "pulls 0")[-1] == pytest.approx(tip, abs=1e-3)


def test_only_squared_error_bends_downwards():
    _, logs, squares = cut(SCENE.start(view="squared"))
    assert np.diff(logs, 2).min() > -1e-12
    assert np.diff(squares, 2).min() < -1e-4


@pytest.mark.parametrize(
    "changes",
    [{"view": "contours", "noise": 0.2}, {"points": ((8, 0), (8.5, 1), (9, 0), (9.5, 1), (10, 1))}],
)
def test_a_best_fit_outside_the_window_is_named_at_its_edge(changes):
    labels = shown(SCENE, **changes)["panels"][1]["moving"]["annotations"]
    assert any("off the map" in label["text"] for label in labels)
