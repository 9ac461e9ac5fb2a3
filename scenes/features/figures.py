"""The model over its data, beside its marks at every degree or the weights of its terms."""

from functools import lru_cache

import numpy as np

from core import Status
from core.arrays import Array
from core.features import polynomial_names, polynomial_terms
from scenes.features.grid import draw_grid
from scenes.features.lift import draw_lift
from scenes.features.model import DEGREES, Model, Settings, prepare, sweep
from scenes.kit import colours, data_space, drawing, judging
from scenes.kit.axis import Axis
from scenes.kit.data import Data, load
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.scene import Changes, Drag
from scenes.kit.words import count, figures, number, percent

TRAIN, TEST = colours.MUTED, colours.CRIMSON
CLEARLY = 1.25
"""A test log-loss this many times the lowest is called worse."""


def draw(s: Settings) -> Frame:
    if s.view == "grid":
        return draw_grid(s)
    data = load(s)
    if not data.fittable:
        return data_space.nothing_to_fit(data, s, *judging.MARKS)
    if s.view == "lift":
        return draw_lift(s)
    model = prepare(s)
    readouts = [
        *judging.marks(data, model.scores, probabilities=model.settled),
        Readout(count(len(model.names), "weight"), f"‖w‖ = {figures(model.length)}", width=1.2),
    ]
    right = _terms(s, model) if s.view == "terms" else _against_degree(s)
    return Frame([_model(s, model), right], readouts, _story(s, model))


@lru_cache(32)
def _with_truth(data: Data) -> Plot:
    plot = data_space.data_plot(data, "")
    if truth := data.truth:
        data_space.boundary(plot, lambda X: truth(X) - 0.5, colours.TRUTH, 1.5, dash="dash", tag="truth")
        plot.key.append(("╌ truth", colours.TRUTH))
    return plot


def _model(s: Settings, model: Model) -> Plot:
    data = model.design.data
    plot = data_space.data_plot(data, "", s) if s.data == "drawn" else _with_truth(data).copy()
    plot.title = f"Degree {s.degree}: " + (
        f"probability of “{data.classes[1]}”" if model.settled else "where the solver stopped"
    )
    data_space.show_model(plot, data, model.scores, label="")
    plot.key.append(("━ p = 0.5", colours.INK))
    plot.alt = f"{len(data.y)} points, shaded by the prediction of a polynomial of degree {s.degree}."
    return plot


def _against_degree(s: Settings) -> Plot:
    models, is_loss = sweep(s), s.view == "loss"
    x = Axis("Polynomial degree", 0.5, 8.5, tuple((degree, str(degree)) for degree in DEGREES))
    marks = np.array([model.marks[0 if is_loss else 1] for model in models])
    if is_loss:
        y, heights = Axis.powers("Log-loss (lower is better)", -3, 1.6), np.log10(np.clip(marks, 10**-2.9, 10**1.5))
    else:
        y, heights = Axis("Accuracy (%)", 20, 109, grid=True), np.maximum(100 * marks, 20)
    plot = Plot(f"{'Log-loss' if is_loss else 'Accuracy'} at every degree", x, y)
    plot.key = [("╌ training rows", TRAIN), ("━ test rows, which the fit never saw", TEST)]
    for name, status in (("separated", Status.SEPARATED), ("diverged", None)):
        failed = [
            each.design.degree
            for each in models
            if not each.settled and (each.status is Status.SEPARATED) == (status is not None)
        ]
        if failed:
            at = np.array(failed)
            plot.boxes(at - 0.5, y.low, at + 0.5, y.high, colours.OCHRE if status else colours.ALERT, 0.1, tag=name)
            plot.label(float(np.median(at)), y.at(0.2 if status else 0.3), name, colours.MUTED, "centre")
    plot.vertical(s.degree, colours.ACCENT, 1.5, opacity=0.5)
    for values, name, colour in zip(heights.T, ("train", "test"), (TRAIN, TEST), strict=True):
        known = np.flatnonzero(np.isfinite(values))
        if len(known):
            joined = known[:-1][np.diff(known) == 1]
            dash = "dash" if name == "train" else "solid"
            plot.segments(joined + 1, values[joined], joined + 2, values[joined + 1], colour, 2.2, dash=dash)
            plot.dots(known + 1, values[known], colour, 8, tag=name)
            plot.label(
                known[-1] + 1, values[known[-1]], name, colour, "above" if (name == "test") == is_loss else "below"
            )
    plot.handle("degree", s.degree, y.at(0.06), "The degree")
    shown = ", ".join(number(value) for value in marks[:, 1])
    plot.alt = f"{plot.title}. On the test rows, from degree 1 to 8: {shown}."
    return plot


def _terms(s: Settings, model: Model) -> Plot:
    """A square for each term, placed by its powers of x₁ and x₂."""
    axes = [
        Axis(f"Power of {name}", -0.6, high, tuple(enumerate(["1", *polynomial_names([name], DEGREES[-1])])))
        for name, high in (("x₁", 11.6), ("x₂", 8.6))
    ]
    plot = Plot("The weight of each term" + " (standardized)" * s.standardize, axes[0], axes[1], equal=True)
    plot.key = [
        ("■ positive", colours.CLASS_TEXT[1]),
        ("□ negative", colours.CLASS_TEXT[0]),
        ("area shows size", TRAIN),
    ]
    powers = [(term.count(0), term.count(1)) for term in polynomial_terms(2, DEGREES[-1])]
    w, names = model.weights[1:], model.names
    (x, y), later = np.array(powers[: len(w)]).T, np.array(powers[len(w) :]).reshape(-1, 2)
    plot.boxes(x - 0.47, y - 0.47, x + 0.47, y + 0.47, colours.GRID)
    if len(later):
        plot.dots(later[:, 0], later[:, 1], colours.FAINT, 3)
    half = 0.42 * np.sqrt(np.abs(w) / (np.abs(w).max() or 1))
    for label, chosen in enumerate((w < 0, w > 0)):
        if chosen.any():
            across, up = _squares(x[chosen], y[chosen], half[chosen])
            plot.area(across, up, colours.CLASSES[label], 0.9 if label else 0.25, tag=("negative", "positive")[label])
            plot.line(across, up, colours.CLASSES[label], 1.8)
    plot.caption(0, 0, "b")
    largest = [f"{names[j]}:  {figures(w[j])}" for j in np.argsort(-np.abs(w))[:5]]
    plot.label(11.5, 6.3, "\n".join(["Largest weights", *largest, f"and b = {figures(model.weights[0])}"]), side="left")
    told = {place: f"Weight of {name} = {figures(each)}" for place, name, each in zip(powers, names, w, strict=False)}
    plot.hover = lambda x, y: told.get((round(x), round(y)), "No weight here")
    plot.alt = f"The weights of {len(w)} terms. The largest are {'; '.join(largest)}."
    return plot


def _squares(x: Array, y: Array, half: Array) -> Array:
    corners = np.array([[-1, 1, 1, -1, -1, np.nan], [-1, -1, 1, 1, -1, np.nan]])
    return (np.array([x, y])[:, :, None] + half[:, None] * corners[:, None]).reshape(2, -1)


def _story(s: Settings, model: Model) -> Note:
    if model.status is Status.SEPARATED:
        text = (
            "At this degree a curve splits the training rows, so longer weights always lower the loss. The boundary "
            "is where the solver stopped, and its log-loss would mean nothing. Add a little penalty."
        )
        return Note("Separated: there is no best fit.", text, "warn")
    if not model.settled:
        text = (
            f"Plain Newton overshot, and ‖w‖ is now {figures(model.length)}. These weights minimize nothing. "
            "Switch off plain Newton, under “How it is fitted”, to see the real fit."
        )
        return Note("A diverged solver, not an overfit.", text, "bad")
    if s.view == "terms":
        text = (
            f"The score is b plus {len(model.names)} terms, each times its weight. The square at x₁² and x₂ stands for "
            "x₁²·x₂, and each degree adds a diagonal. Positive weights push towards "
            f"“{model.design.data.classes[1]}”."
        )
        return Note("Curved in x, and still linear in w." if s.degree > 1 else "Two terms draw only a line.", text)
    if np.isnan(model.test_loss):
        return Note("Every row trains the model.", "With no test rows, nothing here can reveal an overfit.")
    best = min((each for each in sweep(s) if each.settled), key=lambda each: each.test_loss)
    now, there = number(model.test_loss, 3), f"{number(best.test_loss, 3)} at degree {best.design.degree}"
    right = f"It gets {percent(model.test_accuracy)} of the test rows right"
    # A separated fit has no log-loss to compare with, but its accuracy can still show that a curve is needed.
    keenest = max(sweep(s)[s.degree - 1 :], key=lambda each: each.test_accuracy)
    if not keenest.settled and keenest.test_accuracy > model.test_accuracy + 0.1:
        text = f"{right}, against {percent(keenest.test_accuracy)} at degree {keenest.design.degree}. Raise the degree."
        return Note("Underfit: the model is too stiff.", text, "warn")
    if model.test_loss < CLEARLY * best.test_loss:
        rival = "No other degree has a lower one" if model is best else f"The lowest is {there}"
        return Note("About the best degree for these rows.", f"{right}, with a log-loss of {now}. {rival}.", "good")
    if s.degree < best.design.degree:
        text = f"{right}, with a log-loss of {now}, against {there}. Raise the degree, so that it can bend."
        return Note("Underfit: the model is too stiff.", text, "warn")
    text = (
        f"Training log-loss is {number(model.marks[0, 0], 3)}, but test log-loss is up to {now}, from {there}. "
        f"{right}. Log-loss also counts how sure its mistakes are."
    )
    return Note("Overfit: it has learnt the noise.", text, "warn")


def _slide(s: Settings, drag: Drag) -> Changes:
    return {"degree": s.degree + drag.steps}


GESTURES = {**drawing.GESTURES, "degree": _slide}
