"""Newton's step on two other losses: one that is its own parabola, and one that has none."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.data import load
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import number
from scenes.newton.least_squares import NEWTON
from scenes.newton.model import Settings

HELD = -4.0
"""The intercept is held here, so that each loss is a curve over w alone."""
WEIGHTS = Axis(f"Weight w, with b held at {number(HELD, 0)}", -1, 2.5)


@dataclass(frozen=True)
class Taylor:
    """A loss's height, slope and curvature at w."""

    w: float
    height: float
    slope: float
    curvature: float

    def at(self, w: Array) -> Array:
        return self.height + self.slope * (w - self.w) + self.curvature * (w - self.w) ** 2 / 2

    @property
    def bottom(self) -> float:
        return self.w - self.slope / self.curvature


def squared(s: Settings, w: float) -> Taylor:
    """Half the squared distance from score to label."""
    X, y = load(s).training
    misses = HELD + w * X[:, 0] - y
    return Taylor(w, float(np.mean(misses**2)) / 2, float(np.mean(misses * X[:, 0])), float(np.mean(X**2)))


def perceptron(s: Settings, w: float) -> Taylor:
    """The size of the score for a row on the wrong side, and 0 for the rest: straight pieces, with no curvature."""
    X, y = load(s).training
    z = HELD + w * X[:, 0]
    errors = (z > 0) - y
    return Taylor(w, float(np.mean(errors * z)), float(np.mean(errors * X[:, 0])), 0.0)


def _panel(title: str, grid: Array, heights: Array, here: Taylor, colour: str) -> Plot:
    top = float(heights.max())
    plot = Plot(title, WEIGHTS, Axis("Mean loss", -0.2 * top, 1.05 * top, grid=True))
    plot.line(grid, heights, colour, 4.5, opacity=0.8, tag="loss")
    plot.line(grid, here.at(grid), NEWTON, 2, dash="dash", tag="parabola")
    plot.key = [("━ true loss", colour), ("╌ Newton's parabola", NEWTON)]
    plot.handle("weight", here.w, here.height, "The starting weight")
    return plot


def draw(s: Settings) -> Frame:
    bowl, kinked, hours = squared(s, s.w), perceptron(s, s.w), load(s).X[:, 0]
    grid = WEIGHTS.points(61)
    left = _panel("Linear regression: one step, from anywhere", grid, squared(s, 0).at(grid), bowl, colours.MUTED)
    lowest = squared(s, bowl.bottom)
    left.arrow(s.w, bowl.height, lowest.w, lowest.height, NEWTON, tag="step")
    left.marker(lowest.w, lowest.height, NEWTON, 12, tag="landing")
    left.label(lowest.w, lowest.height, "lands on the minimum", NEWTON, "below")
    left.alt = f"This loss is its own parabola, so one step lands on its minimum, w = {number(lowest.w)}."

    corners = np.union1d([WEIGHTS.low, WEIGHTS.high], np.clip(-HELD / hours[hours > 0], WEIGHTS.low, WEIGHTS.high))
    heights = np.array([perceptron(s, w).height for w in corners])
    right = _panel("The perceptron's loss: no step at all", corners, heights, kinked, colours.SOLVERS["perceptron"])
    right.dots(corners[1:-1], heights[1:-1], colours.INK, 6)
    right.key.append(("• a row changes side", colours.INK))
    right.caption(WEIGHTS.at(0.5), right.y.at(0.88), "the parabola is a straight line:\nit has no bottom", NEWTON)
    right.alt = "The perceptron's loss is made of straight pieces, so its parabola is a line with no bottom."
    readouts = [
        Readout("Linear regression: slope", number(bowl.slope)),
        Readout("its curvature", number(bowl.curvature), width=0.7),
        Readout("step = −slope / curvature", number(lowest.w - s.w, 3), NEWTON),
        Readout("Perceptron: slope", number(kinked.slope)),
        Readout("its curvature", number(kinked.curvature), width=0.7),
        Readout("step", "undefined", NEWTON, 0.7),
    ]
    text = (
        "Linear regression's loss, ½(z − y)², has the same curvature everywhere, so one step is exact. The "
        "perceptron's, the size of each wrong score, has none to divide by. Log-loss's varies, so Newton must repeat."
    )
    return Frame([left, right], readouts, Note("Newton needs curvature.", text))
