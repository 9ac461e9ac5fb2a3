"""The Playground's settings, and the run that they stand for."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from core import Objective, Run
from core.arrays import Array
from scenes.kit.data import TWO_FEATURES, DataSettings, data_choice, load
from scenes.kit.data_space import Scores
from scenes.kit.design import Design, design_of
from scenes.kit.settings import END, Choice, LogSlider, Slider, Step, Toggle, setting
from scenes.kit.training import SOLVERS, train
from scenes.kit.uploads import MINE, Token

BATCHES = 10
"""SGD splits each pass over the rows into about this many batches."""


def _solvers(s: Any) -> Choice:
    titles = {name: solver.title for name, solver in SOLVERS.items()}
    if s.penalty == "l1":
        note = "Only this one can take L1’s corner at 0."
        return Choice("Solver", {"proximal": titles["proximal"]}, default="proximal", note=note)
    if s.strength:
        del titles["perceptron"]
        return Choice("Solver", titles, default="gd", note="The perceptron cannot take a penalty.")
    return Choice("Solver", titles, default="gd", note="With no penalty, any solver will do.")


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice(*TWO_FEATURES, MINE)
    upload: str = setting(Token())
    degree: int = setting(
        Slider("Polynomial degree", 1, 8, 1, default=1, help="Adds powers and products, so the boundary can bend.")
    )
    standardize: bool = setting(
        Toggle("Standardize the columns", default=True, help="Gives each column mean 0 and standard deviation 1.")
    )
    penalty: str = setting(Choice("Penalty", {"l2": "L2 (ridge)", "l1": "L1 (lasso)"}, buttons=True, default="l2"))
    strength: float = setting(
        LogSlider("Penalty strength", 1e-4, 1, zero="none", default=0.0, help="The price λ that large weights pay.")
    )
    solver: str = setting(_solvers)
    rate: float = setting(
        LogSlider("Step size", 0.01, 100, default=4.0, help="How far each step goes downhill: the learning rate.")
    )
    view: str = setting(
        Choice(
            "Second panel",
            {"contours": "Loss contours", "curve": "Loss curve", "reliability": "Reliability"},
            buttons=True,
            default="contours",
        )
    )
    step: int = setting(Step(default=END))

    @property
    def l2(self) -> float:
        return self.strength if self.penalty == "l2" else 0.0

    @property
    def l1(self) -> float:
        return self.strength if self.penalty == "l1" else 0.0


@dataclass(frozen=True, eq=False)
class Trained:
    design: Design
    objective: Objective
    run: Run

    def weights(self, step: int = END) -> Array:
        return self.run.path[min(step, self.run.steps)]

    def model(self, step: int = END) -> Scores:
        return self.design.model(self.weights(step))


def prepare(s: Settings) -> Trained:
    rate = s.rate if SOLVERS[s.solver].has_rate else 1.0
    return _train(design_of(load(s), s.degree, s.standardize), s.l2, s.l1, s.solver, rate)


@lru_cache(128)
def _train(design: Design, l2: float, l1: float, solver: str, rate: float) -> Trained:
    objective = design.objective(l2, l1)
    options: Any = {"batch_size": -(-len(design.y) // BATCHES)} if solver == "sgd" else {}
    separated = not objective.penalized and design.separated
    return Trained(design, objective, train(solver, objective, rate, separated, **options))
