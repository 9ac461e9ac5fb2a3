import inspect
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import (
    Objective,
    check_separation,
    damped_newton,
    descend,
    fit,
    gradient_descent,
    lbfgs,
    momentum,
    newton,
    perceptron,
    proximal_gradient,
    sgd,
    sigmoid,
    with_intercept,
)
from core.features import polynomial
from tests.reference import HARD, WORKED

ZERO = np.zeros(3)
HOURS = Objective(with_intercept([2, 3, 4, 5, 6]), [0, 0, 1, 0, 1])
SOLVERS = {
    "gradient_descent": gradient_descent,
    "momentum": momentum,
    "proximal_gradient": proximal_gradient,
    "sgd": lambda objective, w, rate: sgd(objective, w, rate, np.random.RandomState(0), batch_size=30),
    "newton": lambda objective, w, rate: newton(objective, w),
    "damped_newton": lambda objective, w, rate: damped_newton(objective, w),
    "lbfgs": lambda objective, w, rate: lbfgs(objective, w),
}


def tumour(rows=200, degree=1, **penalty):
    """The classroom data's objective, and the random stream as the classroom example leaves it."""
    rng = np.random.RandomState(42)
    X = rng.randn(200, 2) * 1.2
    y = rng.rand(200) < sigmoid(X @ [1.5, 2] - 3)
    return Objective(with_intercept(polynomial(X, degree))[:rows], y[:rows], **penalty), rng


def run(objective, solver, *settings, start=None, max_steps=200, **options):
    start = np.zeros(objective.size) if start is None else np.array(start, dtype=float)
    return descend(objective, start, solver(objective, start, *settings), max_steps=max_steps, **options)


def test_loss_gradient_and_hessian_of_the_worked_example():
    objective, w, expected = tumour()[0], np.array([0.1, 0.5, -0.3]), WORKED["gradient_check"]
    assert_allclose(objective.loss(w), expected["loss"])
    assert_allclose(objective.gradient(w), expected["analytic"])
    assert_allclose(objective.hessian(w), expected["hessian"])


def test_gradient_descent_repeats_the_worked_examples():
    result = run(tumour()[0], gradient_descent, 1.0, max_steps=100)
    assert (result.status, result.steps) == ("step_limit", 100)
    assert_allclose(result.path[:4], WORKED["gd_100"]["first_iterates"])
    assert_allclose(result.weights, WORKED["gd_100"]["w"])
    assert_allclose(result.losses[-1], WORKED["gd_100"]["nll"])
    assert_allclose(run(tumour(150)[0], gradient_descent, 1.0).weights, WORKED["final_table_gd"]["w"])


def test_gradient_descent_crawls_on_a_stretched_column():
    plain = tumour()[0]
    result = run(Objective(plain.design * [1, 1, 100], plain.y), gradient_descent, 0.001)
    assert result.status == "step_limit"
    assert_allclose(result.weights, WORKED["standardization"]["w_unscaled"])


def test_sgd_and_the_perceptron_repeat_the_worked_examples():
    (objective, rng), mistakes = tumour(), []
    noisy = run(objective, sgd, 0.05, rng, max_steps=100)
    assert_allclose(noisy.path[1], WORKED["sgd_100_epochs"]["after_epoch_1"])
    assert_allclose(noisy.weights, WORKED["sgd_100_epochs"]["w"])
    hard = run(objective, perceptron, rng, 1.0, mistakes, max_steps=50)
    assert_allclose(hard.weights, WORKED["perceptron_50_epochs"]["w"])
    assert mistakes == WORKED["perceptron_50_epochs"]["mistakes_per_epoch"]
    assert noisy.status == hard.status == "oscillating"


def test_sgd_and_the_perceptron_repeat_the_final_table():
    objective, rng = tumour(150)[0], np.random.RandomState(123)
    rng.randn(300, 2), rng.rand(300)
    assert_allclose(run(objective, sgd, 0.05, rng, max_steps=100).weights, WORKED["final_table_sgd"]["w"])
    assert_allclose(run(objective, perceptron, rng, max_steps=50).weights, WORKED["final_table_perceptron"]["w"])


def test_sgd_can_yield_every_update_and_a_full_batch_is_gradient_descent():
    objective, rng = tumour()
    updates = list(islice(sgd(objective, ZERO, 0.1, rng, 50, shuffle=False, every_update=True), 4))
    assert_allclose(updates[-1], next(sgd(objective, ZERO, 0.1, rng, 50, shuffle=False)))
    assert_allclose(run(objective, sgd, 1.0, rng, 200).path, run(objective, gradient_descent, 1.0).path)


def test_sgd_with_a_decaying_rate_is_still_settling():
    objective, rng = tumour()
    assert run(objective, sgd, 0.5, rng, 1, True, 1.0, max_steps=100).status == "step_limit"


def test_newton_repeats_the_worked_examples():
    result = run(tumour()[0], newton)
    assert result.status == "converged"
    assert_allclose(result.path, WORKED["irls"]["iterates"][: len(result.path)], atol=1e-10)
    assert_allclose(result.weights, WORKED["irls"]["w"], atol=1e-6)
    steps = WORKED["hours_studied"]["iterates"]
    assert_allclose(run(HOURS, newton).path, [step["w_before"] for step in steps], atol=1e-10)
    assert_allclose(run(tumour(150, l2=[0.2] * 3)[0], newton).weights, WORKED["final_table_map"]["w"], atol=1e-7)


@pytest.mark.parametrize("name", ["newton_diverges_from_zero", "tumour_degree4", "hours"])
def test_pure_newton_diverges_where_step_halving_converges(name):
    data = HARD.get(name, {}).get("data")
    objective, start = (Objective(with_intercept(data["X"]), data["y"]), None) if data else (HOURS, [0, 1])
    pure, damped = run(objective, newton, start=start), run(objective, damped_newton, start=start)
    assert (pure.status, damped.status) == ("diverged", "converged")
    assert np.isfinite(pure.losses).all() and pure.losses[-1] > 100
    assert_allclose(damped.weights, HARD[name]["reference"]["w"] if data else WORKED["hours_studied"]["w"], rtol=1e-4)


@pytest.mark.parametrize("name", sorted(SOLVERS.keys() - {"sgd"}))
def test_every_exact_solver_finds_the_penalized_fit(name):
    objective = tumour(l2=0.05)[0]
    result = run(objective, SOLVERS[name], 1.0, max_steps=2000)
    assert result.status == "converged"
    assert objective.optimality(result.path[-1]) < 1e-8
    expected = fit(objective.design[:, 1:], objective.y, l2=0.05, standardize=False)
    assert_allclose(result.weights, expected.parameters, atol=1e-6)


def test_proximal_gradient_gives_exact_zeros():
    objective = tumour(degree=2, l1=0.05)[0]
    result = run(objective, proximal_gradient, 0.5, max_steps=5000)
    expected = fit(objective.design[:, 1:], objective.y, l1=0.05, standardize=False).parameters
    assert result.status == "converged"
    assert_allclose(result.weights, expected, atol=1e-5)
    assert (result.weights == 0).tolist() == (expected == 0).tolist() != [False] * 6


@pytest.mark.parametrize("name", sorted(SOLVERS.keys() - {"proximal_gradient"}))
def test_a_smooth_solver_refuses_l1(name):
    with pytest.raises(ValueError, match="L1 penalty has none at 0"):
        run(tumour(l1=0.1)[0], SOLVERS[name], 1.0)


def test_the_perceptron_refuses_a_penalty_and_stops_on_separable_rows():
    with pytest.raises(ValueError, match="takes no penalty"):
        run(tumour(l2=0.1)[0], perceptron, np.random.RandomState(0))
    objective, mistakes = Objective(HOURS.design, [0, 0, 0, 1, 1]), []
    result = run(objective, perceptron, np.random.RandomState(0), 1.0, mistakes)
    assert (result.status, result.steps, mistakes[-1]) == ("separated", len(mistakes), 0)


@pytest.mark.parametrize("solver", [newton, damped_newton, lbfgs])
def test_a_singular_hessian_does_no_harm(solver):
    plain = tumour()[0]
    result = run(Objective(np.column_stack([plain.design, plain.design[:, 1], np.zeros(200)]), plain.y), solver)
    assert result.status == "converged"
    assert_allclose(result.losses[-1], WORKED["irls"]["nll"])


def test_step_halving_returns_from_where_there_is_no_curvature():
    assert run(HOURS, damped_newton, start=[0, 1000]).status == "converged"
    assert np.isfinite(list(islice(newton(HOURS, np.array([0, 1000.0])), 10))).all()


@pytest.mark.parametrize(
    ("solver", "rate", "l2", "status"),
    [
        (gradient_descent, 0.001, 0, "step_limit"),
        (gradient_descent, 10, 0, "converged"),
        (gradient_descent, 100, 0, "oscillating"),
        (gradient_descent, 19, 0.1, "oscillating"),
        (gradient_descent, 20.1, 0.1, "diverged"),
        (gradient_descent, 100, 1, "diverged"),
        (gradient_descent, 0, 0, "stalled"),
        (momentum, 3, 0, "step_limit"),
        (momentum, 30, 0.1, "oscillating"),
        (momentum, 39, 0.1, "diverged"),
    ],
)
def test_the_status_tells_what_happened(solver, rate, l2, status):
    assert run(tumour(150, l2=l2)[0], solver, rate).status == status


def test_separation_is_never_called_convergence_unless_a_penalty_holds_the_weights():
    apart = {"design": HOURS.design, "y": [0, 0, 0, 1, 1]}
    assert run(Objective(**apart), newton).status == "separated"
    assert run(Objective(**apart), gradient_descent, 0.1, separated=True).status == "separated"
    assert run(Objective(**apart, l2=0.1), newton, separated=True).status == "converged"
    assert run(Objective(**apart, l2=[0.1, 0]), newton).status == "converged"
    assert run(Objective(HOURS.design, np.ones(5), l2=0.1), newton).status == "separated"


@pytest.mark.parametrize("steps", [20, 40, 60, 100])
def test_momentum_s_dying_wobble_is_not_oscillation(steps):
    assert run(tumour(150, l2=0.01)[0], momentum, 1.0, max_steps=steps).status == "step_limit"


def test_a_start_at_the_minimum_stays_there():
    result = run(HOURS, gradient_descent, 100.0, start=WORKED["hours_studied"]["converged_mle"])
    assert (result.status, result.steps) == ("converged", 0)


@pytest.mark.parametrize("name", SOLVERS)
@pytest.mark.parametrize(("degree", "l2"), [(1, 0), (4, 0), (8, 0), (2, 0.03), (8, 0.03)])
def test_every_run_is_finite_and_its_status_is_borne_out(name, degree, l2):
    objective = tumour(150, degree, l2=l2)[0]
    separated = not l2 and bool(check_separation(objective.design[:, 1:], objective.y))
    best = objective.loss(fit(objective.design[:, 1:], objective.y, l2=l2, standardize=False).parameters)
    for rate in [0.001, 0.3, 10, 100] if "newton" not in name and name != "lbfgs" else [1]:
        result = run(objective, SOLVERS[name], rate, max_steps=100, separated=separated)
        assert np.isfinite(result.path).all() and np.isfinite(result.losses).all()
        assert result.status in ("separated", "diverged") if separated else result.status != "separated"
        if result.status == "converged":
            assert result.losses[-1] - best < 1e-8
        if result.status == "diverged":
            assert "newton" in name or rate * l2 >= 2
        if result.status == "oscillating":
            assert (np.diff(result.losses) > 0).sum() > 5


@pytest.mark.parametrize("solver", [gradient_descent, momentum, sgd, newton, damped_newton, lbfgs, perceptron])
def test_a_solver_is_short_enough_to_read_on_a_page(solver):
    assert len(inspect.getsource(solver).splitlines()) <= 22
