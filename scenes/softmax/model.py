"""Rows of several classes, three ways to model them, and gradient descent on the softmax loss."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from analysis import bundled
from core import Objective, fit, simulate, softmax, with_intercept
from core.arrays import Array
from core.discriminant import lda
from core.families import SOFTMAX, sigmoid
from core.features import Scaler
from core.one_vs_rest import one_vs_rest
from scenes.kit.axis import Axis
from scenes.kit.data import Data, plane
from scenes.kit.settings import Choice, LogSlider, Slider, Step, Toggle, setting

VIEWS = {
    "probe": "Probe",
    "confusion": "Confusion",
    "two": "Two classes",
    "others": "Other ways",
    "gradient": "Gradient",
    "network": "Network",
}
SETS = {"blobs": "Blobs in a ring", "row": "Blobs in a row", "penguins": "Penguins", "iris": "Iris"}
RIVALS = {"ovr": "One-vs-rest", "lda": "LDA"}
ROWS, STEPS = 400, 40


def load(s: Any) -> Data:
    return _real(s.data) if s.data in bundled.BUNDLED else _simulated(s.data, s.classes, s.noise, s.seed)


@lru_cache(64)
def _simulated(name: str, classes: int, noise: float, seed: int) -> Data:
    rng = np.random.RandomState(seed)
    if name == "blobs":
        made = simulate.blobs(rng, ROWS, noise, classes)
        X, y = made.X, made.y
    else:
        y = rng.randint(classes, size=ROWS).astype(float)
        X = np.outer(2 * y / (classes - 1) - 1, [3.6, 2.2]) + noise * (2.6 / classes) * rng.randn(ROWS, 2)
    return Data(X, y, ROWS // 2, plane(), tuple("ABCDE"[:classes]))


@lru_cache(2)
def _real(name: str) -> Data:
    file = bundled.BUNDLED[name]
    columns, classes = list(file.features)[:2], sorted(file.classes)
    table = bundled.table(name).dropna(subset=columns).sample(frac=1, random_state=0)
    X, y = table[columns].to_numpy(float), table[file.target].map(classes.index).to_numpy(float)
    axes = tuple(Axis.around(file.features[column], values) for column, values in zip(columns, X.T, strict=True))
    return Data(X, y, len(y) // 2, axes, tuple(file.classes[each] for each in classes), real=True)


def _probe(index: int, label: str, start: float) -> Callable[[Any], Slider]:
    """A slider along one axis of the data."""

    def declare(s: Any) -> Slider:
        axis = (_real(s.data).axes if s.data in bundled.BUNDLED else plane())[index]
        digits = 2 - math.floor(math.log10(axis.span / 2))
        low, high, default = (round(axis.at(share), digits) for share in (0, 1, start))
        return Slider(label, low, high, 10.0**-digits, default=default)

    return declare


def _label(s: Any) -> Choice:
    options = dict(zip("abcde", load(s).classes, strict=False))
    return Choice("The probe's true class", options, buttons=True, default="a")


@dataclass(frozen=True)
class Settings:
    view: str = setting(Choice("View", VIEWS, buttons=True, default="probe"))
    data: str = setting(Choice("Data", SETS, default="blobs"))
    classes: int = setting(Slider("Classes", 2, 5, 1, default=3))
    noise: float = setting(Slider("Overlap", 0.4, 2.0, 0.02, "×", default=1.2))
    seed: int = setting(Slider("Random seed", 0, 200, 1, default=1))
    l2: float = setting(LogSlider("Penalty λ", 1e-4, 1, default=0.002))
    x: float = setting(_probe(0, "Probe, across", 0.66))
    y: float = setting(_probe(1, "Probe, up", 0.6))
    shift: float = setting(Slider("Add to every score", -5.0, 5.0, 0.1, default=0.0))
    rival: str = setting(Choice("Compare with", RIVALS, buttons=True, default="ovr"))
    label: str = setting(_label)
    rate: float = setting(Slider("Step size η", 0.1, 2.0, 0.02, default=1.0))
    flip: bool = setting(Toggle("Use Xᵀ(Y − P): a mistake", default=False))
    step: int = setting(Step(default=1))

    @property
    def probe(self) -> Array:
        return np.array([self.x, self.y])


@dataclass(frozen=True, eq=False)
class Model:
    """A linear score for each class. It is cached, and its picture is cached by its identity."""

    weights: Array
    """A row (b, w₁, w₂) for each class."""
    apart: bool = False
    """One-vs-rest: each score has a sigmoid of its own, and the results are divided by their sum."""

    def scores(self, X: Array) -> Array:
        return self.weights[:, 0] + X @ self.weights[:, 1:].T

    def probabilities(self, X: Array) -> Array:
        return softmax(-np.logaddexp(0, -self.scores(X)) if self.apart else self.scores(X))

    def claimed(self, x: Array) -> float:
        """The sum of the classes' probabilities at a point, before one-vs-rest's repair."""
        return float((sigmoid(self.scores(x)) if self.apart else self.probabilities(x)).sum())


@lru_cache(128)
def fitted(data: Data, l2: float, way: str = "softmax") -> Model:
    if way == "ovr":
        return Model(np.array([each.parameters for each in one_vs_rest(*data.training, l2=l2).fits]), apart=True)
    two = len(data.classes) == 2
    # Two classes are fitted as one score, z₁ − z₀. Each class gets half of it, which halves the penalty.
    found: Any = lda(*data.training) if way == "lda" else fit(*data.training, l2=l2 / 2 if two else l2)
    weights = np.column_stack([found.intercept, np.atleast_2d(found.coef)])
    if two:
        weights = np.vstack([np.zeros(3), weights])
    return Model(weights - weights.mean(axis=0))


def marks(model: Model, X: Array, y: Array) -> tuple[float, float]:
    """Mean log-loss and accuracy."""
    p = model.probabilities(X)
    return float(-np.log(p[np.arange(len(y)), y.astype(int)]).mean()), float((p.argmax(axis=1) == y).mean())


def softmax_gradient(X: Array, Y: Array, W: Array) -> Array:
    """X has a column of ones. Y has a single 1 in each row, and W has a column for each class."""
    P = softmax(X @ W)
    return X.T @ (P - Y) / len(X)


@dataclass(frozen=True, eq=False)
class Descent:
    """Steps from all-zero weights, on standardized features with no penalty."""

    objective: Objective
    path: Array
    """Steps × (b, w₁, w₂) × classes."""
    models: tuple[Model, ...]

    def loss(self, step: int) -> float:
        return float(self.objective.loss(self.path[step].T.ravel()))

    def gradient(self, step: int) -> Array:
        return softmax_gradient(self.objective.design, self.objective.y, self.path[step])

    def measured(self, step: int) -> Array:
        """The same gradient with no formula: nudge each weight, and see how the loss changes."""
        w = self.path[step].T.ravel()
        nudges = 1e-5 * np.eye(len(w))
        return ((self.objective.loss(w + nudges) - self.objective.loss(w - nudges)) / 2e-5).reshape(-1, 3).T


@lru_cache(64)
def descent(data: Data, rate: float, flip: bool) -> Descent:
    (X, y), scaler = data.training, Scaler.fit(data.training[0])
    objective = Objective(with_intercept(scaler.apply(X)), y, family=SOFTMAX)
    path = [np.zeros((3, len(data.classes)))]
    for _ in range(STEPS):
        path.append(path[-1] - (-rate if flip else rate) * softmax_gradient(objective.design, objective.y, path[-1]))
    to_raw = np.column_stack([scaler.to_raw(unit) for unit in np.eye(3)])
    return Descent(objective, np.array(path), tuple(Model((to_raw @ W).T) for W in path))
