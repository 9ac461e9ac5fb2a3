"""The views on hours studied, where two weights are the whole model: likelihood, one row's loss, squared error."""

from functools import lru_cache

import numpy as np

from core import LOGIT, fit, logit, sigmoid
from core.arrays import Array
from scenes.kit import colours, data_space, weight_space
from scenes.kit.axis import Axis
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.landscape import whole_model_contours
from scenes.kit.plot import Plot
from scenes.kit.scene import Changes, Drag
from scenes.kit.words import figures, number
from scenes.loss.model import B, Problem, Settings, W, problem_of, weights

_W, _B = Axis("Weight w (per hour)", W.low, W.high), Axis("Intercept b", B.low, B.high)


def own_probabilities(problem: Problem, w: Array) -> Array:
    """The probability that the model gives to each row's own label."""
    return sigmoid((2 * problem.objective.y - 1) * problem.objective.scores(w))


def squared_error(problem: Problem, w: Array) -> Array:
    return np.mean((sigmoid(problem.objective.scores(w)) - problem.objective.y) ** 2, axis=-1)


def squared_slope(problem: Problem, w: Array) -> float:
    """The length of squared error's gradient, which has a factor p(1 - p) that log-loss lacks."""
    X, y, p = problem.objective.design, problem.objective.y, sigmoid(problem.objective.scores(w))
    return float(np.linalg.norm(2 * (p - y) * p * (1 - p) @ X / len(y)))


@lru_cache(32)
def _landscape(problem: Problem, squared: bool) -> Plot:
    if squared:
        plot = whole_model_contours(lambda w: squared_error(problem, w), _W, _B, "Squared error")
    else:
        plot = whole_model_contours(problem.objective.loss, _W, _B, "Mean log-loss L")
    plot.key = [weight_space.SHADE_KEY]
    if problem.best is not None and not squared:
        b, w = problem.best
        plot.marker(w, b, colours.INK, 19, hollow=True, tag="minimum")
        plot.label(w - 0.1, b - 0.8, "best fit", side="left")
        weight_space.say_if_outside(plot, w, b, "best fit")
    return plot


def _map(s: Settings, squared: bool) -> Plot:
    plot = _landscape(problem_of(s), squared).copy()
    plot.handle("line", s.w, s.w0, "The weight and the intercept")
    plot.alt = f"{plot.title}, with a point at w = {number(s.w)} and b = {number(s.w0)}."
    return plot


def _likelihood(s: Settings) -> Frame:
    problem, w = problem_of(s), weights(s)
    (X, y), own, loss = problem.data.training, own_probabilities(problem, w), problem.objective.loss(w)
    plot = data_space.data_plot(problem.data, "Bars: the probability of each row's own label")
    x, p, grid = X[:, 0], sigmoid(problem.objective.scores(w)), plot.x.points(100)
    for label in (0, 1):
        at = x[y == label]
        plot.boxes(at - 0.3, 1 - label, at + 0.3, p[y == label], colours.CLASSES[label], 0.45, tag="bars")
    for at, height, label, value in list(zip(x, p, y, own, strict=True))[:7]:
        plot.label(at, (1 - label + height) / 2, number(value), side="centre", backed=value < 0.1)
    plot.line(grid, sigmoid(s.w0 + s.w * grid), colours.ACCENT, 2.5, tag="curve")
    if s.w and plot.holds(cut := -s.w0 / s.w, 0):
        plot.vertical(cut, colours.INK, 1.5, dash="dash", tag="boundary")
    plot.key += [("━ your model", colours.ACCENT), ("╌ boundary", colours.INK)]
    factors = " × ".join(map(number, own[:5])) + " × …" * (len(own) > 5)
    plot.alt = f"The model gives the rows' own labels the probabilities {factors}."
    readouts = [
        Readout("Likelihood: the product of the bars", f"{factors} = {figures(own.prod())}", width=3.2),
        Readout("L = −log(likelihood) / n", number(loss, 4), colours.ACCENT, 1.3),
        Readout("Lowest possible L", number(problem.lowest, 4)),
    ]
    if problem.best is None:
        text = "One cut splits the rows, so a steeper curve always does better. No weights are the likeliest."
        note = Note("Separated: there is no best fit.", text, "warn")
    elif loss < problem.lowest + 0.002:
        text = "No other curve makes these results much more probable. The highest likelihood is the lowest loss."
        note = Note("You have found the maximum likelihood.", text, "good")
    else:
        text = (
            f"It is the probability of these {len(y)} results under your model. Minus its "
            f"log, per row, is the loss L. The best curve makes the results "
            f"{figures(np.exp(len(y) * (loss - problem.lowest)), 2)} times as probable as yours does."
        )
        note = Note("Make the bars long: their product is the likelihood.", text)
    return Frame([plot, _map(s, False)], readouts, note)


def row_loss(p: Array | float, label: float) -> Array:
    return LOGIT.loss(logit(p), label)


@lru_cache(128)
def _soft_fit(problem: Problem, label: float) -> Plot:
    X, y = problem.data.training
    soft, title = np.where(y == 1, label, 1 - label), f"A fit with pass = {label:.2f} and fail = {1 - label:.2f}"
    plot = Plot(title, problem.data.axes[0], Axis("Label y, and probability p", -0.08, 1.08))
    found, grid = fit(X, soft), plot.x.points(100)
    if problem.best is not None:
        plot.line(grid, sigmoid(problem.best[0] + problem.best[1] * grid), colours.MUTED, 1.5, dash="dash")
    plot.line(grid, found.predict_proba(grid[:, None]), colours.INK, 2.5, tag="soft")
    data_space.class_marks(plot, X[:, 0], soft, y)
    plot.key = [("━ fit to these labels", colours.INK), ("╌ fit to labels of 0 and 1", colours.MUTED)]
    if found.status == "separated":
        plot.key = [("separated: the curve would steepen for ever", colours.ALERT)]
    plot.alt = f"{plot.title}. Its weight is {number(found.coef[0])}."
    return plot


def _row(s: Settings) -> Frame:
    x, y = Axis("Predicted probability p", -0.04, 1.04), Axis("The row's log-loss", -0.3, 4.8, grid=True)
    plot = Plot(f"The loss of one row whose label is {s.label:g}", x, y)
    plot.key = [("━ this row", colours.INK), ("◯ its least loss, at p = y", colours.INK)]
    grid = sigmoid(np.r_[-30, np.linspace(-6, 6, 90), 30])
    for k, at in ((0, 0.93), (1, 0.07)):
        plot.line(grid, row_loss(grid, k), colours.CLASSES[k], 1.5, opacity=0.6)
        plot.caption(at, 3.6, f"y = {k}", colours.CLASS_TEXT[k], "right" if k else "left")
    loss, least = float(row_loss(s.p, s.label)), float(row_loss(np.clip(s.label, 1e-12, 1 - 1e-12), s.label))
    plot.line(grid, row_loss(grid, s.label), colours.INK, 3, tag="loss")
    plot.marker(s.label, least, colours.INK, 19, hollow=True, tag="minimum")
    plot.handle("p", s.p, loss, "The predicted probability")
    plot.alt = f"At p = {s.p} a row with label {s.label} loses {number(loss)}."
    readouts = [
        Readout("−y log p − (1 − y) log(1 − p)", number(loss, 3), colours.ACCENT),
        Readout("Least possible, at p = y", number(least, 3)),
        Readout("Error p − y", number(s.p - s.label)),
    ]
    if s.label in (0, 1):
        text = "The loss has no ceiling as p nears the wrong end. Move the label between 0 and 1 to make it soft."
        note = Note("Sure and wrong costs the most.", text)
    else:
        text = (
            f"It could be the share of examiners who gave a pass. The same formula works, and is least at p = "
            f"{s.label:.2f}, where it is {number(least, 3)} and not 0. Labels nearer 0.5 give a flatter fit."
        )
        note = Note("A soft label lies between 0 and 1.", text)
    return Frame([plot, _soft_fit(problem_of(s), s.label)], readouts, note)


def cut(s: Settings) -> tuple[Array, Array, Array]:
    """Weights w at the current b, with the log-loss and the squared error at each."""
    problem, grid = problem_of(s), _W.points(161)
    line = np.column_stack([np.full(len(grid), s.w0), grid])
    return grid, problem.objective.loss(line), squared_error(problem, line)


def _squared(s: Settings) -> Frame:
    problem, w, (grid, logs, squares) = problem_of(s), weights(s), cut(s)
    plot = Plot(f"Both losses along the line b = {number(s.w0)}", _W, Axis("Loss", 0, 1.6, grid=True))
    bent = np.pad(np.diff(squares, 2) < -1e-7, 1)
    plot.line(grid, np.where(bent, squares, np.nan), colours.ALERT, 10, opacity=0.25, tag="concave")
    plot.line(grid, logs, colours.INK, 2.5, tag="log-loss")
    plot.line(grid, squares, colours.PLUM, 2.5, tag="squared")
    plot.label(grid[np.argmax(logs < 1.35)], 1.35, "log-loss", side="left")
    plot.label(grid[-20], squares[-20], "squared error", colours.PLUM)
    loss, error = float(problem.objective.loss(w)), float(squared_error(problem, w))
    plot.marker(s.w, loss, colours.ACCENT)
    if loss > plot.y.high:
        plot.label(s.w, 0.97 * plot.y.high, f"↑ {number(loss)}", colours.ACCENT, "below")
    plot.marker(s.w, error, colours.ACCENT)
    plot.key = [("shaded: it bends downwards, so it is not convex", colours.ALERT)]
    plot.alt = "Log-loss is one bowl. Squared error bends over into plateaus."
    right = _map(s, True)
    right.horizontal(s.w0, colours.ACCENT, 1, dash="dash")
    readouts = [
        Readout("Log-loss", number(loss, 3)),
        Readout("Log-loss: steepness", figures(float(np.linalg.norm(problem.objective.gradient(w))))),
        Readout("Squared error", number(error, 3), colours.PLUM),
        Readout("Squared error: steepness", figures(squared_slope(problem, w)), colours.PLUM),
    ]
    text = (
        "A convex loss never bends downwards. The mean of (p − y)² does: it levels off where the model is sure and "
        "wrong, so a search there finds almost no slope to follow. Log-loss stays steep."
    )
    return Frame([plot, right], readouts, Note("Squared error is not convex.", text))


def _move(_: Settings, drag: Drag) -> Changes:
    return {"w": drag.x, "w0": drag.y}


VIEWS = {"likelihood": _likelihood, "row": _row, "squared": _squared}
GESTURES = {"line": _move, "p": lambda _, drag: {"p": drag.x}}
