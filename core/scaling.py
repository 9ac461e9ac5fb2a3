"""The coordinates in which `fit` works: centred, scaled, and without the columns that add nothing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array, Indices
from .inputs import Table, require_finite
from .linalg import EPSILON


@dataclass(frozen=True, eq=False)
class Scaling:
    """design = [1, (X[:, kept] - centre[kept]) / scale[kept]] @ rotation.

    `centre` and `scale` are each column's weighted mean and standard deviation (1 for a constant column). `rotation`
    is None unless the kept columns are so nearly dependent that they had to be made orthogonal to keep their digits.
    """

    centre: Array
    scale: Array
    kept: Indices
    constant: tuple[int, ...] = ()
    redundant: tuple[int, ...] = ()
    rotation: Array | None = None

    def design(self, X: Array) -> Array:
        """Rows in the user's units, as rows of the design."""
        design = np.column_stack([np.ones(len(X)), ((X - self.centre) / self.scale)[:, self.kept]])
        return design if self.rotation is None else design @ self.rotation

    @cached_property
    def matrix(self) -> Array:
        """T such that (intercept, coefficients...) = T @ w, and so their covariance is T Σ Tᵀ."""
        return self.to_user(np.eye(len(self.kept) + 1)).T

    def to_user(self, W: Array) -> Array:
        """Rows of weights on the design, as rows of (intercept, coefficients...). A column left out gets 0."""
        if self.rotation is not None:
            W = W @ self.rotation.T
        user = np.zeros((len(W), len(self.centre) + 1))
        slopes = user[:, 1:]
        slopes[:, self.kept] = W[:, 1:]
        slopes /= self.scale
        user[:, 0] = W[:, 0] - slopes.dot(self.centre)
        return user

    def from_user(self, user: Array) -> Array:
        """The inverse of `to_user`."""
        slopes = user[:, 1:]
        W = np.column_stack([user[:, 0] + slopes.dot(self.centre), (slopes * self.scale)[:, self.kept]])
        return W if self.rotation is None else np.linalg.solve(self.rotation, W.T).T


def standardized(table: Table) -> tuple[Array, Scaling]:
    """The design, with mean 0 and standard deviation 1 in each column but the first. Constant columns are left out."""
    X, (n, d) = table.X, table.X.shape
    shares = np.full(n, 1 / n) if table.weights is None else table.weights / table.weights.sum()
    design = np.empty((n, d + 1), order="F")
    design[:, 0] = 1.0
    columns = design.T[1:]
    with np.errstate(all="ignore"):
        np.subtract(X.T, X[0][:, None], out=columns)
        shift = columns.dot(shares)
        if not np.isfinite(shift).all():
            require_finite(X, table.names)
        columns -= shift[:, None]
        scale = np.sqrt(np.square(columns).dot(shares))
    centre = X[0] + shift
    varies = scale > 2 * EPSILON * np.abs(centre)
    scale[~varies] = 1.0
    columns /= scale[:, None]
    if varies.all():
        return design, Scaling(centre, scale, np.arange(d))
    constant = tuple(np.flatnonzero(~varies).tolist())
    return design[:, np.append(True, varies)], Scaling(centre, scale, np.flatnonzero(varies), constant)
