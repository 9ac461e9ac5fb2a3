"""The loss with the intercept held fixed: the slice that is often drawn, and whose lowest point is not the fit."""

import numpy as np

from .arrays import Array
from .linalg import solve
from .objective import Objective
from .solvers import halve_until_better


def slice_minimum(objective: Objective, intercept: float, steps: int = 25) -> Array:
    """The weights, intercept first, that are best for this intercept: Newton's method on all the others."""
    w = np.append(intercept, np.zeros(objective.size - 1))
    loss = objective.loss(w)
    for _ in range(steps):
        gradient, hessian = objective.derivatives(w)
        step = np.append(0.0, solve(hessian[1:, 1:], gradient[1:]))
        w, loss = halve_until_better(objective, w, loss, step, gradient.dot(step))
    return w
