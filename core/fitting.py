"""`fit`: from the caller's data to a fitted model, with the verdicts on that data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .blocks import BlockedObjective
from .families import LINKS, LOGIT, Family, Softmax
from .firth import FirthObjective, deepest
from .inputs import ClassWeight, Table, read_strength, read_table
from .linalg import exceeds
from .minimum import Check, Minimum, all_rows_right, minimize
from .model import Fit
from .objective import Objective
from .quick import Start
from .rank import column_gram, independent
from .rows import row_blocks
from .scaling import Scaling, standardized, uncentred
from .separation import Separation, separation_of


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    l2: ArrayLike = 0.0,
    l1: ArrayLike = 0.0,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    link: str = "logit",
    trials: ArrayLike | None = None,
    firth: bool = False,
    class_weight: ClassWeight = None,
    names: Sequence[str] | None = None,
    reference: Any = None,
    start: Fit | None = None,
) -> Fit:
    """Minimize mean loss + (l2/2)‖w‖² + l1‖w‖₁. With no penalty, that is the maximum-likelihood fit.

    X             One row for each case, with no column of ones.
    y             0 and 1, or shares between them; or classes, as text or whole numbers; or counts out of `trials`.
    l2, l1        A number, which leaves the intercept free; or one strength for the intercept and each column.
    weights       How many rows each row stands for.
    standardize   Whether the penalty acts on standardized columns. The result is in X's units either way.
    link          "logit", "probit" or "cloglog". Three classes or more are fitted by softmax.
    firth         Use Firth's bias reduction, which is finite on separated data too.
    class_weight  "balanced", or a mapping from class to weight.
    names         The columns' names, if X does not carry them.
    reference     The class whose score is 0 in unpenalized softmax. The first, unless given.
    start         An earlier fit with the same columns and classes, to begin from. It changes only the time taken.
    """
    table = read_table(X, y, weights=weights, trials=trials, class_weight=class_weight, names=names)
    ridge, lasso = read_strength(l2, "l2", len(table.names)), read_strength(l1, "l1", len(table.names))
    problem = pose(table, ridge + lasso, standardize, link, reference)
    objective = problem.objective(ridge, lasso)
    if not firth:
        return problem.result(objective, problem.minimize(objective, problem.warm_start(objective, start)))
    if objective.family is not LOGIT or objective.penalized:
        raise ValueError("Firth's method is for two classes with the logit link, and takes no L1 or L2 penalty.")
    objective = FirthObjective(objective)
    run = deepest(objective)
    return problem.result(objective, Minimum(run.weights, run.status, run.steps, None, separation_of(table)))


@dataclass(frozen=True, eq=False)
class Problem:
    """Data made ready for the solver, to be fitted at one strength of penalty or at many."""

    table: Table
    design: Array
    scaling: Scaling
    gram: Array | None  # `column_gram(design)`, if it is at hand
    family: Family
    standardize: bool
    free: Array | None  # which of the intercept and the columns go unpenalized; None if all do

    def objective(self, l2: Array, l1: Array) -> Objective:
        if self.free is not None:  # a weight on the design is `unit` times the weight that the penalty is meant for
            unit = np.ones(len(l2))
            unit[1:] = self.scaling.scale / self.scaling.deviation if self.standardize else self.scaling.scale
            l2, l1 = l2 / unit**2, l1 / unit
        if len(l2) > self.design.shape[1]:
            kept = np.append(0, self.scaling.kept + 1)
            l2, l1 = l2[kept], l1[kept]
        kind = BlockedObjective if len(row_blocks(*self.design.shape)) > 1 else Objective
        return kind(self.design, self.table.y, family=self.family, weights=self.table.weights, l2=l2, l1=l1)

    def warm_start(self, objective: Objective, earlier: Fit | None) -> Array | None:
        if earlier is None:
            return None
        if len(earlier.names) != len(self.table.names) or earlier.classes != self.table.classes:
            raise ValueError("start must be a fit with the same columns and classes.")
        w = self.scaling.from_user(self._scored_rows(earlier.parameters)).ravel()
        helps = earlier.status == "converged" and objective.loss(w) < objective.loss(np.zeros(len(w)))
        return w if helps else None

    def minimize(self, objective: Objective, start: Array | None = None, hessian: Array | None = None) -> Minimum:
        if start is not None and objective.softmax and objective.penalized:  # as `anchored` expects
            W = start.reshape(objective.outputs, -1)
            start = (W - W.mean(axis=0) * (objective.l1[: W.shape[1]] == 0)).ravel()
        begin = Start(start, hessian) if start is not None else None
        found = minimize(objective, begin, self._check(objective), self.gram)
        if found.separation and found.separation.kind == "complete" and not all_rows_right(objective, found.w):
            return found._replace(w=self._along(objective, found.separation))
        return found

    def _along(self, objective: Objective, separation: Separation) -> Array:
        """Weights far enough along the certificate to be sure of every row."""
        assert separation.direction is not None
        user = self._scored_rows(separation.direction)
        scores = self.table.X @ user[:, 1:].T + user[:, 0]  # the certificate may use columns that the design left out
        W = np.linalg.lstsq(self.design, scores)[0].T * (objective.l1 + objective.l2 == 0).reshape(len(user), -1)
        doublings = (2.0**k * W.ravel() for k in range(100))
        return next((w for w in doublings if all_rows_right(objective, w)), W.ravel())

    def _scored_rows(self, parameters: Array) -> Array:
        """A row of (intercept, coefficients...) for each of the objective's scores."""
        user, k = np.atleast_2d(parameters), getattr(self.family, "reference", None)
        return user if k is None else np.delete(user - user[k], k, axis=0)

    def result(self, objective: Objective, found: Minimum) -> Fit:
        table, user = self.table, self._in_user_units(objective, found.w)
        if objective.softmax and objective.penalized and objective.l1[0] == objective.l2[0] == 0:
            user[:, 0] -= user[:, 0].mean()  # only their differences matter
        intercept, coef = (user[:, 0], user[:, 1:]) if objective.softmax else (float(user[0, 0]), user[0, 1:])
        return Fit(
            intercept=intercept,
            coef=coef,
            status=found.status,
            separation=found.separation,
            classes=table.classes,
            names=table.names,
            objective=objective,
            w=found.w,
            scaling=self.scaling,
            steps=found.steps,
            rows=table.rows,
            trials=table.trials,
            firth=isinstance(objective, FirthObjective),
            class_weighted=table.class_weighted,
        )

    def _in_user_units(self, objective: Objective, w: Array) -> Array:
        user = self.scaling.to_user(w.reshape(objective.outputs, -1))
        return self.family.all_scores(user.T).T if isinstance(self.family, Softmax) else user

    def _check(self, objective: Objective) -> Check | None:
        """Only unpenalized columns can separate the classes."""
        if self.free is not None:
            if not self.free[1:].any():
                return None
            verdict = separation_of(replace(self.table, X=self.table.X * self.free[1:]))
            return lambda _: verdict

        def check(w: Array | None) -> Separation:
            if w is None:
                return separation_of(self.table)
            user = self._in_user_units(objective, w)
            return separation_of(self.table, user[1:] - user[0] if objective.softmax else user)

        return check


def pose(table: Table, strengths: Array, standardize: bool, link: str, reference: Any = None) -> Problem:
    """Scale the columns and choose the family. Of `strengths`, it matters only which are 0."""
    penalized = bool(np.count_nonzero(strengths))
    family = _family(table, link, reference, penalized)
    if penalized and not strengths[1:].all() and (strengths[0] or table.y.ndim == 2):
        raise ValueError("With a penalized intercept, or three classes or more, every column must be penalized too.")
    design, scaling = standardized(table)
    if strengths[0]:
        design, scaling = uncentred(table, scaling, standardize)
    gram = None if penalized else column_gram(design)
    if gram is not None and not exceeds(gram, 1e-6):
        (design, scaling), gram = independent(design, scaling, table.single_precision), None
    return Problem(table, design, scaling, gram, family, standardize, strengths == 0 if penalized else None)


def _family(table: Table, link: str, reference: Any, penalized: bool) -> Family:
    if link not in LINKS:
        raise ValueError(f"link must be one of {tuple(LINKS)}, not {link!r}.")
    if reference is not None and reference not in table.classes:
        raise ValueError(f"The reference class {reference!r} is not one of the classes {table.classes}.")
    if table.y.ndim == 1:
        if reference is not None and reference != table.classes[0]:
            raise ValueError(f"With two classes the reference is the first, {table.classes[0]!r}. Recode y to swap.")
        return LINKS[link]
    if link != "logit":
        raise ValueError(f"The {link} link is for two classes, but y has {len(table.classes)}.")
    return Softmax(None if penalized else 0 if reference is None else table.classes.index(reference))
