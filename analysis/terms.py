"""From features in the file's terms to the model's columns: indicators, powers and products."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from analysis import limits
from analysis.findings import Unusable, quoted
from analysis.table import Column, distinct_names, find_level
from core.arrays import Array
from core.features import polynomial_names

Values = Mapping[str, np.ndarray]
"""For each feature's name, its numbers, or the positions of its levels in `Feature.levels` (-1 for any other)."""


@dataclass(frozen=True, eq=False, repr=False)
class Feature:
    """A column as the model knows it, from the training rows alone.

    levels     A category's levels in those rows. Empty for a number.
    reference  The level that has no term of its own.
    """

    name: str
    levels: tuple[str, ...]
    reference: str | None
    _values: np.ndarray

    @cached_property
    def typical(self) -> float | str:
        """The median, or the commonest level."""
        return self.levels[np.bincount(self._values).argmax()] if self.levels else float(np.median(self._values))

    @cached_property
    def span(self) -> tuple[float, float]:
        """The least and the greatest value of a number."""
        return float(self._values.min()), float(self._values.max())

    @cached_property
    def step(self) -> float:
        """A round change of a number that is neither tiny nor huge against its spread."""
        spread = float(self._values[:: 1 + len(self._values) // 10_000].std())
        if 0.3 <= spread < 30 or spread == 0 or (spread < 1 and not (self._values % 1).any()):
            return 1.0
        return float(10 ** np.floor(np.log10(spread)))


@dataclass(frozen=True)
class Term:
    """One column of the model: the product of its factors. A factor is a feature's name, with a level or None."""

    name: str
    factors: tuple[tuple[str, str | None], ...]

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for name, _ in self.factors))


@dataclass(frozen=True, eq=False, repr=False)
class Encoding:
    """The features by name, and the terms made of them, in the order of the fit's coefficients."""

    features: Mapping[str, Feature]
    terms: tuple[Term, ...]

    def values(self, columns: Sequence[Column], rows: np.ndarray) -> Values:
        return {column.name: _values(column, rows, self.features[column.name].levels) for column in columns}

    def matrix(self, values: Values, rows: int) -> Array:
        X = np.empty((rows, len(self.terms)), order="F")
        with np.errstate(over="ignore", invalid="ignore"):  # the fit and the predictions refuse what is not finite
            for column, term in zip(X.T, self.terms, strict=True):
                column[:] = self._factor(values, *term.factors[0])
                for factor in term.factors[1:]:
                    column *= self._factor(values, *factor)
        return X

    def _factor(self, values: Values, name: str, level: str | None) -> np.ndarray:
        return values[name] if level is None else values[name] == self.features[name].levels.index(level)


def encode(
    columns: Sequence[Column],
    rows: np.ndarray,
    references: Mapping[str, str],
    degree: int,
    interactions: Sequence[tuple[str, str]],
    classes: int,
) -> Encoding:
    """The encoding that these rows of the table call for. Its size is checked before any term is made."""
    features = {column.name: _feature(column, rows, references.get(column.name)) for column in columns}
    factors: dict[str, list[tuple[str, str | None]]] = {
        name: [(name, level) for level in f.levels if level != f.reference] if f.levels else [(name, None)]
        for name, f in features.items()
    }
    # A number with two values is its own square, shifted and scaled.
    curved = [name for name, f in features.items() if degree > 1 and not f.levels and len(np.unique(f._values)) > 2]
    count = sum(map(len, factors.values())) + len(curved) * (degree - 1)
    count += sum(len(factors[a]) * len(factors[b]) for a, b in interactions)
    widest = max(features.values(), key=lambda feature: len(feature.levels), default=None)
    blame = f" ({quoted(widest.name)} has {len(widest.levels):,} levels)" if widest and len(widest.levels) > 10 else ""
    limits.check_model(len(rows), count, classes, blame)
    terms: list[tuple[str, tuple[tuple[str, str | None], ...]]] = []
    for name in features:
        terms += [(_label(factor), (factor,)) for factor in factors[name]]
        if name in curved:
            terms += [(label, ((name, None),) * k) for k, label in enumerate(polynomial_names([name], degree)[1:], 2)]
    terms += [("·".join(map(_label, pair)), pair) for a, b in interactions for pair in product(factors[a], factors[b])]
    names = distinct_names(["intercept", *(name for name, _ in terms)])[1:]
    return Encoding(features, tuple(Term(name, parts) for name, (_, parts) in zip(names, terms, strict=True)))


def _label(factor: tuple[str, str | None]) -> str:
    return factor[0] if factor[1] is None else f"{factor[0]}[{factor[1]}]"


def _feature(column: Column, rows: np.ndarray, reference: str | None) -> Feature:
    if column.kind == "number":
        return Feature(column.name, (), None, _values(column, rows, ()))
    present = np.flatnonzero(np.bincount(column.values[rows]))
    if len(present) == len(rows) > 3:
        raise Unusable(
            f"{quoted(column.name)} has a different value in each of its {len(rows):,} rows, like an identifier, so "
            "it cannot be a category. Leave it out of the features.",
            "features",
        )
    levels = tuple(column.levels[k] for k in present.tolist())
    base = 0 if reference is None else find_level(levels, reference, column.name, "references")
    return Feature(column.name, levels, levels[base], _values(column, rows, levels))


def _values(column: Column, rows: np.ndarray, levels: tuple[str, ...]) -> np.ndarray:
    whole = len(rows) == len(column.values) and (rows[1:] > rows[:-1]).all()
    values = column.values if whole else column.values[rows]
    if not levels or levels == column.levels:
        return values
    known = {level: k for k, level in enumerate(levels)}
    return np.array([known.get(level, -1) for level in column.levels])[values]
