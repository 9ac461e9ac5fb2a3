"""Penalty paths: the fit at many strengths, each one started from the fits before it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .fitting import Problem, pose
from .inputs import ClassWeight, read_strength, read_table
from .model import Fit


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """One fit for each strength, in the order of `strengths`."""

    strengths: Array
    fits: tuple[Fit, ...]

    @property
    def coefs(self) -> Array:
        """The coefficients in the user's units, a row for each strength."""
        return np.array([fit.coef for fit in self.fits])

    @property
    def intercepts(self) -> Array:
        return np.array([fit.intercept for fit in self.fits])


def penalty_path(
    X: ArrayLike,
    y: ArrayLike,
    strengths: ArrayLike | None = None,
    *,
    l1_share: float = 1.0,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    link: str = "logit",
    trials: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    names: Sequence[str] | None = None,
) -> PenaltyPath:
    """`fit` with l1 = strength × l1_share and l2 = strength × (1 - l1_share), for each of the positive `strengths`.

    The default is 40 of them, falling a thousandfold from the least at which L1 holds every coefficient at 0.
    """
    if not 0 <= l1_share <= 1:
        raise ValueError(f"l1_share must be from 0 to 1, not {l1_share}.")
    table = read_table(X, y, weights=weights, trials=trials, class_weight=class_weight, names=names)
    unit = read_strength(1.0, "strength", len(table.names))
    problem = pose(table, unit, standardize, link)
    if strengths is None:
        strengths = _strongest(problem, unit) / max(l1_share, 0.05) * np.geomspace(1, 1e-3, 40)
    grid = np.array(strengths, dtype=float, ndmin=1)
    if grid.ndim != 1 or not len(grid) or not ((grid > 0) & (grid < np.inf)).all():
        raise ValueError("strengths must be a list of positive, finite numbers. For no penalty, use fit.")
    fits: dict[float, Fit] = {}
    hessian, l2 = None, np.zeros(0)
    for strength in sorted(set(grid.tolist()), reverse=True):
        objective = problem.objective(strength * (1 - l1_share) * unit, strength * l1_share * unit)
        if hessian is not None and objective.has_l2:
            hessian = hessian + np.diag(objective.l2 - l2)
        found = problem.minimize(objective, _continued(fits, strength), hessian)
        fits[strength], hessian, l2 = problem.result(objective, found), found.hessian, objective.l2
    return PenaltyPath(grid, tuple(fits[strength] for strength in grid.tolist()))


def _strongest(problem: Problem, unit: Array) -> float:
    """The hardest pull on any coefficient when all of them are 0."""
    objective = problem.objective(0 * unit, unit)
    w = np.zeros((objective.outputs, problem.design.shape[1]))
    w[:, 0] = problem.minimize(objective.on_columns(np.array([0]))).w
    held = objective.l1 > 0
    pulls = np.abs(objective.gradient(w.ravel()))[held] / objective.l1[held]
    return float(pulls.max(initial=1e-9)) * (1 + 1e-9)


def _continued(fits: dict[float, Fit], strength: float) -> Array | None:
    """Carry on the line through the last two fits, against log strength. A weight at 0, or crossing it, stays there."""
    done = list(fits)[-2:]
    if len(done) < 2:
        return fits[done[0]].w if done else None
    before, last = fits[done[0]].w, fits[done[1]].w
    w = last + (last - before) * min(np.log(strength / done[1]) / np.log(done[1] / done[0]), 1.0)
    return np.where(w * last > 0, w, 0.0)
