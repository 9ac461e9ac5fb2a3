"""The intercept correction for a change of prior: same features within each class, but another mix of the classes."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .families import OtherLink
from .model import Fit


def prior_shift(fitted: ArrayLike, actual: ArrayLike) -> Array:
    """What to add to each class's score when its share changes from `fitted` to `actual`: the log of their ratio.

    A single number is the share of class 1 out of two.
    """
    before, after = _shares(fitted), _shares(actual)
    if before.shape != after.shape:
        raise ValueError(f"Give one share for each of the {len(before)} classes.")
    return np.log(after / before)


def correct_prior(model: Fit, actual: ArrayLike, fitted: ArrayLike | None = None) -> Fit:
    """The model for a population whose classes have the shares `actual`. Only the intercept moves.

    `fitted` is the mix that the model saw, class weights included; it is read from the model unless given. The result
    no longer maximizes its likelihood, and is marked `class_weighted`, so inference refuses it.
    """
    if isinstance(model.family, OtherLink):
        raise ValueError(f"A change of prior shifts the log-odds, so it cannot correct a {model.link} fit.")
    objective = model.objective
    if fitted is None:
        fitted = objective.shares.dot(objective.y) if model.prior is None else model.prior
    shift = prior_shift(fitted, actual)
    if len(shift) != len(model.classes):
        raise ValueError(f"Give one share for each of the {len(model.classes)} classes.")
    if objective.softmax:
        intercept = model.intercept + shift - (shift.mean() if model.reference is None else shift[model.reference])
    else:
        intercept = model.intercept + float(shift[1] - shift[0])
    return replace(model, intercept=intercept, class_weighted=True, prior=_shares(actual))


def _shares(given: ArrayLike) -> Array:
    shares = np.asarray(given, dtype=float)
    if shares.ndim == 0:
        shares = np.array([1 - shares, shares])
    if shares.ndim != 1 or not (shares > 0).all() or abs(shares.sum() - 1) > 1e-6:
        raise ValueError("The classes' shares must each be between 0 and 1, and sum to 1.")
    return shares
