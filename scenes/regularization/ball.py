"""The penalty's ball against the loss contours, beside the boundary that the fit draws."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from core import logit, sigmoid, with_intercept
from core.arrays import Array
from core.surface import profile_losses
from scenes.kit import colours, data_space, judging, weight_space
from scenes.kit.axis import Axis
from scenes.kit.design import Design
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.landscape import best_weights
from scenes.kit.penalty import penalized_fit
from scenes.kit.plot import Plot
from scenes.kit.scene import Changes, Drag
from scenes.kit.weight_space import Surface
from scenes.kit.words import listed, number
from scenes.regularization.model import COLOURS, L1_SHARES, POWERS, SEPARATED, STRENGTH, Settings, design_for, prepare

_AROUND = np.linspace(0, 2 * np.pi, 97)
_TRAIL_POWERS = np.concatenate([POWERS[:12:4], POWERS[12:32], POWERS[32::4]])
"""Closer together where the fit moves most."""


def ball(w: Array, l1_share: float) -> Array:
    """Points that pay the same penalty as w. Along each direction, that is a quadratic in the distance."""
    directions = np.column_stack([np.cos(_AROUND), np.sin(_AROUND)])
    price = (1 - l1_share) * (w @ w) / 2 + l1_share * np.abs(w).sum()
    slope = l1_share * np.abs(directions).sum(axis=1, keepdims=True)
    return directions * (2 * price / (slope + np.sqrt(slope**2 + 2 * (1 - l1_share) * price)) if price else 0)


def draw_ball(s: Settings) -> Frame:
    design, model = design_for(s), prepare(s)
    settled = model.status == "converged"
    readouts = [
        Readout("b, w₁, w₂", listed(model.parameters, 3) if settled else "–", COLOURS[s.penalty], 1.8),
        *judging.marks(design.data, design.model(model.parameters), probabilities=settled),
    ]
    panels = [_weights(s, design, model.parameters, settled), _boundary(s, design, model.parameters)]
    return Frame(panels, readouts, _story(s, design, model.parameters) if settled else SEPARATED)


def pull(s: Settings, drag: Drag) -> Changes:
    """The strength whose fit is nearest to the pointer, read off the dotted trail."""
    if not design_for(s).data.fittable:
        return {}
    stops = STRENGTH.stops[1:]
    trail = _trail(design_for(s), L1_SHARES[s.penalty], s.intercept)
    fits = np.column_stack([np.interp(np.log10(stops), _TRAIL_POWERS, weight) for weight in trail.T])
    return {"strength": stops[np.hypot(*(fits - [drag.x, drag.y]).T).argmin()]}


@lru_cache(128)
def _trail(design: Design, l1_share: float, intercept: bool) -> Array:
    """The fit at every strength."""
    strengths = (10**_TRAIL_POWERS).tolist()
    return np.array([penalized_fit(design, k * (1 - l1_share), k * l1_share, intercept).coef for k in strengths])


@lru_cache(128)
def _landscape(design: Design) -> tuple[Surface, Plot]:
    """The loss at the best b, in a window that holds the origin and the unpenalized fit."""
    best = best_weights(design)
    w = penalized_fit(design, 0.002).coef if best is None else best[1:]
    reach = 1.1 ** np.ceil(np.log(max(np.abs(w[0]), 1.25 * np.abs(w[1]), 0.5)) / np.log(1.1))
    middle = np.round(0.3 * w / reach, 1) * reach
    unit = " (standardized)" * design.standardize
    x, y = (
        Axis(f"{letter}: {name}{unit}", centre - half, centre + half)
        for letter, name, centre, half in zip(
            ("w₁", "w₂"), design.data.names, middle, (reach, 0.85 * reach), strict=True
        )
    )
    if design.data.real:  # no slider changes these rows, so they can afford a finer grid
        surface = Surface.of(x, y, lambda slopes: profile_losses(design.X, design.y, slopes), 43)
    else:
        surface = weight_space.profile_surface(design.X, design.y, (x, y))
    return surface, weight_space.contour_plot("The ball meets the loss, at the best b", surface, equal=True)


def _weights(s: Settings, design: Design, fitted: Array, settled: bool) -> Plot:
    (surface, plot), w, colour = _landscape(design), fitted[1:], COLOURS[s.penalty]
    loss = design.objective().loss
    if s.intercept and s.strength:
        # A penalized b is not the best b, so the ball touches the contours of the slice through the fit.
        surface = Surface.of(surface.x, surface.y, lambda at: loss(with_intercept(at) * [fitted[0], 1, 1]), 25)
        plot = weight_space.contour_plot(f"The ball meets the loss, at b = {number(fitted[0])}", surface, equal=True)
    else:
        plot = plot.copy()
        if (best := best_weights(design)) is not None:
            weight_space.show_minimum(plot, best[1], best[2], "no penalty")
    plot.segments([plot.x.low, 0], [0, plot.y.low], [plot.x.high, 0], [0, plot.y.high], colours.MUTED, 1, under=True)
    x, y = _trail(design, L1_SHARES[s.penalty], s.intercept).T
    plot.line(x, y, colours.MUTED, 2, dash="dot", tag="trail")
    plot.key = [
        ("■ the ball", colour),
        ("━ the lowest contour that it reaches", colours.INK),
        ("┄ every λ", colours.MUTED),
    ]
    if settled:
        x, y = ball(w, L1_SHARES[s.penalty]).T
        plot.area(x, y, colour, 0.22)
        plot.line(x, y, colour, 2.2, tag="ball")
        plot.contours(surface.losses, [loss(fitted)], colours.INK, 1.8, tag="touching")
        if zeros := [name for name, each in zip(("w₁", "w₂"), w, strict=True) if each == 0]:
            plot.label(w[0], w[1] - 0.08 * plot.y.span, " = ".join([*zeros, "0 exactly"]), side="right")
    plot.handle("fit", w[0], w[1], "The fit")
    plot.alt = f"Loss contours over two weights. The penalty's ball touches them at {listed(w)}."
    return plot


def _boundary(s: Settings, design: Design, fitted: Array) -> Plot:
    data, scores = design.data, design.model(fitted)
    plot = data_space.data_plot(data, f"Probability of “{data.classes[1]}”", s)
    data_space.heatmap(plot, lambda X: sigmoid(scores(X)), data.classes[1])
    if s.strength and (best := best_weights(design)) is not None:
        data_space.straight_boundary(plot, design.scaler.to_raw(best), colours.INK, 1.5, dash="dash", tag="mle")
        plot.key.append(("╌ no penalty", colours.INK))
    line = data_space.straight_boundary(plot, design.scaler.to_raw(fitted), COLOURS[s.penalty], 3)
    data_space.label_line(plot, line, "p = 0.5", COLOURS[s.penalty])
    plot.alt = (
        f"{len(data.y)} points, shaded by the penalized fit, whose boundary is {'in' if len(line) else 'out of'} view."
    )
    return plot


def _story(s: Settings, design: Design, fitted: Array) -> Note:
    b, w, rate = fitted[0], fitted[1:], design.y.mean()
    if not s.strength:
        return Note("No penalty.", "The fit sits at the bottom of the loss. Raise the strength to pull it towards 0.")
    if s.intercept:
        free = prepare(replace(s, intercept=False)).intercept
        text = (
            f"It is {number(b)}, where a free one would be {number(free)}. That drags the probabilities towards ½: "
            f"their mean is {number(sigmoid(b + design.X @ w).mean())}, and the share of “{design.data.classes[1]}” is "
            f"{number(rate)}."
        )
        return Note("The intercept is being shrunk too.", text, "warn")
    if not w.any():
        text = (
            f"The ball has shrunk to a point. Only the free intercept is left: b = {number(logit(rate))}, the log-odds "
            f"of the share of “{design.data.classes[1]}”, so every row gets p = {number(rate)}."
        )
        return Note("Both weights are exactly zero.", text, "warn")
    if not w.all():
        text = (
            f"The contour meets the ball at a corner, and corners lie on the axes. The model now ignores "
            f"“{design.data.names[int(np.abs(w).argmin())]}”, so its boundary runs parallel to that axis."
        )
        return Note(f"{'w₂' if w[0] else 'w₁'} is exactly zero.", text, "good")
    then = "A round ball has no corners, so w gets shorter, but neither weight is held at 0."
    text = "The ball holds all the weights that pay no more penalty than the fit, which is its point of least loss. "
    return Note("The fit is where they touch.", text + ("Raise λ, and it slides towards a corner." if s.l1 else then))
