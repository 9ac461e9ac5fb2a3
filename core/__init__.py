"""The maths of logistic regression, on NumPy alone."""

from .driver import Run, Status, descend
from .families import CLOGLOG, LINKS, LOGIT, PROBIT, SOFTMAX, Softmax, logit, sigmoid, softmax
from .fitting import fit
from .model import Fit
from .objective import Objective, with_intercept
from .path import PenaltyPath, penalty_path
from .prior import correct_prior, prior_shift
from .separation import Separation, check_separation
from .solvers import damped_newton, gradient_descent, lbfgs, momentum, newton, perceptron, proximal_gradient, sgd

__all__ = [
    "CLOGLOG",
    "LINKS",
    "LOGIT",
    "PROBIT",
    "SOFTMAX",
    "Fit",
    "Objective",
    "PenaltyPath",
    "Run",
    "Separation",
    "Softmax",
    "Status",
    "check_separation",
    "correct_prior",
    "damped_newton",
    "descend",
    "fit",
    "gradient_descent",
    "lbfgs",
    "logit",
    "momentum",
    "newton",
    "penalty_path",
    "perceptron",
    "prior_shift",
    "proximal_gradient",
    "sgd",
    "sigmoid",
    "softmax",
    "with_intercept",
]
