"""Do events happen as often as predicted? Reliability bins and the calibration error."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .distributions import critical_value
from .predictions import TIE, labels_and_probabilities, require_two_classes


@dataclass(frozen=True)
class Reliability:
    """One entry for each bin that holds a row. Bin `index[i]` runs from `edges[index[i]]` to the next edge."""

    edges: Array
    index: np.ndarray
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
    y: ArrayLike, p: ArrayLike, bins: int = 10, equal_count: bool = False, level: float = 0.95
) -> Reliability:
    """Group rows by prediction. A bin includes its right edge, the first includes 0, and ties stay together."""
    y, p = labels_and_probabilities(y, p)
    require_two_classes(p)
    if bins < 1:
        raise ValueError(f"bins must be at least 1, not {bins}.")
    edges = np.arange(bins + 1) / bins
    if equal_count:
        edges = np.interp(edges * (len(p) - 1), np.arange(len(p)), np.sort(p))
    bin_of_row = np.searchsorted(edges[1:-1] * (1 + TIE), p)
    counts = np.bincount(bin_of_row)
    index = np.flatnonzero(counts)
    count = counts[index]
    mean_p, rate = (np.bincount(bin_of_row, values)[index] / count for values in (p, y))
    return Reliability(edges, index, count, mean_p, rate, *wilson_interval(rate, count, level))


def wilson_interval(rate: Array, count: np.ndarray, level: float = 0.95) -> tuple[Array, Array]:
    """An interval for a proportion that stays honest for few rows, and at rates of 0 and 1."""
    k = critical_value(level) ** 2 / count
    centre, reach = rate + k / 2, np.sqrt(k * rate * (1 - rate) + k**2 / 4)
    return np.clip((centre - reach) / (1 + k), 0, rate), np.clip((centre + reach) / (1 + k), rate, 1)
