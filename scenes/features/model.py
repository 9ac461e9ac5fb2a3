"""The settings, and the polynomial model that they stand for at any degree."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core import Objective, Status, with_intercept
from core.arrays import Array
from core.features import polynomial_names
from scenes.kit.data import MOST_ROWS, DataSettings, data_choice, load
from scenes.kit.data_space import Scores
from scenes.kit.design import Design, design_of
from scenes.kit.judging import judge
from scenes.kit.penalty import intercept_switch, penalized_fit, strengths
from scenes.kit.settings import Choice, LogSlider, Slider, Toggle, setting
from scenes.kit.training import train

DEGREES = range(1, 9)
VIEWS = {"loss": "Log-loss", "accuracy": "Accuracy", "terms": "Terms", "lift": "The lift", "grid": "MLE and MAP"}
HEIGHTS = {"squares": "x₁² + x₂²", "product": "x₁·x₂"}


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice("circle", "moons", "xor", "tumour", "drawn")
    # A small, noisy circle leaves a high degree some noise to learn.
    size: int = setting(
        lambda s: LogSlider("Rows", 20, MOST_ROWS, whole=True, default=150 if s.data == "circle" else 200)
    )
    noise: float = setting(
        lambda s: Slider("Noise or overlap", 0.1, 3.0, 0.02, "×", default=3.0 if s.data == "circle" else 1.0)
    )
    view: str = setting(Choice("View", VIEWS, buttons=True, default="loss"))
    degree: int = setting(Slider("Polynomial degree", DEGREES[0], DEGREES[-1], 1, default=1))
    strength: float = setting(
        lambda s: LogSlider("Penalty strength λ", 1e-6, 1, zero="none", default=0.01 if s.view == "grid" else 1e-6)
    )
    standardize: bool = setting(Toggle("Standardize the terms", default=True))
    intercept: bool = intercept_switch()
    newton: bool = setting(Toggle("Plain Newton, with no safeguard", default=False))
    lift: float = setting(Slider("Lift the points", 0, 1, 0.01, default=1.0))
    turn: int = setting(Slider("Turn", 0, 90, 1, "°", default=25))
    height: str = setting(
        lambda s: Choice("New feature", HEIGHTS, buttons=True, default="product" if s.data == "xor" else "squares")
    )


@dataclass(frozen=True, eq=False)
class Model:
    design: Design
    weights: Array
    status: Status

    @property
    def settled(self) -> bool:
        return self.status is Status.CONVERGED

    @property
    def scores(self) -> Scores:
        return self.design.model(self.weights)

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.weights[1:]))

    @property
    def names(self) -> list[str]:
        return polynomial_names(("x₁", "x₂"), self.design.degree)

    @cached_property
    def marks(self) -> Array:
        """Log-loss and accuracy, each on training and test rows. Only a settled fit has a log-loss worth telling."""
        data, z = self.design.data, _every_row(self.design) @ self.weights
        marks = np.array([judge(data.y[rows], z[rows]) for rows in (slice(data.train), slice(data.train, None))]).T
        return marks * [[1 if self.settled else np.nan], [1]]

    @property
    def test_loss(self) -> float:
        return float(self.marks[0, 1])

    @property
    def test_accuracy(self) -> float:
        return float(self.marks[1, 1])


def prepare(s: Settings, degree: int | None = None) -> Model:
    return fitted(design_of(load(s), degree or s.degree, s.standardize), s.strength, s.intercept, s.newton)


def sweep(s: Settings) -> list[Model]:
    return [prepare(s, degree) for degree in DEGREES]


@lru_cache(2048)
def fitted(design: Design, strength: float, intercept: bool, newton: bool = False) -> Model:
    if newton:
        objective = Objective(with_intercept(design.X), design.y, l2=strengths(design, strength, intercept))
        run = train("newton", objective, 1.0, not strength and design.separated)
        return Model(design, run.weights, run.status)
    best = penalized_fit(design, strength, 0.0, intercept)
    return Model(design, best.parameters, best.status)


@lru_cache(128)
def _every_row(design: Design) -> Array:
    return with_intercept(design.scaler.apply(design.terms(design.data.X)))
