"""Cross-validation: judge each strength of penalty on rows that had no part in the fit, nor in its scaling."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, Mask
from .families import LINKS, SOFTMAX, Family
from .fitting import fit
from .inputs import ClassWeight, read_matrix, read_table
from .objective import Objective, with_intercept
from .path import penalty_path
from .solvers import Random
from .splits import deal


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """`losses`, `converged` and `parameters` have a row for each fold, and a column for each of the `strengths`.

    The loss of a fit that did not converge, as on separated rows with no penalty, tells only where the solver stopped.
    Such a strength is never chosen.
    """

    strengths: Array
    fold: Indices  # the fold in which each row was held out
    shares: Array  # each fold's share of the cases
    losses: Array
    converged: Mask
    parameters: Array
    _X: Array
    _family: Family

    @property
    def mean(self) -> Array:
        """The held-out log-loss at each strength."""
        return self.shares @ self.losses

    @property
    def standard_error(self) -> Array:
        return np.sqrt(self.shares @ (self.losses - self.mean) ** 2 / (len(self.shares) - 1))

    @property
    def best(self) -> float:
        """The strength of least held-out loss."""
        return float(self.strengths[self._best])

    @property
    def simplest(self) -> float:
        """The greatest strength whose loss is within one standard error of the best."""
        close = self.mean <= (self.mean + self.standard_error)[self._best]
        return float(self.strengths[close & self.converged.all(axis=0)].max())

    def predictions(self, strength: float | None = None) -> Array:
        """Each row's probabilities from the fit that did not see it, at one of the strengths: by default the best."""
        if strength is not None and strength not in self.strengths:
            raise ValueError(f"{strength} is not one of the strengths that were tried.")
        column = self._best if strength is None else self.strengths.tolist().index(strength)
        scores = np.empty((len(self.fold), *self.parameters.shape[2:-1]))
        for k, w in enumerate(self.parameters[:, column]):
            scores[self.fold == k] = with_intercept(self._X[self.fold == k]) @ w.T
        return self._family.probability(scores)

    @property
    def _best(self) -> int:
        usable = np.flatnonzero(self.converged.all(axis=0))
        if not len(usable):
            raise ValueError(
                "Some fold has no best fit, as when its classes separate. Use a penalty or Firth's method."
            )
        return int(usable[self.mean[usable].argmin()])


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    strengths: ArrayLike,
    rng: Random,
    *,
    folds: int = 5,
    l1_share: float = 1.0,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    link: str = "logit",
    trials: ArrayLike | None = None,
    firth: bool = False,
    class_weight: ClassWeight = None,
) -> CrossValidation:
    """Run `penalty_path` without each stratified fold in turn. A strength of 0 is the plain fit, or Firth's."""
    table = read_table(X, y, weights=weights, trials=trials, class_weight=class_weight, finite=True)
    grid = np.array(strengths, dtype=float, ndmin=1)
    if grid.ndim != 1 or not len(grid) or not ((grid >= 0) & (grid < np.inf)).all():
        raise ValueError("strengths must be a list of finite numbers, none negative.")
    positive = grid[grid > 0]
    if firth and len(positive):
        raise ValueError("Firth's method takes no penalty, so its only strength is 0.")
    dealt, fold = deal(table, folds, rng), np.zeros(table.given_rows, dtype=np.intp)
    fold[slice(None) if table.rows is None else table.rows] = dealt
    X = table.X if table.rows is None else read_matrix(X)
    given = {"y": y, "weights": weights, "trials": trials}
    by_row = {name: np.broadcast_to(np.ravel(values), len(X)) for name, values in given.items() if values is not None}
    family = SOFTMAX if table.y.ndim == 2 else LINKS.get(link, LINKS["logit"])

    def judge(k: int) -> tuple[float, Array, list[bool], Array]:
        train, test = np.flatnonzero(fold != k), np.flatnonzero(dealt == k)
        data: dict[str, Any] = {name: values[train] for name, values in by_row.items()}
        data |= {"X": X.take(train, axis=0), "standardize": standardize, "link": link, "class_weight": class_weight}
        path = iter(penalty_path(strengths=positive, l1_share=l1_share, **data).fits if len(positive) else ())
        fits = [next(path) if strength else fit(firth=firth, **data) for strength in grid]
        parameters = np.array([model.parameters for model in fits])
        cases = None if table.weights is None else table.weights[test]
        held_out = Objective(with_intercept(table.X[test]), table.y[test], family=family, weights=cases)
        losses = held_out.loss(parameters.reshape(len(grid), -1))
        return held_out.total, losses, [model.status == "converged" for model in fits], parameters

    totals, losses, converged, parameters = map(np.array, zip(*map(judge, range(folds)), strict=True))
    return CrossValidation(grid, fold, totals / totals.sum(), losses, converged, parameters, X.copy(), family)
