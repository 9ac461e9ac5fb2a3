"""The tuned solver behind `fit`: Newton's method, spending as few passes over the data as it can.

- On many rows it first fits a sample, which gives a close start and a Hessian that is nearly right.
- It keeps a Hessian, corrected as in BFGS, for as long as that is cheaper than working out a new one.
- It works out the loss only when the gradient cannot show that a step went downhill.
- With an L1 penalty each step is a small lasso problem, and only the columns in play are touched.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from .arrays import Array
from .families import LOGIT, OtherLink
from .lasso import lasso_step
from .linalg import exceeds, solve
from .objective import Objective
from .solvers import halve_until_better


class Move(NamedTuple):
    """The solver is at w, and means to go to w - step."""

    w: Array
    step: Array
    size: float  # the largest change in a weight, against 1 + that weight's size
    gain: float  # the fall in the objective that the slope promises
    hessian: Array
    fresh: bool  # whether the Hessian is the true one at w


def quick_newton(objective: Objective, w: Array, hessian: Array | None = None, stretch: bool = False) -> Iterator[Move]:
    """Moves from w, beginning with `hessian` if one is given. `stretch` is for a start that ignores the features."""
    price = hessian_price(objective)
    fresh, previous = hessian is None or not price, math.inf
    gradient, H = objective.derivatives(w) if hessian is None or fresh else (objective.gradient(w), hessian)
    while True:
        step, l1_gain = _direction(objective, w, gradient, H)
        size, gain = float((np.abs(step) / (np.abs(w) + 1.0)).max()), float(gradient.dot(step)) + l1_gain
        yield Move(w, step, size, gain, H, fresh)
        fresh = not price or _worth_a_hessian(size, size if fresh else size / previous, price)
        share = min(1.0, 10 / (size or 1))
        if stretch:
            # From such a start the gain is R², and the step falls short of LDA's weights by the factor 1 - R².
            share, stretch = share / max(1 - gain / objective.outputs, 0.25), False
        if share != 1:
            step, gain = share * step, share * gain
            l1_gain = _l1_gain(objective, w, step)
        new_w = w - step
        new_gradient, new_H = objective.derivatives(new_w) if fresh else (objective.gradient(new_w), H)
        most_lost = -float(new_gradient.dot(step)) - l1_gain  # a convex loss lies above its tangent at the new point
        if not most_lost <= min(gain / 2, 0.02) and gain > 1e-15:
            checked, _ = halve_until_better(objective, w, objective.loss(w), step, gain)
            if (checked != new_w).any():
                new_w, fresh = checked, True
                new_gradient, new_H = objective.derivatives(new_w)
        H = new_H if fresh else _corrected(H, step, gradient - new_gradient)
        w, gradient, previous = new_w, new_gradient, size


def hessian_price(objective: Objective) -> float:
    """What a Hessian costs, in gradients. On few rows it is lost in the cost of calling NumPy at all."""
    return 0.0 if len(objective.y) * objective.size**2 < 200_000 else 1 + objective.size / 10


def first_guess(objective: Objective) -> tuple[Array, Array | None, bool]:
    """Where to begin, a Hessian for there if one was found, and whether that showed that the classes overlap."""
    sample = _sample(objective)
    if sample is not None:
        w, hessian, overlap = first_guess(sample)
        for move in islice(quick_newton(sample, w, hessian, stretch=can_stretch(sample, hessian)), 12):
            if move.size < 0.1 and not move.fresh:
                move = next(quick_newton(sample, move.w - move.step))  # only a true Hessian is worth handing on
            if move.size < 0.1:
                # Rows that overlap go on overlapping, whatever rows are added.
                return move.w - move.step, move.hessian, overlap or proves_overlap(sample, move)
    w = np.zeros((objective.outputs, objective.design.shape[1]))
    rates = objective.shares.dot(objective.y)
    if objective.family is LOGIT:
        w[0, 0] = math.log(rates / (1 - rates)) if 0 < rates < 1 else 0.0
    elif objective.softmax:
        k, log_rates = getattr(objective.family, "reference", None), np.log(rates)
        w[:, 0] = log_rates - log_rates.mean() if k is None else np.delete(log_rates - log_rates[k], k)
    return w.ravel(), None, False


def can_stretch(objective: Objective, hessian: Array | None) -> bool:
    return hessian is None and not objective.has_l1 and not isinstance(objective.family, OtherLink)


def proves_overlap(objective: Objective, move: Move) -> bool:
    """Does this Newton step show that the classes do not separate?

    The quadratic model predicts each row's slope after the step, and those slopes times the rows sum to exactly 0. If
    the step is so short that no slope changes sign, every row is balanced by the others, and so no direction can favour
    some rows and harm none. It takes a Hessian that is far from singular to trust the step.
    """
    if objective.penalized or not move.fresh or not exceeds(move.hessian, 1e-10):
        return False
    limit = 1e-3 if isinstance(objective.family, OtherLink) else 0.9 if objective.family is LOGIT else 0.45
    return bool(np.abs(objective.scores(move.step)).max() < limit)


def _direction(objective: Objective, w: Array, gradient: Array, hessian: Array) -> tuple[Array, float]:
    if objective.softmax and objective.outputs == objective.y.shape[1]:
        # Adding one number to all K intercepts changes nothing. Curvature that way keeps rounding from drifting there.
        d = objective.design.shape[1]
        if objective.l2[0] == 0 and objective.l1[0] == 0:
            hessian = hessian.copy()
            hessian[::d, ::d] += 1 / objective.outputs**2
    if not objective.has_l1:
        return solve(hessian, gradient), 0.0
    step = lasso_step(hessian, gradient, w, objective.l1)
    return step, _l1_gain(objective, w, step)


def _l1_gain(objective: Objective, w: Array, step: Array) -> float:
    return float(objective.l1.dot(np.abs(w) - np.abs(w - step))) if objective.has_l1 else 0.0


def _worth_a_hessian(size: float, rate: float, price: float) -> bool:
    """With the old Hessian each step would be `rate` times the last. With a new one, three or so would finish."""
    if size > 0.25 or rate > 0.7:
        return True
    return rate > 0 and math.log(1e-7 / size) / math.log(rate) > price + 3.5


def _corrected(hessian: Array, move: Array, change: Array) -> Array:
    """The BFGS update: the nearest Hessian by which this move makes this change in the gradient."""
    expected = hessian.dot(move)
    seen, foreseen = move.dot(change), move.dot(expected)
    if not seen > 0.01 * foreseen > 1e-24:
        return hessian
    return hessian + np.array([change / seen, expected / -foreseen]).T @ np.array([change, expected])


def _sample(objective: Objective) -> Objective | None:
    """An eighth or so of the rows, spread over each class, with more than their share of a rare class."""
    n, y = len(objective.y), objective.y
    wanted = max(n // 8, 40 * objective.size, 1000)
    if n < 4 * wanted:
        return None
    groups = [mask.nonzero()[0] for mask in (y.T > 0.5 if objective.softmax else (y <= 0.5, y > 0.5))]
    rows, stands_for = [], []
    for group in filter(len, groups):
        taken = min(len(group), max(len(group) * wanted // n, wanted // (2 * len(groups))))
        # One from each stretch of the group, at an uneven place, so that no cycle in the rows lines up with the picks.
        places = np.arange(taken) + np.arange(taken) * 0.6180339887 % 1
        rows.append(group[(places * (len(group) / taken)).astype(np.intp)])
        stands_for.append(np.full(taken, len(group) / taken))
    return objective.on_rows(np.concatenate(rows), np.concatenate(stands_for))
