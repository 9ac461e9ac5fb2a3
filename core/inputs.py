"""Input checks: what the caller gives becomes clean arrays, or an error that names the cause."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices

ClassWeight = Literal["balanced"] | Mapping[Any, float] | None
MOST_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Table:
    """Checked data, without the rows of weight 0. X may be the caller's own array, so it is only ever read."""

    X: Array
    y: Array  # the share of class 1; or, with three classes or more, a column of shares for each class
    weights: Array | None  # row weights × trials × class weights
    trials: Array | None
    classes: tuple[Any, ...]
    names: tuple[str, ...]
    rows: Indices | None  # the caller's rows that are left, if not all
    given_rows: int
    class_weighted: bool
    single_precision: bool  # whether some of X was rounded to 7 digits before it came here


def read_table(
    X: ArrayLike,
    y: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    trials: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    names: Sequence[str] | None = None,
    finite: bool = False,
) -> Table:
    """Check everything. X's values are searched for NaN only if `finite`: `fit` sees them anyway as it scales them."""
    columns = read_matrix(X)
    n, labels = len(columns), _read_names(X, names, columns.shape[1])
    if n == 0:
        raise ValueError("X has no rows.")
    require_aligned(X=X, y=y, weights=weights, trials=trials)
    outcome = _read_outcome(y, n)
    weight = None if weights is None else read_amounts(weights, "weights", n)
    tries = None if trials is None else read_amounts(trials, "trials", n)
    if tries is not None:
        outcome = _successes_per_trial(read_amounts(outcome, "y", n), tries)
        weight = tries if weight is None else weight * tries
    rows = None if weight is None or weight.all() else np.flatnonzero(weight)
    if finite or rows is not None:
        require_finite(columns, labels)
    if weight is not None and rows is not None:
        if not len(rows):
            raise ValueError("Every row has weight 0, so there are no rows to fit.")
        columns, outcome, weight = columns[rows], outcome[rows], weight[rows]
        tries = None if tries is None else tries[rows]
    shares, classes = _read_labels(outcome)
    if class_weight is not None:
        shares, weight = _weigh_classes(shares, weight, classes, class_weight)
    if weight is not None:
        _require_visible_classes(shares, weight, classes)
    types = _column_types(X).values() or [getattr(X, "dtype", None)]
    single = any(getattr(kind, "type", None) is np.float32 for kind in types)
    return Table(columns, shares, weight, tries, classes, labels, rows, n, class_weight is not None, single)


def read_matrix(X: ArrayLike) -> Array:
    """X as rows and columns of numbers. A flat list is one column."""
    for name, kind in _column_types(X).items():
        if len(getattr(kind, "categories", ())) > 2:  # NumPy would take the levels' codes for amounts
            raise ValueError(f"Column {name!r} holds categories. Give a 0/1 column for each level but one.")
    matrix = read_numbers(X, "X")
    if matrix.ndim not in (1, 2):
        raise ValueError(f"X must be a table of rows and columns, but it has {matrix.ndim} dimensions.")
    return matrix[:, None] if matrix.ndim == 1 else matrix


def read_rows(X: ArrayLike, names: Sequence[str] | None = None) -> Array:
    """New rows for a model whose columns have these names: finite numbers, with the columns in the model's order."""
    rows = read_matrix(X)
    names = default_names(rows.shape[1]) if names is None else tuple(names)
    if rows.shape[1] != len(names):
        raise ValueError(f"The model has {len(names)} columns, but X has {rows.shape[1]}.")
    given = tuple(map(str, getattr(X, "columns", ())))
    if any(name != expected and name in names for name, expected in zip(given, names, strict=False)):
        raise ValueError(f"X has the model's columns in another order. The model's order is {names}.")
    require_finite(rows, names)
    return rows


def require_aligned(**columns: Any) -> None:
    """Rows are matched by position, so pandas objects must not list the same rows in different orders."""
    indexed = [(name, values.index) for name, values in columns.items() if hasattr(values, "iloc")]
    for (first, index), (name, other) in pairwise(indexed):
        if len(index) == len(other) and not index.equals(other) and set(index) == set(other):
            raise ValueError(
                f"{first} and {name} have the same index in different orders. Give {name}.loc[{first}.index] to match "
                f"rows by index, or {name}.to_numpy() to match them by position."
            )


def require_finite(X: Array, names: Sequence[str]) -> None:
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        raise ValueError(f"X has {_describe(X[row, column])} in column {names[column]!r}, at row index {row}.")


def read_strength(strength: ArrayLike, name: str, columns: int) -> Array:
    """One penalty strength for the intercept and each column. A number stands for every column but the intercept."""
    each = np.zeros(columns + 1)
    if isinstance(strength, int | float) and 0 <= strength < np.inf:
        each[1:] = strength
        return each
    given = read_numbers(strength, name)
    if given.shape not in ((), each.shape):
        raise ValueError(f"{name} must be a number, or {columns + 1} of them: the intercept's, then each column's.")
    if not ((given >= 0) & (given < np.inf)).all():
        raise ValueError(f"{name} must be finite and not negative.")
    each[0 if given.ndim else 1 :] = given
    return each


def read_numbers(values: ArrayLike, name: str) -> Array:
    try:
        array = _as_array(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype} values")
        return array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only real numbers, none missing, in rows of one length: {error}") from None


def _column_types(X: Any) -> dict[Any, Any]:
    """Of a pandas table. Anything else has none."""
    return dict(X.dtypes.items()) if hasattr(X, "iloc") and X.ndim == 2 else {}


def _as_array(values: ArrayLike) -> np.ndarray:
    """NumPy would drop a mask, and use whatever lies under it."""
    if type(values) is not np.ndarray and np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        return np.ma.filled(np.ma.asarray(values, dtype=object), np.nan)
    return np.asarray(values)


def _describe(value: float) -> str:
    return "a missing value (NaN)" if np.isnan(value) else "an infinite value"


def _read_names(X: ArrayLike, names: Sequence[str] | None, columns: int) -> tuple[str, ...]:
    given = getattr(X, "columns", None) if names is None else names
    if given is None:
        return default_names(columns)
    if len(given) != columns:
        raise ValueError(f"There are {len(given)} names for the {columns} columns of X.")
    return tuple(map(str, given))


@lru_cache(maxsize=8)
def default_names(columns: int) -> tuple[str, ...]:
    return tuple(f"x{j}" for j in range(1, columns + 1))


def _one_per_row(values: np.ndarray, name: str, n: int) -> np.ndarray:
    if values.shape not in ((n,), (n, 1)):
        raise ValueError(f"{name} must have one value for each of the {n} rows, but its shape is {values.shape}.")
    return values.reshape(n)


def require_finite_values(values: Array, name: str) -> None:
    place = np.isfinite(values).argmin()
    if not math.isfinite(value := values.item(place)):
        raise ValueError(f"{name} has {_describe(value)} at row index {place * len(values) // values.size}.")


def read_amounts(values: ArrayLike, name: str, n: int) -> Array:
    given = read_numbers(values, name)
    amounts = np.full(n, given) if given.ndim == 0 else _one_per_row(given, name, n).copy()
    require_finite_values(amounts, name)
    if amounts.max() > 1e100:
        raise ValueError(f"{name} reaches {amounts.max():g}, and the limit is 1e100.")
    if amounts.min() < 0:
        raise ValueError(f"{name} must not be negative, but row index {amounts.argmin()} has {amounts.min():g}.")
    return amounts


def _successes_per_trial(successes: Array, trials: Array) -> Array:
    if (successes > trials).any():
        row = int((successes > trials).argmax())
        raise ValueError(f"y is out of range: row index {row} has {successes[row]:g} out of {trials[row]:g} trials.")
    if successes.max() <= 1 < trials.max() and (successes != np.round(successes)).any():
        raise ValueError("With trials, y counts events, but it holds shares. Give the trials as weights instead.")
    return successes / np.where(trials > 0, trials, 1.0)


def _read_outcome(y: ArrayLike, n: int) -> np.ndarray:
    """y as text or as finite numbers."""
    values = _one_per_row(_as_array(y), "y", n)
    if values.dtype.kind in "OUT":
        is_text = [isinstance(label, str) for label in np.asarray(y, dtype=object).flat]
        if all(is_text):
            return np.array(values.tolist(), dtype=str)
        if any(is_text):
            raise ValueError("y mixes text labels with numbers or missing values (NaN).")
    numbers = read_numbers(values, "y")
    if values.dtype.kind not in "biu":
        require_finite_values(numbers, "y")
    return numbers


def _read_labels(y: np.ndarray) -> tuple[Array, tuple[Any, ...]]:
    """Numbers from 0 to 1 are shares of class 1. Text, the whole numbers from 0 up, or -1 and 1, are classes."""
    if y.dtype.kind != "U":
        low, high = y.item(y.argmin()), y.item(y.argmax())
        if low >= 0 and high <= 1 and high > 0 and low < 1:
            return y.copy(), (0, 1)
        # Any other negative label is more often a code for a missing value than a class.
        if (low < 0 or (y != np.floor(y)).any()) and (np.abs(y) != 1).any():
            raise ValueError(
                f"y is out of range: it runs from {low:g} to {high:g}. Labels are 0 and 1, -1 and 1, shares from 0 to "
                "1, class numbers 0, 1, 2, ... or text. Give other labels as text, and counts with their trials."
            )
    found = np.unique(y)
    classes = tuple(found.tolist() if y.dtype.kind == "U" else map(int, found))
    if len(classes) == 1:
        raise ValueError(f"y has only one class ({classes[0]!r}), so there is nothing to tell apart.")
    if len(classes) > MOST_CLASSES:
        raise ValueError(f"y has {len(classes)} different values, and the limit is {MOST_CLASSES} classes.")
    shares = (found[:, None] == y).T.astype(float)
    return shares[:, 1] if len(classes) == 2 else shares, classes


def _require_visible_classes(y: Array, weights: Array, classes: tuple[Any, ...]) -> None:
    """A class with next to no weight would be lost in the rounding of the others' sums."""
    totals = np.array([weights.dot(1 - y), weights.dot(y)]) if y.ndim == 1 else weights.dot(y)
    if totals.min() < 1e-11 * totals.sum():
        raise ValueError(f"Class {classes[totals.argmin()]!r} has under 1e-11 of the weight, too little to fit.")


def _weigh_classes(
    y: Array, weights: Array | None, classes: tuple[Any, ...], class_weight: ClassWeight
) -> tuple[Array, Array]:
    """Scale each class's part of each row. "balanced" gives the classes equal totals, and keeps the grand total."""
    parts = np.column_stack([1 - y, y]) if y.ndim == 1 else y
    if weights is not None:
        parts = parts * weights[:, None]
    if isinstance(class_weight, Mapping):
        if unknown := [label for label in class_weight if label not in classes]:
            raise ValueError(f"class_weight names {unknown[0]!r}, which is not one of the classes {classes}.")
        factors = read_numbers([class_weight.get(label, 1.0) for label in classes], "class_weight")
        if not ((factors > 0) & (factors < np.inf)).all():
            raise ValueError("Each class_weight must be positive and finite.")
    elif class_weight == "balanced":
        factors = parts.sum() / len(classes) / parts.sum(axis=0)
    else:
        raise ValueError('class_weight must be "balanced", or a mapping from class to weight.')
    parts = parts * factors
    weights = parts.sum(axis=1)
    return parts[:, 1] / weights if y.ndim == 1 else y, weights
