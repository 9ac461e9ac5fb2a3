"""The settings, and the same fitting problem posed twice: on stretched raw columns, and on standardized ones."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core import Objective, Run, with_intercept
from core.arrays import Array
from core.conditioning import condition_number, safe_step
from scenes.kit.data import Data, DataSettings, data_choice, load
from scenes.kit.design import design_of
from scenes.kit.landscape import best_weights
from scenes.kit.settings import END, Choice, LogSlider, Slider, Step, Toggle, setting
from scenes.kit.training import train

STEPS = 200
VIEWS = {"paths": "Paths", "curves": "Loss curves", "condition": "Condition number", "penalty": "Penalty"}


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice("tumour", "gaussians", "skewed", "moons")
    rows: str = setting(Choice("Fit on", {"train": "Training rows", "all": "All rows"}, buttons=True, default="all"))
    view: str = setting(Choice("View", VIEWS, buttons=True, default="paths"))
    stretch: float = setting(
        lambda s: LogSlider("Stretch feature 2 by", 1, 1000, default=100.0 if s.view == "penalty" else 6.0)
    )
    rule: str = setting(
        Choice("Step size η", {"safe": "From the safe step", "hand": "By hand"}, buttons=True, default="safe")
    )
    pace: float = setting(Slider("Times the safe step", 0.1, 4.0, 0.05, "×", default=2.35))
    raw_rate: float = setting(LogSlider("η on raw columns", 1e-6, 30, default=1.0))
    rate: float = setting(LogSlider("η on standardized columns", 0.01, 30, default=1.0))
    magnify: bool = setting(Toggle("Magnify a thin valley", default=True))
    strength: float = setting(LogSlider("Penalty strength λ", 1e-3, 3, zero="none", default=0.2))
    step: int = setting(Step(default=END))


@dataclass(frozen=True, eq=False)
class Problem:
    """The loss on one choice of columns. `best` is its minimum, or None if the classes separate."""

    title: str
    objective: Objective
    best: Array | None

    @cached_property
    def safe(self) -> float:
        return safe_step(self.objective)

    @cached_property
    def condition(self) -> float:
        return np.nan if self.best is None else condition_number(self.objective.hessian(self.best))

    @cached_property
    def lowest(self) -> float:
        return 0.0 if self.best is None else float(self.objective.loss(self.best))

    @cached_property
    def newton(self) -> Run:
        return train("newton", self.objective, 1.0, self.best is None)


@dataclass(frozen=True, eq=False)
class Descent:
    problem: Problem
    rate: float
    run: Run


@lru_cache(32)
def standardized(data: Data) -> Problem:
    """Stretching a column stretches its standard deviation too, so this problem is the same at any stretch."""
    design = design_of(data, 1, True)
    return Problem("Standardized", design.objective(), best_weights(design))


@lru_cache(256)
def raw(data: Data, stretch: float) -> Problem:
    (X, y), best = data.training, standardized(data).best
    if best is not None:
        best = design_of(data, 1, True).scaler.to_raw(best) / [1, 1, stretch]
    return Problem("Raw", Objective(with_intercept(X * [1, stretch]), y), best)


def prepare(s: Settings) -> tuple[Descent, Descent]:
    """Gradient descent from zero on the raw columns, and on the standardized ones."""
    left, right = raw(load(s), s.stretch), standardized(load(s))
    if s.rule == "hand":
        return _descend(left, s.raw_rate), _descend(right, s.rate)
    return _descend(left, s.pace * left.safe), _descend(right, s.pace * right.safe)


@lru_cache(128)
def _descend(problem: Problem, rate: float) -> Descent:
    return Descent(problem, rate, train("gd", problem.objective, rate, problem.best is None, max_steps=STEPS))
