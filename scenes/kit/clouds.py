"""The outline of a Gaussian cloud."""

import numpy as np

from core.arrays import Array

_ANGLES = np.linspace(0, 2 * np.pi, 49)


def ring(mean: Array, covariance: Array, radius: float) -> Array:
    """The x and the y of points that are `radius` standard deviations from the mean."""
    return mean[:, None] + radius * np.linalg.cholesky(covariance) @ np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
