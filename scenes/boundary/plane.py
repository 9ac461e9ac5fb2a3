"""The learner's model over the data: from above, with its handles, and from the side, as a surface."""

from functools import lru_cache

import numpy as np

from core import logit, sigmoid
from core.arrays import Array
from scenes.boundary.handles import show_handles
from scenes.boundary.model import Settings, best_fit, marks_of
from scenes.kit import colours, relief
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.data_space import class_key, data_plot, heatmap, label_line, line_ends, linear, straight_boundary
from scenes.kit.plot import Plot
from scenes.kit.words import number, percent

_SHADES = [[0, colours.ORANGE], [0.5, "#f4f4f2"], [1, colours.BLUE]]


def plane(s: Settings, data: Data, title: str) -> Plot:
    plot = data_plot(data, title, s, test=False)
    heatmap(plot, lambda X: sigmoid(linear(s.weights)(X)), data.classes[1])
    plot.key.append(("→ w", colours.ACCENT))
    return _with_lines(plot, s, data)


def show_doubt(plot: Plot, s: Settings) -> None:
    """The lines on which the probability is 0.1 and 0.9."""
    for label, p in enumerate((0.1, 0.9)):
        shifted, colour = s.weights - [logit(p), 0, 0], colours.CLASS_TEXT[label]
        straight_boundary(plot, shifted, colour, 1.5, dash="dash", tag=f"p = {p}")
    plot.key.append(("╌ p = 0.1 and 0.9", colours.MUTED))


def true_plane(s: Settings, data: Data) -> Plot:
    return _with_lines(_true_points(data).copy(), s, data)


@lru_cache(16)
def _true_points(data: Data) -> Plot:
    assert data.truth
    plot = Plot("Each row, coloured by its true probability", data.axes[0], data.axes[1], equal=True)
    plot.key = [(text, colours.MUTED) for text, _ in class_key(data)]
    plot.key += [("orange: p = 0", colours.CLASS_TEXT[0]), ("blue: p = 1", colours.CLASS_TEXT[1])]
    X, y = data.training
    for label, name in enumerate(data.classes):
        rows = X[y == label]
        p = data.truth(rows)
        marker = {"symbol": colours.SYMBOLS[label], "size": 9, "line": {"color": colours.MUTED, "width": 0.7}}
        marker |= {"color": p.round(3), "colorscale": _SHADES, "cmin": 0, "cmax": 1}
        plot.scatter(rows[:, 0], rows[:, 1], name, marker, [f"true probability: {each:.3f}" for each in p])
    grid = np.stack(np.meshgrid(plot.x.points(48), plot.y.points(48)), axis=-1)
    # The log-odds are close to linear across a cell, so their contour is smooth where the probability's is jagged.
    scores = np.clip(logit(data.truth(grid.reshape(-1, 2))), -40, 40).reshape(48, 48)
    points = plot.contours(scores, [0], colours.TRUTH, 9, opacity=0.35, under=True, tag="truth")
    label_line(plot, points, "true boundary", colours.TRUTH, 0.85, "left")
    return plot


def _with_lines(plot: Plot, s: Settings, data: Data) -> Plot:
    loss, accuracy = marks_of(data, s.weights)
    plot.alt = f"Your line gets {percent(accuracy)} of {data.train} rows right, with a loss of {number(loss, 3)}."
    if s.best and (best := best_fit(data)) is not None:
        label_line(plot, straight_boundary(plot, best, colours.MODELS["mle"], 2.5, tag="best"), "best fit")
    straight_boundary(plot, s.weights, colours.ACCENT, 3)
    show_handles(plot, s)
    return plot


def surface(s: Settings, data: Data) -> Plot:
    x, y = (Axis(name, axis.low, axis.high) for name, axis in zip(data.names, data.axes, strict=True))
    scene = relief.Relief(x, y, Axis("Probability", 0, 1), s.turn)
    plot = scene.plot("The same probability, as a height", "An S-shaped sheet, level along a straight line.")
    plot.key = [*class_key(data), ("━ p = 0.5", colours.ACCENT)]
    across, up = np.meshgrid(x.points(33), y.points(25))
    scene.surface(plot, sigmoid(s.b + s.w1 * across + s.w2 * up), relief.PROBABILITY)
    X, labels = (part[:200] for part in data.training)
    for label in (0, 1):
        rows: Array = X[labels == label]
        plot.dots(*scene.place(rows[:, 0], rows[:, 1], label), colours.CLASS_TEXT[label], 4.5 + label, tag="rows")
    ends = line_ends(Plot("", x, y), s.weights)
    if len(ends):
        curtain = scene.place(ends[[0, 0, 1, 1], 0], ends[[0, 0, 1, 1], 1], [0.5, 0, 0, 0.5])
        plot.line(*curtain, colours.ACCENT, 1.2, dash="dash")
        plot.line(*scene.place(ends[:, 0], ends[:, 1], 0.5), colours.ACCENT, 3, tag="boundary")
    return plot
