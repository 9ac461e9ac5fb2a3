"""How well does a model fit its own rows? The likelihood, the deviance, information criteria and pseudo-R²."""

from dataclasses import dataclass
from math import expm1, lgamma, log

import numpy as np

from .arrays import Array
from .model import Fit


@dataclass(frozen=True)
class Goodness:
    """The null model has only an intercept.

    For counts out of trials, the log-likelihoods include the binomial coefficients, as in R, and each pseudo-R² is
    what the trials would give as rows of their own. AIC and BIC need the maximum likelihood, so Firth's fit has None.
    """

    log_likelihood: float
    null_log_likelihood: float
    deviance: float
    null_deviance: float
    residual_degrees: float
    aic: float | None
    bic: float | None
    mcfadden: float
    cox_snell: float
    nagelkerke: float
    tjur: float | None  # the events' mean probability less the others'; two classes only


def goodness(model: Fit) -> Goodness:
    objective, total = model.objective, model.objective.total
    y, shares, scores = objective.y, objective.shares, objective.scores(model.w)
    # Mean losses: of this model, of the base rates, and of a model that matches every row.
    loss, null = float(shares @ model.family.loss(scores, y)), float(_entropy((shares @ y)[None])[0])
    saturated = float(shares @ _entropy(y)) if ((y > 0) & (y < 1)).any() else 0.0
    rows, orderings, tjur = total, 0.0, None
    if model.trials is not None:
        repeats = total * shares / model.trials
        events = y * model.trials
        ways = _log_factorial(model.trials) - _log_factorial(events) - _log_factorial(model.trials - events)
        rows, orderings = float(repeats.sum()), float(repeats @ ways)
    if y.ndim == 1:
        p, events, others = model.family.probability(scores), shares * y, shares * (1 - y)
        tjur = float(p @ events / events.sum() - p @ others / others.sum())
    log_likelihood, cox_snell = orderings - total * loss, -expm1(2 * (loss - null))
    return Goodness(
        log_likelihood=log_likelihood,
        null_log_likelihood=orderings - total * null,
        deviance=max(0.0, 2 * total * (loss - saturated)),
        null_deviance=max(0.0, 2 * total * (null - saturated)),
        residual_degrees=rows * objective.outputs - objective.size,
        aic=None if model.firth else 2 * objective.size - 2 * log_likelihood,
        bic=None if model.firth else log(rows) * objective.size - 2 * log_likelihood,
        mcfadden=1 - loss / null,
        cox_snell=cox_snell,
        nagelkerke=cox_snell / -expm1(-2 * null),
        tjur=tjur,
    )


def _entropy(y: Array) -> Array:
    shares = np.array([1 - y, y]) if y.ndim == 1 else y.T
    return -(shares * np.log(np.where(shares > 0, shares, 1))).sum(axis=0)


def _log_factorial(counts: Array) -> Array:
    distinct, where = np.unique(counts, return_inverse=True)
    return np.array([lgamma(count + 1) for count in distinct.tolist()])[where]
