"""One Newton step, seen as iteratively reweighted least squares (IRLS)."""

import numpy as np

from .arrays import Array
from .families import LOGIT
from .linalg import solve


def working_responses(z: Array, y: Array) -> Array:
    """u = z + (y - p) / (p(1 - p)): the score at which the sigmoid's tangent at z reaches the label."""
    sign = 2 * y - 1
    return z + sign * (1 + np.exp(-sign * z))  # the same, without dividing by a weight that may round to 0


def irls_step(X: Array, y: Array, w: Array) -> Array:
    """Newton's next weights, as a weighted least-squares fit. X holds the column of ones."""
    z = X @ w
    s = LOGIT.curvature(z)  # p(1 - p), whatever the label
    u = working_responses(z, y)
    return solve((X.T * s) @ X, (X.T * s) @ u)  # nd² to build the system, and d³ to solve it


def newton_from_many(X: Array, y: Array, starts: Array, steps: int) -> Array:
    """Where pure Newton stands after so many steps from each row of `starts`. A run that blows up gives NaN."""
    w, products = starts.astype(float), X[:, :, None] * X[:, None, :]
    with np.errstate(all="ignore"):
        for _ in range(steps):
            alive = np.flatnonzero(np.isfinite(w[:, 0]))
            slopes, curvatures = LOGIT.derivatives(w[alive] @ X.T, y)
            hessians = np.tensordot(curvatures, products, 1)
            regular = np.linalg.det(hessians) > 1e-200
            w[alive[regular]] -= np.linalg.solve(hessians[regular], (slopes @ X)[regular, :, None])[:, :, 0]
            w[alive[~regular]] = np.nan
    return w
