"""The views on two features: weight space beside data space, as contours, a surface, a gradient and numbers."""

from functools import lru_cache

import numpy as np

from core import sigmoid
from core.arrays import Array
from core.probing import finite_differences
from scenes.kit import colours, data_space, weight_space
from scenes.kit.axis import Axis
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.landscape import bottom, contours_over, losses_at, true_weights
from scenes.kit.plot import Plot
from scenes.kit.relief import BOWL, Relief
from scenes.kit.scene import Changes, Drag
from scenes.kit.words import figures, listed, number
from scenes.loss.model import W1, W2, Problem, Settings, problem_of, weights

_X, _Y = Axis("w₁", W1.low, W1.high), Axis("w₂", W2.low, W2.high)
LENGTH = 10
"""Gradients are drawn this many times their true length."""


def _held(s: Settings) -> float | None:
    return s.b if s.hold else None


@lru_cache(64)
def _landscape(problem: Problem, b: float | None) -> Plot:
    names = zip((_X, _Y), problem.data.names, strict=True)
    x, y = (Axis(f"{axis.title}: weight of {name}", axis.low, axis.high) for axis, name in names)
    plot, low = contours_over(problem.design, x, y, b).copy(), bottom(problem.design, b)
    plot.key = [weight_space.SHADE_KEY]
    if low is not None and not problem.unique:
        flat = np.linalg.eigh(problem.objective.hessian(low))[1][1:, 0]
        ends = low[1:] + np.outer([-30, 30], flat)
        plot.line(ends[:, 0], ends[:, 1], colours.INK, 2, tag="minima")
        plot.key.append(("━ all equally good", colours.INK))
    elif low is not None and problem.best is not None:
        weight_space.show_minimum(plot, problem.best[1], problem.best[2], "best fit")
        weight_space.say_if_outside(plot, problem.best[1], problem.best[2], "best fit")
        if b is not None:
            plot.marker(low[1], low[2], colours.INK, 9, tag="slice")
            plot.key.append(("● bottom of this slice", colours.INK))
    if (truth := true_weights(problem.data)) is not None:
        plot.marker(truth[1], truth[2], colours.TRUTH, 10, tag="truth")
        plot.label(truth[1] + 0.3, truth[2] - 0.1, "true weights", colours.TRUTH, "right")
    return plot


def _hint(s: Settings) -> str:
    """Once the point has moved, the hint has done its job, and would only cover the labels."""
    return "drag me" if (s.w1, s.w2) == (W1.default, W2.default) and s.view != "gradient" else ""


def _map(s: Settings) -> Plot:
    plot = _landscape(problem_of(s), _held(s)).copy()
    plot.handle("weights", s.w1, s.w2, "The two weights", _hint(s))
    plot.alt = f"{plot.title}. Your weights are {number(s.w1)} and {number(s.w2)}."
    return plot


def _model(s: Settings, w: Array, title: str = "The boundary that your weights draw") -> Plot:
    problem = problem_of(s)
    plot = data_space.data_plot(problem.data, title, None if s.copy else s, test=False)
    data_space.heatmap(plot, lambda X: sigmoid(data_space.linear(w)(X)), problem.data.classes[1])
    if problem.best is not None and problem.unique:
        data_space.straight_boundary(plot, problem.best, colours.INK, 1.5, dash="dash", tag="best")
        plot.key.append(("╌ best fit", colours.INK))
    data_space.straight_boundary(plot, w, colours.ACCENT, 3)
    plot.key.append(("━ yours", colours.ACCENT))
    plot.alt = f"The rows, and the boundary of b, w₁, w₂ = {listed(w)}."
    return plot


def eigenvalues(s: Settings) -> Array:
    """The Hessian's, largest first. What is only rounding error is 0."""
    values = np.linalg.eigvalsh(problem_of(s).objective.hessian(weights(s)))[::-1]
    return np.where(values > 1e-13 * values[0], values, 0.0)


def _frame(s: Settings, w: Array, panels: list[Plot | Sheet], last: Readout, note: Note) -> Frame:
    problem = problem_of(s)
    readouts = [
        Readout("Mean log-loss L", number(problem.objective.loss(w), 4), colours.ACCENT),
        Readout("Lowest possible", number(problem.lowest, 4)),
        Readout("Your b, w₁, w₂", listed(w), width=1.6),
        last,
    ]
    if problem.best is None:
        text = "A line splits the classes, so the loss keeps falling as b and w grow together. It has no minimum."
        note = Note("Separated: the valley has no bottom.", text, "warn")
    elif not problem.unique:
        text = (
            "One feature repeats the other's information, so the valley has a level floor: the Hessian has an "
            "eigenvalue of 0. The loss is still convex, but every point along the floor gives the same probabilities."
        )
        note = Note("A whole line of best fits.", text, "warn")
    return Frame(panels, readouts, note)


def _best(problem: Problem) -> Readout:
    name = "Best fit's" if problem.unique else "One best fit's"
    return Readout(f"{name} b, w₁, w₂", "–" if problem.best is None else listed(problem.best), width=1.6)


def _contours(s: Settings) -> Frame:
    problem, w, low = problem_of(s), weights(s), bottom(problem_of(s).design, _held(s))
    if s.hold and low is not None:
        text = f"With b held at {number(s.b)}, its bottom is at {listed(low[1:])}. That is the best fit only if b is "
        note = Note("A slice can mislead.", text + "the best fit's own. Let b go, and the two agree.")
    elif problem.objective.loss(w) < problem.lowest + 0.001:
        text = "This is the maximum-likelihood fit. It suits these rows, and other rows would move it a little."
        note = Note("You are at the bottom.", text, "good")
    else:
        text = (
            "Go round the origin to turn the boundary, and away from it to make the model surer. Each ring joins "
            "models of equal loss. The intercept b follows, always the best one for your weights."
        )
        note = Note("Each point of the map is a whole model.", text)
    return _frame(s, w, [_model(s, w), _map(s)], _best(problem), note)


@lru_cache(64)
def _bowl(problem: Problem, b: float | None, turn: int) -> tuple[Relief, Plot]:
    heights = weight_space.Surface.of(_X, _Y, lambda slopes: losses_at(problem.design, b, slopes), 25).losses
    relief = Relief(_X, _Y, Axis("Loss", 0, float(np.ceil(heights.max()))), turn)
    plot = relief.plot("The loss as a landscape", "A convex surface of the loss over the two weights.")
    relief.surface(plot, heights, BOWL)
    plot.key = [("with the best b at each point" if b is None else f"a slice at b = {number(b)}", colours.MUTED)]
    if (low := bottom(problem.design, b)) is not None and problem.unique:
        if (_X.clip(low[1]), _Y.clip(low[2])) == (low[1], low[2]):
            plot.marker(*relief.point(low[1], low[2], problem.objective.loss(low)), size=19, hollow=True, tag="minimum")
            plot.key.append(("◯ lowest point", colours.INK))
        else:
            plot.key.append(("its bottom is off the map", colours.ALERT))
    return relief, plot


def _landscape_in_3d(s: Settings) -> Frame:
    problem, w = problem_of(s), weights(s)
    (relief, plot), loss = _bowl(problem, _held(s), s.turn), problem.objective.loss(w)
    plot = plot.copy()
    plot.line(*relief.place([s.w1] * 2, [s.w2] * 2, [0, loss]), colours.ACCENT, 2)
    plot.marker(*relief.point(s.w1, s.w2, loss), colours.ACCENT, 12, tag="ball")
    plot.handle("floor", *relief.point(s.w1, s.w2, 0), "The two weights", _hint(s))
    text = (
        "The surface is convex: it never bends downwards, so it has no false bottom to get stuck in. It is steep "
        "where the model is sure and wrong, and nearly flat along the valley, where only its confidence changes."
    )
    return _frame(s, w, [_model(s, w), plot], _best(problem), Note("The loss is one bowl.", text))


def _gradient(s: Settings) -> Frame:
    problem, w = problem_of(s), weights(s)
    (X, y), gradient = problem.data.training, problem.objective.gradient(w)
    errors = sigmoid(problem.objective.scores(w)) - y
    left, right, tail = _model(s, w, "Larger halos: larger errors |y − p|"), _map(s), w[1:]
    for level in (1, 2, 3, 4):
        data_space.light_up(left, X[np.ceil(5 * np.abs(errors)) == level + 1], colours.INK, 9 + 4 * level, 0.2)
    right.title, right.key = f"Downhill: the rows' pulls, end to end (× {LENGTH})", []
    for k in (1, 0):
        pulls = -LENGTH * errors[y == k, None] * X[y == k] / len(y)
        chain = np.vstack([tail, tail + pulls.cumsum(axis=0)])
        right.line(chain[:, 0], chain[:, 1], colours.CLASSES[k], 2.5, tag=f"pulls {k}")
        right.key.append((f"━ “{problem.data.classes[k]}” rows", colours.CLASS_TEXT[k]))
        tail = chain[-1]
    right.arrow(s.w1, s.w2, tail[0], tail[1], colours.ACCENT, "downhill")
    right.key.append(("→ their sum", colours.ACCENT))
    text = (
        "It points uphill. Each row pulls the other way, by y − p times its own x. "
        "At the best fit the pulls cancel, but no formula finds that point: each p holds w inside a sigmoid."
    )
    last = Readout("Gradient by b, w₁, w₂", listed(gradient, 3), width=1.9)
    return _frame(s, w, [left, right], last, Note("The gradient is a sum of inputs, weighted by errors.", text))


def _numbers(s: Settings) -> Frame:
    objective, w = problem_of(s).objective, weights(s)
    exact, nudged = objective.gradient(w), finite_differences(objective, w, s.nudge)
    rows: list[list[str | Cell]] = [
        ["Formula", *(Cell(number(value, 8), bold=True) for value in exact)],
        ["By nudging", *(number(value, 8) for value in nudged)],
        ["Gap", *(figures(value, 2) for value in np.abs(exact - nudged))],
    ]
    for name, row in zip(("b", "w₁", "w₂"), objective.hessian(w), strict=True):
        rows.append([f"Hessian, {name}", *(Cell(number(value, 4), colours.MUTED) for value in row)])
    caption = (
        "The gradient is the slope of L by each weight. To check it, nudge one weight up and down by ε: "
        "the slope is about (L(+ε) − L(−ε)) / 2ε. This is called a finite difference."
    )
    sheet = Sheet("The gradient twice, and the Hessian", ["", "b", "w₁", "w₂"], rows, caption)
    gap = float(np.abs(exact - nudged).max())
    text = (
        "A large ε is spoilt by curvature, and a tiny one by rounding. The Hessian holds the second "
        "derivatives. Its eigenvalues, the curvatures along the bowl's axes, are never negative: the loss is convex."
    )
    note = Note(f"The two gradients differ by {figures(gap, 2)}.", text, "good" if gap < 1e-7 else "plain")
    last = Readout("The Hessian's eigenvalues", ", ".join(figures(v) if v else "0" for v in eigenvalues(s)), width=2.3)
    return _frame(s, w, [sheet, _map(s)], last, note)


def _move(_: Settings, drag: Drag) -> Changes:
    return {"w1": drag.x, "w2": drag.y}


def _move_on_floor(s: Settings, drag: Drag) -> Changes:
    return dict(zip(("w1", "w2"), Relief(_X, _Y, Axis("", 0, 1), s.turn).floor_at(drag.x, drag.y), strict=True))


VIEWS = {"contours": _contours, "surface": _landscape_in_3d, "gradient": _gradient, "numbers": _numbers}
GESTURES = {"weights": _move, "floor": _move_on_floor}
