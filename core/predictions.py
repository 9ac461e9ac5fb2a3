"""What the rivals and the measures of predictions share: their input checks, and the rule for ties."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, Mask
from .inputs import (
    default_names,
    read_amounts,
    read_matrix,
    read_numbers,
    read_rows,
    read_table,
    require_aligned,
    require_finite_values,
)

TIE = 1e-12
"""Predictions this close, relative to their size, are equal: rounding noise in a zero slope must not rank rows."""

_RECODE = "For other labels, give y == event, or each label's position in the model's classes."


def labels_and_scores(y: ArrayLike, scores: ArrayLike, name: str = "scores") -> tuple[Array, Array]:
    """Labels from 0 to 1 with a score each, or class numbers with a row of scores each."""
    require_aligned(**{"y": y, name: scores})
    try:
        y = read_numbers(y, "y")
    except ValueError as error:
        raise ValueError(f"{error}. {_RECODE}") from None
    scores = read_numbers(scores, name)
    y, scores = (values[:, 0] if values.shape[1:] == (1,) else values for values in (y, scores))
    if y.ndim != 1 or scores.ndim not in (1, 2) or len(y) != len(scores):
        raise ValueError(
            f"y and {name} need one entry for each row, but their shapes are {y.shape} and {scores.shape}."
        )
    if not len(y):
        raise ValueError("There are no rows.")
    require_finite_values(y, "y")
    require_finite_values(scores, name)
    top = 1 if scores.ndim == 1 else scores.shape[1] - 1
    if y.min() < 0 or y.max() > top or (scores.ndim == 2 and (y != np.floor(y)).any()):
        raise ValueError(f"y must hold {'labels' if scores.ndim == 1 else 'class numbers'} from 0 to {top}. {_RECODE}")
    return y, scores


def labels_and_probabilities(y: ArrayLike, p: ArrayLike) -> tuple[Array, Array]:
    y, p = labels_and_scores(y, p, "p")
    if p.min() < 0 or p.max() > 1:
        raise ValueError(f"p must hold probabilities from 0 to 1, but runs from {p.min():g} to {p.max():g}.")
    if p.ndim == 2 and np.abs(p.dot(np.ones(p.shape[1])) - 1).max() > 0.02:  # wide enough for rounded tables
        raise ValueError("Each row of p must sum to 1. With two classes, give a flat list of probabilities.")
    return y, p


def row_weights(weights: ArrayLike | None, rows: int) -> Array:
    """How many cases each row stands for."""
    if weights is None:
        return np.ones(rows)
    counts = read_amounts(weights, "weights", rows)
    if not counts.any():
        raise ValueError("The weights are all zero, so there are no rows to judge.")
    return counts


def finite_rows(X: ArrayLike, columns: int | None = None) -> Array:
    """X as a matrix of finite numbers, with this many columns if a model expects them."""
    return read_rows(read_matrix(X), None if columns is None else default_names(columns))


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


def likeliest(p: Array) -> Indices:
    """Each row's most probable class. Of two, class 1 wins a tie, as it does at any threshold."""
    if p.ndim == 2 and p.shape[1] > 2:
        return p.argmax(axis=1)
    return reaches(p if p.ndim == 1 else p[:, 1], 0.5).astype(np.intp)
