import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from core import Objective
from core.conditioning import condition_number, safe_step
from scenes.scaling import SCENE
from scenes.scaling.model import prepare
from scenes.scaling.penalty import ROWS, fitted, shop
from tests.figures import points, readouts, shown
from tests.reference import WORKED


def test_the_classroom_example_matches_its_reference():
    preset, expected = next(iter(SCENE.presets.values())), WORKED["standardization"]
    raw, scaled = prepare(SCENE.start(**preset))
    assert raw.problem.objective.design[:, 1:].std(axis=0) == pytest.approx(expected["sd"])
    assert raw.run.weights == pytest.approx(expected["w_unscaled"])
    assert scaled.run.weights == pytest.approx(expected["w_scaled"])
    assert raw.run.losses[-4:] == pytest.approx(expected["unscaled_last_losses"])
    values = [each["value"].split(", ")[0] for each in shown(SCENE, **preset)["readouts"]]
    assert [values[i] for i in (0, 2, 3, 5)] == ["67,844", "0.5678", "15.3", "0.2006"]


@pytest.mark.parametrize("stretch", [1, 6, 1000])
def test_newton_ends_at_the_drawn_minimum_at_any_stretch(stretch):
    for panel in shown(SCENE, stretch=stretch)["panels"]:
        assert points(panel, "newton")[-1] == pytest.approx(points(panel, "minimum")[0], abs=1e-3)


def test_the_default_zigzags_and_no_stretch_does_not():
    assert "zigzags" in shown(SCENE)["note"]["headline"]
    assert "copes" in shown(SCENE, stretch=1)["note"]["headline"]


def test_the_stretch_moves_no_axis_and_no_trace():
    for view in ("paths", "curves", "condition", "penalty"):
        first, second = ([p["digest"] for p in shown(SCENE, view=view, stretch=k)["panels"]] for k in (2, 300))
        assert first == second


def test_a_safe_step_lowers_the_loss_from_anywhere():
    objective = prepare(SCENE.start(stretch=30))[0].problem.objective
    for w in np.random.default_rng(0).normal(size=(200, 3)) * [1, 1, 0.01]:
        assert objective.loss(w - 0.999 * safe_step(objective) * objective.gradient(w)) < objective.loss(w)
    assert safe_step(Objective(np.ones((2, 1)), [0, 1])) == pytest.approx(8)


def test_the_condition_number_is_infinite_with_a_flat_direction():
    assert condition_number(np.diag([2.0, 8.0])) == pytest.approx(4)
    assert condition_number(np.ones((2, 2))) == np.inf


@pytest.mark.parametrize(("C", "strength"), [(1, 1 / ROWS), (np.inf, 0.0)])
def test_scikit_learn_matches_maximum_likelihood_only_with_its_penalty_off(C, strength):
    theirs = LogisticRegression(C=C, tol=1e-10, solver="newton-cholesky").fit(*shop().training)
    assert [*theirs.intercept_, *theirs.coef_[0]] == pytest.approx(fitted(1, strength, False), abs=1e-6)
    assert readouts(shown(SCENE, view="penalty", strength=1 / ROWS))["scikit-learn's C"] == "1.00"
