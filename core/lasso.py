"""The step of proximal Newton: the exact minimum of a quadratic plus an L1 penalty."""

import numpy as np

from .arrays import Array
from .linalg import add_to_diagonal


def lasso_step(hessian: Array, gradient: Array, w: Array, l1: Array) -> Array:
    """The step s that minimizes -gradient·s + sᵀ hessian s / 2 + Σ l1 |w - s|.

    Once it is known which weights are 0, and the signs of the others, the L1 term is linear and one solve finds the
    minimum. So guess from w, solve, and mend the guess: let in the zeros that are pulled harder than l1 holds them,
    and stop a weight at 0 if it would change sign.
    """
    # With dependent columns, this makes the step long in place of infinite, and the first change of sign cuts it short.
    H = add_to_diagonal(hessian.copy(), 1e-13 * hessian.diagonal() + 1e-30)
    x, slope, free = w, gradient, l1 == 0
    signs, solved = np.sign(w), False
    for attempt in range(20 * len(w) + 20):
        if solved or attempt == 0:
            pulled = (np.abs(slope) > l1 * (1 + 1e-10)) & (signs == 0) & ~free
            if solved and not np.count_nonzero(pulled):
                break
            signs = np.where(pulled, -np.sign(slope), signs)
        active = ((signs != 0) | free).nonzero()[0]
        target = x.copy()
        target[active] -= np.linalg.solve(H.take(active, 0).take(active, 1), (slope + l1 * signs)[active])
        crossing = (target * signs * l1 < 0).nonzero()[0]
        solved = not len(crossing)
        if not solved:
            reach = x[crossing] / (x[crossing] - target[crossing])
            first = crossing[reach == reach.min()]
            target = x + reach.min() * (target - x)
            target[first] = signs[first] = 0.0
        x, slope = target, gradient + H @ (target - w)
    return w - x
