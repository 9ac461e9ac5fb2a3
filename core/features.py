"""New columns from old ones: polynomial terms and standardization."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .predictions import finite_rows

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def polynomial_terms(columns: int, degree: int) -> list[tuple[int, ...]]:
    """The columns multiplied in each term, by rising degree: (0,), (1,), (0, 0), (0, 1), (1, 1), ..."""
    if degree < 1:
        raise ValueError(f"degree must be at least 1, not {degree}.")
    return [term for power in range(1, degree + 1) for term in combinations_with_replacement(range(columns), power)]


def polynomial(X: ArrayLike, degree: int) -> Array:
    """Every product of up to `degree` columns, with no column of ones: x₁, x₂, x₁², x₁x₂, x₂², ..."""
    X = finite_rows(X)
    terms = polynomial_terms(X.shape[1], degree)
    expanded = np.empty((len(X), len(terms)), order="F")
    expanded[:, : X.shape[1]] = X
    column = dict(zip(terms, expanded.T, strict=True))
    for term in terms[X.shape[1] :]:
        np.multiply(column[term[:-1]], column[term[-1:]], out=column[term])
    return expanded


def polynomial_names(names: Sequence[str], degree: int) -> list[str]:
    """A name for each column of `polynomial`, such as "dose²·age"."""

    def factor(column: int, power: int) -> str:
        return names[column] + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")

    return ["·".join(factor(*pair) for pair in Counter(term).items()) for term in polynomial_terms(len(names), degree)]


@dataclass(frozen=True)
class Scaler:
    """Centres each column and divides it by its population standard deviation. A constant column becomes zeros."""

    mean: Array
    scale: Array

    @classmethod
    def fit(cls, X: ArrayLike) -> "Scaler":
        X = finite_rows(X)
        if not len(X):
            raise ValueError("X has no rows.")
        # Measured from the first row, a constant column is exactly zero, with no rounding noise to blow up.
        shifted = X - X[0]
        offset = np.einsum("ij->j", shifted) / len(X)
        shifted -= offset
        sd = np.sqrt(np.einsum("ij,ij->j", shifted, shifted) / len(X))
        return cls(X[0] + offset, np.where(sd > 0, sd, 1.0))

    def apply(self, X: ArrayLike) -> Array:
        standardized = finite_rows(X, len(self.mean)) - self.mean
        standardized /= self.scale
        return standardized

    def to_raw(self, weights: ArrayLike) -> Array:
        """The [b, w...] that give the same scores on raw columns. A stack of weights, such as a path, works too."""
        raw = np.array(weights, dtype=float)
        raw[..., 1:] /= self.scale
        raw[..., 0] -= raw[..., 1:] @ self.mean
        return raw

    def to_standardized(self, weights: ArrayLike) -> Array:
        """The inverse of `to_raw`."""
        standardized = np.array(weights, dtype=float)
        standardized[..., 0] += standardized[..., 1:] @ self.mean
        standardized[..., 1:] *= self.scale
        return standardized
