"""How good are the predictions? Scoring rules, accuracy and the confusion matrix.

With two classes, `p` is each row's probability of class 1, and a label may lie anywhere from 0 to 1. With more, `p`
has a column for each class, and `y` holds class numbers.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .predictions import labels_and_probabilities, labels_and_scores, reaches, require_two_classes


def log_loss(y: ArrayLike, p: ArrayLike, floor: float = 0.0) -> float:
    """The mean of −log(probability given to what happened): infinite after a sure miss, unless `floor` is raised."""
    y, p = labels_and_probabilities(y, p)
    with np.errstate(divide="ignore"):
        if p.ndim == 2:
            return float(-np.log(np.maximum(p[np.arange(len(y)), y.astype(int)], floor)).mean())
        # An outcome that did not happen gets probability 1 here, so that 0 · log 0 counts as 0.
        log_p = np.log(np.maximum(p, np.maximum(y == 0, floor)))
        log_q = np.log(np.maximum(1 - p, np.maximum(y == 1, floor)))
    return float(0 - y @ log_p - (1 - y) @ log_q) / len(y)


def log_loss_of_scores(y: ArrayLike, scores: ArrayLike) -> float:
    """The log-loss from log-odds (or softmax scores), which stays exact where probabilities round to 0 or 1."""
    y, z = labels_and_scores(y, scores)
    if z.ndim == 2:
        return float(np.logaddexp.reduce(z - z[np.arange(len(y)), y.astype(int), None], axis=1).mean())
    return float(np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z)))))


def brier(y: ArrayLike, p: ArrayLike) -> float:
    """The mean squared error of the probabilities, summed over the classes when `p` has a column for each."""
    y, p = labels_and_probabilities(y, p)
    error = p - (y if p.ndim == 1 else y[:, None] == np.arange(p.shape[1]))
    return float(np.vdot(error, error)) / len(y)


def accuracy(y: ArrayLike, p: ArrayLike, threshold: float = 0.5) -> float:
    """The share of rows called right: class 1 at or above the threshold, or the likeliest of several classes."""
    y, p = labels_and_probabilities(y, p)
    if p.ndim == 2:
        return float(np.mean(p.argmax(axis=1) == y))
    return 1 - float(np.abs(y - reaches(p, threshold)).sum()) / len(y)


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


def confusion(y: ArrayLike, p: ArrayLike, threshold: float = 0.5) -> Confusion:
    y, p = labels_and_probabilities(y, p)
    require_two_classes(p)
    called = reaches(p, threshold).astype(float)
    passed, negative = 1 - called, 1 - y
    return Confusion(float(negative @ passed), float(negative @ called), float(y @ passed), float(y @ called))


def confusion_matrix(y: ArrayLike, p: ArrayLike) -> np.ndarray:
    """Counts with a row for each true class and a column for each likeliest class. `p` has a column for each."""
    y, p = labels_and_probabilities(y, p)
    if p.ndim != 2:
        raise ValueError("p needs a column for each class. For one probability and a threshold, use confusion.")
    classes = p.shape[1]
    return np.bincount(y.astype(int) * classes + p.argmax(axis=1), minlength=classes**2).reshape(classes, classes)


def _share(part: float, rest: float) -> float | None:
    return part / (part + rest) if part + rest else None
