from dataclasses import replace

import numpy as np
import pytest

from scenes.features import SCENE
from scenes.features.grid import six
from scenes.features.model import prepare, sweep
from tests.figures import points, readouts, shown
from tests.reference import WORKED

CIRCLE = SCENE.presets["Circle: degree 2, with 0.01‖w‖²"]
GRID = SCENE.presets["Tumour: degrees 1, 2 and 4, with 0.1‖w‖²"]
TUMOUR = WORKED["tumour_polynomial"]


def assert_matches(model, expected):
    assert model.weights == pytest.approx(expected["w"], rel=1e-5, abs=1e-6)
    for name, mark in zip(("train_nll", "test_nll", "train_acc", "test_acc"), model.marks.ravel(), strict=True):
        if name in expected:
            assert mark == pytest.approx(expected[name], abs=1e-5), name


@pytest.mark.parametrize("degree", [1, 2, 4])
@pytest.mark.parametrize("intercept", [False, True])
def test_the_circle_example(degree, intercept):
    expected = WORKED["circle"][f"degree{degree}"]
    expected = expected if intercept else expected["free_intercept_variant"]
    changes = {**CIRCLE, "degree": degree, "intercept": intercept}
    assert_matches(prepare(SCENE.start(**changes)), expected)
    assert readouts(shown(SCENE, **changes))["Test log-loss"] == f"{expected['test_nll']:.3f}"


@pytest.mark.parametrize("intercept", [False, True])
def test_the_grid_holds_the_tumour_example(intercept):
    names = ["degree1_lam0.0", "degree2_lam0.0", "degree4_true_mle_by_step_halving"]
    names += [f"degree{degree}_lam0.1" + "_intercept_free" * (not intercept) for degree in (1, 2, 4)]
    rows = shown(SCENE, **GRID, intercept=intercept)["panels"][1]["rows"]
    for model, name, row in zip(six(SCENE.start(**GRID, intercept=intercept)), names, rows, strict=True):
        assert_matches(model, TUMOUR[name])
        assert row[-1] == f"{TUMOUR[name]['test_acc']:.0%}"


def test_each_cell_of_the_grid_draws_its_own_model():
    line = points(shown(SCENE, view="grid")["panels"][0], "boundary")
    cell = np.round(line / 8.4)
    for k, model in enumerate(six(SCENE.start(view="grid"))):
        at = line[(cell == [k % 3, k < 3]).all(axis=1)] - 8.4 * np.array([k % 3, k < 3])
        near = np.array([model.scores(at + step) for step in [(0.1, 0), (-0.1, 0), (0, 0.1), (0, -0.1)]])
        assert np.mean(near.min(axis=0) * near.max(axis=0) < 0) > 0.95


def test_a_small_penalty_tames_degree_four():
    marks = readouts(shown(SCENE, view="grid"))
    assert (marks["Degree 4, MLE: test log-loss"], marks["Degree 4, MAP: test log-loss"]) == ("1.060", "0.278")


def test_the_line_bends_into_a_circle_and_then_overfits():
    frames = [shown(SCENE, degree=degree) for degree in (1, 2, 8)]
    assert [frame["note"]["headline"].split()[0] for frame in frames] == ["Underfit:", "About", "Overfit:"]
    radii = [np.hypot(*points(frame["panels"][0], "boundary").T) for frame in frames]
    assert np.abs(radii[1] - 2).max() < 0.5
    assert np.ptp(radii[2]) > 2


@pytest.mark.parametrize(("changes", "first"), [({"size": 300, "noise": 1}, 2), ({"data": "tumour"}, 6)])
def test_a_separated_fit_has_a_boundary_and_no_log_loss(changes, first):
    frame = shown(SCENE, **changes, strength=0, degree=first)
    assert frame["note"]["headline"].startswith("Separated")
    assert len(points(frame["panels"][0], "boundary"))
    assert readouts(frame)["Train log-loss"] == readouts(frame)["Test log-loss"] == "–"
    for rows in ("train", "test"):
        assert set(points(frame["panels"][1], rows)[:, 0]) == set(range(1, first))


def test_a_line_is_called_too_stiff_even_when_every_curve_separates():
    assert shown(SCENE, size=300, noise=1, strength=0)["note"]["headline"].startswith("Underfit")


def test_a_diverged_solver_is_named_and_has_no_log_loss():
    frame = shown(SCENE, data="tumour", degree=4, strength=0, standardize=False, newton=True)
    assert "diverged" in frame["note"]["headline"]
    assert readouts(frame)["Test log-loss"] == "–"
    assert 4 not in points(frame["panels"][1], "test")[:, 0]


def test_the_accuracy_curve_holds_each_degree():
    drawn = np.unique(points(shown(SCENE, view="accuracy")["panels"][1], "test"), axis=0)[:, 1]
    assert drawn == pytest.approx([100 * each.test_accuracy for each in sweep(SCENE.start())], abs=0.01)


def test_the_largest_square_is_at_the_powers_of_the_largest_term():
    corners = points(shown(SCENE, data="xor", degree=2, view="terms")["panels"][1], "negative")
    assert corners[np.abs(corners - corners.round()).max(axis=1).argmax()].round().tolist() == [1, 1]


@pytest.mark.parametrize(("data", "other"), [("circle", "product"), ("xor", "squares")])
def test_only_the_right_lift_parts_the_classes(data, other):
    assert shown(SCENE, view="lift", data=data)["note"]["tone"] == "good"
    assert shown(SCENE, view="lift", data=data, height=other)["note"]["tone"] == "warn"


def test_the_circle_is_cut_near_its_squared_radius():
    side = shown(SCENE, view="lift", size=300, noise=1)["panels"][1]
    assert points(side, "boundary")[:, 1] == pytest.approx(4, abs=0.3)


@pytest.mark.parametrize(("to", "degree"), [(1, 1), (1.2, 2), (4.2, 4), (30, 8)])
def test_the_handle_sets_the_degree(to, degree):
    start = SCENE.start()
    assert SCENE.edit(start, {"gesture": "degree", "drag": [to, 0, 1, 0]}) == replace(start, degree=degree)
