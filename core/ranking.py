"""Every threshold at once: the ROC and precision-recall curves, and the cheapest cut."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .predictions import TIE, labels_and_scores, require_two_classes, row_weights


@dataclass(frozen=True)
class Curve:
    """The rows called class 1 as the threshold falls. The first threshold is infinity, where none is."""

    thresholds: Array
    true_positives: Array
    false_positives: Array

    @property
    def recall(self) -> Array:
        return self.true_positives / self.true_positives[-1]

    @property
    def false_positive_rate(self) -> Array:
        return self.false_positives / self.false_positives[-1]

    @property
    def precision(self) -> Array:
        """Undefined where no row is called, so the curve starts level with its second point."""
        precision = self.true_positives[1:] / (self.true_positives[1:] + self.false_positives[1:])
        return np.concatenate([precision[:1], precision])

    @property
    def auc(self) -> float:
        """The area under the ROC curve: the chance that an event outranks a non-event, with ties counting half."""
        recall = self.recall
        return float(np.diff(self.false_positive_rate) @ (recall[1:] + recall[:-1])) / 2

    @property
    def average_precision(self) -> float:
        """The area under the precision-recall curve, taken in steps, since straight lines would flatter it."""
        return float(np.diff(self.recall) @ self.precision[1:])

    def costs(self, false_positive: float, false_negative: float) -> Array:
        """The total cost of the mistakes at each threshold."""
        _check_costs(false_positive, false_negative)
        return false_positive * self.false_positives + false_negative * (self.true_positives[-1] - self.true_positives)

    def best_threshold(self, false_positive: float, false_negative: float) -> float:
        """The highest of the thresholds that cost least on these rows: infinity if it is best to call none."""
        return float(self.thresholds[self.costs(false_positive, false_negative).argmin()])


def curve(y: ArrayLike, scores: ArrayLike, *, weights: ArrayLike | None = None) -> Curve:
    """Sweep a threshold down through probabilities or any other scores. Tied rows cross it together."""
    y, scores = labels_and_scores(y, scores)
    require_two_classes(scores)
    weights = row_weights(weights, len(y))
    events, others = weights * y, weights * (1 - y)
    if not (events.any() and others.any()):
        raise ValueError("y holds only one class, so there is nothing to rank.")
    order = np.argsort(scores)[::-1]
    order = order if weights.all() else order[weights[order] > 0]
    ranked = scores[order]
    last_of_tie = np.flatnonzero(np.append(ranked[:-1] - ranked[1:] > TIE * np.abs(ranked[1:]), True))
    true, false = (np.concatenate([[0.0], np.cumsum(part[order])[last_of_tie]]) for part in (events, others))
    return Curve(np.concatenate([[np.inf], ranked[last_of_tie]]), true, false)


def cost_threshold(false_positive: float, false_negative: float) -> float:
    """The threshold with the least expected cost, if the probabilities are calibrated."""
    _check_costs(false_positive, false_negative)
    return false_positive / (false_positive + false_negative)


def _check_costs(false_positive: float, false_negative: float) -> None:
    if not (false_positive >= 0 and false_negative >= 0 and 0 < false_positive + false_negative < np.inf):
        raise ValueError("The costs must be finite, not negative, and not both zero.")
