"""Simulated data whose true probabilities are known.

Every recipe draws the same random numbers whatever its `noise` and `balance`, so under a fixed seed the points
glide, or change class one by one, as a slider moves. Rows come in random order.
"""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.random import RandomState

from .arrays import Array, Indices
from .families import sigmoid

TUMOUR_WEIGHTS = (-3.0, 1.5, 2.0)
"""The true (b, w1, w2) of `tumour` at its own noise and balance."""

HOURS_STUDIED = (2.0, 3.0, 4.0, 5.0, 6.0)
HOURS_PASSED = (0.0, 0.0, 1.0, 0.0, 1.0)

# Evenly spaced quantiles stand for a whole population when a recipe needs its average.
_LEVELS = (np.arange(1000) + 0.5) / 1000
_NORMAL = np.array([NormalDist().inv_cdf(level) for level in _LEVELS])
_DIAGONAL = np.array([0.8, 0.6])


@dataclass(frozen=True)
class Sample:
    """Points, their classes, and `truth(X)`: the true chance of class 1 anywhere (of every class, for `blobs`)."""

    X: Array
    y: Array
    truth: Callable[[Array], Array]


def tumour(rng: RandomState, size: int, noise: float = 1.0, balance: float | None = None) -> Sample:
    """Drug response from EGFR and VEGF expression: a logistic model exactly."""
    _check(size, noise, balance)
    b, w = TUMOUR_WEIGHTS[0], np.array(TUMOUR_WEIGHTS[1:])
    shift = _shift_for(balance, (b + 1.2 * np.hypot(*w) * _NORMAL) / noise)
    return _label(rng, rng.randn(size, 2) * 1.2, lambda X: sigmoid((X @ w + b) / noise + shift))


def circle(rng: RandomState, size: int, noise: float = 1.0, balance: float | None = None) -> Sample:
    """Class 1 inside a circle, of radius 2 unless `balance` moves it: logistic in the squared features."""
    _check(size, noise, balance)
    squared_radii = -2 * 1.5**2 * np.log(_LEVELS)
    shift = _shift_for(balance, 5 * (4 - squared_radii) / noise)
    return _label(
        rng, rng.randn(size, 2) * 1.5, lambda X: sigmoid(5 * (4 - X[:, 0] ** 2 - X[:, 1] ** 2) / noise + shift)
    )


def gaussians(rng: RandomState, size: int, noise: float = 1.0, balance: float | None = None) -> Sample:
    """Two round clouds of equal spread, for which both logistic regression and LDA are the right model."""
    return _two_classes(rng, size, noise, balance, 1.7 * np.array([[-_DIAGONAL], [_DIAGONAL]]), 1.15)


def moons(rng: RandomState, size: int, noise: float = 1.0, balance: float | None = None) -> Sample:
    """Two interlocking half circles."""
    angles = np.linspace(0, np.pi, 48)
    arc = np.column_stack([2 * np.cos(angles) - 1, 2.4 * np.sin(angles) - 0.6])
    return _two_classes(rng, size, noise, balance, np.array([arc, -arc]), 0.5)


def xor(rng: RandomState, size: int, noise: float = 1.0, balance: float | None = None) -> Sample:
    """Four clouds, with class 1 where the two features differ in sign."""
    corners = np.array([[[1, 1], [-1, -1]], [[1, -1], [-1, 1]]])
    return _two_classes(rng, size, noise, balance, 1.7 * corners, 0.9)


def blobs(rng: RandomState, size: int, noise: float = 1.0, classes: int = 3) -> Sample:
    """Equally likely round clouds on a ring, one for each class."""
    _check(size, noise, None)
    if classes < 2:
        raise ValueError(f"classes must be at least 2, not {classes}.")
    angles = np.pi / 2 + 2 * np.pi * np.arange(classes) / classes
    centres = 2.2 * np.column_stack([np.cos(angles), np.sin(angles)])[:, None]
    return _mixture(rng, size, noise, np.full(classes, 1 / classes), centres, 1.2 * np.sin(np.pi / classes))


def separable(rng: RandomState, size: int, noise: float = 1.0, balance: float | None = None) -> Sample:
    """Two classes with an empty strip between them, which `noise` narrows and never closes."""
    _check(size, noise, balance)
    u = rng.rand(size, 3)
    y = _classes(u[:, 0], _shares(balance))
    z = _normal_pairs(u[:, 1:])
    across = (2 * y - 1) * (1 / (1 + noise) + 1.4 * np.abs(z[:, 0]))
    X = np.outer(across, _DIAGONAL) + np.outer(1.5 * z[:, 1], [-_DIAGONAL[1], _DIAGONAL[0]])
    return Sample(X, y.astype(float), lambda X: np.heaviside(X @ _DIAGONAL, 0.5))


def skewed(rng: RandomState, size: int, noise: float = 1.0, balance: float | None = None) -> Sample:
    """Long-tailed (gamma) classes. The log-odds are linear, so logistic regression is right where LDA is not."""
    _check(size, noise, balance)
    shape, corner, shares = 3, -3.7, _shares(balance)
    scales = 1.25 / np.array([1 + 1.5 / noise, 1])
    u = rng.rand(size, 1 + 2 * shape)
    y = _classes(u[:, 0], shares)
    gamma = -np.log1p(-u[:, 1:]).reshape(size, 2, shape).sum(axis=2)
    b = np.log(shares[1] / shares[0]) + 2 * shape * np.log(scales[0] / scales[1])
    w = 1 / scales[0] - 1 / scales[1]
    return Sample(
        corner + scales[y, None] * gamma, y.astype(float), lambda X: sigmoid(b + w * (X - corner).sum(axis=1))
    )


def _check(size: int, noise: float, balance: float | None) -> None:
    if size < 1:
        raise ValueError(f"size must be at least 1, not {size}.")
    if not 0 < noise < np.inf:
        raise ValueError(f"noise must be a positive number, not {noise}.")
    if balance is not None and not 0 < balance < 1:
        raise ValueError(f"balance must lie strictly between 0 and 1, not {balance}.")


def _label(rng: RandomState, X: Array, truth: Callable[[Array], Array]) -> Sample:
    return Sample(X, (rng.rand(len(X)) < truth(X)).astype(float), truth)


def _shift_for(balance: float | None, scores: Array) -> float:
    """What to add to a population's scores so that its mean probability is `balance`, by bisection."""
    if balance is None:
        return 0.0
    odds = np.log(balance / (1 - balance))
    low, high = odds - scores.max(), odds - scores.min()
    while high - low > 1e-3:
        middle = (low + high) / 2
        low, high = (middle, high) if sigmoid(scores + middle).sum() < balance * len(scores) else (low, middle)
    return float(low + high) / 2


def _shares(balance: float | None) -> Array:
    return np.array([0.5, 0.5] if balance is None else [1 - balance, balance])


def _classes(u: Array, shares: Array) -> Indices:
    return np.searchsorted(np.cumsum(shares[:-1]), u)


def _normal_pairs(u: Array) -> Array:
    """Box and Muller's transform. With each row made from its own uniforms, a larger size only adds rows."""
    radius, angle = np.sqrt(-2 * np.log(1 - u[:, 0])), 2 * np.pi * u[:, 1]
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _two_classes(
    rng: RandomState, size: int, noise: float, balance: float | None, centres: Array, spread: float
) -> Sample:
    _check(size, noise, balance)
    sample = _mixture(rng, size, noise, _shares(balance), centres, spread)
    return Sample(sample.X, sample.y, lambda X: sample.truth(X)[:, 1])


def _mixture(rng: RandomState, size: int, noise: float, shares: Array, centres: Array, spread: float) -> Sample:
    """Each point scatters about one of its class's centres (classes × centres × 2); Bayes' rule gives the truth."""
    classes, per_class, _ = centres.shape
    # Zoom out as the noise grows, so that the cloud keeps its overall size and stays on the plot.
    zoom = np.sqrt((np.mean(centres**2) + spread**2) / (np.mean(centres**2) + (spread * noise) ** 2))
    centres, sd = zoom * centres, zoom * spread * noise
    u = rng.rand(size, 4)
    y = _classes(u[:, 0], shares)
    m = centres.reshape(-1, 2)
    points = m.take(y * per_class + (u[:, 1] * per_class).astype(int), axis=0) + sd * _normal_pairs(u[:, 2:])

    def truth(X: Array) -> Array:
        log_density = (m / sd**2) @ X.T - (m**2).sum(axis=1, keepdims=True) / (2 * sd**2)
        log_density -= log_density.max(axis=0)
        joint = shares[:, None] * np.exp(log_density).reshape(classes, per_class, -1).sum(axis=1)
        return (joint / joint.sum(axis=0)).T

    return Sample(points, y.astype(float), truth)
