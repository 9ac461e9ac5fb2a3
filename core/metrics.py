"""How good are the predictions? Scoring rules, accuracy and the confusion matrix.

With two classes, `p` is each row's probability of class 1, and a label may lie anywhere from 0 to 1. With more, `p`
has a column for each class, and `y` holds class numbers. `weights` says how many cases each row stands for.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .families import LOGIT, SOFTMAX
from .predictions import (
    labels_and_probabilities,
    labels_and_scores,
    likeliest,
    reaches,
    require_two_classes,
    row_weights,
)


def log_loss(y: ArrayLike, p: ArrayLike, floor: float = 0.0, *, weights: ArrayLike | None = None) -> float:
    """The mean of −log(probability given to what happened): infinite after a sure miss, unless `floor` is raised."""
    y, p = labels_and_probabilities(y, p)
    with np.errstate(divide="ignore"):
        if p.ndim == 2:
            return _mean(-np.log(np.maximum(p[np.arange(len(y)), y.astype(int)], floor)), weights)
        # An outcome that did not happen gets probability 1 here, so that 0 · log 0 counts as 0.
        log_p = np.log(np.maximum(p, np.maximum(y == 0, floor)))
        log_q = np.log(np.maximum(1 - p, np.maximum(y == 1, floor)))
    return _mean((y - 1) * log_q - y * log_p, weights)


def log_loss_of_scores(y: ArrayLike, scores: ArrayLike, *, weights: ArrayLike | None = None) -> float:
    """The log-loss from log-odds (or softmax scores), which stays exact where probabilities round to 0 or 1."""
    y, z = labels_and_scores(y, scores)
    return _mean(LOGIT.loss(z, y) if z.ndim == 1 else SOFTMAX.loss(z, _one_hot(y, z)), weights)


def brier(y: ArrayLike, p: ArrayLike, *, weights: ArrayLike | None = None) -> float:
    """The mean squared error of the probabilities, summed over the classes when `p` has a column for each."""
    y, p = labels_and_probabilities(y, p)
    if p.ndim == 2:
        return _mean(((p - _one_hot(y, p)) ** 2).sum(axis=1), weights)
    return _mean(y * (1 - 2 * p) + p**2, weights)  # (1 − p)² for the share y of the row, and p² for the rest


def accuracy(y: ArrayLike, p: ArrayLike, threshold: float = 0.5, *, weights: ArrayLike | None = None) -> float:
    """The share of rows called right: class 1 at or above the threshold, or the likeliest of several classes."""
    y, p = labels_and_probabilities(y, p)
    return _mean(likeliest(p) == y if p.ndim == 2 else np.abs(y - ~reaches(p, threshold)), weights)


@dataclass(frozen=True)
class Confusion:
    """The four outcomes at one threshold. A ratio is None where it has nothing to divide by."""

    true_negatives: float
    false_positives: float
    false_negatives: float
    true_positives: float

    @property
    def accuracy(self) -> float | None:
        return _share(self.true_positives + self.true_negatives, self.false_positives + self.false_negatives)

    @property
    def precision(self) -> float | None:
        return _share(self.true_positives, self.false_positives)

    @property
    def recall(self) -> float | None:
        return _share(self.true_positives, self.false_negatives)

    @property
    def specificity(self) -> float | None:
        return _share(self.true_negatives, self.false_positives)

    @property
    def false_positive_rate(self) -> float | None:
        return _share(self.false_positives, self.true_negatives)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.true_positives, self.false_positives + self.false_negatives)

    def cost(self, false_positive: float, false_negative: float) -> float:
        """The total cost of the mistakes, at these prices."""
        return false_positive * self.false_positives + false_negative * self.false_negatives


def confusion(y: ArrayLike, p: ArrayLike, threshold: float = 0.5, *, weights: ArrayLike | None = None) -> Confusion:
    y, p = labels_and_probabilities(y, p)
    require_two_classes(p)
    called = reaches(p, threshold).astype(float)
    counts = row_weights(weights, len(y))
    sides = 1 - called, called
    return Confusion(*(float(cases @ side) for cases in (counts * (1 - y), counts * y) for side in sides))


def confusion_matrix(y: ArrayLike, p: ArrayLike) -> np.ndarray:
    """Counts with a row for each true class and a column for each likeliest class. `p` has a column for each."""
    y, p = labels_and_probabilities(y, p)
    if p.ndim != 2:
        raise ValueError("p needs a column for each class. For one probability and a threshold, use confusion.")
    classes = p.shape[1]
    return np.bincount(y.astype(int) * classes + likeliest(p), minlength=classes**2).reshape(classes, classes)


def _share(part: float, rest: float) -> float | None:
    return part / (part + rest) if part + rest else None


def _one_hot(y: Array, like: Array) -> Array:
    return (y[:, None] == np.arange(like.shape[1])).astype(float)


def _mean(values: np.ndarray, weights: ArrayLike | None) -> float:
    if weights is None:
        return float(values.sum() / len(values))
    counts = row_weights(weights, len(values))
    return float(counts @ np.where(counts > 0, values, 0) / counts.sum())
