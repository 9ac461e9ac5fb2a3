"""The same model on many samples at once, to see how much a fit depends on the luck of its rows.

X is samples × rows × features, and y is samples × rows, with both classes in each sample. The result has a row of
(intercept, coefficients...) for each sample.
"""

import numpy as np

from .arrays import Array, Indices
from .families import LOGIT


def logistic_fits(X: Array, y: Array, l2: float) -> Array:
    """Newton, with step halving, on mean loss + (l2/2)‖w‖². Samples can separate, so `l2` must be positive."""
    if not l2 > 0:
        raise ValueError(f"l2 must be positive, not {l2}.")
    samples, n, d = X.shape
    A = np.concatenate([np.ones((samples, 1, n)), X.transpose(0, 2, 1)], axis=1)
    W, ridge, moving = np.zeros((samples, d + 1)), l2 * np.sign(np.arange(d + 1)), np.arange(samples)

    def loss(w: Array, which: Indices) -> Array:
        return LOGIT.loss((w[:, None] @ A[which])[:, 0], y[which]).mean(axis=1) + w**2 @ ridge / 2

    for _ in range(100):
        a, w = A[moving], W[moving]
        slope, curvature = LOGIT.derivatives((w[:, None] @ a)[:, 0], y[moving])
        gradient = a @ slope[:, :, None] / n + (ridge * w)[:, :, None]
        hessian = (a * curvature[:, None]) @ a.transpose(0, 2, 1) / n + np.diag(ridge)
        step, before = np.linalg.solve(hessian, gradient)[:, :, 0], loss(w, moving)
        last = np.abs(step).max(axis=1) < 1e-4  # the next step would be about its square
        while (worse := loss(w - step, moving) > before * (1 + 1e-12)).any():
            step[worse] /= 2
        W[moving] -= step
        moving = moving[~last]
        if not len(moving):
            return W
    raise ValueError("Newton's method did not settle on every sample. Raise l2.")


def lda_fits(X: Array, y: Array) -> Array:
    """Linear discriminant analysis: w solves (shared covariance) w = (the difference of the class means)."""
    member = np.stack([1 - y, y], axis=1)
    counts = member.sum(axis=2)
    means = member @ X / counts[:, :, None]
    centred = X - member.transpose(0, 2, 1) @ means
    covariance = centred.transpose(0, 2, 1) @ centred / X.shape[1]
    w = np.linalg.solve(covariance, (means[:, 1] - means[:, 0])[:, :, None])[:, :, 0]
    return np.column_stack([np.log(counts[:, 1] / counts[:, 0]) - (w * means.mean(axis=1)).sum(axis=1), w])
