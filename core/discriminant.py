"""Discriminant analysis: model each class as a Gaussian cloud, and let Bayes' rule give the probabilities."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .families import sigmoid, softmax
from .predictions import finite_rows, labelled_rows


@dataclass(frozen=True)
class Gaussians:
    """Each class's share of the rows, its mean, and its covariance (the maximum-likelihood one)."""

    priors: Array
    means: Array
    covariances: Array

    def log_density(self, X: ArrayLike) -> Array:
        """log p(x | class), with a column for each class."""
        X = finite_rows(X, self.means.shape[1])
        whiteners = np.linalg.inv(np.linalg.cholesky(self.covariances))
        peaks = np.log(np.diagonal(whiteners, axis1=1, axis2=2) / np.sqrt(2 * np.pi)).sum(axis=1)
        white = (W @ (X - mean).T for W, mean in zip(whiteners, self.means, strict=True))
        return peaks - np.array([np.einsum("jn,jn->n", u, u) for u in white]).T / 2

    def _log_joint(self, X: ArrayLike) -> Array:
        return self.log_density(X) + np.log(self.priors)

    def scores(self, X: ArrayLike) -> Array:
        """The log-odds of class 1 or, with more than two classes, softmax scores."""
        z = self._log_joint(X)
        return z[:, 1] - z[:, 0] if len(self.priors) == 2 else z

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of class 1 or, with more than two classes, a column for each."""
        z = self.scores(X)
        return sigmoid(z) if z.ndim == 1 else softmax(z)


@dataclass(frozen=True)
class SharedGaussians(Gaussians):
    """With one covariance for all classes the squares cancel, and the scores are linear, as in logistic regression."""

    @property
    def coef(self) -> Array:
        slopes = self._linear()[1]
        return slopes[1] - slopes[0] if len(self.priors) == 2 else slopes

    @property
    def intercept(self) -> Array:
        intercepts = self._linear()[0]
        return intercepts[1] - intercepts[0] if len(self.priors) == 2 else intercepts

    def _linear(self) -> tuple[Array, Array]:
        centre = self.priors @ self.means
        slopes = np.linalg.solve(self.covariances[0], (self.means - centre).T).T
        return np.log(self.priors) - (slopes * (self.means + centre)).sum(axis=1) / 2, slopes

    def _log_joint(self, X: ArrayLike) -> Array:
        intercepts, slopes = self._linear()
        return (slopes @ finite_rows(X, slopes.shape[1]).T).T + intercepts


def lda(X: ArrayLike, y: ArrayLike) -> SharedGaussians:
    """Linear discriminant analysis: the classes share one covariance."""
    priors, means, covariances = _moments(X, y)
    pooled = np.einsum("k,kij->ij", priors, covariances)
    _require_spread(pooled, "The classes have")
    return SharedGaussians(priors, means, np.broadcast_to(pooled, covariances.shape))


def qda(X: ArrayLike, y: ArrayLike) -> Gaussians:
    """Quadratic discriminant analysis: each class has a covariance of its own."""
    priors, means, covariances = _moments(X, y)
    for label, covariance in enumerate(covariances):
        _require_spread(covariance, f"Class {label} has")
    return Gaussians(priors, means, covariances)


def _moments(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    X, labels, classes = labelled_rows(X, y)
    means, covariances = [], []
    for label in range(classes):
        rows = X.compress(labels == label, axis=0)
        first = rows[0].copy()
        # Measured from one row, a constant column is exactly zero, and cannot pass for spread.
        rows -= first
        offset = np.ones(len(rows)) @ rows / len(rows)
        means.append(first + offset)
        covariances.append(rows.T @ rows / len(rows) - np.outer(offset, offset))
    return np.bincount(labels) / len(X), np.array(means), np.array(covariances)


def _require_spread(covariance: Array, subject: str) -> None:
    sd = np.sqrt(np.diag(covariance))
    if not sd.all() or np.linalg.eigvalsh(covariance / np.outer(sd, sd))[0] < 1e-12:
        raise ValueError(f"{subject} no spread in some direction: too few rows, or a constant or redundant column.")
