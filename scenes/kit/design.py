"""From a data set's features to the columns that a solver sees, and from its weights back to a model."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core import Objective, check_separation, with_intercept
from core.arrays import Array
from core.features import Scaler, polynomial
from scenes.kit.data import Data
from scenes.kit.data_space import Scores, linear


@dataclass(frozen=True, eq=False)
class Design:
    """Polynomial terms, standardized or not. Every mean and scale comes from the training rows alone."""

    data: Data
    degree: int
    standardize: bool

    @cached_property
    def centring(self) -> Scaler | None:
        """Real features are standardized before they are raised to powers, which would else be nearly equal."""
        return Scaler.fit(self.data.training[0]) if self.data.real and self.degree > 1 else None

    def terms(self, X: Array) -> Array:
        return polynomial(self.centring.apply(X) if self.centring else X, self.degree)

    @cached_property
    def scaler(self) -> Scaler:
        terms = self.terms(self.data.training[0])
        return Scaler.fit(terms) if self.standardize else Scaler(np.zeros(terms.shape[1]), np.ones(terms.shape[1]))

    @cached_property
    def X(self) -> Array:
        """The training rows as the solver sees them, without the column of ones."""
        return self.scaler.apply(self.terms(self.data.training[0]))

    @property
    def y(self) -> Array:
        return self.data.training[1]

    @cached_property
    def separated(self) -> bool:
        return bool(check_separation(self.X, self.y))

    def objective(self, l2: float = 0.0, l1: float = 0.0) -> Objective:
        return Objective(with_intercept(self.X), self.y, l2=l2, l1=l1)

    def model(self, weights: Array) -> Scores:
        """The solver's weights as a function of the features in their own units."""
        scores = linear(self.scaler.to_raw(weights))
        return scores if self.degree == 1 else lambda X: scores(self.terms(X))


@lru_cache(128)
def design_of(data: Data, degree: int = 1, standardize: bool = False) -> Design:
    return Design(data, degree, standardize)
