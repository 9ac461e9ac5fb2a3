"""The Playground's frame: the model over the data, beside its loss contours, loss curve or reliability."""

import math
from functools import lru_cache

import numpy as np

from core import Objective, sigmoid, with_intercept
from core.arrays import Array
from core.calibration import reliability
from scenes.kit import colours, data_space, judging, weight_space
from scenes.kit.axis import Axis
from scenes.kit.data import load
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.landscape import landscape
from scenes.kit.plot import Plot
from scenes.kit.training import SOLVERS, ending, play
from scenes.kit.words import count, figures, number
from scenes.playground.model import Settings, Trained, prepare


def draw(s: Settings) -> Frame:
    data = load(s)
    if not data.fittable:
        return data_space.nothing_to_fit(data, s, *judging.MARKS)
    trained = prepare(s)
    bar = play(s.step, trained.run.steps, "Pass" if SOLVERS[s.solver].shuffles else "Step")
    right = {"contours": _contours, "curve": _curve, "reliability": _reliability}[s.view]
    marks = judging.marks(data, trained.model(bar.at), probabilities=s.solver != "perceptron")
    note = ending(s.solver, trained.run, trained.objective, s.rate)
    if bar.at < bar.last:
        note = Note(f"{bar.unit} {bar.at} of {bar.last}.", f"How it ends: {note.headline} {note.text}")
    panels = [_model(s, trained, bar.at), right(s, trained, bar.at)]
    return Frame(panels, [*marks, _weights(trained, bar.at)], note, bar)


def _model(s: Settings, trained: Trained, step: int) -> Plot:
    design, scores = trained.design, trained.model(step)
    data, hard = design.data, s.solver == "perceptron"
    plot = data_space.data_plot(data, "Predicted class" if hard else f"Probability of “{data.classes[1]}”", s)
    if hard:
        data_space.heatmap(plot, lambda X: np.where(scores(X) > 0, 0.8, 0.2), data.classes[1])
        plot.hover = lambda x, y: f"Predicts “{data.classes[int(scores(np.array([[x, y]]))[0] > 0)]}”"
    else:
        data_space.heatmap(plot, lambda X: sigmoid(scores(X)), data.classes[1])
    if design.degree == 1:
        line = data_space.straight_boundary(plot, design.scaler.to_raw(trained.weights(step)), colours.INK, 2.5)
    else:
        line = data_space.boundary(plot, scores, colours.INK, 2.5)
    data_space.label_line(plot, line, "boundary" if hard else "p = 0.5")
    shape = "no" if not len(line) else "a straight" if design.degree == 1 else "a curved"
    plot.alt = f"{len(data.y)} points by {' and '.join(data.names)}, shaded by the prediction, with {shape} boundary."
    return plot


def _weights(trained: Trained, step: int) -> Readout:
    weights = trained.weights(step)
    if trained.design.degree == 1:
        b, w1, w2 = (figures(each) for each in trained.design.scaler.to_raw(weights))
        terms = f"{b} + {w1} x₁ + {w2} x₂".replace("+ −", "− ")
        return Readout("Score, in the data's units", terms, width=2.3)
    zeros = np.count_nonzero(weights[1:] == 0)
    label = count(len(weights) - 1, "weight") + (f", {zeros} exactly zero" if zeros else "")
    return Readout(label, f"b = {figures(weights[0])},  ‖w‖ = {figures(math.hypot(*weights[1:]))}", width=2.3)


@lru_cache(32)
def _projected(trained: Trained) -> tuple[Plot, Array]:
    surface, shadow = weight_space.projection(trained.objective, trained.run.path)
    title = f"Loss: a projection from {trained.objective.size} dimensions"
    return weight_space.contour_plot(title, surface), shadow


def _contours(s: Settings, trained: Trained, step: int) -> Plot:
    flat = s.degree == 1
    plot, path = (landscape(trained.design, s.l2, s.l1), trained.run.path[:, 1:]) if flat else _projected(trained)
    plot, colour, solver = plot.copy(), colours.SOLVERS[s.solver], SOLVERS[s.solver]
    plot.label(path[0, 0], path[0, 1], "start", colours.MUTED, "below")
    weight_space.show_path(plot, path, step, colour)
    away = "" if plot.holds(*path[step]) else ", now off the plot"
    plot.key = [(f"━ {solver.title}{away}", colour), weight_space.SHADE_KEY]
    plot.alt = f"Contours of the loss, and the path of {solver.title} over {solver.count(step)}{away}."
    return plot


@lru_cache(32)
def _curves(trained: Trained, mistakes: bool) -> dict[str, Array]:
    data, path = trained.design.data, trained.design.scaler.to_raw(trained.run.path)
    parts = {name: (X, y) for name, (X, y) in (("train", data.training), ("test", data.test)) if len(y)}
    rows = {name: Objective(with_intercept(trained.design.terms(X)), y) for name, (X, y) in parts.items()}
    return {
        name: ((each.scores(path) > 0) != each.y).mean(axis=1) if mistakes else each.loss(path)
        for name, each in rows.items()
    }


def _curve(s: Settings, trained: Trained, step: int) -> Plot:
    solver, hard = SOLVERS[s.solver], s.solver == "perceptron"
    measure = "Share of rows wrong" if hard else "Log-loss"
    x = Axis("Pass over the rows" if solver.shuffles else "Step", -0.02 * solver.max_steps, 1.02 * solver.max_steps)
    y = Axis(measure, 0, 0.7, grid=True) if hard else Axis.powers(measure, -2.2, 1.2)
    plot = Plot(f"{measure} as training goes on", x, y)
    curves = _curves(trained, hard)
    for (name, values), colour in zip(curves.items(), (colours.SOLVERS[s.solver], colours.MUTED), strict=False):
        heights = values if hard else np.clip(np.log10(values + 1e-300), y.low, y.high)
        plot.line(np.arange(step, len(values)), heights[step:], colour, 1.5, opacity=0.2)
        plot.line(
            np.arange(step + 1), heights[: step + 1], colour, dash="dash" if name == "test" else "solid", tag=name
        )
        plot.marker(step, heights[step], colour, 10)
        highest = values[step] >= max(other[step] for other in curves.values())
        plot.label(step, heights[step], name, colour, "above" if highest and (step or name == "test") else "below")
    plot.alt = (
        f"{measure} on the training rows went from {number(curves['train'][0])} to {number(curves['train'][step])}."
    )
    return plot


def _reliability(s: Settings, trained: Trained, step: int) -> Plot:
    data = trained.design.data
    rows, (X, y) = ("test", data.test) if len(data.y) > data.train else ("training", data.training)
    plot = judging.reliability_plot(f"Do the probabilities come true? On {len(y)} {rows} rows")
    if s.solver == "perceptron":
        plot.alt = "The perceptron gives no probabilities,\nso there is nothing to check."
        plot.label(0.5, 0.5, plot.alt, colours.MUTED, "centre")
        return plot
    bins = reliability(y, sigmoid(trained.model(step)(X)), 8)
    judging.show_bins(plot, bins, colours.SOLVERS[s.solver])
    plot.key = [("╌ perfect", colours.MUTED), ("● a bin, with its rows and 95% interval", colours.SOLVERS[s.solver])]
    plot.alt = f"Predicted probabilities miss the observed shares by {number(bins.error)} on average."
    return plot
