"""One-vs-rest: many classes from two-class models, fitted apart and reconciled afterwards."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .families import LOGIT, softmax
from .fitting import fit
from .model import Fit
from .predictions import labelled_rows


@dataclass(frozen=True)
class OneVsRest:
    """One fit for each class, each with a status of its own."""

    fits: tuple[Fit, ...]

    def scores(self, X: ArrayLike) -> Array:
        """Each class's log-odds against the rest. Their sigmoids need not sum to 1."""
        return np.array([model.scores(X) for model in self.fits]).T

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each model's probability divided by their sum: of class 1 or, with more than two, a column for each."""
        # In logs, because far from the data every model may say 0.
        p = softmax(-LOGIT.loss(self.scores(X), 1.0))
        return p[:, 1] if len(self.fits) == 2 else p


def one_vs_rest(X: ArrayLike, y: ArrayLike, *, l2: float = 0.0, l1: float = 0.0, standardize: bool = True) -> OneVsRest:
    X, labels, classes = labelled_rows(X, y)
    return OneVsRest(tuple(fit(X, labels == k, l2=l2, l1=l1, standardize=standardize) for k in range(classes)))
