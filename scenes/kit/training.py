"""The solvers that pages offer, and how a run ended, in plain words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import core
from core import Objective, Run, Status
from core.arrays import Array
from scenes.kit.frame import Note, Play
from scenes.kit.words import count, figures

TOLERANCE = 1e-6


@dataclass(frozen=True)
class Solver:
    title: str
    function: Callable[..., Any]
    max_steps: int
    has_rate: bool = True
    shuffles: bool = False
    """It visits the rows in random order, and one step of its path is a pass over them all."""

    def count(self, steps: int) -> str:
        return count(steps, "pass", "passes") if self.shuffles else count(steps, "step")


SOLVERS = {
    "gd": Solver("Gradient descent", core.gradient_descent, 300),
    "momentum": Solver("Momentum", core.momentum, 300),
    "sgd": Solver("SGD", core.sgd, 50, shuffles=True),
    "newton": Solver("Newton (IRLS)", core.newton, 25, has_rate=False),
    "damped": Solver("Newton, step halving", core.damped_newton, 40, has_rate=False),
    "lbfgs": Solver("L-BFGS", core.lbfgs, 150, has_rate=False),
    "perceptron": Solver("Perceptron", core.perceptron, 30, has_rate=False, shuffles=True),
    "proximal": Solver("Proximal gradient", core.proximal_gradient, 300),
}


def train(
    name: str,
    objective: Objective,
    rate: float,
    separated: bool | None = None,
    *,
    start: Array | None = None,
    max_steps: int | None = None,
    tolerance: float = TOLERANCE,
    **options: Any,
) -> Run:
    """Run a solver from `start`, or from zero. The shuffle is seeded, so the same settings give the same path."""
    solver, w = SOLVERS[name], np.zeros(objective.size) if start is None else start
    given = {"rate": rate} if solver.has_rate else {}
    shuffle = {"rng": np.random.default_rng(0)} if solver.shuffles else {}
    steps = solver.function(objective, w, **(given | shuffle | options))
    limit = max_steps or solver.max_steps
    return core.descend(objective, w, steps, max_steps=limit, tolerance=tolerance, separated=separated)


def play(step: int, last: int, unit: str = "Step") -> Play:
    """A play bar that takes a few seconds, however long the run."""
    return Play(min(step, last), last, max(1.5, last / 7), unit)


def ending(name: str, run: Run, objective: Objective, rate: float) -> Note:
    """What happened, and what to try."""
    solver = SOLVERS[name]
    steps = solver.count(run.steps)
    if name == "perceptron":
        return _perceptron_ending(run, objective, steps)
    match run.status:
        case Status.CONVERGED:
            lowest = "The loss plus the penalty" if objective.penalized else "The loss"
            return Note(
                f"Converged in {steps}.", f"{lowest} is at its lowest: no change of weights would help.", "good"
            )
        case Status.SEPARATED:
            text = (
                "A boundary puts no training row on the wrong side, so larger weights always lower the loss. "
                "The log-loss only shows where the solver stopped. Add a penalty."
            )
            return Note("Separated: there is no best fit.", text, "warn")
        case Status.DIVERGED if solver.has_rate:
            product = figures(rate * objective.l2.max(), 2)
            text = f"Step size × L2 strength is {product}, so each step overshoots by more than the last. Lower either."
            return Note("Diverged.", text if objective.has_l2 else "The steps are far too long. Shorten them.", "bad")
        case Status.DIVERGED:
            text = "A full step overshot to where the loss is nearly flat, and the next was wilder. Try step halving."
            return Note("Diverged.", text, "bad")
        case Status.OSCILLATING | Status.STEP_LIMIT if name == "sgd":
            text = "Each batch pulls its own way, so at a constant step size SGD never settles. Try a smaller one."
            if run.status is Status.OSCILLATING:
                return Note(f"Still jittering after {steps}.", text, "warn")
        case Status.OSCILLATING:
            cure = "Try a smaller step size." if solver.has_rate else "Try step halving."
            return Note("Oscillating.", f"Each step jumps over the valley, so the loss never settles. {cure}", "bad")
        case Status.STALLED:
            text = "The weights stopped moving short of the minimum. Try standardized features, or another solver."
            return Note(f"Stalled after {steps}.", text, "warn")
    if run.losses[-1] > run.losses[0]:
        cure = "Try a smaller step size." if solver.has_rate else "Try step halving."
        return Note(
            f"Not converged after {steps}.", f"It overshot, and the loss is still above its start. {cure}", "bad"
        )
    cure = "Try another step size, or Newton's method." if solver.has_rate else "A small penalty would speed it up."
    return Note(f"Not converged after {steps}.", f"It was still on its way when its steps ran out. {cure}", "warn")


def _perceptron_ending(run: Run, objective: Objective, steps: str) -> Note:
    if ((objective.scores(run.weights) > 0) == objective.y).all():
        text = "It makes no more mistakes, so it stops at the first boundary that works. It gives no probabilities."
        return Note(f"Stopped after {steps}.", text, "good")
    if run.status is Status.SEPARATED:
        text = "No row has to be on the wrong side, but the gap between the classes is too thin to find so soon."
        return Note(f"Still making mistakes after {steps}.", text, "warn")
    text = "The classes overlap, so some row is always wrong and moves the boundary again. It gives no probabilities."
    return Note("The perceptron never settles.", text, "warn")
