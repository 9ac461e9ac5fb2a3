"""Linear algebra that stays finite on singular matrices."""

from functools import lru_cache

import numpy as np

from .arrays import Array, Indices

EPSILON = float(np.finfo(float).eps)


def solve(hessian: Array, gradient: Array) -> Array:
    """H⁻¹g for a positive semi-definite H.

    The diagonal is raised in its last digits, which leaves a regular H as it was. With a singular H, the answer is
    negligible along directions with no slope, and huge but finite along directions that have slope and no curvature.
    """
    factor, floor = _raise(len(hessian))
    raised = hessian * factor + floor
    try:
        return np.linalg.solve(raised, gradient)
    except np.linalg.LinAlgError:  # rounding cancelled the raise exactly
        return np.linalg.pinv(raised, hermitian=True) @ gradient


@lru_cache(maxsize=4)
def _raise(size: int) -> tuple[Array, Array]:
    return 1 + 1e-14 * np.eye(size), 1e-60 * np.eye(size)


def largest(values: Array) -> float:
    """The largest absolute value, or NaN if there is one. On a few numbers `argmax` is much quicker than `max`."""
    sizes = np.abs(values).ravel()
    return sizes.item(sizes.argmax())


def take_rows(A: Array, rows: Indices) -> Array:
    """A[rows], laid out in memory as A is."""
    return A.T.take(rows, axis=-1).T if A.flags.f_contiguous else A.take(rows, axis=0)


def add_to_diagonal(matrix: Array, amount: Array | float) -> Array:
    """Changes the matrix, which must be contiguous, and returns it."""
    diagonal = matrix.ravel("K")[:: len(matrix) + 1]
    diagonal += amount
    return matrix


def exceeds(matrix: Array, floor: float) -> bool:
    """Is every eigenvalue of this symmetric matrix above the floor?"""
    try:
        np.linalg.cholesky(add_to_diagonal(matrix.copy(), -floor))
    except np.linalg.LinAlgError:
        return False
    return True


def row_blocks(rows: int, columns: int) -> list[slice]:
    """Runs of rows that are long enough to hide NumPy's cost per call, and short enough to stay in the cache."""
    size = min(max(45_000 // columns, 2048), 12_000)
    return [slice(start, start + size) for start in range(0, rows, size)]


def weighted_gram(X: Array, weights: Array) -> Array:
    """Xᵀ diag(weights) X. Given a symmetric m × m table of such weight vectors, the m × m table of those blocks."""
    n, d = X.shape
    if weights.ndim == 3:
        m = len(weights)
        gram, columns = np.empty((m, d, m, d)), np.ascontiguousarray(X.T)
        for k in range(m):
            blocks = ((weights[k, k:, None] * columns).reshape(-1, n) @ columns.T).reshape(-1, d, d)
            gram[k:, :, k], gram[k, :, k:] = blocks, blocks.transpose(1, 0, 2)
        return gram.reshape(m * d, m * d)
    if n * d * d <= 1_000_000:
        return (X.T * weights) @ X
    root = X.T * np.sqrt(weights)  # a matrix times its own transpose takes half of the arithmetic
    return root @ root.T


def triangle(A: Array) -> Array:
    """The R of A = QR, a block of rows at a time: it has A's lengths and angles, in few rows."""
    R = A[:0]
    for rows in row_blocks(*A.shape):
        R = np.linalg.qr(np.vstack([R, A[rows]]), mode="r")
    return R


def principal_axes(A: Array) -> tuple[Array, Array]:
    """A's singular values in rising order, one for each column, and the matching directions as columns."""
    values, axes = np.linalg.eigh(A.T @ A)
    if values[0] > 1e-9 * values[-1]:
        return np.sqrt(values), axes
    # AᵀA is quick, but it holds only half of the digits of a small singular value.
    _, values, axes = np.linalg.svd(triangle(A))
    return np.append(values, np.zeros(len(axes) - len(values)))[::-1], axes[::-1].T
