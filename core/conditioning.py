"""How hard a loss is for gradient descent: its longest safe step, and how unequal its curvatures are."""

import numpy as np

from .arrays import Array
from .objective import Objective


def safe_step(objective: Objective) -> float:
    """Any shorter gradient step lowers the logistic loss, from any weights: 2 over the largest curvature anywhere.

    A row's curvature p(1 - p) peaks at p = 1/2, and at zero weights every row is at that peak.
    """
    return float(2 / np.linalg.eigvalsh(objective.hessian(np.zeros(objective.size)))[-1])


def condition_number(hessian: Array) -> float:
    """The largest curvature over the smallest: 1 for a round bowl, and infinite if some direction is flat."""
    flattest, *_, steepest = np.linalg.eigvalsh(hessian)
    return float(steepest / flattest) if flattest > 1e-15 * steepest else np.inf
