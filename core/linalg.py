"""Linear algebra that stays finite on singular matrices."""

from functools import lru_cache
from typing import cast

import numpy as np

from .arrays import Array
from .rows import row_blocks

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
