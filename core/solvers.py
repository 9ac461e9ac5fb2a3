"""Solvers: each one yields better and better weights. When to stop, and what came of it, is the driver's business."""

from collections import deque
from collections.abc import Iterator
from itertools import count

import numpy as np

from .arrays import Array
from .linalg import solve
from .objective import Objective, shrink

Steps = Iterator[Array]
Random = np.random.Generator | np.random.RandomState


def gradient_descent(objective: Objective, w: Array, rate: float) -> Steps:
    """Step straight downhill."""
    require_smooth(objective)
    while True:
        w = w - rate * objective.gradient(w)
        yield w


def momentum(objective: Objective, w: Array, rate: float, beta: float = 0.9) -> Steps:
    """Roll downhill like a heavy ball, which keeps the share `beta` of its velocity."""
    require_smooth(objective)
    velocity = np.zeros(len(w))
    while True:
        velocity = beta * velocity - rate * objective.gradient(w)
        w = w + velocity
        yield w


def sgd(
    objective: Objective,
    w: Array,
    rate: float,
    rng: Random,
    batch_size: int = 1,
    shuffle: bool = True,
    decay: float = 0.0,
    every_update: bool = False,
) -> Steps:
    """Step downhill as a few rows see it. Yields after each pass over the data, or after every update."""
    require_smooth(objective)
    n = len(objective.y)
    for passes in count():
        step_size = np.full(len(w), rate / (1 + decay * passes))
        for batch in objective.batches(rng.permutation(n) if shuffle else np.arange(n), batch_size):
            w = w - step_size * objective.batch_gradient(w, batch)
            if every_update:
                yield w
        if not every_update:
            yield w


def newton(objective: Objective, w: Array) -> Steps:
    """Jump to the bottom of the quadratic that matches the loss here. Also known as IRLS."""
    require_smooth(objective)
    while True:
        gradient, hessian = objective.derivatives(w)
        w = w - solve(hessian, gradient)
        yield w


def damped_newton(objective: Objective, w: Array) -> Steps:
    """Newton's step, halved until the loss falls."""
    require_smooth(objective)
    loss = objective.loss(w)
    while True:
        gradient, hessian = objective.derivatives(w)
        step = solve(hessian, gradient)
        w, loss = halve_until_better(objective, w, loss, step, gradient.dot(step))
        yield w


def lbfgs(objective: Objective, w: Array, memory: int = 10) -> Steps:
    """Newton's step without the Hessian: learn the curvature from how the gradient changed over the last few moves."""
    require_smooth(objective)
    history: deque[tuple[Array, Array, float]] = deque(maxlen=memory)
    loss, gradient, scale = objective.loss(w), objective.gradient(w), 1.0
    while True:
        step, shares = gradient, []
        for move, change, curvature in reversed(history):
            shares.append(move.dot(step) / curvature)
            step = step - shares[-1] * change
        step = scale * step
        for move, change, curvature in history:
            step = step + (shares.pop() - change.dot(step) / curvature) * move
        old_w, old_gradient = w, gradient
        w, loss = halve_until_better(objective, w, loss, step, gradient.dot(step))
        yield w
        gradient = objective.gradient(w)
        move, change = w - old_w, gradient - old_gradient
        if move.dot(change) > 1e-100:
            history.append((move, change, move.dot(change)))
            scale = move.dot(change) / change.dot(change)


def perceptron(
    objective: Objective, w: Array, rng: Random, rate: float = 1.0, mistakes: list[int] | None = None
) -> Steps:
    """SGD with hard predictions: only a mistake moves w. Yields after each pass, and adds its count to `mistakes`."""
    if objective.penalized:
        raise ValueError("The perceptron takes no penalty: it counts mistakes, and has no loss to add one to.")
    while True:
        wrong = 0
        for x, y, weight in objective.batches(rng.permutation(len(objective.y)), 1):
            error = (1.0 if x.dot(w) > 0 else 0.0) - y
            if error and weight:
                w = w - (rate * weight * error) * x
                wrong += 1
        if mistakes is not None:
            mistakes.append(wrong)
        yield w
        if not wrong:
            return


def proximal_gradient(objective: Objective, w: Array, rate: float) -> Steps:
    """Step downhill, then shrink every weight towards 0. One that would cross 0 stops there: L1's exact zeros."""
    pull = rate * objective.l1
    while True:
        w = shrink(w - rate * objective.gradient(w), pull)
        yield w


def halve_until_better(objective: Objective, w: Array, loss: float, step: Array, gain: float) -> tuple[Array, float]:
    """The first of w - step, w - step/2, ... that makes some of the `gain` that the slope promises, and its loss."""
    for halvings in range(300):
        share = 0.5**halvings
        trial = w - share * step
        trial_loss = objective.loss(trial)
        if trial_loss <= loss * (1 + 1e-14) - 1e-4 * share * max(gain, 0):  # near the minimum, rounding hides the gain
            return trial, trial_loss
    return w, loss


def require_smooth(objective: Objective) -> None:
    if objective.has_l1:
        raise ValueError("This solver needs a gradient, and the L1 penalty has none at 0. Use proximal gradient.")
