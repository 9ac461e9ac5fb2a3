"""The tuned solver behind `fit`: Newton's method, spending as few passes over the data as it can.

- It keeps a Hessian, corrected by what each step shows, for as long as that is cheaper than working out a new one.
- It works out the loss only when the gradient cannot show that a step went downhill.
- With an L1 penalty, each step is a small lasso problem.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from .arrays import Array
from .lasso import lasso_step
from .linalg import exceeds, largest, solve
from .objective import Objective
from .solvers import halve_until_better


class Start(NamedTuple):
    w: Array
    hessian: Array | None = None  # roughly the one at w
    blank: bool = False  # whether w is the best logit or softmax fit that ignores the features


class Move(NamedTuple):
    """The solver is at w, and means to go to w - step."""

    w: Array
    step: Array
    size: float  # the largest change in a weight, against that weight's size or 1
    rate: float  # what share of the last step each has lately been; 0 at first
    gain: float  # the fall in the objective that the slope promises
    gradient: Array
    hessian: Array
    fresh: bool  # whether the Hessian is the true one at w
    age: int  # how many steps it has served before


def quick_newton(objective: Objective, start: Start) -> Iterator[Move]:
    (w, hessian, blank), price = start, hessian_price(objective)
    derivatives = thrifty_derivatives(objective) if price > 2 else objective.derivatives
    fresh = hessian is None or not (price or blank)
    gradient, H = derivatives(w) if hessian is None or fresh else (objective.gradient(w), hessian)
    previous, least_gain, rate, age = math.inf, math.inf, 0.0, 0
    while True:
        step, l1_gain = direction(objective, w, gradient, H)
        gain = float(gradient.dot(step)) + l1_gain
        if blank and not objective.has_l1:
            # Here the gain is R². A fit that explains that much is surer, and has less curvature by the factor 1 - R².
            rest = max(1 - gain / objective.outputs, 0.25)
            H, step, gain = H * rest, step / rest, gain / rest
        size = largest(step / np.hypot(w, 1.0))
        # With an old Hessian the steps shrink by fits and starts, so one good step is not taken for the rule.
        rate = size / previous if fresh or age < 2 else max(size / previous, math.sqrt(rate * size / previous))
        yield Move(w, step, size, rate, gain, gradient, H, fresh, 0 if fresh else age)
        age = 1 if fresh else age + 1
        fresh = not price or _worth_a_hessian(size, size if fresh else rate, age, price)
        if size > 10:
            step, gain = step * (10 / size), gain * (10 / size)
            l1_gain = _l1_gain(objective, w, step)
        new_w = w - step
        new_gradient, new_H = derivatives(new_w) if fresh else (objective.gradient(new_w), H)
        most_lost = -float(new_gradient.dot(step)) - l1_gain  # a convex loss lies above its tangent at the new point
        # A step that might go uphill is trusted only while the gains fall fast. Otherwise Newton can go in circles.
        risk = gain if blank else min(gain / 2, 0.02) if gain < 0.7 * least_gain else 0.0
        least_gain = min(least_gain, gain)
        if not most_lost <= risk and abs(gain) > 1e-15:
            checked, _ = halve_until_better(objective, w, objective.loss(w), step, gain)
            if (checked != new_w).any():
                new_w, fresh = checked, True
                new_gradient, new_H = derivatives(new_w)
        H = new_H if fresh else _corrected(H, step, gradient - new_gradient)
        w, gradient, previous, blank = new_w, new_gradient, size or math.inf, False


def thrifty_derivatives(objective: Objective) -> Callable[[Array], tuple[Array, Array]]:
    """`objective.derivatives`, in single precision until a Hessian turns up that is too near singular for it."""
    rough = len(objective.y) * objective.size**2 > 5_000_000

    def derivatives(w: Array) -> tuple[Array, Array]:
        nonlocal rough
        gradient, hessian = objective.derivatives(w, rough)
        if rough and not exceeds(anchored(objective, hessian), 0.0, share=2e-4):
            rough = False
            return objective.derivatives(w)
        return gradient, hessian

    return derivatives


def hessian_price(objective: Objective) -> float:
    """What a Hessian costs, in gradients. On few rows it is lost in the cost of calling NumPy at all."""
    n, size = len(objective.y), objective.size
    return 0.0 if n * (size + 6) ** 2 < 1_500_000 else (1 + size / 8) * n / (n + 5 * size)


def anchored(objective: Objective, hessian: Array) -> Array:
    """Adding one number to a column's weight in all K classes changes no probability, so rounding could drift that way.

    Curvature along it stops the drift. Without L1 the best such weights sum to 0, as they do at the start.
    """
    K, d = objective.outputs, objective.design.shape[1]
    if not (objective.softmax and objective.y.shape[1] == K):
        return hessian
    amounts = hessian.diagonal().reshape(K, d).sum(axis=0) * (objective.l1[:d] == 0) / K**2
    return (hessian.reshape(K, d, K, d) + np.diag(amounts)[:, None]).reshape(hessian.shape)


def direction(objective: Objective, w: Array, gradient: Array, hessian: Array) -> tuple[Array, float]:
    """The step to the minimum of the quadratic model, and how much it takes off the L1 term."""
    hessian = anchored(objective, hessian)
    if not objective.has_l1:
        return solve(hessian, gradient), 0.0
    step = lasso_step(hessian, gradient, w, objective.l1)
    return step, _l1_gain(objective, w, step)


def _l1_gain(objective: Objective, w: Array, step: Array) -> float:
    return float(objective.l1.dot(np.abs(w) - np.abs(w - step))) if objective.has_l1 else 0.0


def _worth_a_hessian(size: float, rate: float, age: int, price: float) -> bool:
    """With a Hessian that has served `age` steps, each is `rate` times the last. With a new one, three would finish."""
    if age < price / 3:
        return False
    if size > 0.25 or rate > 0.7:
        return True
    return rate > 0 and math.log(1e-7 / size) / math.log(rate) > price + 3.5


def _corrected(hessian: Array, move: Array, change: Array) -> Array:
    """The BFGS update: the nearest Hessian by which this move makes this change in the gradient."""
    expected = hessian.dot(move)
    seen, foreseen = move.dot(change), move.dot(expected)
    if not seen > 0.01 * foreseen > 1e-24:
        return hessian
    return hessian + np.array([change / seen, expected / -foreseen]).T.dot(np.array([change, expected]))
