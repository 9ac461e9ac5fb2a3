"""Firth's bias reduction: maximize the likelihood times √det(information), which is Jeffreys' prior.

The information vanishes as the weights grow, so the fit is finite even when the classes separate.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .driver import Run, Status, descend
from .families import LOGIT, sigmoid
from .linalg import exceeds, solve
from .objective import Objective
from .rows import weighted_gram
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
        """The plain gradient of rows that each gain their leverage in cases, half of them events."""
        leverage = np.square(self._hat_root(w)).sum(axis=1)
        return self.likelihood.gradient(w) + (leverage * (sigmoid(self.scores(w)) - 0.5)) @ self.design / self.total

    def hessian(self, w: Array) -> Array:
        """The term is not convex. Where it spoils the Hessian, or is dear, the leverages are taken as fixed."""
        X, U, scores = self.design, self._hat_root(w), self.scores(w)
        curvature, leverage = LOGIT.curvature(scores), np.square(U).sum(axis=1)
        fixed = weighted_gram(X, (self.shares + leverage / self.total) * curvature)
        if len(X) * self.size**3 > 1e9:
            return fixed
        skew = -np.tanh(scores / 2)  # 1 - 2p, the slope of log p(1 - p)
        change = np.array([((U.T * (skew * column)) @ U).ravel() for column in X.T])  # of the information, by each w
        exact = fixed - ((X.T * (leverage * skew**2)) @ X - change @ change.T) / (2 * self.total)
        return exact if exceeds(exact, 0.0) else fixed

    def derivatives(self, w: Array, rough: bool = False) -> tuple[Array, Array]:
        return self.gradient(w), self.hessian(w)

    def _hat_root(self, w: Array) -> Array:
        """U such that UUᵀ is the hat matrix, whose diagonal holds the leverages."""
        rows = self.design * np.sqrt(self.shares * LOGIT.curvature(self.scores(w)))[:, None]
        values, axes = np.linalg.eigh(rows.T @ rows)
        return rows @ (axes / np.sqrt(np.maximum(values, 1e-16 * values[-1] + 1e-300)))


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
    run = descend(objective, start, steps, max_steps=max_steps, tolerance=tolerance, separated=False)
    if run.status is not Status.CONVERGED:  # rounding in the determinant can hide the last of the gain
        gradient, hessian = objective.derivatives(run.weights)
        if objective.total * abs(gradient.dot(solve(hessian, gradient))) < 1e-10:
            return Run(run.path, run.losses, Status.CONVERGED)
    return run
