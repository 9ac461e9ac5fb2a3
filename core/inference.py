"""How sure is a fit? Standard errors, tests and intervals, or the reason why they would not hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Mask
from .distributions import chi_squared_tail, critical_value
from .families import Softmax, sigmoid, softmax
from .goodness import Goodness, goodness
from .influence import Influence, influence
from .information import covariance_root
from .inputs import read_rows
from .model import Fit
from .profile import Likelihood


@dataclass(frozen=True)
class Withheld:
    """Why a fit has no standard errors or tests, as a sentence for its reader."""

    reason: str


@dataclass(frozen=True)
class ChiSquared:
    """A test that some coefficients are all zero."""

    statistic: float
    degrees: int

    @property
    def p(self) -> float:
        return chi_squared_tail(self.statistic, self.degrees)


def infer(model: Fit) -> "Inference | Withheld":
    y = model.objective.y
    if model.penalized:
        return Withheld("A penalty pulls the coefficients towards zero, so standard errors and tests do not hold.")
    if model.status == "separated":
        return Withheld("The classes separate, so no best fit exists. Firth's method gives one, with intervals.")
    if model.status != "converged":
        return Withheld("The solver stopped short of the best fit, so standard errors and tests do not hold.")
    if model.prior is not None:
        return Withheld("The intercept was moved to another prior, so take standard errors from the fit before that.")
    if model.class_weighted:
        return Withheld("Class weights are not counts of cases, so standard errors and tests do not hold.")
    if model.objective.weights is None and ((y > 0) & (y < 1)).any():
        return Withheld("Standard errors for proportions need the number of trials behind each one.")
    try:
        return Inference(model, covariance_root(model))
    except np.linalg.LinAlgError:
        return Withheld("The data say next to nothing about some combination of the coefficients.")


@dataclass(frozen=True, eq=False)
class Inference:
    """Made by `infer`. Each figure is worked out when it is asked for.

    Figures for coefficients are in the user's units, and shaped like `model.parameters`: the intercept and then each
    column, in one row for each class under softmax. They are NaN where `estimated` is False. Intervals are (low, high).
    """

    model: Fit
    root: Array  # root @ root.T is the covariance of model.w

    @cached_property
    def estimated(self) -> Mask:
        """False for the columns that were left out, and for the reference class."""
        estimated = np.zeros(self.model.parameters.shape, dtype=bool)
        estimated[..., np.append(0, self.model.kept + 1)] = True
        if self.model.reference is not None:
            estimated[self.model.reference] = False
        return estimated

    @cached_property
    def covariance(self) -> Array:
        """Of `model.parameters.ravel()`. Parameters that were not estimated are fixed, and have zeros."""
        root = self._to_user @ self.root
        return root @ root.T

    @cached_property
    def standard_errors(self) -> Array:
        return self._shaped(np.hypot.reduce(self._to_user @ self.root, axis=1, initial=0.0)[self.estimated.ravel()])

    @property
    def z(self) -> Array:
        return self.model.parameters / self.standard_errors

    @cached_property
    def wald_p(self) -> Array:
        return self._shaped([chi_squared_tail(z * z, 1) for z in self.z[self.estimated].tolist()])

    @cached_property
    def likelihood_ratio_p(self) -> Array:
        """One refit for each coefficient. Unlike Wald's test, it does not lose power when an effect is very strong."""
        return self._shaped([chi_squared_tail(self._likelihood.cost_of_zeros(a[None]), 1) for a in self._each])

    def wald_interval(self, level: float = 0.95) -> tuple[Array, Array]:
        reach = critical_value(level) * self.standard_errors
        return self.model.parameters - reach, self.model.parameters + reach

    def profile_interval(self, level: float = 0.95, columns: Sequence[int] | None = None) -> tuple[Array, Array]:
        """The values that a likelihood-ratio test would not reject. Each end takes several refits.

        Given `columns` of X, only their coefficients are profiled, and the rest are NaN.
        """
        z, chosen = critical_value(level), self.estimated if columns is None else self._chosen(columns)
        ends = np.full((2, *chosen.shape), np.nan)
        for end, side in zip(ends, (-1, 1), strict=True):
            end[chosen] = [side * self._likelihood.reach(side * a, z) for a in self._to_user[chosen.ravel()]]
        return self.model.parameters + ends[0], self.model.parameters + ends[1]

    def odds_ratios(self, values: Array | None = None) -> Array | None:
        """e to the coefficients, or to the ends of their intervals. None if the link's scores are not log-odds."""
        if self.model.link not in ("logit", "softmax"):
            return None
        with np.errstate(over="ignore"):
            return np.where(self.estimated, np.exp(self.model.parameters if values is None else values), np.nan)

    def wald_test(self, columns: Sequence[int] | None = None) -> ChiSquared:
        """Are these columns of X (by default all) needless together, in every class? For a category's levels, say."""
        A = self._to_user[self._chosen(columns).ravel()]
        # In coordinates where the covariance is the identity, this is the squared distance to the hypothesis.
        distance = np.linalg.qr((A @ self.root).T).Q.T @ np.linalg.solve(self.root, self.model.w)
        return ChiSquared(float(distance @ distance), len(A))

    def likelihood_ratio_test(self, columns: Sequence[int] | None = None) -> ChiSquared:
        """The question of `wald_test`, answered by a refit without those columns."""
        A = self._to_user[self._chosen(columns).ravel()]
        return ChiSquared(self._likelihood.cost_of_zeros(A), len(A))

    def score_errors(self, X: ArrayLike) -> Array:
        """The standard error of each of `model.scores(X)`."""
        errors = np.linalg.norm(self._score_roots(X), axis=2).T
        return errors if self.model.objective.softmax else errors[:, 0]

    def probability_band(self, X: ArrayLike, level: float = 0.95) -> tuple[Array, Array]:
        """A Wald interval for each of `model.predict_proba(X)`, made on the scale of scores to stay within 0 and 1."""
        z, family, scores = critical_value(level), self.model.family, self.model.scores(X)
        if not isinstance(family, Softmax):
            reach = z * self.score_errors(X)
            return family.probability(scores - reach), family.probability(scores + reach)
        roots, log_odds, reach = self._score_roots(X), np.empty_like(scores), np.empty_like(scores)
        for k, is_k in enumerate(np.eye(scores.shape[1], dtype=bool)):
            rivals = np.where(is_k, -np.inf, scores)
            log_odds[:, k] = scores[:, k] - np.logaddexp.reduce(rivals, axis=1)
            reach[:, k] = z * np.linalg.norm(np.einsum("nk,knp->np", is_k - softmax(rivals), roots), axis=1)
        return sigmoid(log_odds - reach), sigmoid(log_odds + reach)

    @cached_property
    def goodness(self) -> Goodness:
        return goodness(self.model)

    @cached_property
    def influence(self) -> Influence:
        return influence(self.model, self.root, self._to_user)

    @cached_property
    def _to_user(self) -> Array:
        """The matrix that takes `model.w` to `model.parameters.ravel()`."""
        family, T = self.model.family, self.model.scaling.matrix
        if not isinstance(family, Softmax):
            return T
        return np.kron(family.all_scores(np.eye(self.model.objective.outputs)).T, T).astype(float)

    @property
    def _each(self) -> Array:
        return self._to_user[self.estimated.ravel()]

    @cached_property
    def _likelihood(self) -> Likelihood:
        return Likelihood(self.model.objective, self.model.w, self.root)

    def _shaped(self, values: ArrayLike) -> Array:
        shaped = np.full(self.estimated.shape, np.nan)
        shaped[self.estimated] = values
        return shaped

    def _chosen(self, columns: Sequence[int] | None) -> Mask:
        known = range(len(self.model.names))
        chosen = np.zeros_like(self.estimated)
        for column in known if columns is None else columns:
            if column not in known or np.asarray(column).dtype.kind not in "iu":  # True would pass for column 1
                raise ValueError(f"columns must be positions in X, from 0 to {len(known) - 1}, not {column!r}.")
            chosen[..., column + 1] = True
        return chosen & self.estimated

    def _score_roots(self, X: ArrayLike) -> Array:
        """For each class and row, a vector whose length is the standard error of that score."""
        design = self.model.scaling.design(read_rows(X, self.model.names))
        blocks = self.root.reshape(self.model.objective.outputs, design.shape[1], -1)
        if self.model.reference is not None:
            blocks = np.insert(blocks, self.model.reference, 0.0, axis=0)
        return design @ blocks
