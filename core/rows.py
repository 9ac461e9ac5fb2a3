"""Picking rows and summing over them, in the ways that NumPy does quickest. Most of a fit's time goes here."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from .arrays import Array, Indices

_SMALL_PRODUCT = 1_000_000  # up to this many multiplications, OpenBLAS takes a short cut


@lru_cache(maxsize=16)
def row_blocks(rows: int, columns: int) -> tuple[slice, ...]:
    """Runs of rows that are long enough to hide NumPy's cost per call, and short enough to stay in the cache."""
    size = min(_SMALL_PRODUCT // max(columns, 1) ** 2, 8192) // 16 * 16 if columns < 22 else 4096
    return tuple(slice(start, start + size) for start in range(0, rows, size))


def spread_out(n: int, taken: int) -> Indices:
    """One from each stretch of range(n), at an uneven place, so that no cycle in the rows lines up with the picks."""
    stretch = np.arange(taken, dtype=float)
    turns = stretch * 0.6180339887  # multiples of the golden ratio never fall into a pattern
    return ((stretch + turns - np.floor(turns)) * (n / taken)).astype(np.intp)


def take_rows(A: Array, rows: Indices) -> Array:
    """A[rows], laid out in memory as A is."""
    return A.T.take(rows, axis=-1).T if A.flags.f_contiguous else A.take(rows, axis=0)


def product_for(X: Array) -> Callable[[Array, Array], Array]:
    """The quickest of NumPy's ways to multiply by rows laid out like X's. They differ by a third."""
    if not X.flags.forc:
        return np.matmul  # `dot` would copy them
    return _by_long_rows if X.flags.c_contiguous and X.shape[1] >= 32 else np.ndarray.dot


def _by_long_rows(left: Array, right: Array) -> Array:
    return np.vecdot(left, right.T) if left.ndim == 1 and right.flags.f_contiguous else left.dot(right)


def weighted_gram(X: Array, weights: Array, rough: bool = False) -> Array:
    """Xᵀ diag(weights) X. `rough` allows single precision, which takes half of the time."""
    small = X.size * X.shape[1] <= _SMALL_PRODUCT
    if small and X.shape[1] < 20:
        return (X.T * weights).dot(X) if X.flags.forc else (X.T * weights) @ X
    if small:
        root = X.T * np.sqrt(weights)
        return root.dot(root.T)  # a matrix times its own transpose takes half of the arithmetic
    if np.count_nonzero(counts := weights > 1e-20 * weights.max()) < weights.size / 2:  # as when the classes separate
        X, weights = X[counts], weights[counts]
    root = X.T.astype(np.float32 if rough else float)
    root *= np.sqrt(weights).astype(root.dtype)
    return (root @ root.T).astype(float)


def softmax_gram(X: Array, p: Array, weights: Array, rough: bool = False) -> Array:
    """The sum over rows of weight × (diag(p) - ppᵀ) ⊗ xxᵀ: a block like `weighted_gram` for each pair of classes."""
    precision: Any = np.float32 if rough else np.float64
    m, (n, d) = p.shape[1], X.shape
    root, by_class = (X.T * np.sqrt(weights)).astype(precision, order="C"), p.T[:, None].astype(precision)
    Z = by_class * root
    gram = -(Z.reshape(-1, n) @ Z.reshape(-1, n).T).reshape(m, d, m, d)
    # 1 - p as the sum of the other classes' shares. A subtraction would lose its digits where p is near 1.
    others = (1 - np.eye(m)) @ p.T + np.maximum(1 - p.sum(axis=1), 0.0)
    Z *= others[:, None].astype(precision)
    gram[range(m), :, range(m)] = (Z.reshape(-1, n) @ root.T).reshape(m, d, d)
    return gram.reshape(m * d, m * d).astype(float)
