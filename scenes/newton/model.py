"""The settings of the Newton lesson, the run that they stand for, and the inside of each of its steps."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core import LOGIT, Objective, Status, sigmoid
from core.arrays import Array
from core.irls import working_responses
from core.linalg import solve
from scenes.kit.data import Data, DataSettings, data_choice, load
from scenes.kit.design import Design, design_of
from scenes.kit.landscape import best_weights
from scenes.kit.scene import Changes, Drag
from scenes.kit.settings import END, Choice, LogSlider, Slider, Step, Toggle, setting
from scenes.kit.training import train

MOST_STEPS = 20
LOST = 50
"""A mean loss above this is a blow-up. No start is as bad, and beyond it the working responses overflow."""
GRIPS = (1.0, 8.0)
"""The hours at which the starting line can be grabbed."""
VIEWS = {
    "parabola": "Parabola",
    "line": "Least squares",
    "numbers": "Numbers",
    "weights": "Row weights",
    "digits": "Digits",
    "losses": "Other losses",
    "cost": "Cost",
}


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice("hours")
    w: float = setting(Slider("Starting weight w", -1.0, 2.5, 0.01, default=0.0))
    b: float = setting(Slider("Starting intercept b", -10.0, 4.0, 0.02, default=0.0))
    halving: bool = setting(Toggle("Step halving", default=False, note="Halve a step until it lowers the loss."))
    tolerance: float = setting(LogSlider("Stop at a step shorter than", 1e-9, 1, default=1e-6))
    row: int = setting(lambda s: Slider("Follow row", 1, max(len(s.points), 2), 1, default=1 + 2 * (len(s.points) > 2)))
    d: int = setting(LogSlider("Columns d", 2, 100_000, whole=True, default=100))
    n: int = setting(LogSlider("Rows n", 10, 1_000_000, whole=True, default=10_000))
    view: str = setting(Choice("View", VIEWS, buttons=True, default="parabola"))
    step: int = setting(Step(default=0))


@dataclass(frozen=True, eq=False)
class Guess:
    """One guess (b, w), and all that Newton works out there."""

    index: int
    here: Array
    loss: float
    gradient: Array
    hessian: Array
    step: Array
    """The full Newton step, −H⁻¹g."""
    share: float
    """How much of it is taken: 1, or less after halving."""
    scores: Array
    p: Array
    weights: Array
    responses: Array

    @property
    def length(self) -> float:
        return math.hypot(*self.step)

    @property
    def bottom(self) -> Array:
        return self.here + self.step

    @property
    def landing(self) -> Array:
        return self.here + self.share * self.step

    @property
    def promise(self) -> float:
        """How far the parabola's bottom lies below the loss here."""
        return float(-self.gradient @ self.step / 2)


@dataclass(frozen=True, eq=False)
class Walk:
    design: Design
    objective: Objective
    guesses: tuple[Guess, ...]
    status: Status

    @property
    def last(self) -> int:
        return len(self.guesses) - 1

    @property
    def hours(self) -> Array:
        return self.design.X[:, 0]

    @property
    def path(self) -> Array:
        return np.array([guess.here for guess in self.guesses])

    def guess(self, step: int = END) -> Guess:
        return self.guesses[min(step, self.last)]


def has_a_line(data: Data) -> bool:
    return data.fittable and bool(np.ptp(data.X))


@lru_cache(32)
def best(design: Design) -> Array | None:
    """The minimum, to the last digit, if there is one."""
    if (start := best_weights(design)) is None:
        return None
    return train("newton", design.objective(), 1, False, start=start, max_steps=2, tolerance=0).weights


def prepare(s: Settings) -> Walk:
    return _walk(design_of(load(s)), s.b, s.w, s.halving, s.tolerance)


@lru_cache(128)
def _walk(design: Design, b: float, w: float, halving: bool, tolerance: float) -> Walk:
    """The run up to the first guess whose step is shorter than the tolerance, or the last before it is lost."""
    objective, guesses, status = design.objective(), [], Status.STEP_LIMIT
    solver, start = "damped" if halving else "newton", np.array([b, w])
    run = train(solver, objective, 1, design.separated, start=start, max_steps=MOST_STEPS + 1, tolerance=0)
    for index, here in enumerate(run.path[: MOST_STEPS + 1]):
        guesses.append(_inside(objective, index, here, run.path[min(index + 1, run.steps)] if halving else None))
        if guesses[-1].length < tolerance:
            status = Status.CONVERGED
        elif index == run.steps or run.losses[index + 1] > LOST:
            status = Status.STEP_LIMIT if halving else Status.DIVERGED
        else:
            continue
        break
    return Walk(design, objective, tuple(guesses), Status.SEPARATED if design.separated else status)


def _inside(objective: Objective, index: int, here: Array, landing: Array | None) -> Guess:
    gradient, hessian = objective.derivatives(here)
    step, z = -solve(hessian, gradient), objective.scores(here)
    length = math.hypot(*step)
    share = 1.0 if landing is None or length < 1e-6 else math.dist(landing, here) / length
    share = 0.5 ** round(-math.log2(share)) if share else 1.0
    rows = z, sigmoid(z), LOGIT.curvature(z), working_responses(z, objective.y)
    return Guess(index, here, float(objective.loss(here)), gradient, hessian, step, share, *rows)


def _tilt(s: Settings, held: float, pivot: float, height: float) -> Changes:
    """Turn the starting line about its other grip."""
    fixed = s.b + s.w * pivot
    w = (height - fixed) / (held - pivot)
    return {"w": w, "b": fixed - w * pivot}


def _start(s: Settings, drag: Drag) -> Changes:
    return {"w": drag.x, "b": drag.y}


GESTURES = {
    "start": _start,
    "weight": lambda s, drag: {"w": drag.x},
    "left": lambda s, drag: _tilt(s, GRIPS[0], GRIPS[1], drag.y),
    "right": lambda s, drag: _tilt(s, GRIPS[1], GRIPS[0], drag.y),
    "columns": lambda s, drag: {"d": 10 ** min(drag.x, 6)},
}
