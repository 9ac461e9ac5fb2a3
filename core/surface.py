"""The loss over a plane of two weights, with the intercept minimized out.

A slice at one fixed intercept has its minimum in the wrong place. With the best intercept at every point, the
surface's lowest point is the fit itself.
"""

import numpy as np

from .arrays import Array
from .families import LOGIT, logit

_CACHE_SIZED = 24_000


def best_intercepts(X: Array, y: Array, slopes: Array, rounds: int = 40) -> Array:
    """For each row of `slopes`, the intercept of least logistic loss: it makes the mean probability the base rate."""
    scores, rate = slopes @ X.T, y.mean()
    ordered = np.sort(scores, axis=1)
    low, high = logit(rate) - ordered[:, -1], logit(rate) - ordered[:, 0]
    # Steep weights need the cut between the two rows at the base rate's rank, and flat ones need its log-odds.
    rank = min(max(round(len(y) * (1 - rate)), 1), len(y) - 1)
    b = np.clip(-(ordered[:, rank - 1] + ordered[:, rank]) / 2, low, high)
    for _ in range(rounds):
        p = LOGIT.probability(scores + b[:, None])
        mean = p.mean(axis=1)
        excess, curvature = mean - rate, mean - np.einsum("ij,ij->i", p, p) / len(y)
        if np.abs(excess).max() < 1e-12:
            break
        low, high = np.where(excess < 0, b, low), np.where(excess > 0, b, high)
        with np.errstate(all="ignore"):
            newton = b - (logit(mean) - logit(rate)) * mean * (1 - mean) / curvature
        b = np.where((low <= newton) & (newton <= high), newton, (low + high) / 2)
    return b


def profile_losses(X: Array, y: Array, slopes: Array) -> Array:
    """The mean logistic loss for each row of `slopes`, at its best intercept, to the accuracy that a picture needs."""

    def losses(part: Array) -> Array:
        # The loss is flat in the intercept near its best, so a rough intercept gives an accurate loss.
        return LOGIT.loss(part @ X.T + best_intercepts(X, y, part, rounds=2)[:, None], y).mean(axis=1)

    return np.concatenate([losses(part) for part in np.array_split(slopes, 1 + len(slopes) * len(y) // _CACHE_SIZED)])
