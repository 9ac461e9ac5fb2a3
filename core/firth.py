"""Firth's bias reduction: maximize the likelihood times √det(information), which is Jeffreys' prior.

The information vanishes as the weights grow, so the fit is finite even when the classes separate.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .driver import Run, descend
from .families import LOGIT
from .linalg import exceeds
from .objective import Objective
from .solvers import damped_newton
from .valleys import deeper_valley


class FirthObjective(Objective):
    """The logit's mean loss - log det(information) / 2n. `likelihood` is the objective without that term."""

    def __init__(self, likelihood: Objective) -> None:
        super().__init__(likelihood.design, likelihood.y, weights=likelihood.weights)
        self.likelihood = likelihood

    def loss(self, w: ArrayLike) -> Any:
        w = np.asarray(w, dtype=float)
        if w.ndim > 1:
            return np.array([self.loss(row) for row in w])
        sign, log_det = np.linalg.slogdet(self.likelihood.derivatives(w)[1])
        return self.likelihood.loss(w) - log_det / (2 * self.total) if sign > 0 else np.inf

    def gradient(self, w: Array) -> Array:
        return self._terms(w, exact=False)[0]

    def hessian(self, w: Array) -> Array:
        return self.derivatives(w)[1]

    def derivatives(self, w: Array, rough: bool = False) -> tuple[Array, Array]:
        """The term is not convex. Where it spoils the Hessian, or is dear and small, the information stands in."""
        return self._terms(w, exact=len(self.y) * self.size**3 < 1e9)

    def _terms(self, w: Array, exact: bool) -> tuple[Array, Array]:
        X, scores = self.design, self.scores(w)
        gradient, information = self.likelihood.derivatives(w)
        curvature, skew = LOGIT.curvature(scores), -np.tanh(scores / 2)  # p(1 - p), and its logarithm's slope 1 - 2p
        values, axes = np.linalg.eigh(information)
        U = X @ (axes / np.sqrt(np.maximum(values, 1e-16 * values[-1] + 1e-300)))
        U *= np.sqrt(self.shares * curvature)[:, None]
        leverage = np.einsum("ij,ij->i", U, U)  # UUᵀ is the hat matrix
        gradient = gradient - (leverage * skew) @ X / (2 * self.total)
        if not exact:
            return gradient, information
        change = np.array([((U.T * (skew * column)) @ U).ravel() for column in X.T])  # of the information, by each w
        bend = (X.T * (leverage * (1 - 6 * curvature))) @ X - change @ change.T
        hessian = information - bend / (2 * self.total)
        return gradient, hessian if exceeds(hessian, 0.0) else information


def deepest(objective: FirthObjective) -> Run:
    """Go downhill from 0, and again from any deeper valley that turns up."""
    run = settle(objective, np.zeros(objective.size))
    while (start := deeper_valley(objective, run.weights)) is not None:
        other = settle(objective, start)
        if not other.losses[-1] < run.losses[-1]:
            break
        run = other
    if objective.total > 1000:  # Firth's term is a 1/n part of the mean, and on separated data it decides the fit
        more = settle(objective, run.weights, 10, max(1e-8 / objective.total, 1e-17))
        run = Run(np.vstack([run.path, more.path[1:]]), np.append(run.losses, more.losses[1:]), run.status)
    return run


def settle(objective: FirthObjective, start: Array, max_steps: int = 500, tolerance: float = 1e-11) -> Run:
    """The run to the bottom of the valley that `start` is in."""
    steps = damped_newton(objective, start)
    return descend(objective, start, steps, max_steps=max_steps, tolerance=tolerance, separated=False)
