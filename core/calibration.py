"""Do events happen as often as predicted? Reliability bins and the calibration error."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices
from .distributions import critical_value
from .predictions import TIE, labels_and_probabilities, require_two_classes, row_weights


@dataclass(frozen=True)
class Reliability:
    """One entry for each bin that holds a row. Bin `index[i]` runs from `edges[index[i]]` to the next edge."""

    edges: Array
    index: Indices
    count: np.ndarray
    mean_p: Array
    rate: Array
    low: Array
    high: Array

    @property
    def error(self) -> float:
        """The expected calibration error: the gap between rate and prediction, averaged over rows."""
        return float(self.count @ np.abs(self.rate - self.mean_p) / self.count.sum())


def reliability(
    y: ArrayLike,
    p: ArrayLike,
    bins: int = 10,
    equal_count: bool = False,
    *,
    level: float = 0.95,
    weights: ArrayLike | None = None,
) -> Reliability:
    """Group rows by prediction. A bin includes its right edge, the first includes 0, and ties stay together."""
    y, p = labels_and_probabilities(y, p)
    require_two_classes(p)
    if bins < 1 or bins % 1:
        raise ValueError(f"bins must be a whole number, at least 1, not {bins}.")
    cases = None if weights is None else row_weights(weights, len(y))
    edges = np.arange(bins + 1) / bins
    if equal_count:
        edges = _quantiles(p, cases, edges)
    bin_of_row = np.searchsorted(edges[1:-1] * (1 + TIE), p)
    counts = np.bincount(bin_of_row, cases)
    index = np.flatnonzero(counts)
    count = counts[index]
    mean_p, rate = (np.bincount(bin_of_row, v if cases is None else cases * v)[index] / count for v in (p, y))
    return Reliability(edges, index, count, mean_p, rate, *wilson_interval(rate, count, level))


def _quantiles(p: Array, cases: Array | None, levels: Array) -> Array:
    """For each level, the least prediction that has that share of the cases at or below it."""
    if cases is None:
        ordered, reached = np.sort(p), np.arange(1.0, len(p) + 1)
    else:
        order = np.argsort(p)
        ordered, reached = p[order], np.cumsum(cases[order])
    return ordered[np.searchsorted(reached, levels * reached[-1] * (1 - TIE))]


def wilson_interval(rate: Array, count: np.ndarray, level: float = 0.95) -> tuple[Array, Array]:
    """An interval for a proportion that stays honest for few rows, and at rates of 0 and 1."""
    k = critical_value(level) ** 2 / count
    centre, reach = rate + k / 2, np.sqrt(k * rate * (1 - rate) + k**2 / 4)
    return np.clip((centre - reach) / (1 + k), 0, rate), np.clip((centre + reach) / (1 + k), rate, 1)
