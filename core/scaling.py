"""The coordinates in which `fit` works: centred, scaled, and without the columns that add nothing."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .arrays import Array, Indices
from .inputs import Table, require_finite
from .linalg import EPSILON, row_blocks


@dataclass(frozen=True, eq=False)
class Scaling:
    """design = [1, (X[:, kept] - centre[kept]) / scale[kept]] @ rotation.

    `scale` is each column's weighted standard deviation (1 for a constant column). `centre` is a median, since one far
    row would drag a mean so far from the others that their differences were lost to rounding. `rotation` is None
    unless the kept columns are so nearly dependent that they had to be made orthogonal to keep their digits.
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
    """The design: ones, then the columns centred and with standard deviation 1. Constant columns are left out."""
    X, (n, d) = table.X, table.X.shape
    sample = np.sort(X[:: 1 + n // 64], axis=0)
    centre = sample[len(sample) // 2]
    # Whole columns are quicker to work on, but with many of them, transposing X costs more than that saves.
    by_row = X.size > 100_000 and d > 10 and not X.flags.f_contiguous
    design, blocks = np.empty((n, d + 1), order="C" if by_row else "F"), row_blocks(n, 2 * d + 2)
    shift = _for_every_row(np.concatenate([[0.0], centre]), design[blocks[0]])
    weights = np.ones(n) if table.weights is None else table.weights * (n / table.weights.sum())
    sums = squares = 0.0
    with np.errstate(all="ignore"):
        for rows in blocks:
            block, weight = design[rows], weights[rows]
            block[:, 1:], block[:, 0] = X[rows], 1.0
            block -= shift[: len(block)]
            sums, squares = sums + weight @ block, squares + weight @ np.square(block)
        spread = np.sqrt(np.maximum(squares * n - np.square(sums), 0.0)) / n
    spread[0] = 1.0
    scale = spread[1:]
    varies = (scale > 2 * EPSILON * np.abs(centre) + 1e-140) & (scale < 1e140)
    constant = () if varies.all() else _constant_columns(table, np.flatnonzero(~varies))
    if constant:
        scale[~varies] = 1.0
    factor = _for_every_row(1 / spread, design[blocks[0]])
    for rows in blocks:
        block = design[rows]
        block *= factor[: len(block)]
    scaling = Scaling(centre, scale, varies.nonzero()[0], constant)
    return keep_columns(design, np.append(0, scaling.kept + 1)) if constant else design, scaling


def uncentred(table: Table, scaling: Scaling, standardize: bool) -> tuple[Array, Scaling]:
    """The design for a penalized intercept, which depends on the origin: the means if standardized, else X's own."""
    if standardize:
        scaling = replace(scaling, centre=np.average(table.X, axis=0, weights=table.weights))
    else:  # a constant column then shares the intercept's work, so it stays
        size = np.hypot(scaling.centre, scaling.scale)
        scaling = Scaling(np.zeros(len(size)), size, np.arange(len(size)))
    return scaling.design(table.X), scaling


def keep_columns(design: Array, columns: Indices, rotation: Array | None = None) -> Array:
    """design[:, columns] @ rotation, written over the design so that there are never two of them."""
    for rows in row_blocks(*design.shape):
        block = design[rows, columns]
        design[rows, : len(columns)] = block if rotation is None else block @ rotation
    return design[:, : len(columns)]


def _for_every_row(row: Array, block: Array) -> Array:
    """`row`, ready to combine with a block. NumPy broadcasts slowly along short rows, so there it is written out."""
    return row[None] if block.flags.f_contiguous or block.strides[0] == 8 else np.tile(row, (len(block), 1))


def _constant_columns(table: Table, suspects: Indices) -> tuple[int, ...]:
    """Columns whose spread is nothing or no number: they are constant, or else they are bad input."""
    require_finite(table.X, table.names)
    for j in suspects:
        low, high = float(table.X[:, j].min()), float(table.X[:, j].max())
        if high - low > 1e-8 * abs(high) and not 1e-130 < high - low < 1e130:
            raise ValueError(f"Column {table.names[j]!r} runs from {low:g} to {high:g}. Give it in less extreme units.")
    return tuple(suspects.tolist())
