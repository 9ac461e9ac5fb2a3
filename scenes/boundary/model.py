"""The settings, the learner's weights, and the fits that they are measured against."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

import core
from core.arrays import Array
from scenes.kit.data import Data, DataSettings, data_choice
from scenes.kit.data_space import linear
from scenes.kit.design import design_of
from scenes.kit.judging import judge
from scenes.kit.landscape import best_weights
from scenes.kit.scene import Changes, Scene
from scenes.kit.settings import Choice, Slider, Toggle, setting

SHORTEST, LONGEST, FURTHEST = 0.25, 8, 20
"""The limits of ‖w‖ on its slider, and of b."""
VIEWS = {
    "game": "Beat the optimizer",
    "rows": "Row losses",
    "length": "Confidence",
    "surface": "3-D",
    "truth": "The truth",
}


def _length(s: Any) -> Slider:
    now = min(max(round(20 * math.hypot(s.w1, s.w2)) / 20, SHORTEST), LONGEST)
    return Slider("Length ‖w‖ (b scales with it)", SHORTEST, LONGEST, 0.05, default=float(now))


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice("tumour", "gaussians", "separable", "moons", "xor", "drawn")
    w1: float = setting(Slider("Weight w₁ (across)", -LONGEST, LONGEST, 0.01, default=0.3))
    w2: float = setting(Slider("Weight w₂ (up)", -LONGEST, LONGEST, 0.01, default=1.6))
    b: float = setting(Slider("Intercept b", -FURTHEST, FURTHEST, 0.01, default=-0.5))
    length: float = setting(_length)
    grip: float = setting(Slider("Where the line is held", -8, 8, 0.01, default=3.0))
    best: bool = setting(Toggle("Reveal the best fit", default=False))
    turn: int = setting(Slider("Turn the surface", -180, 180, 1, "°", default=25))
    view: str = setting(Choice("View", VIEWS, buttons=True, default="game"))

    @property
    def weights(self) -> Array:
        return np.array([self.b, self.w1, self.w2])

    @property
    def norm(self) -> float:
        return math.hypot(self.w1, self.w2)


class BoundaryScene(Scene[Settings]):
    """`length` only mirrors ‖w‖. To set it is to scale w and b, so that all four sliders always agree."""

    def change(self, settings: Settings, changes: Changes) -> Settings:
        others = {name: value for name, value in changes.items() if name != "length"}
        changed = super().change(settings, others)
        if "length" not in changes:
            return changed
        wanted = super().change(changed, {"length": changes["length"]}).length
        return changed if wanted == changed.length else super().change(changed, stretched(changed, wanted))

    def read(self, link: Mapping[str, str]) -> tuple[Settings, dict[str, str]]:
        settings, faults = super().read(link)
        if "length" not in link:
            return settings, faults
        plain, _ = super().read({name: text for name, text in link.items() if name != "length"})
        return self.change(plain, {"length": settings.length}), faults


def stretched(s: Settings, length: float) -> Changes:
    """The same line with that ‖w‖, or with as much of it as b's range allows."""
    if not s.norm:
        return {}
    factor = min(length / s.norm, FURTHEST / abs(s.b) if s.b else math.inf)
    return as_changes(factor * s.weights)


def as_changes(weights: Array) -> dict[str, float]:
    return dict(zip(("b", "w1", "w2"), weights.round(2).tolist(), strict=True))


def best_fit(data: Data) -> Array | None:
    return best_weights(design_of(data))


def marks_of(data: Data, weights: Array, *, test: bool = False) -> tuple[float, float]:
    """The mean log-loss and the accuracy of those weights."""
    X, y = data.test if test else data.training
    return judge(y, linear(weights)(X))


def row_losses(data: Data, weights: Array) -> tuple[Array, Array]:
    """Each training row's score and loss."""
    X, y = data.training
    z = linear(weights)(X)
    return z, core.LOGIT.loss(z, y)


def base_rate(data: Data) -> Array:
    """The best weights that ignore both features: b is the log-odds of class 1."""
    return np.array([core.logit(data.training[1].mean()), 0, 0])
