"""The settings, and the loss and weights that they stand for."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from core import Objective
from core.arrays import Array
from core.surface import best_intercepts
from scenes.kit.data import SETS, Data, DataSettings, load
from scenes.kit.design import Design, design_of
from scenes.kit.landscape import best_weights
from scenes.kit.settings import Choice, LogSlider, Slider, Toggle, setting

VIEWS = {
    "likelihood": "Likelihood",
    "row": "One row",
    "contours": "Contours",
    "surface": "3-D",
    "gradient": "Gradient",
    "numbers": "Check",
    "squared": "Squared",
}
ON_HOURS = ("likelihood", "row", "squared")
W, B = Slider("Weight w", -1.5, 3.5, 0.01, default=0.3), Slider("Intercept b", -14, 6, 0.02, default=-2.0)
W1, W2 = Slider("Weight w₁", -4, 8, 0.01, default=-2.0), Slider("Weight w₂", -3, 6, 0.01, default=3.5)


def _sets(s: Any) -> Choice:
    names = ("hours",) if s.view in ON_HOURS else ("tumour", "gaussians", "separable", "skewed", "moons", "drawn")
    return Choice("Data", {name: SETS[name].title for name in names}, default=names[0])


@dataclass(frozen=True)
class _View:
    """A base of its own, so that the view is declared before the data, which depends on it."""

    view: str = setting(Choice("View", VIEWS, buttons=True, default="likelihood"))


@dataclass(frozen=True)
class Settings(DataSettings, _View):
    data: str = setting(_sets)
    rows: str = setting(Choice("Fit on", {"train": "Training rows", "all": "All rows"}, buttons=True, default="all"))
    w: float = setting(W)
    w0: float = setting(B)
    p: float = setting(Slider("Predicted probability p", 0.01, 0.99, 0.01, default=0.3))
    label: float = setting(Slider("Label y", 0, 1, 0.01, default=1.0))
    w1: float = setting(W1)
    w2: float = setting(W2)
    hold: bool = setting(Toggle("Hold the intercept fixed", default=False))
    b: float = setting(Slider("Intercept b", -8, 4, 0.05, default=-3.0))
    copy: bool = setting(Toggle("Make feature 2 a copy of feature 1", default=False))
    turn: int = setting(Slider("Turn the surface", -180, 180, 2, "°", default=30))
    nudge: float = setting(LogSlider("Nudge ε", 1e-9, 1, default=1e-5))


@dataclass(frozen=True, eq=False)
class Problem:
    """`best` is the maximum-likelihood (b, w...), or None if the classes separate."""

    design: Design
    objective: Objective
    best: Array | None
    unique: bool

    @property
    def data(self) -> Data:
        return self.design.data

    @property
    def lowest(self) -> float:
        return np.nan if self.best is None else float(self.objective.loss(self.best))


def problem_of(s: Settings) -> Problem:
    return _pose(load(s), s.copy and s.view not in ON_HOURS)


@lru_cache(64)
def _pose(data: Data, copy: bool) -> Problem:
    if copy:
        axes = (data.axes[0], replace(data.axes[1], title=f"{data.names[0]}'s copy"))
        data = replace(data, X=data.X[:, [0, 0]], axes=axes, truth=None)
    design = design_of(data)
    objective = design.objective()
    full_rank = np.linalg.matrix_rank(objective.design) == objective.size
    return Problem(design, objective, best_weights(design), bool(full_rank))


def weights(s: Settings) -> Array:
    """The learner's (b, w...). With two features, b is the best one for those weights unless it is held."""
    if s.view in ON_HOURS:
        return np.array([s.w0, s.w])
    b = s.b if s.hold else best_intercepts(*problem_of(s).data.training, np.array([[s.w1, s.w2]]))[0]
    return np.array([b, s.w1, s.w2])
