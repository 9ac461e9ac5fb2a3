"""The profile likelihood: the cost of holding some coefficients at other values, with the rest refitted."""

from math import inf, nan, sqrt

import numpy as np

from .arrays import Array
from .firth import FirthObjective
from .linalg import solve
from .objective import Objective
from .solvers import halve_until_better
from .valleys import deeper_valley

Refit = tuple[Array, float, Array]  # weights, their loss and their gradient


class Likelihood:
    """An objective around its minimum `best`, whose covariance is `root @ root.T`.

    A cost is a rise in deviance. A search that does not settle gives NaN, never its last guess.
    """

    def __init__(self, objective: Objective, best: Array, root: Array) -> None:
        self.objective, self.best, self.root = objective, best, root
        self.least, self.convex = objective.loss(best), not isinstance(objective, FirthObjective)

    def cost_of_zeros(self, A: Array) -> float:
        """The likelihood-ratio statistic for A @ w = 0."""
        held, free = self._axes(A)
        nearest = self.best - held @ np.linalg.solve(A @ held, A @ self.best)
        # Far from the minimum the quadratic's guess can be wild. All zeros also meets the hypothesis, and never is.
        found = self._refit(*self._better_of(nearest, np.zeros(len(nearest))), free)
        return self._cost(self._deepest(found, free)[1])

    def reach(self, a: Array, z: float) -> float:
        """How far a @ w can rise before the cost is z². Newton's method on √cost, which is nearly a straight line."""
        held, free = self._axes(a[None])
        error = float(a @ held[:, 0])
        along = heading = held[:, 0] * np.sign(error)
        # Distances are in standard errors. The end lies between `low`, where the weights are `inside`, and `high`.
        inside, latest, at, t, low, high = self.best, self.best, 0.0, z, 0.0, inf
        for _ in range(300):
            guess, loss = self._better_of(latest + (t - at) * heading, inside + (t - low) * along)
            if self._cost(loss) > 10 + 2 * z * z:  # too wild a start for a refit: go half as far
                t = (low + t) / 2
                continue
            found = self._refit(guess, loss, free)
            if abs(sqrt(self._cost(found[1])) - z) < 1e-4 * z:
                found = self._deepest(found, free)
            w, loss, gradient = found
            root_cost, slope = sqrt(self._cost(loss)), self.objective.total * float(gradient @ along)
            latest, at, heading = w, t, (w - latest) / (t - at) if t != at else along
            if root_cost < z:
                # A point inside is certain. A point outside may only have been in the wrong valley.
                inside, low, high = w, t, high if high > 1.01 * t else inf
            else:
                high = t
            t += (z - root_cost) * root_cost / slope if slope > 0 else inf
            if abs(root_cost - z) < 1e-4 * z and slope > 0:  # Newton's step squares the error that is left
                return t * abs(error)
            if not low < t < min(high, 4 * at):
                t = min((low + high) / 2, 2 * at)
        return nan

    def _deepest(self, found: Refit, free: Array) -> Refit:
        """Firth's objective is not convex, so look along the `free` directions for a valley of less loss."""
        while not self.convex and (start := deeper_valley(self.objective, found[0], free)) is not None:
            other = self._refit(*self._better_of(start), free)
            if not other[1] < found[1]:
                break
            found = other
        return found

    def _axes(self, A: Array) -> tuple[Array, Array]:
        """Uncorrelated directions, one standard error long: those that change A @ w, and those that do not."""
        axes = self.root @ np.linalg.qr((A @ self.root).T, mode="complete").Q
        return axes[:, : len(A)], axes[:, len(A) :]

    def _cost(self, loss: float) -> float:
        return 0.0 if loss < self.least else 2 * self.objective.total * float(loss - self.least)

    @np.errstate(all="ignore")  # a wild guess may overflow, and is then simply not the better one
    def _better_of(self, *guesses: Array) -> tuple[Array, float]:
        tried = [(w, self.objective.loss(w)) for w in guesses]
        return min(((w, loss if loss < inf else inf) for w, loss in tried), key=lambda pair: pair[1])

    @np.errstate(all="ignore")
    def _refit(self, w: Array, loss: float, free: Array) -> Refit:
        """Minimize along the `free` directions."""
        objective = self.objective
        # Along these directions the Hessian at the minimum is known, and BFGS corrects it from the gradients seen.
        inverse, before = np.eye(free.shape[1]) * objective.total, inf
        gradient = objective.gradient(w)
        for _ in range(300):
            slope = gradient @ free
            if self.convex and slope @ inverse @ slope > before / 30:  # too slow: pay for the true Hessian
                inverse = solve(free.T @ objective.hessian(w) @ free, np.eye(len(slope)))
            step = inverse @ slope
            before = float(slope @ step)
            if objective.total * abs(before) < 1e-11:
                return w, loss, gradient
            direction, old = free @ step, w
            w, loss = halve_until_better(objective, w, loss, direction, before)
            gradient = objective.gradient(w)
            move, change = step * ((w - old) @ direction / (direction @ direction)), gradient @ free - slope
            if move @ change > 0:
                unit, seen = move / (move @ change), inverse @ change
                inverse += np.outer(unit, move + (change @ seen) * unit - seen) - np.outer(seen, unit)
        return w, nan, gradient
