"""Which rows does a fit lean on? Leverage, Cook's distance, and how the coefficients shift without each row."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, Indices
from .model import Fit


@dataclass(frozen=True, eq=False)
class Influence:
    """One entry for each of `rows`: the positions of the caller's rows of positive weight.

    leverage  How unusual the row's features are. The leverages sum to the number of parameters.
    cook      Cook's distance: the squared length of the row's shift in standard errors, over the number of parameters.

    A row that alone decides a parameter cannot be left out, and has NaN for its shift and its distance.
    """

    rows: Indices
    leverage: Array
    cook: Array
    _model: Fit
    _pulls: Array  # each row's slope, as a fit without that row would see it
    _response: Array  # from a change in the summed gradient to a change in the user's parameters

    def shifts(self, entries: Indices | slice = slice(None)) -> Array:
        """What leaving out each row, with all its weight, would add to `model.parameters`, by one step of IRLS."""
        gradients = self._pulls[entries, :, None] * self._model.objective.design[entries, None]
        return (gradients.reshape(-1, len(self._response)) @ self._response).reshape(-1, *self._model.parameters.shape)


def influence(model: Fit, root: Array, to_user: Array) -> Influence:
    """`root @ root.T` is the covariance of `model.w`, and `to_user @ model.w` is the flat `model.parameters`."""
    objective, family = model.objective, model.family
    n, k, size = len(objective.y), objective.outputs, objective.size
    scores, cases = objective.scores(model.w), objective.total * objective.shares
    leverage, cook, pulls = np.empty(n), np.empty(n), np.empty((n, k))
    blocks, piece = root.reshape(k, -1, size), max(64, 100_000 // (k * size))
    for rows in (slice(start, start + piece) for start in range(0, n, piece)):
        U = (objective.design[rows] @ blocks).transpose(1, 0, 2)
        spread = U @ U.transpose(0, 2, 1)  # the covariance of each row's k scores
        hat = cases[rows, None, None] * family.information(scores[rows]).reshape(-1, k, k) @ spread
        slope = cases[rows, None] * family.slope(scores[rows], objective.y[rows]).reshape(-1, k)
        pulls[rows] = pull = _without_itself(hat, slope)
        leverage[rows], cook[rows] = np.einsum("naa->n", hat), np.einsum("na,nab,nb->n", pull, spread, pull) / size
    positions = np.arange(n) if model.rows is None else model.rows
    return Influence(positions, leverage, cook, model, pulls, root @ (to_user @ root).T)


def _without_itself(hat: Array, slope: Array) -> Array:
    """slope / (1 − leverage): a row pulls the fit towards itself, and would look worse to a fit that never saw it."""
    if slope.shape[1] == 1:
        return slope / np.where(hat[:, 0] < 1 - 1e-9, 1 - hat[:, 0], np.nan)
    return np.asarray(np.linalg.solve(np.eye(slope.shape[1]) - hat, slope[:, :, None])[:, :, 0], dtype=float)
