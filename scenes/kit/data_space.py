"""Plots of the data itself: its points, a model's probabilities over them, and its boundary."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from core import sigmoid
from core.arrays import Array
from scenes.kit import colours, images
from scenes.kit.axis import Axis
from scenes.kit.data import Data, DataSettings
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Json, Plot, Side
from scenes.kit.words import number

Scores = Callable[[Array], Array]
"""A model, as a function from rows of features to their log-odds."""

PIXELS = 64


def class_marker(label: int, size: Any = 8, *, hollow: bool = False) -> Json:
    """Classes differ in shape as well as in colour. Rows held out for testing are hollow."""
    colour = colours.CLASSES[label]
    outline = {"color": colour, "width": 1.5} if hollow else {"color": colours.PAPER, "width": 1}
    fill = colours.PAPER if hollow else colour
    return {"symbol": colours.SYMBOLS[label], "size": size - 1.5 * hollow, "color": fill, "line": outline}


def class_marks(plot: Plot, x: Array, y: Array, labels: Array, sizes: Array | float = 12, tag: str = "") -> None:
    """Two classes' circles and diamonds as moving marks, sized in pixels. Each is a shape, so keep them few."""
    for at_x, at_y, label, size in dict.fromkeys(zip(x, y, labels, np.broadcast_to(sizes, x.shape), strict=True)):
        if plot.holds(at_x, at_y):
            plot.marker(at_x, at_y, colours.CLASSES[int(label)], float(size), tag=tag)
            if label:
                r = round(float(size) * 0.63, 2)  # a diamond of the circle's area
                plot.shapes[-1] |= {"type": "path", "path": f"M{-r},0L0,{r}L{r},0L0,{-r}Z"}


def class_key(data: Data) -> list[tuple[str, str]]:
    return [(f"{colours.GLYPHS[k]} {name}", colours.CLASS_TEXT[k]) for k, name in enumerate(data.classes)]


def data_plot(data: Data, title: str, settings: DataSettings | None = None, *, test: bool = True) -> Plot:
    """The rows as points. One feature is drawn against its label. Given the settings, drawn points can be edited."""
    plot = _points(data, test).copy()
    plot.title = title
    plot.gesture = "draw" if settings and settings.data == "drawn" else None
    return plot


@lru_cache(128)
def _points(data: Data, test: bool) -> Plot:
    flat = len(data.axes) == 1
    up = Axis(f"P({data.classes[1]})", -0.08, 1.08, grid=True) if flat else data.axes[1]
    plot = Plot("", data.axes[0], up, equal=not (flat or data.real), key=class_key(data))
    size = 12 if len(data.y) <= 40 else 8 if len(data.y) <= 400 else 6.5
    held_out = test and len(data.y) > data.train
    for (X, y), hollow in [(data.test, True)] * held_out + [(data.training, False)]:
        for label, name in enumerate(data.classes):
            rows, marker = X[y == label], class_marker(label, size, hollow=hollow)
            heights = np.full(len(rows), label) if flat else rows[:, 1]
            plot.scatter(rows[:, 0], heights, name + " (test row)" * hollow, marker)
    plot.key += [("○ test rows", colours.MUTED)] * held_out
    return plot


def heatmap(plot: Plot, probability: Callable[[Array], Array], event: str) -> None:
    """Shade the plane by P(event), which also shows under the pointer."""
    plot.image(images.scaled(probability(plot.pixel_centres(PIXELS)).reshape(PIXELS, PIXELS), images.PROBABILITY))
    plot.hover = lambda x, y: f"P({event}) = {number(probability(np.array([[x, y]]))[0], 3)}"


def boundary(plot: Plot, scores: Scores, *args: Any, tag: str = "boundary", **style: Any) -> Array:
    """The curve on which the score is 0, styled as a `line`. Returns its points."""
    x, y = np.meshgrid(plot.x.points(PIXELS), plot.y.points(PIXELS))
    return plot.contours(scores(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape), [0], *args, tag=tag, **style)


def straight_boundary(plot: Plot, weights: Array, *args: Any, tag: str = "boundary", **style: Any) -> Array:
    """The same for a linear model (b, w₁, w₂), exactly and far more cheaply. Returns its two ends, or no points."""
    ends = line_ends(plot, weights)
    plot.line(ends[:, 0], ends[:, 1], *args, tag=tag, **style)
    return ends


def line_ends(plot: Plot, weights: Array) -> Array:
    """Where b + w₁x + w₂y = 0 crosses the plot's edges, from left to right."""
    b, w1, w2 = map(float, weights)
    x, y = plot.x, plot.y
    ends = [(at, -(b + w1 * at) / w2) for at in (x.low, x.high) if w2 and y.low <= -(b + w1 * at) / w2 <= y.high]
    ends += [(-(b + w2 * at) / w1, at) for at in (y.low, y.high) if w1 and x.low <= -(b + w2 * at) / w1 <= x.high]
    return np.array([min(ends), max(ends)] if ends else []).reshape(-1, 2)


def linear(weights: Array) -> Scores:
    return lambda X: weights[0] + X @ weights[1:]


def show_model(plot: Plot, data: Data, scores: Scores, label: str = "p = 0.5") -> None:
    """The heatmap and the labelled boundary of a logistic model."""
    heatmap(plot, lambda X: sigmoid(scores(X)), data.classes[1])
    label_line(plot, boundary(plot, scores, colours.INK, 2.5), label)


def label_line(
    plot: Plot, points: Array, text: str, colour: str = colours.INK, height: float = 0.92, side: Side = "right"
) -> None:
    """Name a straight line or a curve where it comes nearest to that share of the plot's height."""
    if len(points) == 2:
        points = np.linspace(points[0], points[1], 41)[2:-2]
    if len(points) and text:
        x, y = points[np.abs(points[:, 1] - plot.y.at(height)).argmin()]
        plot.label(x, y, text, colour, side)


def light_up(plot: Plot, X: Array, colour: str = colours.INK, size: float = 17, opacity: float = 0.3) -> None:
    """A halo behind the points that a sentence is about. It moves freely, since the points stay as they are."""
    plot.dots(X[:, 0], X[:, 1], colour, size, opacity=opacity, under=True, tag="lit")


def nothing_to_fit(data: Data, settings: DataSettings, *readouts: str) -> Frame:
    """The frame for rows of one class, or none. It keeps the usual two panels, so that nothing jumps."""
    plot = data_plot(data, "The data", settings)
    plot.alt = f"{len(data.y)} points, with no fit."
    waiting = Plot("No fit yet", Axis("", 0, 1, ()), Axis("", 0, 1, ()), "Empty until there are two classes.")
    waiting.label(0.5, 0.5, "This panel fills in once\nthere are points of both classes.", colours.MUTED, "centre")
    if data.train:
        only, missing = data.classes[:2] if data.y[0] == 0 else data.classes[1::-1]
        text = f"Every training row is “{only}”, so there is nothing to tell apart. Add some of “{missing}”."
    else:
        text = "There are no points yet. Add some of each class."
    return Frame([plot, waiting], [Readout(label, "–") for label in readouts], Note("Nothing to fit.", text, "warn"))
