"""The race's frame: paths over the contours, beside the gap to the minimum or the boundaries in the data."""

import math
from dataclasses import replace

import numpy as np

from core import Status
from core.arrays import Array
from scenes.kit import colours, data_space, judging, weight_space
from scenes.kit.axis import Axis
from scenes.kit.data import load
from scenes.kit.frame import Frame, Note, Play, Readout
from scenes.kit.landscape import bottom, contours_over, landscape
from scenes.kit.plot import Dash, Plot
from scenes.kit.words import count, listed, number, percent
from scenes.optimizers import commentary
from scenes.optimizers.commentary import SHORT, passes
from scenes.optimizers.model import FINISH, MOST_VISITS, NAMES, Course, Runner, Settings, course_of, runner, start_of

OTHER_ORDERS = 4
FLOOR = -8.0
"""The power of ten at the foot of the gap's axis."""


def draw(s: Settings) -> Frame:
    if not load(s).fittable:
        return data_space.nothing_to_fit(load(s), s, "Start")
    course = course_of(s)
    names = {"table": tuple(NAMES), "mistakes": ("perceptron",)}.get(s.view, s.solvers)
    runners = [runner(s, name) for name in names]
    last = max([1, *(math.ceil(each.passes[-1]) for each in runners)])
    bar = Play(min(s.step, last), last, max(2.5, last / 12), "Pass")
    if s.view == "mistakes":
        return _perceptron(s, course, runners[0], bar)
    if s.view == "table":
        return Frame(commentary.table(s, course, runners, bar.at), [], commentary.table_note(course), bar)
    right = (_gaps if s.view == "race" else _boundaries)(s, course, runners, bar.at)
    note = commentary.race_note(s, course, runners, bar.at, last)
    if s.slice and course.minimum is not None:
        note = _slice_note(s, course, course.minimum)
    return Frame([_paths(s, course, runners, bar.at), right], commentary.readouts(s, runners, bar.at), note, bar)


def slice_bottom(course: Course, held: float) -> Array:
    low = bottom(course.design, held)
    assert low is not None
    return low[1:]


def _slice_note(s: Settings, course: Course, minimum: Array) -> Note:
    text = (
        f"With b held at {number(s.held)}, the lowest point is {listed(slice_bottom(course, s.held))}. But the solvers "
        f"move b too, and the true minimum is {listed(minimum[1:])} with b = {number(minimum[0])}. Only a slice at "
        "that b has its bottom there."
    )
    return Note("A slice can mislead.", text, "warn")


def _map(s: Settings, course: Course) -> Plot:
    whole = landscape(course.design)
    if not s.slice:
        return whole.copy()
    plot = contours_over(course.design, whole.x, whole.y, s.held).copy()
    if course.minimum is not None:
        w1, w2 = slice_bottom(course, s.held)
        plot.marker(w1, w2, colours.INK, 19, hollow=True, tag="minimum")
        plot.label(w1 - 0.01 * plot.x.span, w2, "the slice's bottom", side="left")
        weight_space.say_if_outside(plot, w1, w2, "the slice's bottom")
    return plot


def _key(runners: list[Runner]) -> list[tuple[str, str]]:
    names = NAMES if len(runners) < 4 else SHORT
    return [("━ " * (len(runners) < 6) + names[each.name], colours.SOLVERS[each.name]) for each in runners]


def _paths(s: Settings, course: Course, runners: list[Runner], now: int) -> Plot:
    plot = _map(s, course)
    # The noisy paths go underneath.
    for each in sorted(runners, key=lambda each: each.name not in ("sgd", "perceptron")):
        colour, noisy = colours.SOLVERS[each.name], each.name in ("sgd", "perceptron")
        # Once a run has blown up, its leaps to and fro would only scribble over the map.
        lost = np.flatnonzero(each.gaps > 10) if each.status is Status.DIVERGED else ()
        x, y = weight_space.visible_steps(plot, each.path[: min([each.index(now), *lost]) + 1, 1:]).T
        plot.line(x, y, colour, 1.1 if noisy else 2.2, opacity=0.7 if noisy else 1, tag=each.name)
        if not noisy:
            plot.dots(x[:40], y[:40], colour, 6)
        plot.marker(x[-1], y[-1], colour, 12, tag=f"{each.name} end")
    away = [NAMES[each.name] for each in runners if not plot.holds(*each.weights(now)[1:])]
    if away:
        plot.label(
            plot.x.at(0.5), plot.y.high, "Off the map: " + ", ".join(away[:2]) + "…" * (len(away) > 2), colours.ALERT
        )
    plot.handle("start", s.w1, s.w2, "The start of the race", "start")
    plot.key = _key(runners)
    places = "; ".join(f"{NAMES[each.name]}: {commentary.standing(each, now)}" for each in runners)
    plot.alt = f"Contours of the loss, with each solver's path after {passes(now)}. {places}"
    return plot


def _stretch(amount: Array | float) -> Array:
    """A logarithmic scale that has a place for 0."""
    return np.log1p(amount)


def _gaps(s: Settings, course: Course, runners: list[Runner], now: int) -> Plot:
    by_steps = s.clock == "steps"
    longest = max([s.passes, *(each.steps[-1] for each in runners if by_steps and each.name == "sgd")])
    # The axis grows in a few jumps, since each one redraws the whole plot. It has room for the names on the right.
    most = next(size for size in (30, 100, 1000, MOST_VISITS) if size >= longest)
    marks = (0, 1, 3, 10, 30, 100) if most <= 100 else (0, 1, 10, 100, 1000, 10_000)
    ticks = tuple((float(_stretch(mark)), f"{mark:,}") for mark in marks if mark <= most)
    title = "Steps" if by_steps else "Passes over the rows"
    x = Axis(f"{title} (log scale)", -0.08, 1.3 * float(_stretch(most)), ticks)
    if course.minimum is None:
        plot = Plot("The loss has no minimum to reach", x, Axis.powers("Loss", FLOOR - 0.3, 2.3))
        plot.caption(0, FLOOR + 1, "no finish line", side="right")
    else:
        plot = Plot("The gap: how far above the minimum?", x, Axis.powers("Loss − lowest loss", FLOOR - 0.3, 2.3))
        plot.boxes(x.low, plot.y.low, x.high, math.log10(FINISH), colours.MUTED, 0.1)
        plot.caption(0, math.log10(FINISH) - 0.5, "finish line", side="right")
    ends = []
    for each in runners:
        if each.name == "perceptron":
            plot.key = [("The perceptron has no probabilities, so no log-loss", colours.SOLVERS[each.name])]
            continue
        colour, at = colours.SOLVERS[each.name], each.index(now)
        along = _stretch(each.steps if by_steps else each.passes)
        heights = np.minimum(np.log10(np.maximum(each.gaps, 10**FLOOR)), 2.2)
        if (out := (heights <= FLOOR) | (heights >= 2.2))[-1]:
            at = min(at, int(np.flatnonzero(~out).max(initial=-1)) + 1)
        plot.line(along[: at + 1], heights[: at + 1], colour, 1.4 if each.name == "sgd" else 2.4, tag=each.name)
        plot.marker(along[at], heights[at], colour, 10)
        ends.append((heights[at], along[at], SHORT[each.name], colour))
    taken: list[tuple[float, float]] = []
    for height, place, name, colour in sorted(ends, reverse=True):
        _name(plot, place, height, name, colour, taken)
    plot.key = plot.key or [("Lower is better. Each line of the grid is 100 times closer.", colours.MUTED)]
    plot.alt = f"The gap between each solver's loss and the lowest loss, against {title.lower()}, on logarithmic axes."
    return plot


def _name(plot: Plot, x: float, y: float, text: str, colour: str, taken: list[tuple[float, float]]) -> None:
    """Label a curve's end, at the nearest height that is clear of the labels so far."""
    for shift in (0, -0.035, 0.035, -0.07, 0.07, 0.11, -0.14, 0.18, -0.21, 0.25, 0.32):
        height = y + shift * plot.y.span
        clear = all(abs(x - a) > 0.2 * plot.x.span or abs(height - b) > 0.065 * plot.y.span for a, b in taken)
        if clear and plot.y.at(0.04) < height < plot.y.at(0.96):
            taken.append((x, height))
            plot.label(x, height, text, colour, "right")
            return


def _boundaries(s: Settings, course: Course, runners: list[Runner], now: int) -> Plot:
    plot = data_space.data_plot(course.design.data, f"Each solver's boundary after {passes(now)}", s, test=False)
    data_space.straight_boundary(plot, np.array(start_of(s)), colours.ACCENT, 1.2, dash="dot", tag="start")
    if course.minimum is not None:
        data_space.straight_boundary(plot, course.minimum, colours.INK, 11, opacity=0.15, under=True, tag="best")
        plot.key.append(("■ best fit", colours.MUTED))
    plot.key.append(("┈ start", colours.ACCENT))
    for place, each in enumerate(runners):
        colour = colours.SOLVERS[each.name]
        dash: Dash = "dash" if each.status is Status.DIVERGED else "solid"
        ends = data_space.straight_boundary(plot, each.weights(now), colour, 2, dash=dash, tag=each.name)
        height = (0.93, 0.1, 0.85, 0.18, 0.77, 0.26, 0.69)[place]
        data_space.label_line(plot, ends, SHORT[each.name], colour, height)
    plot.alt = f"The training rows, with the boundaries of {count(len(runners), 'solver')} after {passes(now)}."
    return plot


def other_orders(s: Settings) -> list[Runner]:
    return [runner(replace(s, order=s.order + k), "perceptron") for k in range(1, OTHER_ORDERS + 1)]


def _perceptron(s: Settings, course: Course, run: Runner, bar: Play) -> Frame:
    data, colour, at = course.design.data, colours.SOLVERS["perceptron"], run.index(bar.at)
    w, stops = run.weights(bar.at), run.status is Status.CONVERGED
    lines = data_space.data_plot(data, f"The perceptron's line after {passes(at)}", s, test=False)
    others = [each.weights(bar.at) for each in other_orders(s)] if stops else list(run.path[max(at - 8, 1) : at])
    ends = np.array([end for other in others for end in data_space.line_ends(lines, other)]).reshape(-1, 4)
    lines.segments(ends[:, 0], ends[:, 1], ends[:, 2], ends[:, 3], colour, 1.2, opacity=0.45, tag="others")
    data_space.straight_boundary(lines, w, colour, 3, tag="perceptron")
    wrong = (course.objective.scores(w) > 0) != course.design.y
    data_space.light_up(lines, course.design.X[wrong], colours.ALERT)
    lines.key += [("─ other row orders" if stops else "─ earlier passes", colour), ("halo: wrong", colours.ALERT)]
    lines.alt = f"The perceptron's boundary, with {count(int(wrong.sum()), 'training row')} on the wrong side."

    # The axes depend on the data alone, as far as they can, so that they stay still while a slider moves.
    floor = 0 if course.minimum is None else np.sum((course.objective.scores(course.minimum) > 0) != course.design.y)
    top = 10 * math.ceil(max(*run.mistakes, 0.2 * data.train, 2.4 * floor) / 10)
    slots = max(10, len(run.mistakes))
    x = Axis("Passes over the rows (epochs), in order", 0, 1, ())
    bars = Plot(f"Mistakes, over {passes(len(run.mistakes))}", x, Axis("Mistakes", -0.02 * top, 1.05 * top, grid=True))
    k, heights, half = (np.arange(len(run.mistakes)) + 0.5) / slots, np.array(run.mistakes), 0.38 / slots
    bars.boxes(k[at:] - half, 0, k[at:] + half, heights[at:], colour, 0.15)
    bars.boxes(k[:at] - half, 0, k[:at] + half, heights[:at], colour, 0.85, tag="mistakes")
    if stops:
        bars.marker(k[-1], 0, colour)
        bars.label(k[-1], 0, "none: it stops", colour, "right")
    bars.key = [("Each mistake moves the line. A right answer does not.", colours.MUTED)]
    bars.alt = f"Mistakes in each pass, from {run.mistakes[0]} in the first to {run.mistakes[-1]} in the last."

    train, test = (judging.judge(y, data_space.linear(w)(X))[1] for X, y in (data.training, data.test))
    readouts = [
        Readout("In this pass", commentary.standing(run, bar.at), colour),
        Readout("b, w₁, w₂", listed(w), width=1.5),
        Readout("Train accuracy", percent(train, 1)),
        Readout("Test accuracy", percent(test, 1)),
    ]
    return Frame([lines, bars], readouts, _perceptron_note(course, run), bar)


def _perceptron_note(course: Course, run: Runner) -> Note:
    what = "It is SGD with each probability rounded to 0 or 1, so only a mistake moves it."
    if run.status is Status.CONVERGED:
        text = f"{what} It keeps the first line that works, and another order of the rows can find another line."
        return Note(f"The perceptron stops after {passes(len(run.mistakes))}.", text, "good")
    if course.minimum is None:
        headline, why = "The perceptron has not stopped yet.", "The classes separate, but it has not found the gap."
    else:
        headline, why = "The perceptron never settles.", "These classes overlap, so some row is always wrong."
    best = f"Its best pass had {count(min(run.mistakes), 'mistake')}."
    return Note(headline, f"{what} {why} {commentary.cut_short(run) if run.capped else best}", "warn")
