"""Linear algebra that stays finite on singular matrices, and is quick on few rows and on many."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

import numpy as np

from .arrays import Array, Indices

EPSILON = float(np.finfo(float).eps)


def solve(hessian: Array, gradient: Array) -> Array:
    """H⁻¹g for a positive semi-definite H.

    The diagonal is raised in its last digits, which leaves a regular H as it was. With a singular H, the answer is
    negligible along directions with no slope, and huge but finite along directions that have slope and no curvature.
    """
    raised = _with_diagonal(hessian, 1 + 1e-14, 1e-60)
    try:
        return cast(Array, np.linalg.solve(raised, gradient))
    except np.linalg.LinAlgError:  # rounding cancelled the raise exactly
        return np.linalg.pinv(raised, hermitian=True) @ gradient


def _with_diagonal(matrix: Array, factor: float, amount: float) -> Array:
    """A copy whose diagonal is multiplied by `factor` and then raised by `amount`."""
    if len(matrix) > 32:
        return add_to_diagonal(matrix.copy(), (factor - 1) * matrix.diagonal() + amount)
    factors, amounts = _diagonal_masks(len(matrix), factor, amount)  # on a small matrix, fewer calls are quicker
    return matrix * factors + amounts


@lru_cache(maxsize=128)
def _diagonal_masks(size: int, factor: float, amount: float) -> tuple[Array, Array]:
    return 1 + (factor - 1) * np.eye(size), amount * np.eye(size)


def largest(values: Array) -> float:
    """The largest absolute value, or NaN if there is one. On a few numbers `argmax` is much quicker than `max`."""
    sizes = np.abs(values).ravel()
    return sizes.item(sizes.argmax())


def spread_out(n: int, taken: int) -> Indices:
    """One from each stretch of range(n), at an uneven place, so that no cycle in the rows lines up with the picks."""
    stretch = np.arange(taken, dtype=float)
    turns = stretch * 0.6180339887  # multiples of the golden ratio never fall into a pattern
    return ((stretch + turns - np.floor(turns)) * (n / taken)).astype(np.intp)


def take_rows(A: Array, rows: Indices) -> Array:
    """A[rows], laid out in memory as A is."""
    return A.T.take(rows, axis=-1).T if A.flags.f_contiguous else A.take(rows, axis=0)


def add_to_diagonal(matrix: Array, amount: Array | float) -> Array:
    """Changes the matrix, which must be contiguous, and returns it."""
    diagonal = matrix.ravel("K")[:: len(matrix) + 1]
    diagonal += amount
    return matrix


def exceeds(matrix: Array, floor: float, share: float = 0.0) -> bool:
    """Is every eigenvalue of this symmetric matrix above the floor, with a `share` of the diagonal taken off?"""
    try:
        np.linalg.cholesky(_with_diagonal(matrix, 1 - share, -floor))
    except np.linalg.LinAlgError:
        return False
    return True


@lru_cache(maxsize=16)
def row_blocks(rows: int, columns: int) -> tuple[slice, ...]:
    """Runs of rows that are long enough to hide NumPy's cost per call, and short enough to stay in the cache."""
    size = min(max(45_000 // columns, 2048), 12_000)
    return tuple(slice(start, start + size) for start in range(0, rows, size))


def weighted_gram(X: Array, weights: Array, rough: bool = False) -> Array:
    """Xᵀ diag(weights) X. `rough` allows single precision, which takes half of the time."""
    if X.size * X.shape[1] <= 1_000_000:
        return (X.T * weights).dot(X) if X.flags.forc else (X.T * weights) @ X
    if np.count_nonzero(counts := weights > 1e-20 * weights.max()) < weights.size / 2:  # as when the classes separate
        X, weights = X[counts], weights[counts]
    root = X.T.astype(np.float32 if rough else float)
    root *= np.sqrt(weights).astype(root.dtype)
    return (root @ root.T).astype(float)  # a matrix times its own transpose takes half of the arithmetic


def softmax_gram(X: Array, p: Array, weights: Array, rough: bool = False) -> Array:
    """The sum over rows of weight × (diag(p) - ppᵀ) ⊗ xxᵀ: a block like `weighted_gram` for each pair of classes."""
    precision: Any = np.float32 if rough else np.float64
    m, (n, d) = p.shape[1], X.shape
    root, by_class = (X.T * np.sqrt(weights)).astype(precision, order="C"), p.T[:, None].astype(precision)
    Z = by_class * root
    gram = -(Z.reshape(-1, n) @ Z.reshape(-1, n).T).reshape(m, d, m, d)
    Z *= 1 - by_class  # as the difference of two sums, p - p² would lose its digits where p is near 1
    gram[range(m), :, range(m)] = (Z.reshape(-1, n) @ root.T).reshape(m, d, d)
    return gram.reshape(m * d, m * d).astype(float)


def product_for(X: Array) -> Callable[[Array, Array], Array]:
    """The quickest of NumPy's ways to multiply by rows laid out like X's. They differ by a third."""
    if not X.flags.forc:
        return np.matmul  # `dot` would copy them
    return _by_long_rows if X.flags.c_contiguous and X.shape[1] >= 32 else np.ndarray.dot


def _by_long_rows(left: Array, right: Array) -> Array:
    return np.vecdot(left, right.T) if left.ndim == 1 and right.flags.f_contiguous else left.dot(right)


def triangle(A: Array) -> Array:
    """The R of A = QR, a block of rows at a time: it has A's lengths and angles, in few rows."""
    R = A[:0]
    for rows in row_blocks(*A.shape):
        R = np.asarray(np.linalg.qr(np.vstack([R, A[rows]]), mode="r"))
    return R


def principal_axes(A: Array) -> tuple[Array, Array]:
    """A's singular values in rising order, one for each column, and the matching directions as columns."""
    values, axes = np.linalg.eigh(A.T @ A)
    if values[0] > 1e-9 * values[-1]:
        return np.sqrt(values), axes
    # AᵀA is quick, but it holds only half of the digits of a small singular value.
    _, values, axes = np.linalg.svd(triangle(A))
    return np.append(values, np.zeros(len(axes) - len(values)))[::-1], axes[::-1].T
