import itertools

import numpy as np
import pytest

from core import check_separation, fit
from scenes.kit.data import TWO_FEATURES, load
from scenes.playground import SCENE
from scenes.playground.model import prepare
from tests.figures import points, readouts, shown
from tests.reference import FITS, WORKED


def raw_weights(**changes):
    settings = SCENE.start(**changes)
    trained = prepare(settings)
    return trained.design.scaler.to_raw(trained.weights(settings.step))


def test_it_opens_on_the_converged_tumour_fit():
    frame, reference = shown(SCENE), WORKED["tumour_polynomial"]["degree1_lam0.0"]
    assert frame["note"]["headline"].startswith("Converged")
    assert readouts(frame)["Test log-loss"] == f"{reference['test_nll']:.3f}"
    assert readouts(frame)["Train accuracy"] == f"{reference['train_acc']:.1%}"
    b, *w = reference["w"]
    assert b + points(frame["panels"][0], "boundary") @ w == pytest.approx([0, 0], abs=0.01)
    assert sum(len(trace["x"]) for trace in frame["panels"][0]["still"]["data"]) == 200


@pytest.mark.parametrize(
    ("preset", "wanted"),
    [
        ("Tumour: 100 gradient steps on all rows", WORKED["gd_100"]["w"]),
        ("Tumour: 200 gradient steps on the training rows", WORKED["final_table_gd"]["w"]),
        ("Tumour: IRLS on all rows", WORKED["irls"]["w"]),
        ("Circle: degree 2, with 0.01‖w‖²", WORKED["circle"]["degree2"]["free_intercept_variant"]["w"]),
    ],
)
def test_presets_give_the_classroom_values(preset, wanted):
    assert raw_weights(**SCENE.presets[preset]) == pytest.approx(wanted, abs=1e-4)


def test_pure_newton_diverges_at_degree_4_and_step_halving_does_not():
    wild = SCENE.presets["Tumour: Newton diverges at degree 4"]
    assert shown(SCENE, **wild)["note"]["headline"] == "Diverged."
    assert readouts(shown(SCENE, **{**wild, "solver": "damped"}))["Test log-loss"] == "1.060"


def test_the_real_sets_give_the_reference_fits():
    wanted = FITS["wdbc_2"]["statsmodels_mle"]["coef"]
    assert raw_weights(data="wdbc", rows="all", solver="newton") == pytest.approx(wanted, rel=1e-5)
    assert len(load(SCENE.start(data="penguins")).y) == 342


@pytest.mark.parametrize("data", ["tumour", "wdbc", "penguins", "skewed"])
@pytest.mark.parametrize(
    "penalty", [{"solver": "lbfgs"}, {"solver": "newton", "strength": 0.05}, {"penalty": "l1", "strength": 0.05}]
)
def test_a_converged_path_ends_on_the_drawn_minimum_inside_the_lowest_contour(data, penalty):
    frame = shown(SCENE, data=data, **penalty)
    panel = frame["panels"][1]
    assert frame["note"]["tone"] == "good"
    end, rings = points(panel, "path end"), points(panel, "contours")
    assert end == pytest.approx(points(panel, "minimum"), abs=0.01)
    nearest = rings[np.argsort(np.linalg.norm(rings - end, axis=1))[:60]]
    assert (nearest.min(axis=0) < end[0]).all() and (end[0] < nearest.max(axis=0)).all()


def test_moving_the_model_leaves_every_trace_and_axis_as_it_is():
    def digests(**changes):
        return [panel["digest"] for panel in shown(SCENE, **changes)["panels"]]

    assert digests() == digests(rate=30) == digests(strength=0.1) == digests(step=3) == digests(solver="sgd")


def test_scrubbing_does_not_retrain():
    assert prepare(SCENE.start(step=3)) is prepare(SCENE.start(step=40, view="curve"))


MIXES = [("l2", 0, solver) for solver in SCENE.kind("solver", SCENE.start()).options]
MIXES += [("l2", 0.1, solver) for solver in SCENE.kind("solver", SCENE.start(strength=0.1)).options]
MIXES += [("l1", 0.01, "proximal")]


@pytest.mark.parametrize("data", TWO_FEATURES)
def test_every_mix_gives_a_figure_and_a_true_status(data):
    views = itertools.cycle(["contours", "curve", "contours", "reliability", "contours"])
    rates = itertools.cycle([100, 100, 1])
    for degree, (penalty, strength, solver) in itertools.product(range(1, 9), MIXES):
        mix = {"data": data, "degree": degree, "penalty": penalty, "strength": strength, "solver": solver}
        mix |= {"rate": next(rates), "view": next(views)}
        frame, trained = shown(SCENE, **mix), prepare(SCENE.start(**mix))
        run, design, settings = trained.run, trained.design, SCENE.start(**mix)
        if run.status == "converged":
            best = fit(design.X, design.y, l2=settings.l2, l1=settings.l1, standardize=False)
            assert best.status == "converged", mix
            assert run.losses[-1] == pytest.approx(trained.objective.loss([best.intercept, *best.coef]), abs=1e-3), mix
        elif run.status == "diverged":
            assert run.losses[-1] > run.losses[0], mix
        else:
            assert (run.status == "separated") == (not strength and design.separated), mix
        assert frame["note"]["headline"].startswith("Converged") == (run.status == "converged"), mix


def test_a_solver_that_cannot_take_the_penalty_is_not_offered_and_the_page_says_why():
    lasso, ridge = SCENE.start(solver="newton", penalty="l2"), SCENE.start(strength=0.1)
    assert SCENE.change(lasso, {"penalty": "l1"}).solver == "proximal"
    assert SCENE.change(lasso, {"strength": 0.1}).solver == "newton"
    assert "perceptron" not in SCENE.kind("solver", ridge).options
    assert "perceptron" in SCENE.kind("solver", ridge).note


@pytest.mark.parametrize(("drawn", "words"), [((), "no points"), (((1, 1, 1), (2, 0, 1)), "Add some of “class 0”")])
def test_one_class_or_none_gives_the_points_and_a_sentence(drawn, words):
    frame = shown(SCENE, data="drawn", points=drawn)
    assert words in frame["note"]["text"]
    assert frame["panels"][0]["gesture"] == "draw"
    assert not len(points(frame["panels"][0], "boundary"))
    assert sum(len(trace["x"]) for trace in frame["panels"][0]["still"]["data"]) == len(drawn)


def test_points_are_added_moved_and_erased():
    def press(settings, *drag):
        return SCENE.edit(settings, {"gesture": "draw", "drag": list(drag)})

    settings = press(SCENE.start(data="drawn", points=(), tool="0"), 1.234, 2, 1.234, 2)
    assert settings.points == ((1.23, 2, 0),)
    settings = press(settings, 3.1, 99, 1.33, 2)
    assert settings.points == ((3, 4.2, 0),)
    assert press(SCENE.change(settings, {"tool": "erase"}), 3, 4, 3, 4).points == ()


def test_separation_is_reported_for_every_solver_that_minimizes_the_loss():
    assert check_separation(*load(SCENE.start(data="separable")).training)
    for solver in ["gd", "momentum", "sgd", "newton", "damped", "lbfgs", "proximal"]:
        assert shown(SCENE, data="separable", solver=solver)["note"]["headline"].startswith("Separated")
