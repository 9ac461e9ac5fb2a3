"""A Newton step as a weighted least-squares line: where each row's target comes from, and how much it counts."""

import numpy as np

from core import LOGIT, sigmoid
from core.arrays import Array
from core.irls import irls_step
from scenes.kit import colours, data_space
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import count, figures, number
from scenes.newton.model import GRIPS, Guess, Settings, Walk

NEWTON = colours.SOLVERS["newton"]
REACH = 6.5
"""The scores that the plots show, either side of 0."""


def followed(s: Settings, walk: Walk) -> int:
    return min(s.row, len(walk.hours)) - 1


def _grips(plot: Plot, s: Settings) -> None:
    for gesture, hours in zip(("left", "right"), GRIPS, strict=True):
        hint = "start" if gesture == "right" else ""
        plot.handle(gesture, hours, s.b + s.w * hours, f"The starting line at {hours:g} hours", hint)


def line_view(s: Settings, walk: Walk, guess: Guess) -> tuple[list[Plot], Note]:
    i = followed(s, walk)
    line = irls_step(walk.objective.design, walk.design.y, guess.here)
    text = (
        f"Row {i + 1}'s tangent reaches its label at the score u = {figures(guess.responses[i])}: its target, or "
        f"working response. The tangent's slope, {figures(guess.weights[i], 2)}, is how much the row counts. "
        f"The line fitted to the targets is "
    )
    text += "the full step, before halving." if guess.share < 1 else "the next guess."
    note = Note("A Newton step is a weighted least-squares fit.", text)
    return [_tangents(walk, guess, i), _regression(s, walk, guess, i, line)], note


def _formula(line: Array) -> str:
    return f"{figures(line[0])} + {figures(line[1])}x".replace("+ −", "− ")


def _tangents(walk: Walk, guess: Guess, i: int) -> Plot:
    up = Axis("Probability p", -0.17, 1.17, ((0, "0"), (0.5, "0.5"), (1, "1")), grid=True)
    plot = Plot("1. Slide each row along its tangent to its label", Axis("Score z", -4.5, 4.5), up)
    plot.key = [("• a row now", colours.INK), ("its target:", colours.MUTED), *data_space.class_key(walk.design.data)]
    z, p, u, y, grid = guess.scores, guess.p, guess.responses, walk.design.y, plot.x.points(101)
    plot.line(grid, sigmoid(grid), colours.MUTED, 2.5, opacity=0.7)
    for label in (0, 1):
        rows = y == label
        plot.segments(z[rows], p[rows], u[rows], label, colours.CLASSES[label], 1.5, opacity=0.7, tag="tangents")
    colour, passed = colours.CLASS_TEXT[int(y[i])], bool(y[i])
    plot.line([z[i], u[i]], [p[i], y[i]], colour, 3.5)
    plot.dots(z, p, colours.INK, 8, tag="rows")
    plot.marker(z[i], p[i], colour, 16, hollow=True)
    data_space.class_marks(plot, u, y, y, 12, "targets")
    beyond = "" if plot.holds(u[i], y[i]) else ", off the plot"
    plot.label(
        plot.x.clip(u[i]), y[i], f"row {i + 1}: u = {figures(u[i])}{beyond}", colour, "above" if passed else "below"
    )
    slope = f"slope {figures(guess.weights[i], 2)} = row weight"
    plot.label((z[i] + u[i]) / 2, (p[i] + y[i]) / 2, slope, colour, "left" if passed else "right")
    plot.alt = "The sigmoid, with a tangent from each row to the height of its label, where its working response lies."
    return plot


def _regression(s: Settings, walk: Walk, guess: Guess, i: int, line: Array) -> Plot:
    plot = Plot(
        "2. Fit a line to the targets, by row weight",
        walk.design.data.axes[0],
        Axis("Score z", -REACH, REACH, grid=True),
    )
    plot.key = [
        (f"╌ guess {guess.index}", colours.INK),
        (f"━ z = {_formula(line)}", NEWTON),
        ("area: row weight", colours.MUTED),
    ]
    x, u, y, ends = walk.hours, guess.responses, walk.design.y, plot.x.points(41)
    if guess.index:
        plot.line(ends, s.b + s.w * ends, colours.ACCENT, 1, opacity=0.35)
    plot.line(ends, guess.here[0] + guess.here[1] * ends, colours.INK, 1.8, dash="dash", tag="guess")
    plot.segments(x, np.clip(line[0] + line[1] * x, -99, 99), x, np.clip(u, -99, 99), NEWTON, 1.2, opacity=0.5)
    plot.line(ends, line[0] + line[1] * ends, NEWTON, 3, tag="fitted")
    plot.dots(x, guess.scores, colours.INK, 7)
    data_space.class_marks(plot, x, u, y, np.maximum(48 * np.sqrt(guess.weights), 6), "targets")
    plot.label(x[i] - 0.15, u[i], f"row {i + 1}", colours.CLASS_TEXT[int(y[i])], "left")
    if away := int(np.count_nonzero(np.abs(u) > REACH)):
        plot.label(10, -0.93 * REACH, f"{count(away, 'target')} off the plot", colours.ALERT, "left")
    _grips(plot, s)
    plot.alt = f"Working responses against hours, sized by weight, and their least-squares line {_formula(line)}."
    return plot


def weights_view(s: Settings, walk: Walk, guess: Guess) -> tuple[list[Plot], Note]:
    i, x, y = followed(s, walk), walk.hours, walk.design.y
    fitted = data_space.data_plot(walk.design.data, f"The curve at guess {guess.index}, and each row's error")
    grid = fitted.x.points(101)
    fitted.segments(x, y, x, guess.p, colours.NAVY, 2, opacity=0.6, under=True, tag="errors")
    fitted.line(grid, sigmoid(guess.here[0] + guess.here[1] * grid), colours.INK, 2.5, tag="curve")
    data_space.light_up(fitted, np.array([[x[i], y[i]]]), size=26, opacity=0.2)
    fitted.label(x[i] + 0.1, (y[i] + guess.p[i]) / 2, f"row {i + 1}", colours.INK, "right")
    fitted.key.append(("│ error |y − p|", colours.NAVY))
    fitted.alt = "The rows by hours and label, with the current probability curve and each row's distance from it."

    across = Axis("← wrong     score for its own label     right →", -REACH, REACH)
    plot = Plot(f"Row {i + 1}: its weight is not its error", across, Axis("Size", -0.05, 1.08, grid=True))
    margins, grid = np.clip((2 * y - 1) * guess.scores, -REACH, REACH), across.points(101)
    errors = np.abs(y - guess.p)
    plot.vertical(0, colours.FAINT, 1, under=True)
    plot.line(grid, sigmoid(-grid), colours.NAVY, 2.5)
    plot.band(grid, 0, LOGIT.curvature(grid), NEWTON, 0.1)
    plot.line(grid, LOGIT.curvature(grid), NEWTON, 2.5)
    plot.vertical(margins[i], colours.INK, 1, dash="dot")
    plot.dots(margins, errors, colours.NAVY, 9, tag="errors")
    plot.dots(margins, guess.weights, NEWTON, 9, tag="weights")
    plot.label(margins[i], errors[i] + 0.04, f"row {i + 1}", colours.INK, "right")
    plot.key = [
        (f"━ error |y − p| = {number(errors[i], 3)}", colours.NAVY),
        (f"━ weight p(1 − p) = {number(guess.weights[i], 3)}", NEWTON),
    ]
    plot.alt = "A row's error falls from 1 to 0 as its score goes from wrong to right. Its weight is a symmetric bell."
    text = (
        f"It is the same whether a row is surely right or surely wrong. Row {i + 1} has weight "
        f"{figures(guess.weights[i], 2)}, and its target is {figures(abs(guess.responses[i] - guess.scores[i]))} from "
        f"its score. The product is its error, {figures(errors[i], 2)}, and that is how hard it pulls on the line."
    )
    return [fitted, plot], Note("A row's weight ignores its label.", text)


def no_line(data: Data) -> Frame:
    plot = data_space.data_plot(data, "The data")
    plot.alt = f"{count(len(data.y), 'row')}, with no fit."
    text = "A line needs a pass, a fail, and at least two different numbers of hours. Edit the rows under “Data”."
    return Frame([plot], [Readout("Rows", str(len(data.y)))], Note("Nothing to fit.", text, "warn"))
