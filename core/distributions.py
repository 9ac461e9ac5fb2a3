"""The tails of the normal and chi-squared distributions, accurate however small they get."""

from math import erfc, exp, fsum, inf, lgamma, log, sqrt
from statistics import NormalDist


def critical_value(level: float) -> float:
    """How many standard errors a two-sided interval reaches each way: 1.96 for a level of 0.95."""
    if not 0 < level < 1:
        raise ValueError(f"level must lie strictly between 0 and 1, such as 0.95, not {level}.")
    return -NormalDist().inv_cdf((1 - level) / 2)


def chi_squared_tail(x: float, degrees: int) -> float:
    """The chance that a chi-squared variable exceeds x. With one degree, x = z² gives a two-sided normal test."""
    if x <= 0 or degrees == 0:
        return 1.0
    if x == inf:
        return 0.0
    # Whole degrees of freedom give a finite sum of positive terms, so nothing cancels as it would in 1 − cdf.
    h, odd = x / 2, degrees % 2
    powers = (k + odd / 2 for k in range(degrees // 2))
    return min(odd * erfc(sqrt(h)) + fsum(exp(a * log(h) - h - lgamma(a + 1)) for a in powers), 1.0)
