"""The profile likelihood: the cost of holding some coefficients at other values, with the rest refitted."""

from math import inf, nan, sqrt

import numpy as np

from .arrays import Array
from .linalg import solve
from .objective import Objective
from .solvers import halve_until_better


class Likelihood:
    """An objective around its minimum `best`, whose covariance is `root @ root.T`.

    A cost is a rise in deviance. A search that does not settle gives NaN, never its last guess.
    """

    def __init__(self, objective: Objective, best: Array, root: Array) -> None:
        self.objective, self.best, self.root = objective, best, root
        self.least = objective.loss(best)

    def cost_of_zeros(self, A: Array) -> float:
        """The likelihood-ratio statistic for A @ w = 0."""
        held, free = self._axes(A)
        nearest = self.best - held @ np.linalg.solve(A @ held, A @ self.best)
        # Far from the minimum the quadratic's guess can be wild. All zeros also meets the hypothesis, and never is.
        return self._cost(self._refit(*self._better_of(nearest, np.zeros(len(nearest))), free)[1])

    def reach(self, a: Array, z: float) -> float:
        """How far a @ w can rise before the cost is z². Newton's method on √cost, which is nearly a straight line."""
        held, free = self._axes(a[None])
        error = float(a @ held[:, 0])
        along = heading = held[:, 0] * np.sign(error)
        w, at, t, low, high = self.best, 0.0, z, 0.0, inf  # in standard errors
        for _ in range(200):
            guess, loss = self._better_of(w + (t - at) * heading, self.best + (w - self.best) * t / at if at else None)
            if t > at and self._cost(loss) > 10 + 2 * z * z:  # too wild a start for a refit: go half as far
                t = (at + t) / 2
                continue
            refitted, loss, gradient = self._refit(guess, loss, free)
            root_cost, slope = sqrt(self._cost(loss)), self.objective.total * float(gradient @ along)
            w, at, heading = refitted, t, (refitted - w) / (t - at)
            low, high = (t, high) if root_cost < z else (low, t)
            t += (z - root_cost) * root_cost / slope if slope > 0 else inf
            if abs(root_cost - z) < 1e-4 * z:  # Newton's step squares the error, so t is far closer than this
                return t * abs(error)
            if not low < t < min(high, 4 * at):
                t = min((low + high) / 2, 4 * at)
            if t == at or np.isnan(loss):
                break
        return nan

    def _axes(self, A: Array) -> tuple[Array, Array]:
        """Uncorrelated directions, one standard error long: those that change A @ w, and those that do not."""
        axes = self.root @ np.linalg.qr((A @ self.root).T, mode="complete").Q
        return axes[:, : len(A)], axes[:, len(A) :]

    def _cost(self, loss: float) -> float:
        return 0.0 if loss < self.least else 2 * self.objective.total * float(loss - self.least)

    @np.errstate(all="ignore")  # a wild guess may overflow, and is then simply not the better one
    def _better_of(self, *guesses: Array | None) -> tuple[Array, float]:
        tried = [(w, self.objective.loss(w)) for w in guesses if w is not None]
        return min(((w, loss if loss < inf else inf) for w, loss in tried), key=lambda pair: pair[1])

    @np.errstate(all="ignore")
    def _refit(self, w: Array, loss: float, free: Array) -> tuple[Array, float, Array]:
        """Minimize along the `free` directions. Gives the weights, their loss and their gradient."""
        objective = self.objective
        # Along these directions the Hessian at the minimum is known. It serves for as long as it converges quickly.
        inverse, before = np.eye(free.shape[1]) * objective.total, inf
        for _ in range(200):
            gradient = objective.gradient(w)
            slope = gradient @ free
            step = inverse @ slope
            if slope @ step > before / 100:
                inverse = solve(free.T @ objective.hessian(w) @ free, np.eye(len(slope)))
                step = inverse @ slope
            before = float(slope @ step)
            if objective.total * abs(before) < 1e-11:
                return w, loss, gradient
            w, loss = halve_until_better(objective, w, loss, free @ step, before)
        return w, nan, gradient
