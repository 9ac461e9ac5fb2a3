from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import core
from scenes.kit.training import train
from scenes.optimizers import SCENE
from scenes.optimizers.model import course_of, runner
from tests.figures import points, shown
from tests.reference import HARD, WORKED


def preset(words):
    (changes,) = [changes for name, changes in SCENE.presets.items() if words in name]
    return changes


def test_gradient_descent_and_irls_on_all_rows():
    descent = runner(SCENE.start(**preset("100 gradient steps")), "gd")
    assert descent.weights() == pytest.approx(WORKED["gd_100"]["w"])
    irls = runner(SCENE.start(**preset("IRLS")), "newton")
    np.testing.assert_allclose(irls.path, WORKED["irls"]["iterates"][: len(irls.path)], atol=1e-10)
    assert irls.weights() == pytest.approx(WORKED["irls"]["w"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Gradient descent", WORKED["final_table_gd"]),
        ("Newton", WORKED["final_table_irls"]),
        ("MAP, b penalized too", WORKED["final_table_map"]),
        ("MAP", {"w": [-1.6867, 0.4474, 0.5957], "train_acc": 0.8533, "test_acc": 0.78}),
    ],
)
def test_the_final_table_on_screen(name, expected):
    sheets = shown(SCENE, **preset("final table"))["panels"]
    row, marks = (row for sheet in sheets for row in sheet["rows"] if row[0]["text"] == name)
    assert [float(text.replace("−", "-")) for text in row[1:4]] == pytest.approx(expected["w"], abs=6e-4)
    assert marks[1:3] == [f"{expected[part]:.1%}" for part in ("train_acc", "test_acc")]


@pytest.mark.parametrize(
    ("rows", "seed", "drawn", "examples"),
    [
        ("all", 42, 200, ("sgd_100_epochs", "perceptron_50_epochs")),
        ("train", 123, 300, ("final_table_sgd", "final_table_perceptron")),
    ],
)
def test_the_examples_that_depend_on_the_shuffle(rows, seed, drawn, examples):
    objective, rng = course_of(SCENE.start(rows=rows)).objective, np.random.RandomState(seed)
    rng.randn(drawn, 2), rng.rand(drawn)
    *_, by_sgd = islice(core.sgd(objective, np.zeros(3), 0.05, rng), 100)
    *_, by_perceptron = islice(core.perceptron(objective, np.zeros(3), rng), 50)
    np.testing.assert_allclose([by_sgd, by_perceptron], [WORKED[name]["w"] for name in examples])


@pytest.mark.parametrize("name", ["gd", "momentum", "newton", "damped", "lbfgs"])
def test_a_converged_path_ends_at_the_drawn_minimum(name):
    plot = shown(SCENE, solvers=(name,), passes=1000, rate=4)["panels"][0]
    assert points(plot, f"{name} end") == pytest.approx(points(plot, "minimum"), abs=1e-6)
    rings = points(plot, "contours")
    assert np.linalg.norm(rings - points(plot, "minimum"), axis=1).min() < 0.4


def test_newton_gradient_descent_and_scikit_learn_agree():
    s = SCENE.start(passes=1000, rate=4)
    design = course_of(s).design
    theirs = LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cg").fit(design.X, design.y)
    for name in ("newton", "gd"):
        assert runner(s, name).weights() == pytest.approx(np.append(theirs.intercept_, theirs.coef_), abs=1e-6)


def test_a_start_dragged_to_the_minimum_stays_there():
    minimum = course_of(SCENE.start()).minimum
    s = SCENE.edit(SCENE.start(b="zero"), {"gesture": "start", "drag": [*minimum[1:], 0, 0]})
    for name in ("gd", "newton", "lbfgs"):
        assert np.abs(runner(s, name).path - minimum).max() < 0.01


def test_newton_diverges_from_zero_on_the_six_rows_and_halving_does_not():
    s, case = SCENE.start(**preset("Six rows")), HARD["newton_diverges_from_zero"]
    assert runner(s, "newton").status == "diverged"
    assert runner(s, "damped").weights() * [1, 0.05, 0.08] == pytest.approx(case["reference"]["w"], abs=1e-5)


def test_each_try_of_a_line_search_costs_a_pass():
    s = SCENE.start(w1=-1, w2=2.5)
    run = runner(s, "damped")
    assert run.passes[-1] > run.steps[-1]
    plain = train("damped", course_of(s).objective, 1, False, start=run.path[0])
    np.testing.assert_allclose(run.path[:4], plain.path[:4])


def test_a_run_that_the_page_cuts_short_says_so():
    assert "after 266 passes" in shown(SCENE, view="mistakes", passes=1000)["note"]["text"]
    assert "after 266 passes" in shown(SCENE, view="table", passes=300)["panels"][0]["caption"]
    assert "limit" not in shown(SCENE, view="mistakes", passes=200)["note"]["text"]
