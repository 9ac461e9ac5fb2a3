"""Thirty weights against the strength, and the strength that cross-validation picks."""

import math
from functools import cache

import numpy as np

from analysis import bundled
from core import penalty_path
from core.arrays import Array
from core.validation import CrossValidation, cross_validate
from scenes.kit import colours, judging
from scenes.kit.axis import Axis
from scenes.kit.design import design_of
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.scene import Changes, Drag
from scenes.kit.words import figures, number
from scenes.regularization.model import COLOURS, L1_SHARES, POWERS, SEPARATED, Settings, cancer, design_for, prepare

NAMES = [name.lower() for name in bundled.BUNDLED["wdbc"].features.values()]
TRIED = [float(f"{digit}e{power}") for power in range(-4, 1) for digit in (1, 1.5, 2, 3, 5, 7)] + [10.0]
"""The strengths that cross-validation tries. Each is a stop of the slider."""
_STRENGTHS = Axis.powers("Penalty strength λ", -4.15, 1.15)


@cache
def path(penalty: str) -> tuple[Array, Array]:
    """The standardized weights and the training log-loss at each of `POWERS`."""
    design = design_of(cancer(), 1, True)
    found = penalty_path(design.X, design.y, 10**POWERS, l1_share=L1_SHARES[penalty])
    return found.coefs, design.objective().loss(np.column_stack([found.intercepts, found.coefs]))


@cache
def validated(penalty: str) -> CrossValidation:
    """On the training rows alone, so that the test rows can still judge the choice."""
    return cross_validate(*cancer().training, TRIED, np.random.default_rng(0), l1_share=L1_SHARES[penalty])


def slide(_: Settings, drag: Drag) -> Changes:
    return {"strength": 10 ** min(max(drag.x, -4), 1)}


def draw_paths(s: Settings) -> Frame:
    model = prepare(s)
    w, settled = model.coef, model.status == "converged"
    plot, note = _paths(s, w) if s.view == "paths" else _validation(s)
    at = math.log10(s.strength) if s.strength else plot.x.low
    plot.vertical(at, colours.ACCENT, 1.5, opacity=0.6)
    plot.handle("strength", at, plot.y.at(0.06), "The penalty strength")
    readouts = [
        Readout("Weights exactly zero", f"{np.count_nonzero(w == 0)} of {len(w)}", COLOURS[s.penalty]),
        *judging.marks(cancer(), design_for(s).model(model.parameters), probabilities=settled),
    ]
    return Frame([plot, _bars(s, w, settled)], readouts, note if settled else SEPARATED)


def _paths(s: Settings, w: Array) -> tuple[Plot, Note]:
    coefs, colour, kept = path(s.penalty)[0], COLOURS[s.penalty], np.count_nonzero(w)
    plot = Plot("Each weight, at every strength", _STRENGTHS, Axis("Weight (standardized)", -2.5, 4))
    plot.key = [("━ in use at this λ", colour), ("─ exactly zero at this λ", colours.MUTED)]
    for chosen, ink, width, tag in ((w == 0, colours.FAINT, 1, "dropped"), (w != 0, colour, 1.6, "kept")):
        if chosen.any():
            lines = np.vstack([coefs[:, chosen], np.full(chosen.sum(), np.nan)]).T
            plot.line(np.tile([*POWERS, np.nan], len(lines)), lines.ravel(), ink, width, opacity=0.85, tag=tag)
    plot.horizontal(0, colours.MUTED, 1)
    if s.strength and kept:
        at, largest = math.log10(s.strength), int(np.abs(w).argmax())
        plot.dots(at, w[w != 0], colour, 7, tag="now")
        plot.label(at, w[largest] + 0.15, NAMES[largest], colour, "right")
    plot.alt = f"The paths of 30 weights against the strength. At λ = {s.strength:g}, {kept} are not zero."
    if not s.l1:
        text = (
            f"All 30 breast cancer features keep a weight, and the largest is {figures(np.abs(w).max(), 2)}. L2's pull "
            "fades as a weight nears 0, so none gets there. Switch to L1 to compare."
        )
        return plot, Note("L2 shrinks, and never drops.", text)
    text = (
        "L1 pulls as hard on a tiny weight as on a large one, so a feature that lowers the loss too slowly is held at "
        "exactly 0. A weight can grow with λ, as it takes over from a similar one that is dropped."
    )
    return plot, Note(f"{kept} of 30 features {'is' if kept == 1 else 'are'} left.", text, "good" if kept else "warn")


def _validation(s: Settings) -> tuple[Plot, Note]:
    tried, colour, x = validated(s.penalty), COLOURS[s.penalty], np.log10(TRIED)
    mean, error = tried.mean, tried.standard_error
    plot = Plot("Five-fold cross-validation", _STRENGTHS, Axis("Log-loss", -0.09, 0.72, grid=True))
    plot.key = [("━ held-out rows, ± 1 standard error", colour), ("╌ training rows", colours.MUTED)]
    plot.band(x, mean - error, mean + error, colour, 0.18)
    plot.line(POWERS, path(s.penalty)[1], colours.MUTED, 1.8, dash="dash", tag="train")
    plot.line(x, mean, colour, 2.5, tag="held out")
    best, simplest = TRIED.index(tried.best), TRIED.index(tried.simplest)
    plot.marker(x[best], mean[best], colours.INK, 11, tag="best")
    plot.label(x[best], mean[best] - 0.02, "best", side="below")
    if simplest != best:
        plot.marker(x[simplest], mean[simplest], colours.INK, 11, hollow=True, tag="simplest")
        plot.label(x[simplest], mean[simplest] + 0.02, "simplest")
    plot.alt = f"Held-out log-loss against the strength. It is least, {number(mean[best], 3)}, at λ = {tried.best:g}."
    now = np.interp(math.log10(s.strength or TRIED[0]), x, mean)
    text = (
        "Each fifth of the training rows is held out in turn, and judges a fit to the rest. That log-loss is "
        f"{number(now, 3)} here, and least at λ = {tried.best:g}, with {number(mean[best], 3)}. "
        "The test rows play no part in the choice."
    )
    if now <= mean[best] + error[best]:
        return plot, Note("Within one standard error of the best.", text, "good")
    return plot, Note(
        "Too weak: it overfits." if s.strength < tried.best else "Too strong: it underfits.", text, "warn"
    )


def _bars(s: Settings, w: Array, settled: bool) -> Plot:
    """Ten measures of the cell nuclei down, and their three summaries across."""
    x = Axis("", -0.5, 2.5, tuple(enumerate(("mean", "error", "worst"))))
    y = Axis("", -0.6, 9.6, tuple((9 - row, name.removeprefix("mean ")) for row, name in enumerate(NAMES[:10])))
    title = f"The 30 weights at λ = {s.strength:g}" if settled else "The 30 weights, where the solver stopped"
    plot, longest = Plot(title, x, y, layout={"margin": {"l": 8.5}}), max(np.abs(w).max(), 1)
    plot.key = [("■ rightwards: “malignant”", COLOURS[s.penalty]), (f"full bar: {figures(longest, 2)}", colours.MUTED)]
    plot.key.append(("× zero", colours.MUTED))
    across, up, zero = np.arange(30) // 10, 9 - np.arange(30) % 10, w == 0
    plot.boxes(across - 0.47, up - 0.42, across + 0.47, up + 0.42, colours.GRID, 0.7)
    plot.segments(range(3), y.low, range(3), y.high, colours.FAINT, 1, under=True)
    if not zero.all():
        a, b = across[~zero], up[~zero]
        plot.boxes(a, b - 0.34, a + 0.46 * w[~zero] / longest, b + 0.34, COLOURS[s.penalty], under=False, tag="bars")
    if zero.any():
        a, b, tilt = across[zero, None], up[zero, None], np.array([-0.12, 0.12])
        plot.segments(a - 0.035, b - tilt, a + 0.035, b + tilt, colours.MUTED, 1.3, tag="zeros")
    told = {(j // 10, 9 - j % 10): f"{name}: {figures(w[j])}" for j, name in enumerate(NAMES)}
    plot.hover = lambda x, y: told.get((round(x), round(y)), "No weight here")
    plot.alt = f"{title}. {zero.sum()} are exactly zero."
    return plot
