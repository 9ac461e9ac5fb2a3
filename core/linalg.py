"""Linear algebra that stays finite on singular matrices."""

import numpy as np

from .arrays import Array

EPSILON = float(np.finfo(float).eps)


def solve(hessian: Array, gradient: Array) -> Array:
    """H⁻¹g for a positive semi-definite H.

    The diagonal is raised in its last digits, which leaves a regular H as it was. With a singular H, the answer is
    negligible along directions with no slope, and huge but finite along directions that have slope and no curvature.
    """
    raised = hessian.copy()
    diagonal = raised.reshape(-1)[:: len(raised) + 1]
    diagonal *= 1 + 1e-14
    diagonal += 1e-60
    try:
        return np.linalg.solve(raised, gradient)
    except np.linalg.LinAlgError:  # rounding cancelled the raise exactly
        return np.linalg.pinv(raised, hermitian=True) @ gradient


def principal_axes(A: Array) -> tuple[Array, Array]:
    """A's singular values in rising order, one for each column, and the matching directions as columns."""
    values, axes = np.linalg.eigh(A.T @ A)
    if values[0] > 1e-9 * values[-1]:
        return np.sqrt(values), axes
    # AᵀA is quick, but it holds only half of the digits of a small singular value.
    _, values, axes = np.linalg.svd(np.linalg.qr(A, mode="r"))
    return np.append(values, np.zeros(len(axes) - len(values)))[::-1], axes[::-1].T
