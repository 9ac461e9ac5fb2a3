"""The coordinates in which `fit` works: centred, scaled, and without the columns that add nothing."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .arrays import Array, Indices
from .inputs import Table, require_finite
from .linalg import EPSILON, largest
from .rows import row_blocks


@dataclass(frozen=True, eq=False)
class Scaling:
    """design = [1, (X[:, kept] - centre[kept]) / scale[kept]] @ rotation.

    `deviation` is each column's weighted standard deviation (1 for a constant column), and `scale` is near it. `centre`
    is near the median, since one far row would drag a mean so far from the others that their differences were lost to
    rounding. `rotation` is None unless the kept columns are so nearly dependent that they were made orthogonal.
    """

    centre: Array
    scale: Array
    deviation: Array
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
        if len(self.kept) == len(self.centre):
            user = W.copy()
        else:
            user = np.zeros((len(W), len(self.centre) + 1))
            user[:, np.append(0, self.kept + 1)] = W
        slopes = user[:, 1:]
        slopes /= self.scale
        user[:, 0] = W[:, 0] - slopes.dot(self.centre)
        return user

    def from_user(self, user: Array) -> Array:
        """The inverse of `to_user`."""
        slopes = user[:, 1:]
        W = np.column_stack([user[:, 0] + slopes.dot(self.centre), (slopes * self.scale)[:, self.kept]])
        return W if self.rotation is None else W @ np.linalg.inv(self.rotation).T


def standardized(table: Table) -> tuple[Array, Scaling]:
    """The design: ones, then the columns centred and scaled. Constant columns are left out."""
    X, (n, d) = table.X, table.X.shape
    # Whole columns are quicker to work on, but with many of them, transposing X costs more than that saves.
    by_row = X.size > 100_000 and d > 10 and not X.flags.f_contiguous
    design = np.empty((n, d + 1), order="C" if by_row else "F")
    shift = np.zeros(d + 1)
    shift[1:] = centre = _middle(X)
    spread, kept = _fill(design, table, shift), np.arange(d)
    unevenness = largest(np.log(spread + 1e-300))
    if not (unevenness < 299 and largest(shift / spread) < 0.5 / EPSILON):
        varies = (spread > 2 * EPSILON * np.abs(shift)) & (spread > 1e-130) & (spread < 1e130)
        _require_constant(table, np.flatnonzero(~varies[1:]))
        spread[~varies], kept = 1.0, kept[varies[1:]]
    deviation = scale = spread[1:]
    if unevenness < 0.5:
        scale = np.ones(d)  # near enough already
    else:
        blocks = row_blocks(n, d + 1)
        factor = _for_every_row(1 / spread, design[blocks[0]])
        for rows in blocks:
            block = design[rows]
            block *= factor[: len(block)]
    if len(kept) == d:
        return design, Scaling(centre, scale, deviation, kept)
    constant = tuple(np.setdiff1d(np.arange(d), kept).tolist())
    return keep_columns(design, np.append(0, kept + 1)), Scaling(centre, scale, deviation, kept, constant)


def _middle(X: Array) -> Array:
    """The medians of a few rows. On many rows, 0 if that is near enough, since it saves a pass over them."""
    many = len(X) > 2000
    sample = X[:: 1 + len(X) // (128 if many else 16)].copy(order="F")
    sample.sort(axis=0)
    n = len(sample)
    if many and (sample[n // 8] < 0).all() and (sample[-n // 8] > 0).all():
        return np.zeros(X.shape[1])
    return sample[n // 2]


def _fill(design: Array, table: Table, shift: Array) -> Array:
    """Write [1, X] - shift into the design, and return its columns' standard deviations (1 for the ones)."""
    blocks, weights = row_blocks(*design.shape), table.weights
    shifts = _for_every_row(shift, design[blocks[0]]) if np.count_nonzero(shift) else None
    with np.errstate(all="ignore"):  # bad values show in the result
        sums = []
        for rows in blocks:
            block = design[rows]
            block[:, 1:], block[:, 0] = table.X[rows], 1.0
            if shifts is not None:
                block -= shifts[: len(block)]
            sums.append(_sums(block, None if weights is None else weights[rows]))
        plain, squared = sums[0] if len(sums) == 1 else np.array(sums).sum(axis=0)
        spread = np.sqrt(np.abs(squared / plain[0] - np.square(plain / plain[0])))
    spread[0] = 1.0
    return spread


def _sums(block: Array, weights: Array | None) -> tuple[Array, Array]:
    """Each column's weighted sum, and its weighted sum of squares."""
    if weights is not None:
        return weights @ block, weights @ (block * block)
    if block.strides[0] == block.itemsize:
        return block[:, 0] @ block, np.vecdot(block.T, block.T)
    side_by_side = math.gcd(len(block), 16)  # short rows are slow to loop over
    wide = block.reshape(-1, side_by_side * block.shape[1])
    sums = np.array([np.ones(len(wide)) @ wide, np.einsum("ij,ij->j", wide, wide)])
    return tuple(sums.reshape(2, side_by_side, -1).sum(axis=1))


def uncentred(table: Table, scaling: Scaling, standardize: bool) -> tuple[Array, Scaling]:
    """The design for a penalized intercept, which depends on the origin: the means if standardized, else X's own."""
    if standardize:
        scaling = replace(scaling, centre=np.average(table.X, axis=0, weights=table.weights))
    else:  # a constant column then shares the intercept's work, so it stays
        size = np.hypot(scaling.centre, scaling.scale)
        scaling = Scaling(np.zeros(len(size)), size, scaling.deviation, np.arange(len(size)))
    return scaling.design(table.X), scaling


def keep_columns(design: Array, columns: Indices, rotation: Array | None = None) -> Array:
    """design[:, columns] @ rotation, written over the design so that there are never two of them."""
    for rows in row_blocks(*design.shape):
        block = design[rows, columns]
        design[rows, : len(columns)] = block if rotation is None else block @ rotation
    return design[:, : len(columns)]


def _for_every_row(row: Array, block: Array) -> Array:
    """`row`, ready to combine with a block. NumPy broadcasts slowly along short rows, so there it is written out."""
    return row[None] if block.strides[0] == block.itemsize else np.tile(row, (len(block), 1))


def _require_constant(table: Table, suspects: Indices) -> None:
    """Columns whose spread is nothing or no number: they are constant, or else they are bad input."""
    for j in suspects:
        low, high = float(table.X[:, j].min()), float(table.X[:, j].max())
        if not np.isfinite([low, high]).all():
            require_finite(table.X, table.names)
        if high - low > 1e-8 * abs(high) and not 1e-120 < high - low < 1e120:
            raise ValueError(f"Column {table.names[j]!r} runs from {low:g} to {high:g}. Give it in less extreme units.")
