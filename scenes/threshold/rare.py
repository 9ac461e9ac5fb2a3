"""Very few events: the same small study run many times, fitted plainly and by Firth's method."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core import Status, fit, sigmoid
from core.arrays import Array
from scenes.kit import colours, data_space
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import MISSING, number
from scenes.threshold.model import NOISE, SAMPLES, Settings, as_data, loans, true_weights

ROWS, FURTHEST = 100, 4.0
_FITS = (("MLE", colours.MODELS["mle"]), ("Firth", colours.MODELS["firth"]))


@dataclass(frozen=True, eq=False)
class Studies:
    samples: list[Data]
    truth: Array
    weights: Array
    """Samples × (MLE, Firth) × (b, w₁, w₂)."""
    separated: np.ndarray

    @property
    def multiples(self) -> Array:
        """Each fit's weights along the true direction, as a multiple of the true ones."""
        return self.weights[:, :, 1:] @ self.truth[1:] / (self.truth[1:] @ self.truth[1:])

    @property
    def means(self) -> Array:
        """Of the samples that have an MLE, so that both methods are judged on the same ones."""
        return self.multiples[~self.separated].mean(axis=0)


@lru_cache(4)
def studies(events: int, samples: int = SAMPLES) -> Studies:
    pool = loans(5000, 4 * ROWS * samples, NOISE, 0.5)
    repaid, defaulted = (pool.X[pool.y == label][: ROWS * samples].reshape(samples, ROWS, 2) for label in (0, 1))
    y = (np.arange(ROWS) < events).astype(float)
    sets = [as_data(X, y) for X in np.where(y[:, None] == 1, defaulted, repaid)]
    fits = [(fit(data.X, y), fit(data.X, y, firth=True)) for data in sets]
    weights = np.array([[each.parameters for each in pair] for pair in fits])
    separated = np.array([plain.status is Status.SEPARATED for plain, _ in fits])
    return Studies(sets, true_weights(loans(0, 1, NOISE, events / ROWS)), weights, separated)


def shown_sample(s: Settings) -> int:
    every = studies(int(s.events))
    return int(np.lexsort([every.multiples[:, 0], every.separated])[s.sample - 1])


def draw_rare(s: Settings) -> Frame:
    every, at = studies(int(s.events)), shown_sample(s)
    plain, firth = every.means
    own = [MISSING if every.separated[at] else f"{every.multiples[at, 0]:.2f}×", f"{every.multiples[at, 1]:.2f}×"]
    readouts = [
        *(Readout(f"{name}: mean", f"{mean:.2f}×", ink) for (name, ink), mean in zip(_FITS, every.means, strict=True)),
        *(Readout(f"{name}: this sample", text, ink) for (name, ink), text in zip(_FITS, own, strict=True)),
        Readout("Samples with no MLE", f"{every.separated.sum()} of {SAMPLES}"),
    ]
    text = (
        f"With {s.events} defaults in {ROWS} loans, the MLE's weights, where finite, average {number(plain)} times "
        f"the truth, and Firth's {number(firth)}. "
        "Firth's method adds a penalty made to cancel that bias. It is finite even when a line separates the classes."
    )
    headline = "Few events inflate the weights." if plain > 1.1 else "With more events, the bias fades."
    return Frame([_spread(every, at), _one(every, at)], readouts, Note(headline, text))


def _spread(every: Studies, at: int) -> Plot:
    ticks = (*((k, f"{k}×") for k in range(4)), (FURTHEST, "4× or more"))
    x, y = Axis("Fitted weights, as a multiple of the truth", -0.2, 4.5, ticks), ((1, "MLE"), (0, "Firth"))
    plot = Plot(f"The same study, run {SAMPLES} times", x, Axis("", -0.6, 1.6, y))
    across = np.clip(every.multiples, -0.15, FURTHEST)
    across[every.separated, 0] = FURTHEST
    up = np.array([1, 0]) + np.random.RandomState(0).uniform(-0.2, 0.2, (len(across), 1))
    plot.segments(across[:, 0], up[:, 0], across[:, 1], up[:, 1], colours.FAINT, 0.7, under=True)
    plot.vertical(1, colours.TRUTH, 2, dash="dash")
    plot.label(1, 0.5, "truth", colours.TRUTH, "left")
    plot.line(across[at], up[at], colours.ACCENT, 2)
    for k, ((name, ink), mean) in enumerate(zip(_FITS, every.means, strict=True)):
        plot.dots(across[:, k], up[:, k], ink, 7, opacity=0.6, tag=name)
        plot.line([mean, mean], [0.68 - k, 1.32 - k], ink, 3.5)
        plot.label(mean, (1.42, -0.42)[k], f"mean {number(mean)}×", ink, "right")
        plot.marker(across[at, k], up[at, k], colours.ACCENT, 13)
    plot.key = [("a line joins the two fits of one sample", colours.MUTED), ("● the one shown", colours.ACCENT)]
    plot.alt = f"The MLE averages {number(every.means[0])} times the true weights, and Firth {number(every.means[1])}."
    return plot


def _one(every: Studies, at: int) -> Plot:
    """The fits along the true direction, through the middle of the sample's defaults."""
    data, (b, w), z = every.samples[at], (every.truth[0], every.truth[1:]), np.linspace(-10, 6, 81)
    middle = data.X[data.y == 1].mean(axis=0)
    path = middle + np.outer(z - b - middle @ w, w / (w @ w))
    title = "Separated, so this sample has no MLE" if every.separated[at] else "One sample: larger weights are steeper"
    plot = Plot(title, Axis("True score z", z[0], z[-1]), Axis("P(default)", -0.06, 1.06))
    for label, name in enumerate(data.classes):
        rows = data.X[data.y == label]
        plot.scatter(
            b + rows @ w, label + np.linspace(-0.025, 0.025, len(rows)), name, data_space.class_marker(label, 9)
        )
    plot.line(z, sigmoid(z), colours.TRUTH, 2, dash="dash", tag="truth")
    plot.key = [*data_space.class_key(data), ("╌ truth", colours.TRUTH)]
    for k in range(int(every.separated[at]), 2):
        (name, ink), p = _FITS[k], sigmoid(data_space.linear(every.weights[at, k])(path))
        plot.line(z, p, ink, 2.5, tag=name)
        named = np.abs(p - (0.8, 0.3)[k]).argmin()
        plot.label(z[named], p[named], name, ink, "left")
    plot.alt = f"{title}. The probability of default along the true direction, for the truth and for each fit."
    return plot
