"""The loss contours at any stretch. Units only squash the picture, so one set of rings serves every panel."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.arrays import Array
from core.surface import profile_losses
from scenes.kit import colours, images, weight_space
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.design import design_of
from scenes.kit.plot import Plot, level_lines

THINNEST = 2.5
"""Squashed more than this, a valley is too thin to see a path in, and is magnified."""
_RINGS = 8


@dataclass(frozen=True, eq=False)
class Valley:
    """The loss over the standardized weights, with the best b. `depth` runs from 0 to 1, in a row for each height."""

    x: Axis
    y: Axis
    across: Array
    heights: Array
    depth: Array
    rings: Array


@lru_cache(32)
def valley_of(data: Data) -> Valley:
    design = design_of(data, 1, True)
    x, y = weight_space.window(design.X, design.y, ("", ""))
    # A wide or squashed picture brings far weights into view, where the loss is nearly a plane and needs few points.
    across = x.at(0.5) + x.span / 4 * np.sinh(np.linspace(-2.2, 2.2, 35))
    heights = y.at(0.5) + y.span / 4 * np.sinh(np.linspace(-4.1, 4.1, 57))
    grid = np.stack(np.meshgrid(across, heights), axis=-1)
    losses = profile_losses(design.X, design.y, grid.reshape(-1, 2)).reshape(grid.shape[:2])
    above = losses - losses.min()
    above /= above[(np.abs(grid - [x.at(0.5), y.at(0.5)]) < [x.span / 2, y.span / 2]).all(axis=-1)].max()
    levels = ((np.arange(_RINGS) + 0.8) / _RINGS) ** 2.5
    return Valley(x, y, across, heights, np.minimum(above, 1) ** 0.25, level_lines(across, heights, above, levels))


@lru_cache(128)
def valley_plot(valley: Valley, x: Axis, y: Axis, units: tuple[float, float]) -> Plot:
    """The contours over weights that are the standardized ones divided by `units`."""
    plot = Plot("", x, y, equal=True)
    rows = _blend(y.at(0.5 / 96) + np.arange(96) / 96 * y.span, valley.heights / units[1])
    columns = _blend(x.at(0.5 / 32) + np.arange(32) / 32 * x.span, valley.across / units[0])
    plot.image(images.scaled(rows @ valley.depth @ columns.T, images.DEPTH))
    rings = valley.rings / units
    plot.line(rings[:, 0], rings[:, 1], colours.CONTOUR, 1, under=True, tag="contours")
    return plot


def _blend(wanted: Array, known: Array) -> Array:
    """The matrix that interpolates values at the `known` places to the `wanted` ones."""
    position = np.interp(wanted, known, np.arange(len(known)))
    return np.maximum(1 - np.abs(position[:, None] - np.arange(len(known))), 0)
