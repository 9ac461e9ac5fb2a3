"""Fisher's information: how sharply the likelihood peaks, and so how far the weights would vary between samples."""

import numpy as np

from .arrays import Array
from .families import Softmax
from .linalg import principal_axes
from .model import Fit


def covariance_root(model: Fit) -> Array:
    """R such that R @ Rᵀ is the inverse of the expected information, which is what R's `glm` reports."""
    objective, family = model.objective, model.family
    if isinstance(family, Softmax):
        return np.linalg.inv(np.linalg.cholesky(objective.total * objective.hessian(model.w))).T
    X, cases = objective.design, objective.total * objective.shares
    information = family.information(objective.scores(model.w))
    root = _inverse_root(X, cases * information)
    if model.firth:
        # Firth's fit is the plain fit to rows that each gain their leverage in cases, half of them events.
        leverage = cases * information * np.square(X @ root).sum(axis=1)
        return _inverse_root(X, (cases + leverage) * information)
    return root


def _inverse_root(X: Array, information: Array) -> Array:
    lengths, axes = principal_axes(X * np.sqrt(information)[:, None])
    if not lengths[0] > 1e-14 * lengths[-1]:
        raise np.linalg.LinAlgError("The information is singular.")
    return axes / lengths
