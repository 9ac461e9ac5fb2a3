"""Families: what one row's scores say about its outcome.

A family gives each row's loss (its negative log-likelihood), and that loss's first and second derivatives by the
scores: the slope and the curvature. It knows nothing of weights or features. Losses are worked out in log space, so a
confident mistake costs what it should and nothing is clipped.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array

# As arrays, because NumPy converts a plain number anew at each call, which on few rows is a third of the cost.
_ONE, _CERTAIN = np.array(1.0), np.array(700.0)


def sigmoid(z: Any) -> Any:
    """1 / (1 + e^-z), of a number or of an array: the probability whose log-odds are z."""
    if isinstance(z, float):  # SGD asks for one row at a time, where `math` is ten times as quick as NumPy
        return 1 / (1 + math.exp(-z)) if z > -700 else math.exp(z)
    odds = np.exp(np.minimum(z, _CERTAIN))  # the answer is exactly 1 long before the odds would overflow
    return odds / (_ONE + odds)


def logit(p: Any) -> Any:
    """log(p / (1 - p)), the inverse of the sigmoid. It is infinite at 0 and 1."""
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(np.negative(p, dtype=float))


def softmax(scores: ArrayLike) -> Array:
    """Probabilities in proportion to e^score, along the last axis."""
    z = np.asarray(scores, dtype=float)
    e = np.exp(z - z.max(axis=-1, keepdims=True))  # a common shift changes nothing, and this one cannot overflow
    e /= e.sum(axis=-1, keepdims=True)
    return e


class Bernoulli(ABC):
    """Two classes and one score per row. The label y is 0, 1 or a share in between. Any shapes that broadcast."""

    name: str

    @abstractmethod
    def probability(self, scores: Array) -> Array:
        """P(y = 1)."""

    @abstractmethod
    def loss(self, scores: Array, y: Any) -> Array:
        """-y log p - (1 - y) log(1 - p)."""

    @abstractmethod
    def derivatives(self, scores: Array, y: Any) -> tuple[Array, Array]:
        """The slope and the curvature together, for less than the price of both."""

    def slope(self, scores: Array, y: Any) -> Array:
        return self.derivatives(scores, y)[0]

    def curvature(self, scores: Array, y: Any) -> Array:
        return self.derivatives(scores, y)[1]

    def information(self, scores: Array) -> Array:
        """The curvature to expect before the label is seen. For the logit it is the curvature itself."""
        return self.curvature(scores, self.probability(scores))


class Logit(Bernoulli):
    """p = sigmoid(z): the score is the log-odds."""

    name = "logit"

    def probability(self, scores: Array) -> Array:
        return sigmoid(scores)

    def loss(self, scores: Array, y: Any) -> Array:
        """-y log p - (1 - y) log(1 - p) = log(1 + e^z) - yz, arranged so that the exponent is never positive."""
        return np.maximum(scores, 0.0) - y * scores + np.log1p(np.exp(-np.abs(scores)))

    def slope(self, scores: Array, y: Any) -> Array:
        """p - y."""
        return sigmoid(scores) - y

    def curvature(self, scores: Array, y: Any = None) -> Array:
        """p(1 - p), whatever the label, in a form that keeps its digits when p rounds to 1."""
        e = np.exp(-np.abs(scores))
        return e / (1.0 + e) ** 2

    def derivatives(self, scores: Array, y: Any) -> tuple[Array, Array]:
        p = sigmoid(scores)
        return p - y, p * (_ONE - p)  # where p rounds to 1, a row loses its curvature along with its slope


class OtherLink(Bernoulli):
    """A link other than the logit, whose derivatives do not boil down to p - y and p(1 - p)."""

    @abstractmethod
    def sides(self, scores: Array) -> tuple[Array, Array]:
        """The loss, slope and curvature of a row, stacked: if its label is 0, and if it is 1."""

    def loss(self, scores: Array, y: Any) -> Array:
        return self._mix(scores, y)[0]

    def derivatives(self, scores: Array, y: Any) -> tuple[Array, Array]:
        _, slope, curvature = self._mix(scores, y)
        return slope, curvature

    def _mix(self, scores: Array, y: Any) -> list[Array]:
        with np.errstate(all="ignore"):  # a side may be infinite where its label has no share
            return [
                np.where(y < 1, (1 - y) * if_0, 0) + np.where(y > 0, y * if_1, 0)
                for if_0, if_1 in zip(*self.sides(np.asarray(scores, dtype=float)), strict=True)
            ]


class Probit(OtherLink):
    """p = Φ(z), the normal distribution function."""

    name = "probit"

    def probability(self, scores: Array) -> Array:
        return np.asarray(_erfc(np.divide(scores, -math.sqrt(2))), dtype=float) / 2

    def sides(self, scores: Array) -> tuple[Array, Array]:
        a = np.abs(scores)
        tail = self.probability(-a)
        log_density = -(a**2 + math.log(2 * math.pi)) / 2
        density = np.exp(log_density)
        # The hazard φ(a) / Φ(-a) is a little more than a. Far out it is 0 / 0, and a continued fraction takes over.
        fraction = 1 / (a + 2 / (a + 3 / (a + 4 / (a + 5 / (a + 6 / (a + 7 / (a + 8 / a)))))))
        excess = np.where(a < 20, density / tail - a, fraction)
        hazard, ratio, sign = a + excess, density / (1 - tail), np.where(scores > 0, 1, -1)
        wrong = np.array([np.log(hazard) - log_density, sign * hazard, hazard * excess])
        right = np.array([-np.log1p(-tail), -sign * ratio, ratio * (ratio + a)])
        return np.where(scores > 0, wrong, right), np.where(scores > 0, right, wrong)


class Cloglog(OtherLink):
    """p = 1 - exp(-e^z), the complementary log-log link: the chance of at least one event at the rate e^z."""

    name = "cloglog"

    def probability(self, scores: Array) -> Array:
        with np.errstate(over="ignore"):
            return -np.expm1(-np.exp(scores))

    def sides(self, scores: Array) -> tuple[Array, Array]:
        t = np.exp(scores)
        rare = scores < -18  # there p = t(1 - t/2) to the last digit
        h = np.where(rare, 1 - t / 2, np.exp(scores - t) / -np.expm1(-t))
        loss = np.where(rare, t / 2 - scores, -np.log(-np.expm1(-t)))
        curvature = np.where(rare, t / 2, np.where(h > 0, h * (h + t - 1), 0))
        return np.array([t, t, t]), np.array([loss, -h, curvature])


@dataclass(frozen=True)
class Softmax:
    """K classes. Each row of y holds the classes' shares (usually a single 1), and each row of scores has K entries.

    With a `reference` class, that class's score is fixed at 0 and left out: scores, slopes and curvatures cover the
    other K - 1 classes in order, while y and the probabilities still cover all K.
    """

    reference: int | None = None
    name = "softmax"

    def all_scores(self, scores: Array) -> Array:
        """The scores of all K classes."""
        if self.reference is None:
            return scores
        by_class, k = scores.T, self.reference  # keeps each class contiguous, which makes sums over classes quick
        return np.concatenate([by_class[:k], np.zeros_like(by_class[:1]), by_class[k:]]).T

    def probability(self, scores: Array) -> Array:
        return softmax(self.all_scores(scores))

    def loss(self, scores: Array, y: Array) -> Array:
        """-Σ y log p = log Σ e^z - Σ yz."""
        z = self.all_scores(scores)
        z = z - z.max(axis=-1, keepdims=True)
        return np.log(np.exp(z).sum(axis=-1)) - (y * z).sum(axis=-1)

    def slope(self, scores: Array, y: Array) -> Array:
        """p - y."""
        return self.derivatives(scores, y)[0]

    def curvature(self, scores: Array, y: Any = None) -> Array:
        """diag(p) - ppᵀ: one matrix for each row."""
        p = self._scored(self.probability(scores))
        return p[:, :, None] * (np.eye(p.shape[1]) - p[:, None])

    def information(self, scores: Array) -> Array:
        return self.curvature(scores)

    def derivatives(self, scores: Array, y: Array) -> tuple[Array, Array]:
        """The slope, and the curvature in short: the p of diag(p) - ppᵀ."""
        p = self._scored(self.probability(scores))
        return p - self._scored(y), p

    def _scored(self, columns: Array) -> Array:
        if self.reference is None:
            return columns
        return np.delete(columns.T, self.reference, axis=0).T if self.reference else columns[:, 1:]


_erfc = np.frompyfunc(math.erfc, 1, 1)

Family = Bernoulli | Softmax
LOGIT, PROBIT, CLOGLOG, SOFTMAX = Logit(), Probit(), Cloglog(), Softmax()
LINKS: dict[str, Bernoulli] = {family.name: family for family in (LOGIT, PROBIT, CLOGLOG)}
