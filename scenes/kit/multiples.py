"""Several small reliability diagrams in one panel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.calibration import Reliability
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.plot import Plot
from scenes.kit.words import number

_MARGIN, _WIDTH, _HEIGHT = 0.09, 0.82, 0.72
"""A diagram's place in its cell, whose sides are 1."""


@dataclass(frozen=True)
class Diagram:
    name: str
    colour: str
    bins: Reliability
    cut: float | None = None
    chosen: bool = False


def small_diagrams(title: str, diagrams: Sequence[Diagram], columns: int, up: str = "Share that were class 1") -> Plot:
    """Each diagram in a cell of its own, with the gap between its bins and the diagonal shaded."""
    rows = -(-len(diagrams) // columns)
    plot = Plot(title, Axis("Predicted probability", 0, columns, ()), Axis(up, 0, rows, ()))
    order = np.arange(len(diagrams))
    left, bottom = order % columns + _MARGIN, rows - 1 - order // columns + _MARGIN
    plot.boxes(left, bottom, left + _WIDTH, bottom + _HEIGHT, colours.GRID, 0.6)
    plot.segments(left, bottom, left + _WIDTH, bottom + _HEIGHT, colours.MUTED, 1, under=True)
    for each, x0, y0 in zip(diagrams, left, bottom, strict=True):
        plot.caption(x0 + _WIDTH / 2, y0 + _HEIGHT + 0.08, each.name, each.colour)
        x, y = x0 + _WIDTH * each.bins.mean_p, y0 + _HEIGHT * each.bins.rate
        plot.band(x, y0 + _HEIGHT * each.bins.mean_p, y, each.colour, 0.28)
        plot.line(x, y, each.colour, 1.8, tag=each.name)
        plot.dots(x, y, each.colour, 6)
        if each.cut is not None:
            at = x0 + _WIDTH * each.cut
            plot.line([at, at], [y0, y0 + _HEIGHT], colours.MUTED, 1.5, dash="dot")
        if each.chosen:
            plot.line(*_outline(x0 - 0.05, y0 - 0.05, x0 + _WIDTH + 0.05, y0 + 0.88), colours.ACCENT, 1.5)
    plot.alt = "Calibration errors. " + "; ".join(f"{each.name}: {number(each.bins.error, 3)}" for each in diagrams)
    return plot


def _outline(x0: float, y0: float, x1: float, y1: float) -> tuple[Array, Array]:
    return np.array([x0, x1, x1, x0, x0]), np.array([y0, y0, y1, y1, y0])
