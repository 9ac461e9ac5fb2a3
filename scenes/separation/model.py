"""The settings, the rows that they stand for, and every fit to those rows."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

import core
from core import LOGIT, Objective, with_intercept
from core.arrays import Array
from core.simulate import HOURS_PASSED, HOURS_STUDIED
from core.surface import best_intercepts
from core.svm import Machine, linear_svm
from scenes.kit import drawing
from scenes.kit.axis import Axis
from scenes.kit.data import SETS, Data, DataSettings, load, plane
from scenes.kit.loose_row import with_row
from scenes.kit.scene import Changes, Drag
from scenes.kit.settings import END, Choice, LogSlider, Slider, Step, Toggle, setting

VIEWS = {
    "fit": "The best fit",
    "valley": "The valley",
    "solver": "Inside a solver",
    "remedies": "Remedies",
    "hours": "One feature",
}
_SETS = {"edge": "A small example"} | {name: SETS[name].title for name in ("separable", "gaussians", "drawn")}
_ZEROS = [(0, -2), (0, 2), (-0.4, -2.9), (-1.2, -3.4), (-2.2, 1.5), (-1.1, -1.6), (-3.6, 2.2), (-3, -0.6), (-3.4, -2.8)]
_ONES = [(3.2, -2.6), (1.9, 1.7), (1.7, 3.1), (3.6, -1.2), (2.5, 2.5), (3.4, 1.6), (3.9, 0.6), (4.8, -2), (4.2, 3.2)]
EDGE = Data(np.array(_ZEROS + _ONES), np.repeat([0.0, 1.0], 9), 18, plane(), ("class 0", "class 1"))
"""Two rows of class 0 lie on x₁ = 0, so a round number puts the loose row exactly on that class's edge."""
STUDENT = 2
"""The position of the student whose hours can be changed."""
CLASSMATES = Data(
    np.delete(HOURS_STUDIED, STUDENT)[:, None],
    np.delete(HOURS_PASSED, STUDENT),
    len(HOURS_PASSED) - 1,
    (Axis("Hours studied", 0, 10),),
    ("failed", "passed"),
)
_MAGNET = 0.15
_MOST_STEPS = 45


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = setting(Choice("Data", _SETS, default="edge"))
    size: int = setting(LogSlider("Rows", 20, 100, whole=True, default=30))
    rows: str = setting(Choice("Fit on", {"train": "Training rows", "all": "All rows"}, buttons=True, default="all"))
    x1: float = setting(Slider("The loose ◆: across, x₁", -4, 4, 0.05, default=-1.5))
    x2: float = setting(Slider("The loose ◆: up, x₂", -4, 4, 0.05, default=0.0))
    hours: float = setting(Slider("Hours of the ringed student", 0, 10, 0.05, default=HOURS_STUDIED[STUDENT]))
    l2: float = setting(LogSlider("L2 strength λ", 1e-6, 1, default=0.005))
    penalize: bool = setting(Toggle("Add an L2 penalty", default=False))
    digits: int = setting(Slider("Stop at a gradient below 10⁻ᵏ: k", 2, 10, 1, default=6))
    step: int = setting(Step(default=END))
    view: str = setting(Choice("View", VIEWS, buttons=True, default="fit"))


@dataclass(frozen=True, eq=False)
class Case:
    """Rows of both classes. Each fit is made when it is first needed, and weights are (b, w...)."""

    X: Array
    y: Array

    @cached_property
    def objective(self) -> Objective:
        return Objective(with_intercept(self.X), self.y)

    @cached_property
    def plain(self) -> core.Fit:
        return core.fit(self.X, self.y)

    @property
    def kind(self) -> str:
        return self.plain.separation.kind if self.plain.separation else "none"

    @property
    def best(self) -> Array | None:
        return self.plain.parameters if self.kind == "none" else None

    @cached_property
    def firth(self) -> Array:
        return core.fit(self.X, self.y, firth=True).parameters

    def ridge(self, l2: float) -> Array:
        return core.fit(self.X, self.y, l2=l2, standardize=False).parameters

    @cached_property
    def widest(self) -> Machine | None:
        """The hard margin, which needs a clear gap between the classes."""
        try:
            return linear_svm(self.X, self.y, np.inf) if self.kind == "complete" else None
        except ValueError:
            return None

    @cached_property
    def heading(self) -> Array:
        """The best fit's line or, if there is none, a line that separates. Its w has length 1, unless it is 0."""
        line = self.plain.parameters
        if self.widest:
            line = np.append(self.widest.intercept, self.widest.coef)
        elif self.plain.separation and self.plain.separation.direction is not None:
            line = self.plain.separation.direction
        return line / (length(line) or 1)

    @property
    def tied(self) -> Array:
        """The rows that every separating line must pass through."""
        verdict = self.plain.separation
        return self.X[~verdict.rows] if verdict and verdict.rows is not None else self.X[:0]

    def losses_along(self, lengths: Array) -> Array:
        """The mean loss for a w of each length in the direction of `heading`, each with its best b."""
        slopes = np.outer(lengths, self.heading[1:])
        return LOGIT.loss(slopes @ self.X.T + best_intercepts(self.X, self.y, slopes, 12)[:, None], self.y).mean(axis=1)

    @cached_property
    def descent(self) -> tuple[Array, Array]:
        """Newton's path from zero, and the steepest slope at each step, until past the tightest tolerance."""
        path, slopes = [start := np.zeros(self.objective.size)], [np.abs(self.objective.gradient(start)).max()]
        for weights in islice(core.damped_newton(self.objective, start), _MOST_STEPS):
            path.append(weights)
            slopes.append(np.abs(self.objective.gradient(weights)).max())
            if slopes[-1] < 1e-11:
                break
        return np.array(path), np.array(slopes)

    def stop(self, digits: int) -> int:
        """The step at which a solver that trusts a small gradient would stop."""
        below = self.descent[1] < 10.0**-digits
        return int(below.argmax()) if below.any() else len(below) - 1


def length(weights: Array) -> float:
    return float(np.linalg.norm(weights[1:]))


def fixed_rows(s: Settings) -> Data:
    return EDGE if s.data == "edge" else load(s)


def rows_of(s: Settings) -> Data:
    return with_row(CLASSMATES, (s.hours,), 1) if s.view == "hours" else with_row(fixed_rows(s), (s.x1, s.x2), 1)


def case_of(s: Settings) -> Case:
    return case(rows_of(s))


@lru_cache(128)
def case(data: Data) -> Case:
    return Case(*data.training)


def _caught(to: float, start: float, edge: float) -> float:
    """A drag that comes near the edge lands exactly on it. One that starts there leaves freely."""
    return edge if abs(to - edge) < _MAGNET and abs(start - edge) > 0.02 else to


def _move_row(s: Settings, drag: Drag) -> Changes:
    return {"x1": _caught(drag.x, drag.from_x, 0) if s.data == "edge" else drag.x, "x2": drag.y}


def _move_student(s: Settings, drag: Drag) -> Changes:
    longest_failure = CLASSMATES.X[CLASSMATES.y == 0].max()
    return {"hours": _caught(drag.x, drag.from_x, longest_failure)}


GESTURES = {"row": _move_row, "student": _move_student, **drawing.GESTURES}
