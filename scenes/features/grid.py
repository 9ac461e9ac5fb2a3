"""Six fits to the tumour data in one plot: no penalty above, a penalty below, at three degrees."""

from functools import cache, lru_cache

import numpy as np

from core import sigmoid
from core.arrays import Array
from scenes.features.model import Model, Settings, fitted
from scenes.kit import colours, data_space, images
from scenes.kit.axis import Axis
from scenes.kit.data import Data, DataSettings, load
from scenes.kit.design import Design, design_of
from scenes.kit.form import Form
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.plot import Plot
from scenes.kit.words import figures, number, percent

DEGREES = (1, 2, 4)
SIDE, PIXELS = 8.4, 42
"""Each cell is a square of this many units and pixels, whose outermost pixels are left clear."""
_CELL = Plot("", Axis("", -SIDE / 2, SIDE / 2), Axis("", -SIDE / 2, SIDE / 2))
_CENTRES = [(SIDE * column, SIDE * row) for row in (1, 0) for column in range(3)]


@cache
def tumour() -> Data:
    return load(Form("tumour", DataSettings).start(data="tumour"))


def six(s: Settings) -> list[Model]:
    designs = [design_of(tumour(), degree, s.standardize) for degree in DEGREES]
    return [fitted(design, strength, s.intercept) for strength in (0.0, s.strength) for design in designs]


def draw_grid(s: Settings) -> Frame:
    models = six(s)
    plot = _points().copy()
    z = np.array([_pixels(each.design) @ each.weights[1:] + each.weights[0] for each in models])
    cells = np.full((6, PIXELS, PIXELS), np.nan)
    cells[:, 1:-1, 1:-1] = z.reshape(cells.shape)[:, 1:-1, 1:-1]
    field = np.block([list(cells[3:]), list(cells[:3])])
    plot.image(images.scaled(sigmoid(np.nan_to_num(field)), images.PROBABILITY))
    # Contours take a grid that reaches the plot's edges, so they are found on the span of the pixels' centres.
    x, y = (Axis("", axis.low + SIDE / PIXELS / 2, axis.high - SIDE / PIXELS / 2) for axis in (plot.x, plot.y))
    inner = Plot("", x, y)
    inner.contours(field, [0], colours.INK, 2, tag="boundary")
    plot.shapes += inner.shapes
    rows: list[list[str | Cell]] = [
        [
            f"{'MLE' if k < 3 else 'MAP'}, {each.design.degree}",
            figures(each.length),
            Cell(number(each.test_loss, 3), bold=True),
            percent(each.test_accuracy),
        ]
        for k, each in enumerate(models)
    ]
    caption = f"‖w‖ is the length of the weights on {'standardized' if s.standardize else 'raw'} terms."
    sheet = Sheet("On the 50 test rows", ["Fit, degree", "‖w‖", "Log-loss", "Right"], rows, caption)
    line, wild, tamed = (models[k] for k in (0, 2, 5))
    text = (
        f"The MLE has the least training loss; the MAP also pays a penalty. At degree 4, test log-loss is "
        f"{number(wild.test_loss)} without it and {number(tamed.test_loss)} with it. The plain line has "
        f"{number(line.test_loss)}: here the truth is a line."
    )
    headline = "A penalty tames the high degree." if tamed.test_loss < wild.test_loss else "No gain from this penalty."
    readouts = [
        Readout(f"Degree 4, {name}: {part} log-loss", number(model.marks[0, k], 3))
        for name, model in (("MLE", wild), ("MAP", tamed))
        for k, part in enumerate(("train", "test"))
    ]
    return Frame([plot, sheet], readouts, Note(headline, text))


@lru_cache(8)
def _pixels(design: Design) -> Array:
    return design.scaler.apply(design.terms(_CELL.pixel_centres(PIXELS)))


@cache
def _points() -> Plot:
    x = Axis("", -SIDE / 2, 2.5 * SIDE, tuple((SIDE * k, f"degree {degree}") for k, degree in enumerate(DEGREES)))
    y = Axis("", -SIDE / 2, 1.5 * SIDE, ((0, "MAP"), (SIDE, "MLE")))
    alt = "Six fits to the tumour data, with no penalty and with one, at degrees 1, 2 and 4."
    plot = Plot("No penalty (MLE) above, a penalty (MAP) below", x, y, alt, equal=True, width=1.7)
    plot.key = [*data_space.class_key(tumour()), ("EGFR across, VEGF up", colours.MUTED), ("━ p = 0.5", colours.INK)]
    X, labels = tumour().training
    inside = (np.abs(X) < SIDE / 2).all(axis=1)  # a row beyond its cell would show in the next
    for label, name in enumerate(tumour().classes):
        across, up = np.vstack([X[inside & (labels == label)] + centre for centre in _CENTRES]).T
        plot.scatter(across, up, name, data_space.class_marker(label, 5.5))
        plot.traces[-1] |= {"hovertemplate": f"{name}<extra></extra>"}
    return plot
