"""The same fits in scikit-learn, statsmodels and glum, each as a function from a tolerance to the answer."""

from collections.abc import Callable
from functools import partial

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor, GeneralizedLinearRegressorCV
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV

from core import with_intercept
from core.arrays import Array, Indices

Peers = dict[str, Callable[[float], Array]]


def comparable(parameters: Array) -> Array:
    """Softmax weights are fixed only up to a shift that all classes share."""
    return parameters.ravel() if parameters.ndim == 1 or len(parameters) == 1 else parameters[1:] - parameters[0]


def single(X: Array, y: Array, l2: float) -> Peers:
    design, binary = with_intercept(X), y.max() == 1

    def scikit_learn(solver: str, tolerance: float) -> Array:
        C = 1 / (len(y) * l2) if l2 else np.inf
        model = LogisticRegression(C=C, solver=solver, tol=tolerance, max_iter=2000).fit(X, y)
        return comparable(np.column_stack([model.intercept_, model.coef_]))

    def statsmodels(tolerance: float) -> Array:
        model = (sm.Logit if binary else sm.MNLogit)(y, design, check_rank=False, hasconst=True)
        return model.fit(disp=False, tol=tolerance).params.T

    def glum(tolerance: float) -> Array:
        model = GeneralizedLinearRegressor(family="binomial", alpha=l2, l1_ratio=0, gradient_tol=tolerance).fit(X, y)
        return np.append(model.intercept_, model.coef_)

    return {
        **{solver: partial(scikit_learn, solver) for solver in ("newton-cholesky", "lbfgs")},
        **({"statsmodels": statsmodels} if not l2 else {}),
        **({"glum": glum} if binary else {}),
    }


def path(X: Array, y: Array, strengths: Array) -> Peers:
    def glum(tolerance: float) -> Array:
        model = GeneralizedLinearRegressor(
            family="binomial", alpha=list(strengths), alpha_search=True, l1_ratio=1, gradient_tol=tolerance
        )
        return model.fit(X, y).coef_path_

    def scikit_learn(solver: str, tolerance: float) -> Array:
        # liblinear penalizes the intercept, and a large intercept_scaling is its way to make that negligible.
        model = LogisticRegression(
            l1_ratio=1, solver=solver, tol=tolerance, warm_start=True, intercept_scaling=1e5, random_state=0
        )
        return np.array([model.set_params(C=1 / (len(y) * l1)).fit(X, y).coef_[0].copy() for l1 in strengths])

    return {"glum": glum, **{solver: partial(scikit_learn, solver) for solver in ("liblinear", "saga")}}


def cross_validation(X: Array, y: Array, strengths: Array, l1_share: float, fold: Indices) -> Peers:
    """On the same folds, which must be of one size for scikit-learn's C to mean one strength in all of them."""
    splits = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in np.unique(fold)]

    def scikit_learn(solver: str, tolerance: float) -> Array:
        model = LogisticRegressionCV(
            Cs=1 / (len(splits[0][0]) * strengths),
            l1_ratios=[l1_share],
            cv=splits,
            solver=solver,
            tol=tolerance,
            scoring="neg_log_loss",
            refit=False,
            use_legacy_attributes=False,
        )
        return model.fit(X, y).coefs_paths_[:, 0, :, 0, :-1]

    def glum(tolerance: float) -> Array:
        model = GeneralizedLinearRegressorCV(
            family="binomial", alphas=strengths, l1_ratio=l1_share, cv=splits, gradient_tol=tolerance
        )
        return model.fit(X, y).coef_path_[:, 0]

    solvers = ["saga"] if l1_share else ["newton-cholesky", "lbfgs"]
    return {"glum": glum, **{solver: partial(scikit_learn, solver) for solver in solvers}}
