"""Platt scaling: turn any classifier's scores into probabilities, by a logistic regression on the score."""

import numpy as np
from numpy.typing import ArrayLike

from .fitting import fit
from .model import Fit
from .predictions import labelled_rows


def platt_scaling(scores: ArrayLike, y: ArrayLike) -> Fit:
    """Fit on rows that the classifier was not trained on. The result's `predict_proba` takes new scores."""
    column, labels, classes = labelled_rows(scores, y)
    if classes != 2 or column.shape[1] != 1:
        raise ValueError("Platt scaling takes two classes, and one score for each row.")
    others, events = np.bincount(labels)
    # Labels pulled in from 0 and 1, by Laplace's rule, keep the fit finite when the scores separate the classes.
    return fit(column, np.where(labels, (events + 1) / (events + 2), 1 / (others + 2)))
