"""What the rivals and the measures of predictions share: their input checks, and the rule for ties."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, Mask
from .inputs import read_matrix, read_table, require_finite

TIE = 1e-12
"""Predictions this close, relative to their size, are equal: rounding noise in a zero slope must not rank rows."""


def labels_and_scores(y: ArrayLike, scores: ArrayLike, name: str = "scores") -> tuple[Array, Array]:
    """Labels from 0 to 1 with a score each, or class numbers with a row of scores each."""
    y, scores = np.asarray(y, dtype=float), np.asarray(scores, dtype=float)
    if y.ndim != 1 or scores.ndim not in (1, 2) or len(y) != len(scores):
        raise ValueError(
            f"y and {name} need one entry for each row, but their shapes are {y.shape} and {scores.shape}."
        )
    if not len(y):
        raise ValueError("There are no rows.")
    for values, label in (y, "y"), (scores, name):
        if not np.isfinite(values).all():
            raise ValueError(f"{label} holds NaN or infinity.")
    top = 1 if scores.ndim == 1 else scores.shape[1] - 1
    if y.min() < 0 or y.max() > top or (scores.ndim == 2 and (y != np.floor(y)).any()):
        raise ValueError(f"y must hold {'labels' if scores.ndim == 1 else 'class numbers'} from 0 to {top}.")
    return y, scores


def labels_and_probabilities(y: ArrayLike, p: ArrayLike) -> tuple[Array, Array]:
    y, p = labels_and_scores(y, p, "p")
    if p.min() < 0 or p.max() > 1:
        raise ValueError(f"p must hold probabilities from 0 to 1, but runs from {p.min():g} to {p.max():g}.")
    return y, p


def row_weights(weights: ArrayLike | None, rows: int) -> Array:
    """How many cases each row stands for."""
    if weights is None:
        return np.ones(rows)
    counts = np.asarray(weights, dtype=float)
    if counts.shape != (rows,) or not (counts.min() >= 0 and 0 < counts.sum() < np.inf):
        raise ValueError(f"weights must be {rows} finite numbers, none negative and not all zero.")
    return counts


def finite_rows(X: ArrayLike, columns: int | None = None) -> Array:
    """X as a matrix of finite numbers, with this many columns if a model expects them."""
    rows = read_matrix(X)
    if columns not in (None, rows.shape[1]):
        raise ValueError(f"The model has {columns} columns, but X has {rows.shape[1]}.")
    require_finite(rows, [f"x{j + 1}" for j in range(rows.shape[1])])
    return rows


def labelled_rows(X: ArrayLike, y: ArrayLike) -> tuple[Array, Indices, int]:
    """X, each row's position among the sorted classes, and how many classes there are."""
    table = read_table(X, y, finite=True)
    if not table.X.shape[1]:
        raise ValueError("X has no columns.")
    positions = table.y if table.y.ndim == 1 else table.y @ np.arange(len(table.classes))
    labels = positions.astype(np.intp)
    if (labels != positions).any():
        raise ValueError("y holds shares, but this model needs class numbers or names.")
    return table.X, labels, len(table.classes)


def require_two_classes(p: Array) -> None:
    if p.ndim != 1:
        raise ValueError("This takes one prediction for each row. With more classes, pass y == k and column k.")


def reaches(p: Array, threshold: float) -> Mask:
    """Which rows are called class 1: those at or above the threshold."""
    if np.isnan(threshold):
        raise ValueError("The threshold is NaN.")
    return p >= threshold * (1 - TIE)
