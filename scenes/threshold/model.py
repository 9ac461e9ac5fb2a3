"""The settings, a simulated book of loans, and the model that scores it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core import Fit, fit, logit, metrics, ranking, simulate
from core.arrays import Array
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.settings import Choice, Slider, setting

TRAINING, TUNING, TESTED, FRESH = 1000, 1000, 500, 8000
"""Rows that fit the model, that choose a threshold, that are drawn and counted, and that judge calibration."""
SAMPLES, NOISE = 60, 1.7
AXES = Axis("Debt (% of income)", 0, 85), Axis("Credit used (% of limit)", 0, 100)
CLASSES = "repaid", "defaulted"
_CENTRE, _UNIT = np.array([45.0, 52.0]), np.array([7.0, 8.5])

VIEWS = {
    "roc": "ROC",
    "precision": "Precision",
    "cost": "Cost",
    "imbalance": "Imbalance",
    "shift": "New rate",
    "rare": "Few events",
}
METRICS = {
    "mistakes": "The mistakes",
    "recall": "Recall",
    "precision": "Precision",
    "alarms": "False alarm rate",
    "specificity": "Specificity",
    "accuracy": "Accuracy",
}


@dataclass(frozen=True)
class Settings:
    view: str = setting(Choice("View", VIEWS, buttons=True, default="roc"))
    cut: float = setting(Slider("Threshold: refuse if p is at least", 0.005, 0.995, 0.005, default=0.5))
    metric: str = setting(
        lambda s: Choice("Light up", METRICS, default="precision" if s.view == "precision" else "mistakes")
    )
    miss: float = setting(Slider("Cost of a missed default (£000)", 0.5, 20.0, 0.5, default=4.0))
    alarm: float = setting(Slider("Cost of a false alarm (£000)", 0.5, 20.0, 0.5, default=1.0))
    balance: float = setting(
        lambda s: Slider("Share that default", 0.02, 0.5, 0.01, default=0.08 if s.view == "imbalance" else 0.2)
    )
    later: float = setting(Slider("Share that default later", 0.02, 0.7, 0.01, default=0.5))
    noise: float = setting(Slider("Overlap of the classes", 1.3, 3.0, 0.02, "×", default=NOISE))
    seed: int = setting(Slider("Random seed", 0, 200, 1, default=1))
    events: str = setting(
        Choice("Defaults among 100 loans", {n: n for n in ("4", "10", "40")}, buttons=True, default="4")
    )
    sample: int = setting(Slider("Sample, from flattest to steepest", 1, SAMPLES, 1, default=48))


def loans(seed: int, size: int, noise: float, balance: float) -> simulate.Sample:
    """Two round clouds in a lender's units, so that the true log-odds are linear."""
    made = simulate.gaussians(np.random.RandomState(seed), size, noise, balance)
    return simulate.Sample(_CENTRE + _UNIT * made.X, made.y, lambda X: made.truth((X - _CENTRE) / _UNIT))


def true_weights(sample: simulate.Sample) -> Array:
    """(b, w₁, w₂), read off the true log-odds at three points."""
    z = logit(sample.truth(_CENTRE + np.array([[0, 0], [1, 0], [0, 1]])))
    w = z[1:] - z[0]
    return np.array([z[0] - w @ _CENTRE, *w])


def as_data(X: Array, y: Array) -> Data:
    return Data(X, y, len(y), AXES, CLASSES, real=True)


@dataclass(frozen=True, eq=False)
class Book:
    """Each job has rows of its own, from a seed of its own."""

    seed: int
    noise: float
    balance: float

    @cached_property
    def training(self) -> simulate.Sample:
        return loans(self.seed, TRAINING, self.noise, self.balance)

    @cached_property
    def model(self) -> Fit:
        return fit(self.training.X, self.training.y)

    @cached_property
    def test(self) -> Data:
        rows = loans(self.seed + 1000, TESTED, self.noise, self.balance)
        return as_data(rows.X, rows.y)

    @cached_property
    def p(self) -> Array:
        return self.model.predict_proba(self.test.X)

    @cached_property
    def curve(self) -> ranking.Curve:
        return ranking.curve(self.test.y, self.p)

    @cached_property
    def tuning(self) -> ranking.Curve:
        rows = loans(self.seed + 2000, TUNING, self.noise, self.balance)
        return ranking.curve(rows.y, self.model.predict_proba(rows.X))

    def fresh(self, balance: float) -> simulate.Sample:
        return loans(self.seed + 3000, FRESH, self.noise, balance)

    def counts(self, cut: float) -> metrics.Confusion:
        return metrics.confusion(self.test.y, self.p, cut)


_book = lru_cache(64)(Book)


def book_of(s: Settings) -> Book:
    return _book(s.seed, s.noise, s.balance)


def cost_at(s: Settings, cut: float) -> float:
    """What the mistakes on the test loans cost, in thousands of pounds."""
    return book_of(s).counts(cut).cost(s.alarm, s.miss)


def best_cut(s: Settings) -> float:
    return ranking.cost_threshold(s.alarm, s.miss)


def tuned_cut(s: Settings) -> float:
    return min(book_of(s).tuning.best_threshold(s.alarm, s.miss), 1.0)
