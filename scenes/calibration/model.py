"""The settings, the six models, and their marks on the rows that judge them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from core import fit, metrics, sigmoid
from core.arrays import Array
from core.calibration import Reliability, reliability
from core.platt import platt_scaling
from core.svm import linear_svm
from core.tree import decision_tree
from scenes.kit.data import TALL, WIDE, Data, DataSettings, data_choice, load, sample
from scenes.kit.design import design_of
from scenes.kit.penalty import intercept_switch, penalized_fit
from scenes.kit.settings import Choice, LogSlider, Slider, setting

MOST_FRESH, PLATT_ROWS = 10_000, 200
VIEWS = {
    "models": "Models",
    "scores": "Scores",
    "truth": "The truth",
    "penalty": "MLE or MAP",
    "rules": "Scoring rules",
}
MODELS = {
    "mle": "MLE",
    "map": "MAP",
    "tree": "Tree",
    "svm": "SVM",
    "platt": "SVM + Platt",
    "base": "Base rate",
}
NAMES = {"truth": "The truth", **MODELS}
JUDGES = {"fresh": "Fresh", "test": "Test", "train": "Training"}
RULES = {"log": "Log-loss", "brier": "Brier score"}


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice("tumour", "gaussians", "skewed", "circle", "moons", "xor")
    rows: str = setting(Choice("Fit on", {"train": "Training rows"}, default="train"))
    view: str = setting(Choice("View", VIEWS, buttons=True, default="models"))
    model: str = setting(Choice("Model", NAMES, default="mle"))
    judge: str = setting(Choice("Rows to judge by", JUDGES, buttons=True, default="fresh"))
    fresh: int = setting(LogSlider("Fresh rows", 20, MOST_FRESH, whole=True, default=5000))
    bins: int = setting(Slider("Bins", 2, 12, 1, default=8))
    equal: str = setting(Choice("Bins of equal", {"width": "Width", "count": "Count"}, buttons=True, default="width"))
    strength: float = setting(LogSlider("MAP's penalty strength λ", 1e-3, 10, default=0.2))
    intercept: bool = intercept_switch()
    depth: int = setting(Slider("Depth of the tree", 1, 10, 1, default=4))
    x: float = setting(Slider("Probe, across", -WIDE, WIDE, 0.02, default=1.0))
    y: float = setting(Slider("Probe, up", -TALL, TALL, 0.02, default=1.0))
    report: float = setting(Slider("You report p", 0.01, 0.99, 0.01, default=0.9))
    chance: float = setting(Slider("The true chance q", 0.01, 0.99, 0.01, default=0.7))
    rule: str = setting(Choice("Proper rule", RULES, buttons=True, default="log"))


Predict = Callable[[Array], Array]


@dataclass(frozen=True, eq=False)
class Pool:
    """Rows to judge by, with their true probabilities."""

    X: Array
    y: Array
    truth: Array


@dataclass(frozen=True, eq=False)
class Study:
    """One data set: its training and test rows, many fresh ones, and others kept for Platt scaling alone."""

    data: Data
    pools: dict[str, Pool]
    spare: tuple[Array, Array]
    truth: Predict

    @property
    def fittable(self) -> bool:
        return self.data.fittable and bool(np.ptp(self.spare[1]))


@dataclass(frozen=True, eq=False)
class Marks:
    y: Array
    p: Array
    truth: Array
    bins: Reliability
    log_loss: float
    brier: float


def study_of(s: Settings) -> Study:
    return _study(load(s), s.data, s.noise, s.balance, s.seed)


@lru_cache(16)
def _study(data: Data, name: str, noise: float, balance: float, seed: int) -> Study:
    recipe: Any = SimpleNamespace(data=name, noise=noise, balance=balance)
    fresh, spare = sample(recipe, MOST_FRESH, seed + 1000), sample(recipe, PLATT_ROWS, seed + 2000)
    parts = {"fresh": (fresh.X, fresh.y), "test": data.test, "train": data.training}
    pools = {part: Pool(X, y, fresh.truth(X)) for part, (X, y) in parts.items()}
    return Study(data, pools, (spare.X, spare.y), fresh.truth)


def predictor(s: Settings, name: str) -> Predict:
    """One of `NAMES`, as a function from rows to probabilities."""
    study = study_of(s)
    if name == "map":
        return penalized(study, s.strength, s.intercept)
    return _tree(study, s.depth) if name == "tree" else _others(study)[name]


@lru_cache(256)
def penalized(study: Study, strength: float, intercept: bool) -> Predict:
    return penalized_fit(design_of(study.data, 1, False), strength, 0.0, intercept).predict_proba


@lru_cache(32)
def _tree(study: Study, depth: int) -> Predict:
    return decision_tree(*study.data.training, depth).predict_proba


@lru_cache(16)
def _others(study: Study) -> dict[str, Predict]:
    (X, y), (spare_X, spare_y) = study.data.training, study.spare
    machine = linear_svm(X, y)
    platt = platt_scaling(machine.scores(spare_X), spare_y)
    return {
        "truth": study.truth,
        "mle": fit(X, y).predict_proba,
        "svm": lambda rows: sigmoid(machine.scores(rows)),
        "platt": lambda rows: platt.predict_proba(machine.scores(rows)),
        "base": lambda rows: np.full(len(rows), y.mean()),
    }


def separated(s: Settings) -> bool:
    return design_of(load(s)).separated


def judged_rows(s: Settings) -> int:
    return s.fresh if s.judge == "fresh" else len(study_of(s).pools[s.judge].y)


def marks(s: Settings, name: str) -> Marks:
    """A separated fit's log-loss only tells where the solver stopped, so it is NaN."""
    pool, meaningless = study_of(s).pools[s.judge], name == "mle" and separated(s)
    p = pool.truth if name == "truth" else _predicted(predictor(s, name), pool)
    rows = slice(judged_rows(s))
    y, p = pool.y[rows], p[rows]
    loss = np.nan if meaningless else metrics.log_loss(y, p)
    return Marks(y, p, pool.truth[rows], reliability(y, p, s.bins, s.equal == "count"), loss, metrics.brier(y, p))


@lru_cache(64)
def _predicted(predict: Predict, pool: Pool) -> Array:
    return predict(pool.X)
