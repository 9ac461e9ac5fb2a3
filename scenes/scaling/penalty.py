"""The penalty view: one discount written in dollars and in cents, fitted raw and standardized."""

from functools import cache, lru_cache

import numpy as np

from core import fit, sigmoid, simulate
from core.arrays import Array
from scenes.kit import colours, data_space
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import figures, number
from scenes.scaling.model import Settings

ROWS = 200


@cache
def shop() -> Data:
    """Simulated shoppers, who are likelier to buy after a long visit and with a large discount."""
    made = simulate.tumour(np.random.RandomState(42), ROWS, 1.0, 0.5)
    X = made.X * [1.6, 0.5] + [7, 2]
    axes = Axis("Visit (minutes)", 0, 14), Axis("Discount (dollars)", 0, 4.2)
    return Data(X, made.y, ROWS, axes, ("leaves", "buys"), real=True)


@lru_cache(256)
def fitted(stretch: float, strength: float, standardize: bool) -> Array:
    """The fit with the discount multiplied by `stretch`, as (b, weight per minute, weight per dollar)."""
    X, y = shop().training
    return fit(X * [1, stretch], y, l2=strength, standardize=standardize).parameters * [1, 1, stretch]


def disagreement(s: Settings, standardize: bool) -> float:
    """The most that the change of units moves any row's probability."""
    dollars, other = (sigmoid(data_space.linear(fitted(k, s.strength, standardize))(shop().X)) for k in (1, s.stretch))
    return float(np.abs(dollars - other).max())


def unit(stretch: float) -> str:
    return "cents" if stretch == 100 else f"dollars × {stretch:g}"


def draw_penalty(s: Settings) -> Frame:
    dollars, other = (fitted(k, s.strength, False)[2] for k in (1, s.stretch))
    readouts = [
        Readout("Weight per dollar, no penalty", number(fitted(1, 0.0, False)[2]), colours.MUTED, 1.2),
        Readout("Penalized: raw, dollars", number(dollars), colours.TEAL),
        Readout(f"Raw, {unit(s.stretch)}", number(other), colours.PLUM),
        Readout("Standardized, either unit", number(fitted(s.stretch, s.strength, True)[2])),
        Readout("scikit-learn's C", figures(1 / (ROWS * s.strength) if s.strength else np.inf), width=0.8),
    ]
    if not s.strength:
        text = f"In {unit(s.stretch)} the weight is divided by {s.stretch:g}, and every probability stays as it was."
        note = Note("With no penalty, units do not matter.", text, "good")
    elif s.stretch == 1:
        note = Note("The same units, so the same fit.", "Stretch the discount by 100 to write it in cents.")
    else:
        text = (
            f"A penalty charges for large weights. In {unit(s.stretch)}, the same effect needs a weight {s.stretch:g} "
            f"times smaller, which costs {figures(s.stretch**2)} times less. Probabilities move by up to "
            f"{number(disagreement(s, False))} on raw columns, and by {number(disagreement(s, True))} on standardized."
        )
        note = Note("The penalty cares about units.", text, "warn")
    return Frame([_panel(s, False), _panel(s, True)], readouts, note)


def _panel(s: Settings, standardize: bool) -> Plot:
    plot = data_space.data_plot(shop(), f"{'Standardized' if standardize else 'Raw'}: the boundary, in two units")
    dollars, other = (fitted(k, s.strength, standardize) for k in (1, s.stretch))
    data_space.straight_boundary(plot, dollars, colours.TEAL, 9, opacity=0.35, tag="dollars")
    data_space.straight_boundary(plot, other, colours.PLUM, 2, tag="stretched")
    plot.key += [("■ fitted in dollars", colours.TEAL), (f"─ in {unit(s.stretch)}", colours.PLUM)]
    moved = number(disagreement(s, standardize))
    plot.alt = f"Boundaries fitted in dollars and in {unit(s.stretch)}. Their probabilities differ by up to {moved}."
    return plot
