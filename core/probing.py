"""Probing a loss: its slope by finite differences, and the bottom of a slice through it."""

import numpy as np

from .arrays import Array
from .linalg import solve
from .objective import Objective
from .solvers import halve_until_better


def finite_differences(objective: Objective, w: Array, nudge: float = 1e-5) -> Array:
    """The gradient without calculus: nudge each weight up and down, and see how far the loss moves."""
    return np.array([objective.loss(w + e) - objective.loss(w - e) for e in nudge * np.eye(len(w))]) / (2 * nudge)


def slice_minimum(objective: Objective, intercept: float) -> Array:
    """The weights of least loss with the intercept held fixed, by Newton's method. The classes must overlap."""
    w = np.append(intercept, np.zeros(objective.size - 1))
    loss = objective.loss(w)
    for _ in range(50):
        gradient, hessian = objective.derivatives(w)
        if np.abs(gradient[1:]).max() < 1e-8:
            break
        step = np.append(0.0, solve(hessian[1:, 1:], gradient[1:]))
        w, loss = halve_until_better(objective, w, loss, step, gradient.dot(step))
    return w
