"""Where the tuned solver begins: at the classes' base rates, or on many rows, at the fit to a sample."""

import math
from itertools import islice

import numpy as np

from .arrays import Array
from .families import LOGIT, Softmax
from .linalg import add_to_diagonal, largest
from .objective import Objective
from .quick import Start, direction, quick_newton, thrifty_derivatives
from .rank import column_gram
from .rows import spread_out


def first_guess(objective: Objective, gram: Array | None = None) -> Start:
    rates = objective.shares.dot(objective.y)
    start, sample = _base_rates(objective, rates, gram), _sample(objective, rates)
    if sample is None:
        return start
    derivatives = thrifty_derivatives(sample)
    for move in islice(quick_newton(sample, start), 12):
        if move.size < 0.25:
            w = move.w - move.step
            gradient, hessian = derivatives(w)
            step = direction(sample, w, gradient, hessian)[0]
            size = largest(step / np.hypot(w, 1.0))
            if size < 0.25 and gradient.dot(step) > 1e-3 * size**2:  # or else the sample separates, and misleads
                return Start(w - step, hessian)
    return start


def _base_rates(objective: Objective, rates: Array, gram: Array | None) -> Start:
    """With no features in play all rows have one curvature, so the Hessian is a multiple of the Gram matrix."""
    w, family = np.zeros(objective.size), objective.family
    if not (isinstance(family, Softmax) or (family is LOGIT and 0 < rates < 1)):
        return Start(w)
    gram = column_gram(objective.design) if gram is None else gram
    if isinstance(family, Softmax):
        scores, k = np.log(rates), family.reference
        w[:: len(gram)] = scores - scores.mean() if k is None else np.delete(scores - scores[k], k)
        hessian = np.kron(family.curvature(w[None, :: len(gram)])[0], gram)
    else:
        w[0], hessian = math.log(rates / (1 - rates)), rates * (1 - rates) * gram
    return Start(w, add_to_diagonal(hessian, objective.l2) if objective.has_l2 else hessian, blank=True)


def _sample(objective: Objective, rates: Array) -> Objective | None:
    """From a twelfth to a quarter of the rows, with more than their share of a rare class. None if that is too few."""
    n, y = len(objective.y), objective.y
    wanted = min(max(500 * objective.size, n // 12), n // 4)
    if wanted < max(100 * objective.design.shape[1], 25 * objective.size, 2000):
        return None
    if min(np.min(rates), np.min(1 - rates)) * np.size(rates) > 0.2:
        return objective.on_rows(spread_out(n, wanted))
    groups = [mask.nonzero()[0] for mask in (y.T > 0.5 if objective.softmax else (y <= 0.5, y > 0.5))]
    rows, stands_for = [], []
    for group in filter(len, groups):
        taken = min(len(group), max(len(group) * wanted // n, wanted // (2 * len(groups))))
        rows.append(group[spread_out(len(group), taken)])
        stands_for.append(np.full(taken, len(group) / taken))
    return objective.on_rows(np.concatenate(rows), np.concatenate(stands_for))
