"""The plane, shaded by every class's probability at once."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from core.arrays import Array
from scenes.kit import colours, images
from scenes.kit.data import Data
from scenes.kit.data_space import data_plot, line_ends
from scenes.kit.plot import Plot
from scenes.kit.words import number
from scenes.softmax.model import Model, Settings

_PIXELS = 56


def regions(data: Data, model: Model, title: str, s: Settings | None = None, *, test: bool = False) -> Plot:
    """The rows on the model's regions. Given the settings, the probe is there too."""
    plot = _regions(data, model, test).copy()
    plot.title = title
    if s:
        plot.alt += f" At the probe, {_chances(data, model, s.probe)}."
        plot.handle("probe", s.x, s.y, "The probe")
    return plot


def named(data: Data, k: int) -> str:
    return f"{colours.GLYPHS[k]} {data.classes[k]}"


@lru_cache(128)
def _regions(data: Data, model: Model, test: bool) -> Plot:
    shown = Data(*data.test, len(data.test[1]), data.axes, data.classes, real=data.real) if test else data
    plot = data_plot(shown, "", test=False)
    plot.alt = f"Rows of {len(data.classes)} classes, on regions with straight borders."
    plot.image(images.blended(model.probabilities(plot.pixel_centres(_PIXELS)).reshape(_PIXELS, _PIXELS, -1)))
    plot.hover = lambda x, y: _chances(data, model, np.array([x, y]))
    borders = [_border(plot, model, j, k) for j, k in combinations(range(len(data.classes)), 2)]
    x0, y0, x1, y1 = np.concatenate(borders).reshape(-1, 4).T
    plot.segments(x0, y0, x1, y1, colours.INK, 2, tag="borders")
    return plot


def _border(plot: Plot, model: Model, j: int, k: int) -> Array:
    """The two ends of the stretch on which classes j and k tie for the lead, or no points."""
    ends = line_ends(plot, model.weights[j] - model.weights[k])
    if not len(ends):
        return ends
    z, first, last = model.scores(ends), 0.0, 1.0
    for at_start, at_end in np.delete(z[:, [j]] - z, [j, k], axis=1).T:
        if at_start < 0 and at_end < 0:
            return ends[:0]
        if at_start < 0:
            first = max(first, at_start / (at_start - at_end))
        elif at_end < 0:
            last = min(last, at_start / (at_start - at_end))
    return ends[0] + np.outer([first, last], ends[1] - ends[0]) if first < last else ends[:0]


def _chances(data: Data, model: Model, x: Array) -> str:
    return ", ".join(f"P({name}) = {number(p)}" for name, p in zip(data.classes, model.probabilities(x), strict=True))
