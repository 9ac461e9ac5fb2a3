"""The frames: raw beside standardized, as paths over the contours, as loss curves, and against the stretch."""

import math
from functools import lru_cache

import numpy as np

from core import Run, Status
from core.arrays import Array
from core.surface import profile_losses
from scenes.kit import colours, data_space, weight_space
from scenes.kit.axis import Axis
from scenes.kit.data import Data, load
from scenes.kit.design import design_of
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.scene import Changes, Drag
from scenes.kit.training import play
from scenes.kit.words import count, figures, number
from scenes.scaling.model import STEPS, Descent, Settings, prepare, raw, standardized
from scenes.scaling.penalty import draw_penalty
from scenes.scaling.valley import THINNEST, valley_of, valley_plot

DESCENT, NEWTON = colours.SOLVERS["gd"], colours.SOLVERS["newton"]
_SEPARATED = Note(
    "Separated: there is no best fit.",
    "A line splits the classes, so the loss has no minimum in any units. Raise the noise in the data options.",
    "warn",
)


def draw(s: Settings) -> Frame:
    if s.view == "penalty":
        return draw_penalty(s)
    data = load(s)
    if not data.fittable:
        return data_space.nothing_to_fit(data, s, "Condition number", "Safe step")
    if s.view == "condition":
        return _against_stretch(s, data)
    both = prepare(s)
    bar = play(s.step, max(run.steps for each in both for run in (each.run, each.problem.newton)))
    panels = [(_paths if s.view == "paths" else _curves)(s, each, bar.at) for each in both]
    readouts = [readout for each in both for readout in _readouts(each, bar.at)]
    return Frame(panels, readouts, _story(*both), bar)


def reversals(run: Run) -> int:
    """How many steps send the stretched weight back the way it came, by a visible amount."""
    moves = np.diff(run.path[:, 2])
    return int(np.count_nonzero((moves[1:] * moves[:-1] < 0) & (np.abs(moves[1:]) > 0.03 * abs(moves[0]))))


def condition_text(value: float) -> str:
    return number(value, 1 if value < 1000 else 0)


def _readouts(descent: Descent, step: int) -> list[Readout]:
    problem, run, step = descent.problem, descent.run, min(step, descent.run.steps)
    name, extra = problem.title, len(problem.title) / 30
    standing = f"{number(run.losses[step], 4)}, b = {number(run.path[step, 0], 1)}"
    return [
        Readout(f"{name}: condition number", condition_text(problem.condition), width=1.05 + extra),
        Readout(f"{name}: safe step", figures(problem.safe, 2), width=0.7 + extra),
        Readout(f"{name}: descent's loss", standing, DESCENT, 1.25),
    ]


def _story(left: Descent, right: Descent) -> Note:
    if left.problem.best is None:
        return _SEPARATED
    first, second = _newton(left.problem.newton), _newton(right.problem.newton)
    newton = f"{first} on both" if first == second else f"{first} on raw, and {second} on standardized"
    text = (
        f"It {_outcome(left)}. On standardized columns it {_outcome(right)}. Newton {newton}. "
        "The condition number is the steepest curvature over the flattest."
    )
    if (turns := reversals(left.run)) >= 5:
        return Note(f"On raw columns, gradient descent zigzags {turns} times.", text, "warn")
    if left.run.status is Status.CONVERGED or left.run.losses[-1] - left.problem.lowest < 1e-6:
        return Note("On raw columns, gradient descent copes.", text, "good")
    fault = "overshoots" if left.run.losses[-1] > left.run.losses[0] else "crawls"
    return Note(f"On raw columns, gradient descent {fault}.", text, "warn")


def _outcome(descent: Descent) -> str:
    if descent.run.status is Status.CONVERGED:
        return f"converges in {count(descent.run.steps, 'step')}"
    return f"ends {figures(descent.run.losses[-1] - descent.problem.lowest, 2)} above the minimum"


def _newton(run: Run) -> str:
    return f"takes {count(run.steps, 'step')}" if run.status is Status.CONVERGED else "fails"


def _title(s: Settings, descent: Descent) -> str:
    stretched = f", {load(s).names[1]} × {s.stretch:g}" if descent.problem.title == "Raw" else ""
    return f"{descent.problem.title}{stretched}: η = {figures(descent.rate, 2)}"


def _paths(s: Settings, descent: Descent, step: int) -> Plot:
    data, problem = load(s), descent.problem
    valley, design, is_raw = valley_of(data), design_of(data, 1, True), problem.title == "Raw"
    zoom = max(s.stretch / THINNEST, 1) if is_raw and s.magnify else 1.0
    units = design.scaler.scale * [1, s.stretch / zoom] if is_raw else np.ones(2)
    x, y = _window(data, is_raw)
    plot = valley_plot(valley, x, y, (float(units[0]), float(units[1]))).copy()
    plot.title = _title(s, descent) + (f", magnified {figures(zoom, 2)}× upwards" if zoom > 1 else "")
    plot.key = [("━ Gradient descent", DESCENT), ("╌ Newton", NEWTON), ("loss contours, at the best b", colours.MUTED)]
    shown = np.array([1, zoom])
    weight_space.show_path(plot, descent.run.path[:, 1:] * shown, step, DESCENT)
    jumps = problem.newton.path[: step + 1, 1:] * shown
    plot.line(jumps[:, 0], jumps[:, 1], NEWTON, 2, dash="dash", tag="newton")
    plot.dots(jumps[:, 0], jumps[:, 1], NEWTON, 7)
    plot.caption(0, -math.copysign(0.05 * y.span, y.at(0.5)), "start")
    if problem.best is not None:
        w1, w2 = problem.best[1:]
        plot.marker(w1, w2 * zoom, colours.INK, 19, hollow=True, tag="minimum")
        plot.label(w1 + 0.015 * x.span, w2 * zoom, f"minimum\n({figures(w1)}, {figures(w2)})", side="right")
    plot.hover = lambda *at: f"Loss = {number(profile_losses(design.X, design.y, np.array([at]) * units)[0], 3)}"
    plot.alt = f"{problem.title} loss contours. Gradient descent {_outcome(descent)}. Newton {_newton(problem.newton)}."
    return plot


def _window(data: Data, is_raw: bool) -> tuple[Axis, Axis]:
    """Axes close around the start and the unstretched minimum. They move only with the data, and in coarse steps."""
    best, valley = (raw(data, 1.0) if is_raw else standardized(data)).best, valley_of(data)
    slopes = np.array([valley.x.at(0.5), valley.y.at(0.5)]) if best is None else best[1:]
    step = 2 ** np.ceil(np.log2(max(np.abs(slopes).max(), 0.5))) / 4
    w1, w2 = np.sign(slopes) * np.ceil(np.abs(slopes) / step) * step
    half = max(0.55 * abs(w1), (0.65 if is_raw else 0.95) * abs(w2), 0.5)
    across, up = 0.65 * w1, (0.48 if is_raw else 0.72) * w2
    # The magnification moves with the slider, so the only raw tick that stays true is 0.
    return (
        Axis(f"w₁: weight of {data.names[0]}", across - 4 / 3 * half, across + 4 / 3 * half),
        Axis(f"w₂: weight of {data.names[1]}", up - half, up + half, ((0, "0"),) if is_raw else None),
    )


def _curves(s: Settings, descent: Descent, step: int) -> Plot:
    problem = descent.problem
    x, y = Axis("Step", -0.03 * STEPS, 1.03 * STEPS), Axis.powers("Loss − lowest loss", -8.4, 2.3)
    plot = Plot(
        _title(s, descent), x, y, key=[("Lower is better. Each line of the grid is 100 times closer.", colours.MUTED)]
    )
    for run, name, colour in ((descent.run, "Gradient descent", DESCENT), (problem.newton, "Newton", NEWTON)):
        gaps, at = np.log10(np.clip(run.losses - problem.lowest, 1e-8, 10**1.8)), min(step, run.steps)
        plot.line(np.arange(at, len(gaps)), gaps[at:], colour, 1.5, opacity=0.2)
        plot.line(np.arange(at + 1), gaps[: at + 1], colour, 1.8, tag=name)
        plot.marker(at, gaps[at], colour, 10)
        middle = int(np.argmax(gaps <= (gaps[0] + gaps[-1]) / 2)) if gaps[-1] < -3 else len(gaps) // 2
        if run is descent.run:
            plot.label(middle + 2, gaps[middle : middle + 2].max() + 0.5, name, colour, "right")
        else:
            plot.label(run.steps, gaps[-1] + 0.7, name, colour, "right")
    plot.alt = f"{problem.title} loss by step. Gradient descent {_outcome(descent)}. Newton {_newton(problem.newton)}."
    return plot


_POWERS = np.linspace(0, 3, 19)


@lru_cache(32)
def _sweep(data: Data) -> Array:
    """The condition number and the safe step at each of `_POWERS`, as two rows."""
    return np.array([(each.condition, each.safe) for each in (raw(data, 10**power) for power in _POWERS)]).T


def _against_stretch(s: Settings, data: Data) -> Frame:
    left, right = raw(data, s.stretch), standardized(data)
    x = Axis.powers(f"Stretch of {data.names[1]}", -0.1, 3.1)
    condition = Plot("How narrow is the valley?", x, Axis.powers("Condition number at the minimum", -0.4, 8))
    safe = Plot("How long a step is safe everywhere?", x, Axis.powers("Safe step size", -6.4, 2))
    values = ((left.condition, right.condition), (left.safe, right.safe))
    for plot, curve, (now, level) in zip((condition, safe), _sweep(data), values, strict=True):
        plot.alt = f"{plot.y.title}: {figures(now)} on raw columns, and {figures(level)} on standardized ones."
        if not np.isfinite([*curve, now, level]).all():
            plot.label(x.at(0.5), plot.y.at(0.5), "There is no minimum to measure.", colours.MUTED, "centre")
            continue
        plot.horizontal(math.log10(level), colours.INK, dash="dash", tag="standardized")
        plot.label(2.6, math.log10(level), "standardized")
        plot.line(_POWERS, np.log10(curve), colours.INK, 2.5, tag="raw")
        plot.label(_POWERS[-3], math.log10(curve[-3]), "raw", side="above" if plot is condition else "below")
        plot.handle("stretch", math.log10(s.stretch), math.log10(now), "The stretch")
    condition.horizontal(0, colours.MUTED, 1, dash="dot")
    condition.label(2.5, 0, "a round bowl", colours.MUTED, backed=False)
    readouts = [
        Readout("Raw: condition number", condition_text(left.condition)),
        Readout("Standardized: condition number", condition_text(right.condition)),
        Readout("Raw: safe step", figures(left.safe, 2)),
        Readout("Standardized: safe step", figures(right.safe, 2)),
    ]
    text = (
        "The condition number is the loss's steepest curvature over its flattest. The steepest limits the step, and "
        f"the flattest sets how many are needed. Standardizing leaves {condition_text(right.condition)}, not 1."
    )
    note = Note("Ten times the stretch, up to a hundred times the work.", text)
    return Frame([condition, safe], readouts, _SEPARATED if left.best is None else note)


def _pull(_: Settings, drag: Drag) -> Changes:
    return {"stretch": 10 ** min(drag.x, 3)}


GESTURES = {"stretch": _pull}
