"""A fitted model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices
from .driver import Status
from .families import Family, Softmax
from .inputs import read_rows
from .objective import Objective
from .predictions import likeliest
from .scaling import Scaling
from .separation import Separation


@dataclass(frozen=True, eq=False)
class Fit:
    """What `fit` found.

    In the user's units:

    intercept, coef  Two classes: a number, and one coefficient for each column of X (0 if it was left out). Softmax: K
                     intercepts and K rows of coefficients; the reference class, if there is one, has zeros.
    status           "converged"; or "separated", and then the weights are only where the solver stopped.
    separation       The verdict on the data, or None where a penalty made it needless.
    classes, names   The labels, in the order of the probabilities, and the names of X's columns.
    constant, redundant   The names of the columns that were left out; `kept` has the positions of the others.

    For inference, in the solver's coordinates:

    objective  What was minimized. Its `design` is centred and scaled, and has only the kept columns and the rows of
               positive weight. Its `y` holds shares; its `weights` (None for all 1) are row weights × trials × class
               weights, and `total` is their sum. So `total * hessian(w)` is the observed information.
    w          The minimizer, flat. For softmax, one block for each class but the reference.
    scaling    `scaling.matrix @ w` is (intercept, coef...), block by block. Do not take the matrix to be diagonal.
    rows       The positions of the caller's rows that are in the objective, or None for all.
    trials     The trials of those rows, or None.
    firth      Whether Firth's penalty was used. Then `objective.loss`, `.gradient` and `.hessian` include it, and
               `objective.likelihood` is the plain objective.
    class_weighted   Whether class weights were used. They are not counts of rows, so standard errors do not hold.
    prior      The classes' shares to which `correct_prior` moved the intercept, if it did.
    """

    intercept: Any
    coef: Array
    status: Status
    separation: Separation | None
    classes: tuple[Any, ...]
    names: tuple[str, ...]
    objective: Objective
    w: Array
    scaling: Scaling
    steps: int
    rows: Indices | None = None
    trials: Array | None = None
    firth: bool = False
    class_weighted: bool = False
    prior: Array | None = None

    def __repr__(self) -> str:
        return f"Fit(status={str(self.status)!r}, intercept={self.intercept!r}, coef={self.coef!r})"

    @property
    def family(self) -> Family:
        return self.objective.family

    @property
    def link(self) -> str:
        """One of "logit", "probit", "cloglog" and "softmax"."""
        return self.family.name

    @property
    def reference(self) -> int | None:
        """The position in `classes` of softmax's reference class."""
        return self.family.reference if isinstance(self.family, Softmax) else None

    @property
    def penalized(self) -> bool:
        """Whether there is an L1 or L2 penalty."""
        return self.objective.penalized

    @property
    def kept(self) -> Indices:
        return self.scaling.kept

    @property
    def constant(self) -> tuple[str, ...]:
        return tuple(self.names[j] for j in self.scaling.constant)

    @property
    def redundant(self) -> tuple[str, ...]:
        return tuple(self.names[j] for j in self.scaling.redundant)

    @property
    def parameters(self) -> Array:
        """(intercept, coef...) as one vector, or for softmax one such row for each class."""
        return np.concatenate([np.asarray(self.intercept)[..., None], self.coef], axis=-1)

    def scores(self, X: ArrayLike) -> Array:
        """intercept + X @ coef: a score for each row, or for softmax a row of K scores."""
        return (self.coef @ read_rows(X, self.names).T).T + self.intercept

    def predict_proba(self, X: ArrayLike) -> Array:
        """For two classes, each row's probability of the second. For softmax, a row of K probabilities."""
        family = Softmax() if isinstance(self.family, Softmax) else self.family
        return family.probability(self.scores(X))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Each row's most probable class. Of two, the second wins a tie, as it does in the measures."""
        return np.array(self.classes)[likeliest(self.predict_proba(X))]
