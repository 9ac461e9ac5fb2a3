"""The settings of the race, and each solver's run on one clock: passes over the rows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import core
from core import Objective, Status
from core.arrays import Array
from core.surface import best_intercepts
from scenes.kit.data import DataSettings, data_choice, load
from scenes.kit.design import Design, design_of
from scenes.kit.landscape import best_weights
from scenes.kit.scene import Changes, Drag
from scenes.kit.settings import END, Choice, LogSlider, Several, Slider, Step, Toggle, setting
from scenes.kit.training import SOLVERS

NAMES = {
    "gd": "Gradient descent",
    "momentum": "Momentum",
    "sgd": "SGD",
    "newton": "Newton",
    "damped": "Newton + halving",
    "lbfgs": "L-BFGS",
    "perceptron": "Perceptron",
}
FINISH = 1e-6
"""A solver has arrived once its loss stays this close to the minimum."""
MOST_VISITS = 40_000
"""The most updates that SGD makes, or rows that the perceptron visits, so that no frame takes long."""
MOST_PASSES = 1000
DECAY = 1.0
VIEWS = {"race": "Race", "lines": "Boundaries", "mistakes": "Perceptron", "table": "Table"}


def _weight(label: str, default: float) -> Any:
    """Drawn points can call for far larger weights than the simulated sets."""
    return setting(
        lambda s: Slider(label, *((-80.0, 80.0) if s.data == "drawn" else (-12.0, 12.0)), 0.01, default=default)
    )


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice("tumour", "gaussians", "separable", "skewed", "moons", "drawn")
    solvers: tuple[str, ...] = setting(Several("Solvers", NAMES, default=("gd", "sgd", "newton")))
    rate: float = setting(LogSlider("Step size η: descent", 0.01, 100, default=2.0))
    sgd_rate: float = setting(LogSlider("Step size η: SGD", 0.01, 10, default=1.0))
    batch: int = setting(LogSlider("Rows in an SGD batch", 1, 1000, whole=True, default=15))
    decay: bool = setting(Toggle("Let SGD's step size decay", default=False))
    shuffle: bool = setting(Toggle("Shuffle SGD's rows on each pass", default=True))
    order: int = setting(Slider("Order of the rows (seed)", 0, 50, 1, default=0))
    beta: float = setting(Slider("Momentum β: share of speed kept", 0.0, 0.99, 0.01, default=0.7))
    passes: int = setting(LogSlider("Length of the race, in passes", 5, MOST_PASSES, whole=True, default=30))
    w1: float = _weight("Starting w₁", 2.4)
    w2: float = _weight("Starting w₂", 0.1)
    b: str = setting(Choice("Starting b", {"best": "Best for this w", "zero": "0"}, buttons=True, default="best"))
    clock: str = setting(
        Choice("Count", {"passes": "Count passes", "steps": "Count steps"}, buttons=True, default="passes")
    )
    slice: bool = setting(Toggle("Draw the contours at a fixed b", default=False))
    held: float = setting(Slider("The fixed b", -6.0, 3.0, 0.05, default=-3.0))
    strength: float = setting(LogSlider("MAP's penalty strength λ", 0.001, 1, default=0.2))
    view: str = setting(Choice("View", VIEWS, buttons=True, default="race"))
    step: int = setting(Step(default=END))


def move_start(s: Settings, drag: Drag) -> Changes:
    return {"w1": drag.x, "w2": drag.y, "b": "best"}


@dataclass(frozen=True, eq=False)
class Course:
    """What all the solvers share. `minimum` is None if the classes separate."""

    design: Design
    objective: Objective
    minimum: Array | None

    @cached_property
    def lowest(self) -> float:
        return 0.0 if self.minimum is None else float(self.objective.loss(self.minimum))


@dataclass(frozen=True, eq=False)
class Runner:
    """One solver's path, with the passes and the steps that it took to reach each point."""

    name: str
    path: Array
    gaps: Array
    passes: NDArray[Any]
    steps: NDArray[Any]
    status: Status
    mistakes: tuple[int, ...] = ()
    capped: bool = False
    """`MOST_VISITS` stopped it before the race was over."""

    def index(self, passes: int) -> int:
        return int(np.searchsorted(self.passes, passes + 1e-9)) - 1

    def weights(self, passes: int = END) -> Array:
        return self.path[self.index(passes)]

    @cached_property
    def arrival(self) -> int | None:
        """The point of the path from which it stays within `FINISH` of the minimum."""
        if self.status is Status.SEPARATED or self.name == "perceptron" or self.gaps[-1] > FINISH:
            return None
        return int(np.flatnonzero(self.gaps > FINISH).max(initial=-1)) + 1


class Counted(Objective):
    """Counts the trial points of a line search: each one is a pass over the rows."""

    trials = -1  # the first is the start

    def loss(self, w: ArrayLike) -> Any:
        self.trials += 1
        return super().loss(w)


def course_of(s: Settings) -> Course:
    return _course(design_of(load(s)))


@lru_cache(32)
def _course(design: Design) -> Course:
    return Course(design, design.objective(), best_weights(design))


@lru_cache(64)
def map_fit(design: Design, strength: float, intercept_too: bool = False) -> Array:
    """The minimum of the loss + (λ/2)‖w‖², which is the most probable w under a Gaussian prior."""
    strengths = [strength * intercept_too, strength, strength]
    return core.fit(design.X, design.y, l2=strengths, standardize=False).parameters


def start_of(s: Settings) -> tuple[float, float, float]:
    return (0.0 if s.b == "zero" else _best_b(design_of(load(s)), s.w1, s.w2)), s.w1, s.w2


@lru_cache(64)
def _best_b(design: Design, w1: float, w2: float) -> float:
    return float(best_intercepts(design.X, design.y, np.array([[w1, w2]]))[0])


def runner(s: Settings, name: str) -> Runner:
    """Each run is cached on only the settings that act on it."""
    common = course_of(s), start_of(s), s.passes
    match name:
        case "sgd":
            return _sgd(*common, s.sgd_rate, s.batch, s.shuffle, s.decay, s.order)
        case "perceptron":
            return _perceptron(*common, s.order)
        case "gd":
            return _whole(*common, name, rate=s.rate)
        case "momentum":
            return _whole(*common, name, rate=s.rate, beta=s.beta)
    return _whole(*common, name)


@lru_cache(128)
def _whole(course: Course, start: tuple[float, ...], limit: int, name: str, **options: float) -> Runner:
    """A solver that reads every row for every step."""
    objective, w = Counted(course.objective.design, course.objective.y), np.array(start)
    solver, trials = SOLVERS[name].function, [0]

    def steps() -> Iterator[Array]:
        for each in solver(objective, w, **options):
            trials.append(max(objective.trials, len(trials)))
            yield each

    run = core.descend(course.objective, w, steps(), max_steps=limit, tolerance=1e-9, separated=course.minimum is None)
    passes = np.array(trials[: len(run.path)])
    kept = np.flatnonzero(passes <= limit)
    status = Status.STEP_LIMIT if len(kept) < len(passes) and course.minimum is not None else run.status
    return Runner(name, run.path[kept], run.losses[kept] - course.lowest, passes[kept], kept, status)


def _ahead(passes: int) -> int:
    """The slow solvers run on to one of a few lengths, so that races of nearby lengths share a path."""
    return next(length for length in (30, 60, 125, 250, 500, MOST_PASSES) if length >= passes)


@lru_cache(16)
def _sgd_path(
    course: Course,
    start: tuple[float, ...],
    updates: int,
    rate: float,
    batch: int,
    shuffle: bool,
    decay: bool,
    order: int,
) -> Array:
    w, rng = np.array(start), np.random.default_rng(order)
    moves = core.sgd(course.objective, w, rate, rng, batch, shuffle, DECAY * decay, True)
    return np.array([w, *islice(moves, updates)])


@lru_cache(64)
def _sgd(
    course: Course,
    start: tuple[float, ...],
    limit: int,
    rate: float,
    batch: int,
    shuffle: bool,
    decay: bool,
    order: int,
) -> Runner:
    objective, each_pass = course.objective, math.ceil(len(course.objective.y) / batch)
    updates, ahead = (each_pass * min(passes, MOST_VISITS // each_pass) for passes in (limit, _ahead(limit)))
    path = _sgd_path(course, start, ahead, rate, batch, shuffle, decay, order)
    # Keep the end of every pass, and of the updates between them enough to show the jitter.
    kept = np.union1d(np.arange(0, updates + 1, each_pass), np.geomspace(1, updates, 240).round().astype(int))
    status = Status.SEPARATED if course.minimum is None else Status.STEP_LIMIT
    gaps = objective.loss(path[kept]) - course.lowest
    return Runner("sgd", path[kept], gaps, kept / each_pass, kept, status, capped=updates < each_pass * limit)


@lru_cache(64)
def _perceptron_path(course: Course, start: tuple[float, ...], limit: int, order: int) -> tuple[Array, list[int]]:
    objective, w = course.objective, np.array(start)
    mistakes: list[int] = []
    moves = core.perceptron(objective, w, np.random.default_rng(order), mistakes=mistakes)
    return np.array([w, *islice(moves, min(limit, MOST_VISITS // len(objective.y)))]), mistakes


def _perceptron(course: Course, start: tuple[float, ...], limit: int, order: int) -> Runner:
    path, mistakes = _perceptron_path(course, start, _ahead(limit), order)
    path, mistakes = path[: limit + 1], mistakes[:limit]
    status = Status.STEP_LIMIT if mistakes[-1] else Status.CONVERGED
    no_gaps, steps = np.full(len(path), np.nan), np.cumsum([0, *mistakes])
    capped = status is Status.STEP_LIMIT and len(mistakes) < limit
    return Runner("perceptron", path, no_gaps, np.arange(len(path)), steps, status, tuple(mistakes), capped)
