"""The lift: one new feature raises the points until a flat cut parts them."""

from functools import lru_cache

import numpy as np

from core import fit, sigmoid
from core.arrays import Array, Mask
from scenes.features.model import HEIGHTS, Settings
from scenes.kit import colours, data_space, judging
from scenes.kit.axis import Axis
from scenes.kit.data import Data, load
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.relief import Relief
from scenes.kit.words import number, percent

STRENGTH = 1e-4
"""A small penalty, since lifted rows may separate."""
_RANGES = {"squares": (0, 14), "product": (-10, 10)}


def height(X: Array, kind: str) -> Array:
    return X[:, 0] ** 2 + X[:, 1] ** 2 if kind == "squares" else X[:, 0] * X[:, 1]


@lru_cache(64)
def lifted(data: Data, kind: str) -> tuple[Data, Array]:
    """The rows as (x₁, new feature), and the (b, w) of a fit to the new feature alone."""
    h, (low, high) = height(data.X, kind), _RANGES[kind]
    axes = data.axes[0], Axis(f"New feature: {HEIGHTS[kind]}", low - 0.5, high)
    side = Data(np.column_stack([data.X[:, 0], h]), data.y, data.train, axes, data.classes, real=True)
    return side, fit(h[: data.train, None], data.training[1], l2=STRENGTH).parameters


def draw_lift(s: Settings) -> Frame:
    data, name = load(s), HEIGHTS[s.height]
    side, (b, w) = lifted(data, s.height)
    cut, weights = -b / w if w else np.inf, np.array([b, 0, w])
    plot = data_space.data_plot(side, "Fully lifted, and seen from the side")
    data_space.heatmap(plot, lambda X: sigmoid(b + w * X[:, 1]), data.classes[1])
    data_space.straight_boundary(plot, weights, colours.INK, 2.5)
    plot.label(plot.x.high, cut, "p = 0.5")
    plot.alt = f"The rows by x₁ and {name}. The boundary is a level line at {number(cut)}."
    right = judging.judge(data.training[1], b + w * side.training[0][:, 1])[1]
    if right < 0.85:
        text = (
            f"The best level cut gets only {percent(right)} of the training rows right. Try the other feature or data."
        )
        note = Note("This feature does not part these classes.", text, "warn")
    else:
        text = (
            f"Give each point a height of {name}. A level cut at {number(cut)} gets {percent(right)} of the training "
            "rows right. The model only ever draws that flat cut: the curve is its shadow on the floor."
        )
        note = Note("Flat up there, curved down here.", text, "good")
    readouts = [*judging.marks(side, data_space.linear(weights)), Readout(f"The cut: {name} =", number(cut))]
    return Frame([_in_space(s, data, cut), plot], readouts, note)


@lru_cache(64)
def _curve(data: Data, kind: str, cut: float) -> Array:
    """Where the new feature equals the cut, as close-set points."""
    floor = Plot("", *_floor(data))
    return data_space.boundary(floor, lambda X: height(X, kind) - cut)


def _floor(data: Data) -> tuple[Axis, Axis]:
    return Axis(data.names[0], -4, 4), Axis(data.names[1], -4, 4)


def _in_space(s: Settings, data: Data, cut: float) -> Plot:
    (low, high), name = _RANGES[s.height], HEIGHTS[s.height]
    relief = Relief(*_floor(data), Axis(name, low, high), s.turn, 40 - 26 * s.lift)
    plot = relief.plot(
        f"Each point raised by {name}", f"The points {percent(s.lift)} of the way to a height of {name}."
    )
    plot.key = [*data_space.class_key(data), ("━ the boundary", colours.INK)]
    h = height(data.X, s.height)
    inside = (np.abs(data.X) <= 4).all(axis=1) & (low <= h) & (h <= high)

    def raised(z: Array | float) -> Array | float:
        return low + s.lift * (z - low)

    def points(rows: Mask) -> None:
        for label in (0, 1):
            if (chosen := rows & (data.y == label)).any():
                x, y = relief.place(data.X[chosen, 0], data.X[chosen, 1], raised(h[chosen]))
                if label:
                    dx, dy = [[0.015], [0.011]] * np.array([[-1, 0, 1, 0, np.nan], [0, 1, 0, -1, np.nan]])
                    plot.area((x[:, None] + dx).ravel(), (y[:, None] + dy).ravel(), colours.BLUE, 0.95, under=False)
                    plot.shapes[-1]["fillrule"] = "nonzero"
                else:
                    plot.dots(x, y, colours.ORANGE, 6, tag="points")

    points(inside & (h < cut))
    if low < cut < high:
        corners = relief.place([-4, 4, 4, -4], [-4, -4, 4, 4], np.full(4, raised(cut)))
        plot.area(*corners, colours.CONTOUR, 0.3 * s.lift, under=False, tag="cut")
        x, y = _curve(data, s.height, cut).T
        breaks = np.flatnonzero(np.hypot(np.diff(x), np.diff(y)) > 0.5) + 1
        x, y = np.insert(x, breaks, np.nan), np.insert(y, breaks, np.nan)
        plot.line(*relief.place(x, y, low), colours.MUTED, 1.5, dash="dash", under=True, tag="shadow")
        plot.line(*relief.place(x, y, raised(cut)), colours.INK, 2.5, tag="boundary")
        if s.lift > 0.3:
            plot.label(corners[0].max(), corners[1][corners[0].argmax()], "the cut", backed=False)
    points(inside & (h >= cut))
    return plot
