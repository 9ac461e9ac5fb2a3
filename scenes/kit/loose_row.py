"""One more row, which can be dragged. It is a moving mark, so the other rows' traces stay as they are."""

from functools import lru_cache

import numpy as np

from core.arrays import Array
from core.svm import Machine
from scenes.kit import colours
from scenes.kit.data import Data
from scenes.kit.data_space import class_marks, line_ends
from scenes.kit.plot import Plot


@lru_cache(128)
def with_row(data: Data, row: tuple[float, ...], label: int) -> Data:
    """The training rows, and then this one."""
    X, labels = data.training
    return Data(np.vstack([X, row]), np.append(labels, label), data.train + 1, data.axes, data.classes)


def show_row(plot: Plot, x: float, y: float, label: int, name: str) -> None:
    """The row in its class's shape and colour, inside a handle for the gesture `row`."""
    class_marks(plot, np.array([x]), np.array([y]), np.array([label]), 13, tag="row")
    plot.handle("row", x, y, name)


def weights_of(machine: Machine) -> Array:
    return np.append(machine.intercept, machine.coef)


def show_margin(plot: Plot, machine: Machine, X: Array) -> None:
    """The strip in which the SVM's score is between −1 and 1, and a halo on each support vector."""
    colour = colours.MODELS["svm"]
    edges = [line_ends(plot, weights_of(machine) + np.array([side, 0, 0])) for side in (-1, 1)]
    if machine.coef.any():
        unit = machine.coef * machine.margin
        middle, along = -machine.intercept * machine.margin * unit, 2 * plot.x.span * unit[::-1] * [-1, 1]
        reach = min(machine.margin, plot.x.span) * unit
        corners = middle + np.array([along + reach, along - reach, -along - reach, reach - along])
        plot.area(corners[:, 0], corners[:, 1], colour, 0.1, tag="strip")
    for ends in edges:
        plot.line(ends[:, 0], ends[:, 1], colour, 1, opacity=0.5, tag="margin")
    rows = X[machine.support]
    plot.dots(rows[:, 0], rows[:, 1], colour, 21, opacity=0.3, under=True, tag="support")
