"""The views on two features: weight space beside data space, as contours, a surface, a gradient and numbers."""

from functools import lru_cache

import numpy as np

from core import logit, sigmoid
from core.arrays import Array
from core.probing import finite_differences, slice_minimum
from core.surface import profile_losses
from scenes.kit import colours, data_space, weight_space
from scenes.kit.axis import Axis
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.plot import Plot
from scenes.kit.relief import BOWL, Relief
from scenes.kit.scene import Changes, Drag
from scenes.kit.words import figures, number
from scenes.loss.model import W1, W2, Problem, Settings, problem_of, weights

_X, _Y = Axis("w₁", W1.low, W1.high), Axis("w₂", W2.low, W2.high)
LENGTH = 10
"""Gradients are drawn this many times their true length."""


def _held(s: Settings) -> float | None:
    return s.b if s.hold else None


def _losses(problem: Problem, b: float | None, slopes: Array) -> Array:
    if b is None:
        return profile_losses(*problem.data.training, slopes)
    return problem.objective.loss(np.column_stack([np.full(len(slopes), b), slopes]))


@lru_cache(64)
def _surface(problem: Problem, b: float | None, count: int) -> weight_space.Surface:
    names = zip((_X, _Y), problem.data.names, strict=True)
    x, y = (Axis(f"{axis.title}: weight of {name}", axis.low, axis.high) for axis, name in names)
    return weight_space.Surface.of(x, y, lambda slopes: _losses(problem, b, slopes), count)


@lru_cache(64)
def bottom(problem: Problem, b: float | None) -> Array | None:
    """The lowest point of the drawn surface."""
    return problem.best if b is None or problem.best is None else slice_minimum(problem.objective, b)


def _truth(problem: Problem) -> Array:
    """The true (w₁, w₂), read off the true log-odds near the origin."""
    assert problem.data.truth
    with np.errstate(invalid="ignore"):
        scores = logit(problem.data.truth(np.array([[0, 0], [0.1, 0], [0, 0.1]])))
        return (scores[1:] - scores[0]) / 0.1


@lru_cache(64)
def _landscape(problem: Problem, b: float | None, linear_truth: bool) -> Plot:
    title = "Loss, with the best b at each point" if b is None else f"Loss: a slice at b = {number(b)}"
    count = 41 if b is None and len(problem.objective.y) <= 300 else 27
    plot, low = weight_space.contour_plot(title, _surface(problem, b, count), equal=True), bottom(problem, b)
    plot.key = [("darker is lower", colours.MUTED)]
    if low is not None and not problem.unique:
        flat = np.linalg.eigh(problem.objective.hessian(low))[1][1:, 0]
        ends = low[1:] + np.outer([-30, 30], flat)
        plot.line(ends[:, 0], ends[:, 1], colours.INK, 2, tag="minima")
        plot.key.append(("━ all equally good", colours.INK))
    elif low is not None and problem.best is not None:
        weight_space.show_minimum(plot, problem.best[1], problem.best[2], "best fit")
        if b is not None:
            plot.marker(low[1], low[2], colours.INK, 9, tag="slice")
            plot.key.append(("● bottom of this slice", colours.INK))
    if linear_truth and problem.data.truth and plot.holds(*(truth := _truth(problem))):
        plot.marker(truth[0], truth[1], colours.TRUTH, 10, tag="truth")
        plot.label(truth[0], truth[1], "true weights", colours.TRUTH, "right")
    plot.hover = lambda *at: f"Loss = {number(_losses(problem, b, np.array([at]))[0], 3)}"
    return plot


def _map(s: Settings) -> Plot:
    plot = _landscape(problem_of(s), _held(s), s.data in ("tumour", "gaussians", "skewed")).copy()
    plot.handle("weights", s.w1, s.w2, "The two weights", "" if s.view == "gradient" else "drag me")
    plot.alt = f"{plot.title}. Your weights are {number(s.w1)} and {number(s.w2)}."
    return plot


def _model(s: Settings, w: Array, title: str = "The boundary that those weights draw") -> Plot:
    problem = problem_of(s)
    plot = data_space.data_plot(problem.data, title, None if s.copy else s, test=False)
    data_space.heatmap(plot, lambda X: sigmoid(data_space.linear(w)(X)), problem.data.classes[1])
    if problem.best is not None and problem.unique:
        data_space.straight_boundary(plot, problem.best, colours.INK, 1.5, dash="dash", tag="best")
        plot.key.append(("╌ best fit", colours.INK))
    data_space.label_line(plot, data_space.straight_boundary(plot, w, colours.ACCENT, 3), "yours", colours.ACCENT)
    plot.alt = f"The rows, and the boundary of b, w₁, w₂ = {_vector(w)}."
    return plot


def _vector(values: Array, decimals: int = 2) -> str:
    return f"({', '.join(number(value, decimals) for value in values)})"


def eigenvalues(s: Settings) -> Array:
    """The Hessian's, largest first. What is only rounding error is 0."""
    values = np.linalg.eigvalsh(problem_of(s).objective.hessian(weights(s)))[::-1]
    return np.where(values > 1e-13 * values[0], values, 0.0)


def _frame(s: Settings, w: Array, panels: list[Plot | Sheet], last: Readout, note: Note) -> Frame:
    problem = problem_of(s)
    readouts = [
        Readout("Mean log-loss L", number(problem.objective.loss(w), 4), colours.ACCENT),
        Readout("Lowest possible", number(problem.lowest, 4)),
        Readout("Your b, w₁, w₂", _vector(w), width=1.6),
        last,
    ]
    if problem.best is None:
        text = "A line splits the classes, so the loss keeps falling as the weights grow. Convex, but with no minimum."
        note = Note("Separated: the valley has no bottom.", text, "warn")
    elif not problem.unique:
        text = (
            "One column repeats the other's information, so the Hessian has an eigenvalue of 0. The loss is still "
            "convex, but every point on the line gives the same probabilities and the same loss."
        )
        note = Note("A whole line of best fits.", text, "warn")
    return Frame(panels, readouts, note)


def _best(problem: Problem) -> Readout:
    return Readout("Best fit's b, w₁, w₂", "–" if problem.best is None else _vector(problem.best), width=1.6)


def _contours(s: Settings) -> Frame:
    problem, w, low = problem_of(s), weights(s), bottom(problem_of(s), _held(s))
    if s.hold and low is not None:
        text = f"With b held at {number(s.b)}, its bottom is at {_vector(low[1:])}. That is the best fit only if b is "
        note = Note("A slice can mislead.", text + "the best fit's own. Let b go, and the two agree.")
    elif problem.objective.loss(w) < problem.lowest + 0.001:
        text = "This is the maximum-likelihood fit. It suits these rows, and other rows would move it a little."
        note = Note("You are at the bottom.", text, "good")
    else:
        text = (
            "Go round the origin to turn the boundary, and away from it to make the model surer. Each ring joins "
            "models of equal loss. The intercept b follows, always the best one for your weights."
        )
        note = Note("Each point on the right is a whole model.", text)
    return _frame(s, w, [_model(s, w), _map(s)], _best(problem), note)


@lru_cache(64)
def _bowl(problem: Problem, b: float | None, turn: int) -> tuple[Relief, Plot]:
    heights = _surface(problem, b, 25).losses
    relief = Relief(_X, _Y, Axis("Loss", 0, float(np.ceil(heights.max()))), turn)
    plot = relief.plot("The loss as a landscape", "A convex surface of the loss over the two weights.")
    relief.surface(plot, heights, BOWL)
    if (low := bottom(problem, b)) is not None and problem.unique and (_X.clip(low[1]), _Y.clip(low[2])) == (*low[1:],):
        weight_space.show_minimum(plot, *relief.point(low[1], low[2], problem.objective.loss(low)), "lowest")
    return relief, plot


def _landscape_in_3d(s: Settings) -> Frame:
    problem, w = problem_of(s), weights(s)
    (relief, plot), loss = _bowl(problem, _held(s), s.turn), problem.objective.loss(w)
    plot = plot.copy()
    plot.line(*relief.place([s.w1] * 2, [s.w2] * 2, [0, loss]), colours.ACCENT, 2)
    plot.marker(*relief.point(s.w1, s.w2, loss), colours.ACCENT, 12, tag="ball")
    plot.handle("floor", *relief.point(s.w1, s.w2, 0), "The two weights")
    plot.key = [(f"a slice at b = {number(s.b)}" if s.hold else "with the best b at each point", colours.MUTED)]
    text = (
        "The surface is convex: it never bends downwards, so it has no false bottom to trap a solver. It is steep "
        "where the model is sure and wrong, and nearly flat along the valley, where only its confidence changes."
    )
    return _frame(s, w, [_model(s, w), plot], _best(problem), Note("One bowl.", text))


def _gradient(s: Settings) -> Frame:
    problem, w = problem_of(s), weights(s)
    (X, y), gradient = problem.data.training, problem.objective.gradient(w)
    errors = sigmoid(problem.objective.scores(w)) - y
    left, right, tail = _model(s, w, "Larger halos: larger errors |p − y|"), _map(s), w[1:]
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
        "Each row pulls along its own x, by its error y − p. The sum is minus the gradient, across the contours. "
        "At the best fit the pulls cancel, but no formula finds that point: each p holds w inside a sigmoid."
    )
    last = Readout("Gradient by b, w₁, w₂", _vector(gradient, 3), width=1.9)
    return _frame(s, w, [left, right], last, Note("A sum of inputs, weighted by errors.", text))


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
    sheet = Sheet("The gradient twice, and the Hessian", ["", "b", "w₁", "w₂"], rows, "Nudging: (L(+ε) − L(−ε)) / 2ε")
    gap = float(np.abs(exact - nudged).max())
    text = (
        "Too large an ε feels the curve, and too small a one drowns in rounding. The Hessian holds the second "
        "derivatives. Its eigenvalues, the curvatures along the bowl's axes, are never negative: the loss is convex."
    )
    note = Note(f"The gradients differ by {figures(gap, 2)}.", text, "good" if gap < 1e-7 else "plain")
    last = Readout("The Hessian's eigenvalues", ", ".join(figures(v) if v else "0" for v in eigenvalues(s)), width=2.3)
    return _frame(s, w, [sheet, _map(s)], last, note)


def _move(_: Settings, drag: Drag) -> Changes:
    return {"w1": drag.x, "w2": drag.y}


def _move_on_floor(s: Settings, drag: Drag) -> Changes:
    return dict(zip(("w1", "w2"), Relief(_X, _Y, Axis("", 0, 1), s.turn).floor_at(drag.x, drag.y), strict=True))


VIEWS = {"contours": _contours, "surface": _landscape_in_3d, "gradient": _gradient, "numbers": _numbers}
GESTURES = {"weights": _move, "floor": _move_on_floor}
