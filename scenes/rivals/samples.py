"""Logistic regression against LDA over many samples: how steady each is, and how it gains from more rows."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core import with_intercept
from core.arrays import Array
from core.replicates import lda_fits, logistic_fits
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.data import RECIPES, Data, plane
from scenes.kit.data_space import data_plot, label_line, line_ends, straight_boundary
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.landscape import true_weights
from scenes.kit.plot import Plot
from scenes.kit.words import figures, percent
from scenes.rivals.model import RIVALS, SIZES, Settings

SLIGHT = 1e-4
"""An L2 strength that only keeps the fit finite in the samples that separate."""
LINES, ROWS, SAMPLES, FRESH = 30, 60, 100, 4000
_NEGLIGIBLE = 1e-9
_ENDLESS = 2.05
"""Where an infinite ‖w‖ is drawn, on the logarithmic axis."""
_PAIR = ("logistic", "lda")
_SHAPES = {"gaussians": "Gaussian", "skewed": "Skewed"}


@dataclass(frozen=True)
class Race:
    """The mean test error of each of the pair at each of `SIZES`, and the least that any model could have."""

    errors: dict[str, Array]
    floor: float


def draws(recipe: str, samples: int, size: int, noise: float, seed: int) -> tuple[Array, Array]:
    made = RECIPES[recipe].make(np.random.RandomState(seed), samples * size, noise)
    return made.X.reshape(samples, size, 2), made.y.reshape(samples, size)


def both_fits(X: Array, y: Array, l2: float) -> dict[str, Array]:
    """A row of weights for each sample that has both classes."""
    mixed = np.ptp(y, axis=1) > 0
    return {"logistic": logistic_fits(X[mixed], y[mixed], l2), "lda": lda_fits(X[mixed], y[mixed])}


@lru_cache(8)
def race(recipe: str, seed: int = 1000) -> Race:
    fresh = RECIPES[recipe].make(np.random.RandomState(seed + 1), FRESH)
    design, p = with_intercept(fresh.X).T, fresh.truth(fresh.X)
    X, y = draws(recipe, SAMPLES, SIZES[-1], 1.0, seed)
    fits = [both_fits(X[:, :size], y[:, :size], SLIGHT) for size in SIZES]
    # Each fresh row counts by its true chance of being wrong, which removes the luck of its label.
    errors = {
        name: np.array([p.mean() + (each[name] @ design > 0).mean(axis=0) @ (1 - 2 * p) / FRESH for each in fits])
        for name in _PAIR
    }
    return Race(errors, np.minimum(p, 1 - p).mean())


@dataclass(frozen=True)
class Fan:
    """The first of many Gaussian samples, the pair's weights for all of them, and which of them separate."""

    data: Data
    fits: dict[str, Array]
    separated: Array

    def lengths(self, name: str) -> Array:
        """Each sample's ‖w‖, which is infinite where logistic regression has no best fit."""
        return np.where(self.separated * (name == "logistic"), np.inf, np.linalg.norm(self.fits[name][:, 1:], axis=1))


@lru_cache(64)
def fan(overlap: float, seed: int = 1000) -> Fan:
    X, y = draws("gaussians", LINES, ROWS, overlap, seed)
    recipe = RECIPES["gaussians"]
    truth = recipe.make(np.random.RandomState(seed), 1, overlap).truth
    fits = both_fits(X, y, _NEGLIGIBLE)
    scores = fits["logistic"][:, :1] + np.einsum("sij,sj->si", X, fits["logistic"][:, 1:])
    return Fan(Data(X[0], y[0], ROWS, plane(), recipe.classes, truth), fits, ((scores > 0) == y).all(axis=1))


def steadiness(s: Settings) -> Frame:
    found, readouts = fan(s.overlap), []
    left = data_plot(found.data, f"The lines from {LINES} samples of {ROWS} rows")
    left.alt = "Two fans of lines around the true boundary, over the rows of the first sample."
    ticks = (*((np.log10(at), str(at)) for at in (1, 3, 10, 30)), (_ENDLESS, "∞"))
    up = Axis("", -1.6, 0.7, tuple((-place, RIVALS[name].title) for place, name in enumerate(_PAIR)))
    right = Plot("How sure each of those fits is", Axis("Length ‖w‖", -0.3, 2.2, ticks, True), up, width=0.9)
    right.layout, right.key = {"margin": {"l": 4.6}}, [("● one sample's fit", colours.MUTED)]
    for place, name in enumerate(_PAIR):
        rival, lengths = RIVALS[name], found.lengths(name)
        x0, y0, x1, y1 = np.vstack([line_ends(left, weights).reshape(-1, 4) for weights in found.fits[name]]).T
        left.segments(x0, y0, x1, y1, rival.colour, 1, opacity=0.4 + 0.2 * place, under=True, tag=name)
        left.key.append((f"─ {rival.title}", rival.colour))
        at = np.where(np.isinf(lengths), _ENDLESS, np.clip(np.log10(lengths), -0.25, 1.85))
        right.dots(at, np.linspace(-0.28, 0.28, LINES) - place, rival.colour, 8, opacity=0.7, tag=name)
        span = f"{figures(lengths.min(), 2)} to {figures(lengths.max(), 2)}"
        readouts.append(Readout(f"{rival.title}: ‖w‖", span, rival.colour))
    right.alt = ". ".join(f"{each.label} runs from {each.value}" for each in readouts)
    if (truth := true_weights(found.data)) is not None:
        label_line(left, straight_boundary(left, truth, colours.TRUTH, 3, dash="dash"), "truth", colours.TRUTH)
        length = np.linalg.norm(truth[1:])
        right.vertical(np.log10(length), colours.TRUTH, 2, dash="dash", under=True)
        right.label(np.log10(length), 0.55, "truth", colours.TRUTH, "centre")
        readouts.append(Readout("True ‖w‖", figures(float(length), 2), colours.TRUTH))
    if lost := int(found.separated.sum()):
        right.label(_ENDLESS, -0.3, "no best fit", colours.ALERT, "below")
        headline = f"Logistic regression has no best fit in {lost} of {LINES} samples."
        text = (
            "It learns how sure to be from rows that overlap, and well-parted classes have few or none. LDA measures "
            "means and spread, which every row helps with. The two disagree far less about where the line lies."
        )
    else:
        headline = "With this much overlap, every sample has a best fit."
        text = "The classes are Gaussian, so both models are right, and aim at the same weights. Lower the overlap."
    return Frame([left, right], readouts, Note(headline, text))


def sample_size(s: Settings) -> Frame:
    at, panels, readouts, leads = SIZES.index(s.n), [], [], []
    for recipe, shape in _SHAPES.items():
        result, places = race(recipe), np.arange(len(SIZES))
        across = Axis("Training rows", -0.3, len(SIZES) - 0.7, tuple(enumerate(map(str, SIZES))))
        ticks = tuple((share, percent(share)) for share in np.arange(0, 0.5, 0.02).tolist())
        up = Axis("Test error", result.floor - 0.008, result.floor + 0.076, ticks, grid=True)
        plot = Plot(f"{shape} classes: mean of {SAMPLES} samples", across, up)
        plot.vertical(at, colours.ACCENT, 1.5, under=True)
        plot.handle("size", at, up.at(0.93), "The number of training rows", "drag me" * (shape == "Gaussian"))
        plot.horizontal(result.floor, colours.TRUTH, 1.5, dash="dash")
        plot.caption(4.5, result.floor - 0.004, "the least possible", colours.TRUTH)
        for name, glyph in zip(_PAIR, "━╍", strict=True):
            rival, errors = RIVALS[name], result.errors[name]
            plot.line(places, errors, rival.colour, 2.5, dash=rival.dash, tag=name)
            plot.dots(places, errors, rival.colour, 7)
            plot.key.append((f"{glyph} {rival.title}", rival.colour))
            readouts.append(Readout(f"{shape}: {rival.title}", percent(errors[at], 2), rival.colour))
        gap = result.errors["logistic"][at] - result.errors["lda"][at]
        leads.append("it is close" if abs(gap) < 0.002 else f"{'LDA' if gap > 0 else 'logistic regression'} leads")
        plot.alt = f"Test error falls as rows are added. At {s.n} rows {leads[-1]}."
        panels.append(plot)
    text = (
        "LDA assumes Gaussian classes. If it is right, it needs fewer rows. If it is wrong, more rows cannot mend that."
    )
    headline = f"In these samples of {s.n} rows, {leads[0]} on Gaussian classes, and {leads[1]} on skewed ones."
    return Frame(panels, readouts, Note(headline, text))
