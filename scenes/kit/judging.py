"""How good a model is: its readouts, and its reliability diagram."""

import numpy as np

from core import metrics
from core.arrays import Array
from core.calibration import Reliability
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.data_space import Scores
from scenes.kit.frame import Readout
from scenes.kit.plot import Plot
from scenes.kit.words import number, percent

MARKS = ("Train log-loss", "Test log-loss", "Train accuracy", "Test accuracy")


def judge(y: Array, scores: Array) -> tuple[float, float]:
    """Log-loss and accuracy, or NaN for no rows."""
    if not len(y):
        return np.nan, np.nan
    return metrics.log_loss_of_scores(y, scores), metrics.accuracy(y, scores > 0)


def marks(data: Data, scores: Scores, *, probabilities: bool = True) -> list[Readout]:
    """The four `MARKS`. Without `probabilities`, a log-loss would mean nothing, and is left blank."""
    every = scores(data.X)
    train, test = (judge(data.y[rows], every[rows]) for rows in (slice(data.train), slice(data.train, None)))
    losses = [number(loss if probabilities else np.nan, 3) for loss in (train[0], test[0])]
    return list(map(Readout, MARKS, [*losses, percent(train[1], 1), percent(test[1], 1)]))


def unit_square(title: str, across: str, up: str) -> Plot:
    return Plot(title, Axis(across, -0.04, 1.04), Axis(up, -0.04, 1.04))


def reliability_plot(title: str, across: str = "Predicted probability", up: str = "Share that were class 1") -> Plot:
    """A unit square with the diagonal, on which its two measures agree."""
    plot = unit_square(title, across, up)
    plot.line([0, 1], [0, 1], colours.MUTED, 1.2, dash="dash", under=True)
    return plot


def show_bins(plot: Plot, bins: Reliability, colour: str = colours.INK, *, counts: bool = True) -> None:
    """A dot for each bin with its 95% interval. The line breaks at an empty bin."""
    plot.segments(bins.mean_p, bins.low, bins.mean_p, bins.high, colour, 4, opacity=0.22, tag="intervals")
    joined = np.flatnonzero(np.diff(bins.index) == 1)
    plot.segments(bins.mean_p[joined], bins.rate[joined], bins.mean_p[joined + 1], bins.rate[joined + 1], colour, 1.5)
    plot.dots(bins.mean_p, bins.rate, colour, 9, tag="bins")
    if counts:
        for x, y, rows in zip(bins.mean_p, bins.rate, bins.count, strict=True):
            plot.label(x, y, f"{rows:,}", colours.MUTED, "right", backed=False)
