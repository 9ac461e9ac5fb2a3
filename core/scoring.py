"""Scoring rules: what it costs to report p when the label is y, and what to expect when the true chance is q."""

from collections.abc import Callable

import numpy as np

from .arrays import Array

Rule = Callable[[int, Array], Array]


def log_rule(y: int, p: Array) -> Array:
    return -np.log(p if y else 1 - p)


def brier_rule(y: int, p: Array) -> Array:
    return (y - p) ** 2


def absolute_rule(y: int, p: Array) -> Array:
    return np.abs(y - p)


def expected_score(rule: Rule, q: float, p: Array) -> Array:
    """The mean score of reporting p, for p strictly between 0 and 1. A proper rule makes it least at p = q."""
    return q * rule(1, p) + (1 - q) * rule(0, p)
