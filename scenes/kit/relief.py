"""A surface over two axes, drawn on an ordinary plot. It needs no WebGL, and it follows a drag.

    relief = Relief(x_axis, y_axis, z_axis, settings.turn)        # `turn` is a slider of yours, in degrees
    plot = relief.plot("The loss as a landscape", alt="...")      # floor, back walls and labelled axes
    relief.surface(plot, heights, BOWL)                           # a grid of about 25 × 25, a row for each y
    plot.line(*relief.place(xs, ys, zs), colours.TEAL)            # any mark of `Plot`, through `place` ...
    plot.label(*relief.point(x, y, z), "best fit")                # ... or `point`, for one

The scene costs about 20 shapes, 4 labels and 2,000 path points. The plot's own axes are hidden and never change.
The surface is glass: marks behind it stay in sight. `floor_at` turns a drag on the floor back into (x, y).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.plot import Plot

Tones = Sequence[tuple[str, float]]
"""A colour and an opacity for each of the equal bands of height, from the bottom up."""

PROBABILITY: Tones = [(colours.BLUE if t > 0 else colours.ORANGE, 0.66 * abs(t)) for t in np.arange(-11, 12, 2) / 11]
BOWL: Tones = [(colours.CONTOUR, float(opacity)) for opacity in np.linspace(0.85, 0.16, 10)]

_HEIGHT = 0.62
"""Of the box, whose floor is 1 × 1."""
_SHADOW = "#14233c"
_GAP = np.full((1, 2), np.nan)


@dataclass(frozen=True)
class Relief:
    x: Axis
    y: Axis
    z: Axis
    turn: float = 30
    """Degrees about the vertical. At 0, x runs to the right and y runs away from the eye."""
    tilt: float = 27
    """Degrees above the floor from which the eye looks down."""

    def place(self, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> tuple[Array, Array]:
        """Where points fall on the plot. NaN stays NaN, and so still breaks a line."""
        a, b, c = ((np.asarray(v) - axis.low) / axis.span for v, axis in ((x, self.x), (y, self.y), (z, self.z)))
        return self._project(a, b, c)

    def point(self, x: float, y: float, z: float) -> tuple[float, float]:
        across, up = self.place(x, y, z)
        return float(across), float(up)

    def floor_at(self, across: float, up: float) -> tuple[float, float]:
        """The (x, y) of the floor that lies under a place on the plot."""
        turn, away = np.radians(self.turn), self._upright.at(up) / np.sin(np.radians(self.tilt))
        a, b = across * np.cos(turn) - away * np.sin(turn), across * np.sin(turn) + away * np.cos(turn)
        return self.x.clip(self.x.at(float(a) + 0.5)), self.y.clip(self.y.at(float(b) + 0.5))

    def plot(self, title: str, alt: str = "") -> Plot:
        """The empty box. Each floor axis has an arrow towards its high end, and a label with its range."""
        margin = {"l": 0.2, "r": 0.2, "b": 0.4}
        plot = Plot(title, Axis("", -0.8, 0.8, ()), Axis("", 0, 1, ()), alt, layout={"margin": margin})
        a, b = np.array([0.0, 1, 1, 0]), np.array([0.0, 0, 1, 1])
        across, depth = self._project(a, b, 0)
        plot.area(across, depth, colours.GRID, 0.7)
        back = (depth.argmax() + np.array([-1, 0, 1])) % 4
        rails = [self._project(a[back], b[back], level) for level in (0, 0.5, 1)]
        posts = [self._project(a[corner], b[corner], np.array([0.0, 1])) for corner in back]
        plot.line(*_one_line(rails + posts), colours.FAINT, 1, under=True)
        self._name_axes(plot, a[depth.argmin()], b[depth.argmin()])
        left = back[across[back].argmin()]
        self._name(plot, a[left], b[left], 1, f"{self.z.title}\n{_range(self.z)}", "above")
        return plot

    def surface(self, plot: Plot, heights: Array, tones: Tones, wires: int = 8) -> None:
        """Draw a grid of heights that spans x and y. What rises above the z axis is cut off at a level rim."""
        c = (heights - self.z.low) / self.z.span
        a, b = np.linspace(0, 1, c.shape[1]), np.linspace(0, 1, c.shape[0])
        slope_b, slope_a = np.gradient(_HEIGHT * c, b, a)
        turn = np.radians(self.turn)
        rightward = slope_a * np.cos(turn) + slope_b * np.sin(turn)
        away = slope_b * np.cos(turn) - slope_a * np.sin(turn)
        # A slope that faces away projects inside out, and would cancel what covers it unless its outline is reversed.
        hidden = away < -np.tan(np.radians(self.tilt))
        levels = np.linspace(-1e-9, 1 + 1e-9, len(tones) + 1)
        fronts = _outlines(c, levels, ~_grown(~hidden))
        backs = _outlines(c, levels, ~hidden)
        for (colour, opacity), front, back in zip(tones, fronts, backs, strict=True):
            self._fill(plot, np.vstack([front, back[::-1]]), c, colour, opacity)
        # The light comes from the upper left, and each layer of shadow covers all that is darker than its level.
        dark = 1 - (1 + 0.7 * rightward + 0.2 * away) / np.sqrt(1.53 * (1 + rightward**2 + away**2))
        if c.max() > 1:  # shadows fade out towards a rim, where the grid would else give them teeth
            dark = np.minimum(dark, 0.2 + 2 * (1 - c))
        for level in (0.25, 0.37, 0.52, 0.7):
            self._fill(plot, _outlines(dark, np.array([level, 3]), hidden)[0], c, _SHADOW, 0.045)
        rows, columns = (np.linspace(0, size - 1, wires + 1).round().astype(int) for size in c.shape)
        grid = np.dstack([*np.meshgrid(a, b), c])
        mesh = _joined([*grid[rows], *grid[:, columns].swapaxes(0, 1)])
        plot.line(*self._project(*_below_rim(mesh).T), colours.MUTED, 0.7, opacity=0.5, under=True, tag="mesh")

    @cached_property
    def _upright(self) -> Axis:
        """How far the box reaches down and up at this tilt. It is stretched to fill the plot, whose axes stay still."""
        sin, cos = np.sin(np.radians(self.tilt)), np.cos(np.radians(self.tilt))
        return Axis("", -0.72 * sin - 0.04, 0.72 * sin + _HEIGHT * cos)

    def _project(self, a: Any, b: Any, c: Any) -> tuple[Array, Array]:
        """From shares of the three axes: turn about the vertical, then look down at the tilt."""
        turn, tilt = np.radians(self.turn), np.radians(self.tilt)
        across = (a - 0.5) * np.cos(turn) + (b - 0.5) * np.sin(turn)
        away = (b - 0.5) * np.cos(turn) - (a - 0.5) * np.sin(turn)
        up = away * np.sin(tilt) + _HEIGHT * c * np.cos(tilt)
        return across + 0 * up, (up - self._upright.low) / self._upright.span

    def _fill(self, plot: Plot, outline: Array, c: Array, colour: str, opacity: float) -> None:
        if len(outline) > 2:
            a, b = outline[:, 0] / (c.shape[1] - 1), outline[:, 1] / (c.shape[0] - 1)
            plot.area(*self._project(a, b, _between(c, outline)), colour, float(opacity), tag="surface")
            plot.shapes[-1]["fillrule"] = "nonzero"

    def _name_axes(self, plot: Plot, near_a: float, near_b: float) -> None:
        along, aside = np.array([0, 1, np.nan, 0.96, 1, 0.96]), np.array([0, 0, np.nan, -0.018, 0, 0.018])
        arrows = [self._project(along, near_b + aside, 0), self._project(near_a + aside, along, 0)]
        plot.line(*_one_line(arrows), colours.MUTED, 1.4, under=True)
        self._name(plot, 0.5, 1.36 * near_b - 0.18, 0, f"{self.x.title}\n{_range(self.x)}", "centre")
        self._name(plot, 1.36 * near_a - 0.18, 0.5, 0, f"{self.y.title}\n{_range(self.y)}", "centre")

    def _name(self, plot: Plot, a: float, b: float, c: float, text: str, side: Any) -> None:
        across, up = self._project(a, b, c)
        plot.label(float(across), float(up), text, colours.MUTED, side, backed=False)


def _range(axis: Axis) -> str:
    return f"{axis.low:.3g} to {axis.high:.3g}".replace("-", "−")


def _joined(lines: Sequence[Array]) -> Array:
    gap = np.full((1, lines[0].shape[1]), np.nan)
    return np.vstack([part for line in lines for part in (line, gap)])


def _one_line(lines: Sequence[tuple[Array, Array]]) -> tuple[Array, Array]:
    points = _joined([np.column_stack(line) for line in lines])
    return points[:, 0], points[:, 1]


def _grown(cells: np.ndarray) -> np.ndarray:
    tall = cells | np.vstack([cells[1:], cells[-1:]]) | np.vstack([cells[:1], cells[:-1]])
    return tall | np.hstack([tall[:, 1:], tall[:, -1:]]) | np.hstack([tall[:, :1], tall[:, :-1]])


def _outlines(values: Array, levels: Array, without: np.ndarray) -> list[Array]:
    """For each pair of neighbouring levels, the outline of what lies between them, as (column, row) with NaN gaps."""
    bands: Any = contourpy.contour_generator(z=np.ma.array(values, mask=without), fill_type="ChunkCombinedOffset")
    found = [(points, starts) for (points,), (starts,) in bands.multi_filled(levels)]
    return [_GAP if points is None else _joined(np.split(points, starts[1:-1])) for points, starts in found]


def _between(grid: Array, places: Array) -> Array:
    """The grid's values at (column, row) places between its points."""
    corner = np.minimum(np.nan_to_num(places).astype(int), np.array(grid.shape[::-1]) - 2)
    (j, i), (s, t) = corner.T, (places - corner).T
    near, far = grid[i, j] * (1 - s) + grid[i, j + 1] * s, grid[i + 1, j] * (1 - s) + grid[i + 1, j + 1] * s
    return near * (1 - t) + far * t


def _below_rim(line: Array) -> Array:
    """A line of (a, b, c), stopped exactly where it crosses c = 1."""
    over = line[:, 2] > 1
    crossings = np.flatnonzero((over[:-1] != over[1:]) & np.isfinite(np.diff(line[:, 2])))
    start, end = line[crossings], line[crossings + 1]
    rim = start + (end - start) * (1 - start[:, 2:]) / (end[:, 2:] - start[:, 2:])
    return np.insert(np.where(over[:, None], np.nan, line), crossings + 1, rim, axis=0)
