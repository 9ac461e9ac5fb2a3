"""The objective: mean loss + (l2/2)‖w‖² + l1‖w‖₁. The chain rule, row weights and the penalty are written here."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices
from .families import LOGIT, Family, Softmax
from .linalg import add_to_diagonal, largest
from .rows import product_for, softmax_gram, take_rows, weighted_gram

Batch = tuple[Any, Any, Any]  # rows of the design, their labels and their weights


def with_intercept(X: ArrayLike) -> Array:
    """X with a leading column of ones, whose weight is the intercept."""
    columns = np.asarray(X, dtype=float)
    return np.vstack([np.ones(len(columns)), columns.T]).T.copy(order="F")  # whole columns make the quickest sums


class Objective:
    """What a solver minimizes, as a function of one flat vector of weights w.

    `design` holds the column of ones. `l2` and `l1` are one strength for each column, or a number, which stands for
    every column but the first. For softmax, y has class numbers or a column of shares for each class, and w is one
    class's weights after another.

    `shares` are the row weights scaled to sum to 1, and `total` is their sum before that, so that the log-likelihood
    of an unpenalized objective is `-total * loss(w)`.
    """

    def __init__(
        self,
        design: ArrayLike,
        y: ArrayLike,
        *,
        family: Family = LOGIT,
        weights: ArrayLike | None = None,
        l2: ArrayLike = 0.0,
        l1: ArrayLike = 0.0,
    ) -> None:
        self.design = np.asarray(design, dtype=float)
        self.y = np.asarray(y, dtype=float, order="F")
        if self.design.ndim != 2 or not len(self.design) or self.y.shape[:1] != self.design.shape[:1]:
            raise ValueError(
                f"The design needs a row for each label, but the shapes are {self.design.shape} and {self.y.shape}."
            )
        if isinstance(family, Softmax) and self.y.ndim == 1:
            self.y = (np.arange(self.y.max() + 1)[:, None] == self.y).T.astype(float)
        self.family = family
        self.weights = None if weights is None else np.asarray(weights, dtype=float)
        rows, columns = self.design.shape
        self.total = float(rows if self.weights is None else self.weights.sum())
        self.shares = np.array([1 / rows]).repeat(rows) if self.weights is None else self.weights / self.total
        self.softmax = isinstance(family, Softmax)
        self.outputs = self.y.shape[1] - (family.reference is not None) if isinstance(family, Softmax) else 1
        self.size = self.outputs * columns
        self.l2, self.l1 = self._strengths(l2), self._strengths(l1)
        self.has_l2, self.has_l1 = bool(np.count_nonzero(self.l2)), bool(np.count_nonzero(self.l1))
        self._times = product_for(self.design)
        self._stack = max(1, 12_000 // rows)  # so many weight vectors' scores stay in the cache

    @property
    def penalized(self) -> bool:
        return self.has_l2 or self.has_l1

    def scores(self, w: Array, design: Array | None = None) -> Array:
        """Each row's score, or for softmax its row of scores."""
        X = self.design if design is None else design
        return self._times(w.reshape(self.outputs, -1), X.T).T if self.softmax else self._times(w, X.T)

    def loss(self, w: ArrayLike) -> Any:
        """The mean loss plus the penalty. A stack of weight vectors, one in each row, gives one loss each."""
        w = np.asarray(w, dtype=float)
        if w.ndim > 1 and (self.softmax or len(w) > self._stack):
            return self._loss_in_pieces(w)
        losses = self.family.loss(self.scores(w), self.y)  # -y log p - (1 - y) log(1 - p), for each row
        mean = losses.dot(self.shares)  # a row's share is 1/n, unless the rows have weights
        return mean + self.penalty(w) if self.penalized else mean

    def penalty(self, w: ArrayLike) -> Any:
        """(l2/2)‖w‖² + l1‖w‖₁, of one weight vector or of a stack."""
        return np.square(w).dot(self.l2) / 2 + np.abs(w).dot(self.l1)

    def gradient(self, w: Array) -> Array:
        """Xᵀ(p - y) / n + l2 w. The L1 term has no gradient, and is left to the solver."""
        X = self.design
        slopes = self.family.slope(self.scores(w), self.y)  # p - y, for each row
        gradient = (self.shares * slopes.T).dot(X).ravel()  # the mean of slope × x: a row's share is 1/n
        return gradient + self.l2 * w if self.has_l2 else gradient

    def hessian(self, w: Array) -> Array:
        """Xᵀ diag(p(1 - p)) X / n + diag(l2)."""
        X = self.design
        _, curvatures = self.family.derivatives(self.scores(w), self.y)  # p(1 - p), for each row
        if self.softmax:
            return softmax_gram(X, curvatures, self.shares) + np.diag(self.l2)
        return (X.T * (self.shares * curvatures)) @ X + np.diag(self.l2)

    def derivatives(self, w: Array, rough: bool = False) -> tuple[Array, Array]:
        """The gradient and the Hessian, for less than the price of both. A `rough` Hessian has half of the digits."""
        X, shares = self.design, self.shares
        slopes, curvatures = self.family.derivatives(self.scores(w), self.y)
        gradient = self._times(shares * slopes.T, X).ravel()
        if self.softmax:
            hessian = softmax_gram(X, curvatures, shares, rough)
        else:
            hessian = weighted_gram(X, shares * curvatures, rough)
        return (gradient + self.l2 * w, add_to_diagonal(hessian, self.l2)) if self.has_l2 else (gradient, hessian)

    def on_rows(self, rows: Indices, stands_for: Array | float = 1.0) -> "Objective":
        """The same objective on a sample. Its `total` is the share of all rows that the sample stands for."""
        design, y, d = take_rows(self.design, rows), take_rows(self.y, rows), self.design.shape[1]
        weights = stands_for * self.shares[rows]
        return type(self)(design, y, family=self.family, weights=weights, l2=self.l2[:d], l1=self.l1[:d])

    def on_columns(self, columns: Indices) -> "Objective":
        """The same objective with the weights of all other columns held at 0."""
        design, l2, l1 = self.design.T[columns].T, self.l2[columns], self.l1[columns]
        return type(self)(design, self.y, family=self.family, weights=self.weights, l2=l2, l1=l1)

    def batches(self, order: Indices, size: int) -> Iterable[Batch]:
        """The rows in the given order, `size` at a time."""
        X, y, weight = self.design[order], self.y[order], self.shares[order] * len(self.y)
        if size == 1 and not self.softmax:
            return zip(X, y.tolist(), weight.tolist(), strict=True)  # plain numbers are far quicker than arrays of one
        pieces = [slice(i, i + size) for i in range(0, len(order), size)]
        return [(X[rows], y[rows], weight[rows] / len(weight[rows])) for rows in pieces]

    def batch_gradient(self, w: Array, batch: Batch) -> Array:
        """The gradient as one batch sees it. On average over the batches it is the true gradient."""
        X, y, weight = batch
        if X.ndim == 1:
            gradient = X * (weight * self.family.slope(float(X.dot(w)), y))  # type: ignore[arg-type]
        else:
            gradient = (weight * self.family.slope(self.scores(w, X), y).T).dot(X).ravel()
        return gradient + self.l2 * w if self.has_l2 else gradient

    def optimality(self, w: Array) -> float:
        """The steepest slope left at w, L1 term included, in a measure free of units. It is 0 only at the minimum."""
        slope = self.gradient(w)
        if self.has_l1:
            slope = np.where(w == 0, shrink(slope, self.l1), slope + self.l1 * np.sign(w))
        return largest(slope / self.units)

    @cached_property
    def units(self) -> Array:
        """For each weight, the typical size of the column that it multiplies."""
        squares = np.tile(self.shares.dot(np.square(self.design)), self.outputs) + self.l2
        return np.sqrt(np.where(squares > 0, squares, 1.0))

    def _loss_in_pieces(self, W: Array) -> Array:
        if self.softmax:
            return np.array([self.loss(w) for w in W])
        return np.concatenate([self.loss(W[i : i + self._stack]) for i in range(0, len(W), self._stack)])

    def _strengths(self, strength: ArrayLike) -> Array:
        each = np.asarray(strength, dtype=float)
        if each.ndim == 0:
            each = each.repeat(self.design.shape[1])
            each[0] = 0.0
        elif each.shape != self.design.shape[1:]:
            raise ValueError(f"A penalty is a number, or one strength for each of the {self.design.shape[1]} columns.")
        return np.tile(each, self.outputs) if self.softmax else each


def shrink(w: Array, amount: Array) -> Array:
    """Move each weight towards 0 by `amount`, and stop at exactly 0: the soft threshold."""
    return w - np.minimum(np.maximum(w, -amount), amount)
