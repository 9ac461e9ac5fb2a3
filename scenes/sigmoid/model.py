"""The settings, the one case that the page follows, and the fits that it is compared with."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

import core
from core.arrays import Array
from scenes.kit.axis import Axis
from scenes.kit.data import ONE_FEATURE, Data, DataSettings, data_choice, load
from scenes.kit.design import design_of
from scenes.kit.settings import Choice, Slider, setting

LAUNCH = 31
"""The temperature, in °F, at which Challenger's risk is usually worked out."""
STAND_IN = 0.02
"""The L2 strength that gives separated rows a curve to show, since they have no best fit."""


@dataclass(frozen=True)
class Story:
    """A data set's words, and the ranges that suit its units."""

    x: Slider
    w: Slider
    b: Slider
    ticks: range
    unit: str
    one_more: str
    reach: int
    """The log-odds are drawn from minus this to this."""

    def at(self, x: float) -> str:
        return f"{x:g} {'hour' if (x, self.unit) == (1, 'hours') else self.unit}"


STORIES = {
    "hours": Story(
        Slider("The case: hours studied, x", 0, 10, 0.05, default=5.5),
        Slider("Weight w (slope of the score)", -3, 3, 0.01, default=0.0),
        Slider("Intercept b", -15, 15, 0.01, default=0.0),
        range(0, 11, 2),
        "hours",
        "one more hour",
        6,
    ),
    "challenger": Story(
        Slider("The case: temperature in °F, x", 25, 85, 0.25, default=60.0),
        Slider("Weight w (slope of the score)", -0.5, 0.5, 0.001, default=0.0),
        Slider("Intercept b", -30, 30, 0.01, default=0.0),
        range(25, 86, 10),
        "°F",
        "one more degree",
        10,
    ),
}
VIEWS = {"case": "One case", "odds": "Odds", "slope": "Slope", "line": "Why not a line?", "links": "Other links"}


def rows_of(s: Any) -> Data:
    return _widened(load(s), s.data)


@lru_cache(64)
def _widened(data: Data, name: str) -> Data:
    """The axis covers every place that the case can go, which for Challenger is far outside the rows."""
    x = STORIES[name].x
    pad = 0.03 * (x.high - x.low)
    return replace(data, axes=(Axis(data.axes[0].title, x.low - pad, x.high + pad),))


def separated(data: Data) -> bool:
    return data.fittable and design_of(data).separated


@lru_cache(64)
def fitted(data: Data, link: str = "logit") -> Array:
    """The best (b, w) under that link."""
    if not data.fittable:
        return np.zeros(2)
    return core.fit(data.X, data.y, link=link, l2=STAND_IN * separated(data)).parameters


@lru_cache(64)
def straight_line(data: Data) -> Array:
    """The intercept and slope of the least-squares line through the labels."""
    x = data.X[:, 0]
    slope = np.cov(x, data.y)[0, 1] / x.var(ddof=1) if np.ptp(x) else 0.0
    return np.array([data.y.mean() - slope * x.mean(), slope])


def _from_fit(slider: Slider, value: float) -> Slider:
    return replace(slider, default=slider.nearest(float(value)))


def _outcome(s: Any) -> Choice:
    names = ("failed", "passed") if s.data == "hours" else ("no damage", "damage")
    return Choice("What happened to the case", {"0": f"● {names[0]}", "1": f"◆ {names[1]}"}, buttons=True, default="1")


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice(*ONE_FEATURE)
    x: float = setting(lambda s: STORIES[s.data].x)
    y: str = setting(_outcome)
    w: float = setting(lambda s: _from_fit(STORIES[s.data].w, fitted(rows_of(s))[1]))
    b: float = setting(lambda s: _from_fit(STORIES[s.data].b, fitted(rows_of(s))[0]))
    view: str = setting(Choice("View", VIEWS, buttons=True, default="case"))


@dataclass(frozen=True)
class Case:
    """One case at every stage, from its feature x and label y."""

    x: float
    y: int
    z: float

    @property
    def odds(self) -> float:
        return math.exp(self.z)

    @property
    def p(self) -> float:
        return core.sigmoid(self.z)

    @property
    def loss(self) -> float:
        return float(core.LOGIT.loss(np.array(self.z), self.y))

    @property
    def slope(self) -> float:
        """The sigmoid's derivative, p(1 - p)."""
        return float(core.LOGIT.curvature(np.array(self.z)))


def case_of(s: Settings, x: float | None = None) -> Case:
    """The dragged case, or one like it at another x."""
    x = s.x if x is None else x
    return Case(x, int(s.y), float(s.b + s.w * x))


def outside(data: Data, x: float) -> bool:
    """Whether a prediction there is an extrapolation."""
    return bool(len(data.y)) and not data.X.min() <= x <= data.X.max()


def chance(p: float) -> str:
    """A probability, never rounded to a certainty that the sigmoid cannot reach."""
    if not 0.0001 <= p <= 0.9999:
        return "< 0.0001" if p < 0.5 else "> 0.9999"
    return f"{p:.{3 if 0.001 < p < 0.999 else 4}f}"


def p_is(p: float) -> str:
    """The same as a statement: p = 0.734, or p > 0.9999."""
    text = chance(p)
    return f"p {text}" if text[0] in "<>" else f"p = {text}"
