"""Two nearly equal columns: a flat valley in the loss, and the bottom that a penalty gives it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from core import with_intercept
from core.arrays import Array
from core.surface import profile_losses
from scenes.kit import colours, weight_space
from scenes.kit.axis import Axis
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.penalty import penalized_fit
from scenes.kit.plot import Plot
from scenes.kit.weight_space import Surface
from scenes.kit.words import figures, listed, number
from scenes.regularization.model import COLOURS, Settings, twins

SAMPLES = 10
# Equal steps on both axes put grid points along the valley's floor, which keeps its contours smooth.
_AXES = Axis("w₁: weight of one twin", -6, 8), Axis("w₂: weight of the other", -6, 8)


def refits(s: Settings) -> Array:
    """The (w₁, w₂) fitted to the sample that is drawn, and then to fresh ones from the same source."""
    return np.array([penalized_fit(twins(s.gap, seed), s.l2, s.l1).coef for seed in range(SAMPLES)])


def spread(s: Settings) -> float:
    return float(refits(s)[:, 0].std(ddof=1))


def draw_valley(s: Settings) -> Frame:
    plain, colour = replace(s, strength=0.0), COLOURS[s.penalty]
    panels = [_panel(plain, "The loss alone", colours.INK), _panel(s, "Loss + penalty", colour)]
    readouts = [
        Readout("The twins' correlation", number(float(np.min(np.corrcoef(twins(s.gap).X.T))), 4)),
        Readout("No penalty: w", listed(refits(plain)[0])),
        Readout("Spread of w₁ (sd)", figures(spread(plain), 2)),
        Readout("Penalized: w", listed(refits(s)[0]), colour),
        Readout("Penalized spread", figures(spread(s), 2), colour),
    ]
    text = "Near twins tell the sum w₁ + w₂ well and its split badly, so fresh samples scatter along the valley. "
    if not s.strength:
        note = Note("A valley with an almost level floor.", text + "Raise the strength to give it a bottom.")
    elif s.penalty == "l1":
        text += "L1 charges the same for every split with like signs, and so tends to pick one twin by chance."
        note = Note("L1 cuts the valley short.", text, "warn")
    else:
        note = Note(
            "L2 gives the valley a bottom.", text + "Of all the splits, L2 charges least for the even one.", "good"
        )
    return Frame(panels, readouts, note)


@lru_cache(128)
def _surface(gap: float) -> Surface:
    return Surface.of(*_AXES, lambda slopes: profile_losses(twins(gap).X, twins(gap).y, slopes), 43)


@lru_cache(64)
def _panel(s: Settings, title: str, colour: str) -> Plot:
    surface, fits = _surface(s.gap), refits(s)
    surface = surface.plus(twins(s.gap).objective(s.l2, s.l1).penalty(with_intercept(surface.points)))
    plot = weight_space.contour_plot(f"{title}, at the best b", surface, equal=True)
    plot.key = [
        ("○ the minimum", colours.INK),
        (f"● fits to {SAMPLES} samples", colour),
        ("+ the truth", colours.TRUTH),
    ]
    plot.segments([0.55, 1], [1, 0.55], [1.45, 1], [1, 1.45], colours.TRUTH, 1.3, tag="truth")
    plot.dots(fits[:, 0], fits[:, 1], colour, 7, opacity=0.8, tag="refits")
    plot.marker(fits[0, 0], fits[0, 1], colours.INK, 19, hollow=True, tag="minimum")
    plot.alt = f"{title} over the twins' weights. Over {SAMPLES} samples, w₁ has an sd of {figures(spread(s), 2)}."
    return plot
