"""The five views."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from core import LINKS, LOGIT, sigmoid
from core.arrays import Array
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.data_space import class_key, class_marker, nothing_to_fit
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.plot import Dash, Plot
from scenes.kit.words import figures, number
from scenes.sigmoid.chain import chain
from scenes.sigmoid.model import (
    LAUNCH,
    STORIES,
    Settings,
    case_of,
    chance,
    fitted,
    outside,
    p_is,
    rows_of,
    separated,
    straight_line,
)

_CURVE = 121
_LINKS: dict[str, tuple[str, Dash, str]] = {
    "logit": (colours.INK, "solid", "log(p / (1 − p))"),
    "probit": (colours.TEAL, "dash", "Φ⁻¹(p)"),
    "cloglog": (colours.CRIMSON, "dot", "log(−log(1 − p))"),
}


def draw(s: Settings) -> Frame:
    data = rows_of(s)
    if s.view in ("line", "links") and not data.fittable:
        return nothing_to_fit(data, s, "Feature x", "Probability p")
    return {"case": _case, "odds": _odds, "slope": _slope, "line": _line, "links": _links}[s.view](s, data)


def _case(s: Settings, data: Data) -> Frame:
    story, case = STORIES[s.data], case_of(s)
    plot = _curve_plot(s, data, "The sigmoid turns the score into a probability")
    plot.line([plot.x.low, case.x], [case.p, case.p], colours.ACCENT, 1.2, dash="dash", under=True)
    plot.line([case.x, case.x], [case.p, case.y], colours.ACCENT, 3, opacity=0.55, tag="miss")
    plot.marker(case.x, case.y, colours.CLASS_TEXT[case.y], 17, hollow=True)
    plot.key.append(("○ the case's outcome", colours.MUTED))
    readouts = [
        Readout("Feature x", story.at(case.x), colours.ACCENT),
        Readout("→ Log-odds z", number(case.z)),
        Readout("→ Odds", f"{figures(case.odds)} to 1", width=1.2),
        Readout("→ Probability p", chance(case.p)),
        Readout("→ Loss", figures(case.loss)),
        Readout("Mean loss of all rows", number(_mean_loss(data, "logit", np.array([s.b, s.w])), 3), colours.MUTED),
    ]
    given = chance(case.p if case.y else 1 - case.p)
    loss = f"What happened (“{data.classes[case.y]}”) was given {given}. The loss is minus the log of that"
    note = Note(
        f"At {story.at(case.x)}, {p_is(case.p)}.",
        f"The score z is the log of the odds, and the odds are p against 1 − p. {loss}: {figures(case.loss)}. "
        "The more the outcome surprises the model, the larger the loss.",
    )
    if outside(data, case.x):
        note = Note(
            f"At {story.at(case.x)}, {p_is(case.p)}, by extrapolation.",
            f"The rows run only from {data.X.min():g} to {story.at(data.X.max())}, so out here you are trusting the "
            f"curve's shape. {loss}: {figures(case.loss)}.",
            "warn",
        )
    if separated(data):
        note = replace(
            note, text=f"{loss}. One cut separates these rows, so a steeper curve always fits better.", tone="warn"
        )
    return Frame([plot, chain(s)], readouts, note)


def _odds(s: Settings, data: Data) -> Frame:
    story, case, after, factor = STORIES[s.data], case_of(s), case_of(s, s.x + 1), figures(math.exp(s.w))
    across, step = data.axes[0], story.one_more.capitalize()
    up = Axis("Log-odds z", -1.15 * story.reach, 1.15 * story.reach, grid=True)
    line = Plot(f"{step} adds w to the log-odds", across, up, f"A straight line of slope {s.w:g}.")
    line.key = [("━ z = b + w·x", colours.INK), ("z = 0 is even odds", colours.MUTED)]
    x = across.points(_CURVE)
    _shade_sides(line, x, s.b + s.w * x, 0)
    line.line(x[[0, -1]], s.b + s.w * x[[0, -1]], colours.INK, 2.5, tag="curve")
    line.line([case.x, after.x, after.x], [case.z, case.z, after.z], colours.ACCENT, 2.5, tag="step")
    line.label(after.x, (case.z + after.z) / 2, f"{s.w:+g}".replace("-", "−"), colours.ACCENT, "right")
    line.marker(0, s.b, tag="intercept")
    line.label(0.2, s.b - 0.9, f"intercept: log-odds of {number(s.b)} at x = 0", side="right")
    line.handle("case", case.x, case.z, "The case", "")

    bars = Plot(f"… and multiplies the odds by exp(w) = {factor}", across, Axis("Odds, p / (1 − p)", 0, 12, grid=True))
    bars.alt = f"Bars one unit apart, each {factor} times as tall as the last."
    bars.key = [("▮ the case, and one unit more", colours.ACCENT), ("tall bars run off the top", colours.MUTED)]
    at = case.x + np.arange(math.ceil(across.low - case.x), math.floor(across.high - case.x) + 1)
    bars.boxes(at - 0.36, 0, at + 0.36, np.minimum(np.exp(s.b + s.w * at), 13), colours.CONTOUR, 0.4, tag="bars")
    pair = np.array([case.x, after.x])
    bars.boxes(pair - 0.36, 0, pair + 0.36, np.minimum([case.odds, after.odds], 13), colours.ACCENT, 0.5, tag="pair")
    bars.line(x, np.minimum(np.exp(s.b + s.w * x), 30), colours.INK, 2, tag="curve")
    top = min(max(case.odds, after.odds) + 0.9, 11.3)
    change = f"{figures(case.odds)} × {factor} = {figures(after.odds)}"
    bars.label(across.clip(case.x + 0.5), top, change, colours.ACCENT, "left" if s.w > 0 else "right")
    bars.handle("case", case.x, case.odds, "The case", "")
    readouts = [
        Readout("Feature x", f"{case.x:g} → {after.x:g}", colours.ACCENT, 0.8),
        Readout("Log-odds: add w", f"{number(case.z)} → {number(after.z)}"),
        Readout("Odds: multiply by exp(w)", f"{figures(case.odds)} → {figures(after.odds)}", width=1.4),
        Readout("Probability: no fixed rule", f"{chance(case.p)} → {chance(after.p)}", width=1.2),
    ]
    zero = case_of(s, 0)
    text = (
        f"That factor is the odds ratio. The intercept b = {number(s.b)} is the log-odds at {story.at(0)}, not the "
        f"odds: those are exp(b) = {figures(zero.odds)} to 1, a probability of {chance(zero.p)}."
    )
    return Frame([line, bars], readouts, Note(f"{step} multiplies the odds by {factor}, wherever you start.", text))


def _slope(s: Settings, data: Data) -> Frame:
    story, case = STORIES[s.data], case_of(s)
    plot = _curve_plot(s, data, "How fast does the probability change here?")
    run = 0.17 * plot.x.span * np.array([-1, 1])
    plot.line(case.x + run, case.p + s.w * case.slope * run, colours.ACCENT, 2.5, tag="tangent")
    plot.key.append(("━ tangent", colours.ACCENT))
    across = Axis("Score z (log-odds)", -story.reach, story.reach)
    ticks = tuple((quarter / 4, f"{quarter / 4:g}") for quarter in range(5))
    bell = Plot("The sigmoid and its derivative", across, Axis("σ(z), and its slope", -0.14, 1.14, ticks, grid=True))
    bell.alt = f"The derivative is a bell with a peak of 1/4 at 0. At the case it is {figures(case.slope)}."
    bell.key = [("σ(z) = 1 / (1 + exp(−z))", colours.INK), ("σ′(z) = p(1 − p)", colours.TEAL)]
    z = across.points(_CURVE)
    bell.band(z, 0, LOGIT.curvature(z), colours.TEAL)
    bell.line(z, LOGIT.curvature(z), colours.TEAL, 2.5, tag="derivative")
    bell.line(z, sigmoid(z), colours.INK, 2.5, tag="curve")
    bell.caption(across.at(0.85), 1.06, "σ(z)", colours.INK)
    bell.caption(0, -0.07, "σ′ peaks at 1/4, where z = 0", colours.TEAL)
    bell.line([case.z, case.z], [0, case.p], colours.ACCENT, 1.2, dash="dash")
    bell.marker(case.z, case.p, colours.ACCENT)
    bell.marker(case.z, case.slope, colours.ACCENT, tag="slope")
    readouts = [
        Readout("Feature x", story.at(case.x), colours.ACCENT),
        Readout("Probability p", chance(case.p)),
        Readout("Slope by z: p(1 − p)", figures(case.slope), colours.TEAL),
        Readout("Slope by x: w·p(1 − p)", figures(s.w * case.slope), colours.ACCENT),
        Readout("Steepest: w / 4", figures(s.w / 4)),
    ]
    text = (
        f"It is steepest where p = 0.5, at {story.at(round(-s.b / s.w, 1) + 0.0)}, and flat where the model is sure. "
        f"So {story.one_more} never changes p by more than |w| / 4 = {figures(abs(s.w) / 4)}."
        if s.w
        else "With w = 0 the feature does not count, and every case gets the same probability."
    )
    return Frame([plot, bell], readouts, Note(f"The curve's slope here is {figures(s.w * case.slope)}.", text))


def _line(s: Settings, data: Data) -> Frame:
    story, case, (start, slope) = STORIES[s.data], case_of(s), straight_line(data)
    plot, said = _curve_plot(s, data, "A straight line leaves the range 0 to 1", 0.95), start + slope * case.x
    plot.boxes(plot.x.low, [plot.y.low, 1], plot.x.high, [0, plot.y.high], colours.ALERT, 0.08)
    plot.caption(plot.x.at(0.5), 1.75, "above 1: impossible", colours.ALERT)
    plot.caption(plot.x.at(0.5), -0.35, "below 0: impossible", colours.ALERT)
    plot.line(plot.x.points(2), start + slope * plot.x.points(2), colours.OCHRE, 2.5, tag="line")
    plot.line([case.x, case.x], [case.p, said], colours.ACCENT, 1.2, dash="dash")
    plot.marker(case.x, said, colours.OCHRE)
    plot.key.append(("━ straight line", colours.OCHRE))

    def row(x: float, name: str, bold: bool = False) -> list[Cell]:
        value = start + slope * x
        wrong = not 0 <= round(value, 3) <= 1
        line = Cell("✗ " * wrong + number(value, 3), colours.ALERT if wrong else colours.INK, bold)
        return [Cell(name, bold=bold), line, Cell(chance(case_of(s, x).p), bold=bold)]

    rows = [row(case.x, f"The case: {story.at(case.x)}", True), *(row(x, story.at(x)) for x in story.ticks)]
    caption = "The line is fitted to the labels 0 and 1 by least squares. ✗ marks what cannot be a probability."
    sheet = Sheet("What each model says", [data.names[0], "Straight line", "Sigmoid"], rows, caption, 0.8)
    readouts = [
        Readout("Feature x", story.at(case.x), colours.ACCENT),
        Readout("The straight line says", number(said, 3), colours.OCHRE),
        Readout("The sigmoid says", chance(case.p)),
    ]
    text = "A sloping line must pass 0 and 1 somewhere. So we make the log-odds a line: they can be any number at all."
    if 0 <= round(said, 3) <= 1:
        return Frame([plot, sheet], readouts, Note("Here the line gives a probability. Now drag outwards.", text))
    return Frame(
        [plot, sheet], readouts, Note(f"The line says {number(said, 3)}, which is no probability.", text, "bad")
    )


def _links(s: Settings, data: Data) -> Frame:
    plot = _rows_plot(s, data, "Three links, each fitted to the same rows")
    plot.alt = "The logit, probit and complementary log-log curves lie close together over the rows."
    plot.key = [(f"{mark} {name}", _LINKS[name][0]) for mark, name in zip("━╍┅", _LINKS, strict=True)]
    x, y, columns = plot.x.points(61), int(s.y), []
    readouts = [Readout("Feature x", STORIES[s.data].at(s.x), colours.ACCENT)]
    for name, (colour, dash, formula) in _LINKS.items():
        family, (b, w) = LINKS[name], fitted(data, name)
        z = np.array([b + w * s.x])
        p, loss = float(family.probability(z)[0]), np.nan if separated(data) else _mean_loss(data, name, np.r_[b, w])
        plot.line(x, family.probability(b + w * x), colour, 2.5, dash=dash, tag=name)
        if name == "logit":
            plot.handle("case", s.x, p, "The case")
        readouts.append(Readout(f"p by {name}", chance(p), colour))
        check = [Cell(number(value, 3), bold=name == "logit") for value in (p - y, float(family.slope(z, y)[0]))]
        columns.append([*map(Cell, ("Bernoulli", "b + w·x", formula, figures(b), figures(w), number(loss, 3))), *check])
    names = [
        "Distribution",
        "Predictor z",
        "Link: z =",
        "Fitted b",
        "Fitted w",
        "Mean loss",
        "Case: p − y",
        "Loss's slope",
    ]
    rows = [[Cell(name), *cells] for name, *cells in zip(names, *columns, strict=True)]
    caption = "Only the logit makes the last two lines equal:\nthe slope of the case's loss by z is just p − y."
    sheet = Sheet("Three generalized linear models", ["", *_LINKS], rows, caption, 1.1)
    note = Note(
        "The sigmoid is one choice among several.",
        "A generalized linear model has a distribution for y (Bernoulli: a weighted coin), a linear predictor z, and "
        "a link from p to z. The logit is the canonical link: its z is the coin's own log-odds.",
    )
    if separated(data):
        text = (
            "A steeper curve always fits these rows better. A small penalty on w holds each of the three curves back."
        )
        note = Note("Separated: there is no best fit.", text, "warn")
    return Frame([plot, sheet], readouts, note)


def _mean_loss(data: Data, link: str, weights: Array) -> float:
    return float(LINKS[link].loss(weights[0] + weights[1] * data.X[:, 0], data.y).mean()) if len(data.y) else np.nan


def _curve_plot(s: Settings, data: Data, title: str, margin: float = 0.14) -> Plot:
    """The rows, the sigmoid over them, and the case's handle on the sigmoid."""
    plot, case = _rows_plot(s, data, title, margin), case_of(s)
    plot.alt = f"An S-shaped curve over {len(data.y)} rows. At {STORIES[s.data].at(s.x)} it gives {chance(case.p)}."
    x = plot.x.points(_CURVE)
    if s.view != "line":
        _shade_sides(plot, x, sigmoid(s.b + s.w * x), 0.5)
    plot.line(x, sigmoid(s.b + s.w * x), colours.INK, 2.5, tag="curve")
    plot.hover = lambda x, _: p_is(case_of(s, x).p)
    plot.handle("case", case.x, case.p, "The case")
    return plot


def _shade_sides(plot: Plot, x: Array, height: Array, middle: float) -> None:
    """Blue where class 1 is the likelier, and orange where class 0 is."""
    plot.band(x, middle, np.minimum(height, middle), colours.ORANGE, 0.16)
    plot.band(x, middle, np.maximum(height, middle), colours.BLUE, 0.16)


def _rows_plot(s: Settings, data: Data, title: str, margin: float = 0.14) -> Plot:
    plot = _points(data, margin).copy()
    plot.title = title
    if s.data == "challenger":
        plot.line([LAUNCH, LAUNCH], [0, 1], colours.ALERT, 1.2, dash="dash", under=True, tag="launch")
        plot.caption(LAUNCH + 1, 0.36, f"Challenger,\n{LAUNCH} °F", colours.ALERT, "right")
    return plot


@lru_cache(64)
def _points(data: Data, margin: float) -> Plot:
    ticks = tuple((quarter / 4, f"{quarter / 4:g}") for quarter in range(5))
    up = Axis(f"Probability of “{data.classes[1]}”", -min(margin, 0.7), 1 + margin, ticks, grid=True)
    plot = Plot("", data.axes[0], up, key=class_key(data))
    for label, name in enumerate(data.classes):
        x, rows = np.unique(data.X[data.y == label, 0], return_counts=True)
        marker = class_marker(label, 11 * rows**0.35) | {"opacity": 1}
        plot.scatter(x, np.full(len(x), label), name, marker, [f"rows: {many}" for many in rows])
    if len(data.y):
        starts, ends = np.array([plot.x.low, data.X.max()]), np.array([data.X.min(), plot.x.high])
        plot.boxes(starts, up.low, ends, up.high, colours.FAINT, 0.2, tag="no data")
        widest = (ends - starts).argmax()
        middle = (starts + ends)[widest] / 2
        if (ends - starts)[widest] > 0.35 * plot.x.span:
            plot.caption(middle, up.low + 0.05 * up.span, "no data: extrapolation")
    return plot
