"""Predictions for cases that are given in the file's own terms: one case, a curve along a feature, or a grid."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis import limits
from analysis.findings import Finding, Unusable, quoted
from analysis.result import Analysis
from analysis.table import find_level, number_label
from analysis.terms import Feature
from core.arrays import Array


@dataclass(frozen=True, eq=False)
class Prediction:
    """p          The event's probability, in the shape of the cases. Softmax adds a last axis, for `outcome.classes`.
    low, high  A Wald band of the same shape, or None where standard errors do not hold.
    held       The value taken for each feature that was not given.
    findings   Which features were given values outside the fitted rows.
    """

    p: Array
    low: Array | None
    high: Array | None
    held: Mapping[str, float | str]
    findings: tuple[Finding, ...]


def predict(analysis: Analysis, cases: Mapping[str, Any], level: float | None = 0.95) -> Prediction:
    """`cases` maps features to numbers or levels, or to arrays of them, which are broadcast together.

    So `{"age": xs[None, :], "dose": ys[:, None]}` gives a grid. Other features are held at their typical values. A
    `level` of None skips the band. On separated data this shows one of the many boundaries that split the classes, and
    its probabilities mean nothing.
    """
    given = {analysis.feature(name).name: value for name, value in cases.items()}
    held = {feature.name: feature.typical for feature in analysis.features if feature.name not in given}
    values = {feature.name: _coded(feature, (given | held)[feature.name]) for feature in analysis.features}
    try:
        shape = np.broadcast_shapes(*(value.shape for value in values.values()))
    except ValueError:
        raise Unusable("The features were given different numbers of values. Give one, or one for each case.") from None
    encoding, size = analysis.model.encoding, int(np.prod(shape))
    limits.check_model(size, len(encoding.terms), len(analysis.outcome.classes), "")
    X = encoding.matrix({name: np.broadcast_to(value, shape).ravel() for name, value in values.items()}, size)
    if not (np.abs(X) < 1e150).all():
        raise Unusable("A value is too large to predict from. Give one nearer to those in the file.")
    p = analysis.model.fit.predict_proba(X)
    shape, low, high = shape + p.shape[1:], None, None
    if analysis.inference and level:
        low, high = (end.reshape(shape) for end in analysis.inference.probability_band(X, level))
    outside = [_outside(analysis.feature(name), values[name]) for name in given]
    return Prediction(p.reshape(shape), low, high, held, tuple(filter(None, outside)))


def axis(feature: Feature, points: int = 100) -> np.ndarray:
    """A feature's levels, or evenly spaced values across its span: one side of a grid for `predict`."""
    return np.array(feature.levels) if feature.levels else np.linspace(*feature.span, points)


def effect(analysis: Analysis, name: str, points: int = 100, level: float = 0.95) -> tuple[np.ndarray, Prediction]:
    """The effect curve: the feature's `axis`, and the prediction along it with the others at their typical values."""
    x = axis(analysis.feature(name), points)
    return x, predict(analysis, {name: x}, level)


def _coded(feature: Feature, value: Any) -> np.ndarray:
    if feature.levels:
        distinct, where = np.unique(np.asarray(value), return_inverse=True)
        labels = [number_label(v) if isinstance(v, float) else str(v) for v in distinct.tolist()]
        return np.array([find_level(feature.levels, label, feature.name, None) for label in labels], dtype=int)[where]
    try:
        return np.asarray_chkfinite(value, dtype=float)
    except (TypeError, ValueError):
        raise Unusable(f"{quoted(feature.name)} needs a number, such as {feature.typical:g}.") from None


def _outside(feature: Feature, values: np.ndarray) -> Finding | None:
    if feature.levels or ((values >= feature.span[0]) & (values <= feature.span[1])).all():
        return None
    message = "{} runs from {:g} to {:g} in the fitted rows. Beyond that, the model is guessing."
    return Finding("extrapolation", message.format(quoted(feature.name), *feature.span), (feature.name,))
