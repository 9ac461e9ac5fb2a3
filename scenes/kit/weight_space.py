"""Plots of the loss over two weights, and of a solver's path across it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core import Objective, fit
from core.arrays import Array
from core.surface import profile_losses
from scenes.kit import colours, images
from scenes.kit.axis import Axis
from scenes.kit.plot import Plot
from scenes.kit.words import listed

RINGS = 10
SHADE_KEY = ("stronger shade is lower", colours.MUTED)


@dataclass(frozen=True, eq=False)
class Surface:
    """The loss on a grid that spans both axes. `points` holds the grid as rows of (x, y)."""

    x: Axis
    y: Axis
    points: Array
    losses: Array

    @classmethod
    def of(cls, x: Axis, y: Axis, loss: Callable[[Array], Array], count: int = 41) -> "Surface":
        points = np.column_stack([np.tile(x.points(count), count), np.repeat(y.points(count), count)])
        return cls(x, y, points, loss(points).reshape(count, count))

    def plus(self, penalty: Array) -> "Surface":
        """With one more value for each of `points`."""
        return Surface(self.x, self.y, self.points, self.losses + penalty.reshape(self.losses.shape))


def window(X: Array, y: Array, titles: tuple[str, str], units: Array | float = 1.0) -> tuple[Axis, Axis]:
    """Axes that hold the origin and the best two weights. They move in coarse steps, so most drags leave them still.

    They have the data plot's proportions, for drawing to one scale. `units` is each column's typical size.
    """
    best = fit(X, y)
    slopes = (fit(X, y, l2=0.002) if best.status == "separated" else best).coef * units
    reach = 1.5 ** np.ceil(np.log(max(np.abs(slopes).max(), 1)) / np.log(1.5))
    middle = np.round(0.7 * slopes / reach * 3) * reach / 3
    low, high = ((middle + sign * reach * np.array([4 / 3, 1])) / units for sign in (-1, 1))
    return Axis(titles[0], low[0], high[0]), Axis(titles[1], low[1], high[1])


def profile_surface(X: Array, y: Array, axes: tuple[Axis, Axis]) -> Surface:
    """The unpenalized loss over (w₁, w₂), with the best b at every point."""
    return Surface.of(*axes, lambda slopes: profile_losses(X, y, slopes), _fineness(len(y), 41))


def projection(objective: Objective, path: Array) -> tuple[Surface, Array]:
    """The loss on the plane of a path's two principal directions through its end, and the path's shadow on it.

    The plane is stretched to fixed axes without ticks: its units would mean nothing to a reader.
    """
    moves = path - path[-1]
    size = np.abs(moves).max() or 1.0
    directions = np.linalg.eigh((moves / size).T @ (moves / size))[1][:, :-3:-1]
    shadow = moves @ directions
    farthest = shadow[np.abs(shadow).argmax(axis=0), [0, 1]]
    reach = np.maximum(np.abs(farthest), 0.1 * size) * np.where(farthest < 0, 1, -1) * [1, -1]
    x, y = Axis("The path's main direction", -1.25, 0.75, ()), Axis("Its second direction", -1.8, 1.8, ())
    if shadow[:, 0].min() < 0 < shadow[:, 0].max():
        reach[0] = np.copysign(
            max(abs(reach[0]), np.abs(shadow[shadow[:, 0] * reach[0] > 0, 0]).max() / 0.65), reach[0]
        )
    count = _fineness(len(objective.y), 29)
    return Surface.of(x, y, lambda at: objective.loss(path[-1] + (at * reach) @ directions.T), count), shadow / reach


def contour_plot(title: str, surface: Surface, *, equal: bool = False) -> Plot:
    """Quiet rings, shaded deeper towards the bottom. Their levels rise as squares, which spaces a bowl's evenly."""
    plot = Plot(title, surface.x, surface.y, equal=equal)
    lowest = surface.losses.min()
    depth = np.sqrt((surface.losses - lowest) / (np.ptp(surface.losses) or 1.0))
    middles = (depth[1:, 1:] + depth[1:, :-1] + depth[:-1, 1:] + depth[:-1, :-1]) / 4
    plot.image(images.scaled(np.sqrt(middles), images.DEPTH))
    levels = lowest + np.ptp(surface.losses) * ((np.arange(RINGS) + 0.7) / RINGS) ** 2.5
    plot.contours(surface.losses, levels, colours.CONTOUR, 1, under=True, tag="contours")
    return plot


def show_path(plot: Plot, path: Array, step: int, colour: str, *, ahead: bool = True, tag: str = "path") -> None:
    """A path of (x, y) rows up to `step`, with a dot for each step. With `ahead`, the rest shows faintly."""
    if ahead and step < len(path) - 1:
        x, y = visible_steps(plot, path[step:]).T
        plot.line(x, y, colour, 1.5, opacity=0.25)
    x, y = visible_steps(plot, path[: step + 1]).T
    plot.line(x, y, colour, 1.8, tag=tag)
    plot.dots(x[:60], y[:60], colour, 5)
    plot.marker(x[-1], y[-1], colour, 12, tag=f"{tag} end")


def visible_steps(plot: Plot, path: Array) -> Array:
    """The path without the steps that land within a pixel or so of the one before, or that only repeat a cycle."""
    cells = np.floor(path / [plot.x.span / 300, plot.y.span / 300])
    keep = np.ones(len(path), dtype=bool)
    keep[2:-1] = (cells[2:-1] != cells[1:-2]).any(axis=1) & (cells[2:-1] != cells[:-3]).any(axis=1)
    return path[keep]


def show_minimum(plot: Plot, x: float, y: float, text: str = "minimum") -> None:
    plot.marker(x, y, colours.INK, 19, hollow=True, tag="minimum")
    plot.label(x, y + 0.012 * plot.y.span, text)


def say_if_outside(plot: Plot, x: float, y: float, name: str = "minimum") -> None:
    """Name a point that the window leaves out, at the nearest place on the edge."""
    if not plot.holds(x, y):
        across, up = np.clip([(x - plot.x.low) / plot.x.span, (y - plot.y.low) / plot.y.span], 0.01, 0.99)
        plot.label(plot.x.at(across), plot.y.at(up), f"{name}: off the map,\nat {listed((x, y))}", colours.ALERT)


def _fineness(rows: int, most: int) -> int:
    """Fewer grid points for more rows, so that a surface costs about the same at any size."""
    return int(max(0.6, min(1.0, (200 / rows) ** 0.5)) * most)
