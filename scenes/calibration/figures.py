"""The frames: reliability diagrams, the table of scores, the truth row by row, and what a penalty does."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from core import metrics
from core.arrays import Array
from core.calibration import Reliability
from scenes.calibration.model import (
    JUDGES,
    MODELS,
    NAMES,
    PLATT_ROWS,
    Marks,
    Pool,
    Settings,
    Study,
    judged_rows,
    marks,
    penalized,
    predictor,
    separated,
    study_of,
)
from scenes.calibration.rules import draw_rules
from scenes.kit import colours, data_space
from scenes.kit.axis import Axis
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.judging import reliability_plot, show_bins
from scenes.kit.multiples import Diagram, small_diagrams
from scenes.kit.plot import Plot
from scenes.kit.scene import Changes, Drag
from scenes.kit.words import number, percent

INKS = colours.MODELS | {"map": colours.MODELS["l2"], "base": colours.BROWN, "truth": colours.TRUTH}
MOST_DOTS, ENOUGH_ROWS = 400, 500
POWERS = np.linspace(-3, 1, 17)
_ABOUT = {
    "truth": "The truth is the formula that the labels were drawn from.",
    "mle": "The MLE is plain logistic regression, fitted by maximum likelihood.",
    "map": "MAP is logistic regression with a penalty, which shrinks the weights.",
    "tree": "The tree cuts the plane into boxes, and reports each box's share of class 1 in training.",
    "svm": "An SVM gives a score and no probability. Here the score is simply put through σ.",
    "platt": f"Platt scaling is a logistic regression on the SVM's score, fitted on {PLATT_ROWS} other rows.",
    "base": "This model ignores the features, and always says the training rows' share of class 1.",
}
_SEPARATED = Note(
    "Separated: there is no MLE.",
    "A line splits the training rows, so its probabilities only tell where the solver stopped. Raise the noise.",
    "warn",
)


def draw(s: Settings) -> Frame:
    if s.view == "rules":
        return draw_rules(s)
    study = study_of(s)
    if not study.fittable:
        return data_space.nothing_to_fit(study.data, s, "Log-loss", "Brier score", "Calibration error")
    if s.view == "penalty":
        frame = _penalty(s)
    elif s.view == "truth":
        frame = _truth(s)
    else:
        every = {name: marks(s, name) for name in NAMES}
        panels = [_diagram(s, every[s.model]), (_multiples if s.view == "models" else _table)(s, every)]
        frame = Frame(panels, _readouts(every[s.model], every["truth"]), _verdict(s, every[s.model], every["truth"]))
    return replace(frame, note=_SEPARATED) if (s.model == "mle" or s.view == "penalty") and separated(s) else frame


def _rows(s: Settings) -> str:
    return f"{judged_rows(s):,} {JUDGES[s.judge].lower()} rows"


def _readouts(own: Marks, truth: Marks) -> list[Readout]:
    return [
        Readout("Calibration error", number(own.bins.error, 3)),
        Readout("The truth's error", number(truth.bins.error, 3), colours.TRUTH),
        Readout("Log-loss", number(own.log_loss, 3)),
        Readout("The truth's log-loss", number(truth.log_loss, 3), colours.TRUTH),
        Readout("Brier score", number(own.brier, 3)),
        Readout("Mean p, actual share", f"{number(own.p.mean())}, {number(own.y.mean())}", width=1.1),
    ]


def _verdict(s: Settings, own: Marks, truth: Marks) -> Note:
    about, gap = _ABOUT[s.model], f"Its bins miss the diagonal by {number(own.bins.error, 3)} on average"
    if s.judge == "train" and s.model != "truth":
        return Note("These rows flatter a model fitted to them.", f"{about} {gap}. Now judge by fresh rows.", "warn")
    if len(own.y) < ENOUGH_ROWS:
        luck = f"and on these {len(own.y)} rows the true probabilities miss by {number(truth.bins.error, 3)}."
        luck = "all of it by chance." if s.model == "truth" else luck
        return Note("Few rows: mind the intervals.", f"{about} {gap}, {luck}", "warn")
    losses = f"its log-loss is {number(own.log_loss, 3)}, against the truth's {number(truth.log_loss, 3)}."
    if s.model == "truth":
        losses = "that is chance alone."
    elif math.isinf(own.log_loss):
        losses = "one sure prediction that fails makes its log-loss infinite."
    if own.bins.error > truth.bins.error + 0.025:
        return Note("Not to be trusted here.", f"{about} {gap}, and {losses}", "bad")
    if not own.log_loss < truth.log_loss + 0.05:
        return Note("Near the diagonal, yet a poor forecast.", f"{about} {gap}, but {losses}", "warn")
    return Note("Well calibrated here.", f"{about} {gap}, and {losses}", "good")


def _diagram(s: Settings, own: Marks) -> Plot:
    plot, bins = reliability_plot(f"{NAMES[s.model]}, on {_rows(s)}"), own.bins
    # Bins hold consecutive rows of the ranking, so their counts say which rows are in each.
    true_rate = np.add.reduceat(own.truth[own.p.argsort()], bins.count.cumsum() - bins.count) / bins.count
    plot.segments(bins.mean_p - 0.028, true_rate, bins.mean_p + 0.028, true_rate, colours.TRUTH, 3, tag="truth")
    show_bins(plot, bins, INKS[s.model], counts=False)
    _counts(plot, bins, every=s.judge != "fresh")
    plot.key = [
        ("● bin, 95% interval", INKS[s.model]),
        ("━ its true rate", colours.TRUTH),
        ("▮ its rows", colours.MUTED),
    ]
    pairs = (f"{number(p)} predicted, {number(rate)} seen" for p, rate in zip(bins.mean_p, bins.rate, strict=True))
    plot.alt = f"Reliability diagram of {plot.title}: {'; '.join(pairs)}."

    def nearest_bin(x: float, _: float) -> str:
        at = np.abs(bins.mean_p - x).argmin()
        return f"{bins.count[at]:,} rows: predicted {number(bins.mean_p[at])}, seen {number(bins.rate[at])}"

    plot.hover = nearest_bin
    return plot


def _counts(plot: Plot, bins: Reliability, every: bool) -> None:
    """A bar under each bin. Labels slow the slider of fresh rows, so there only the longest and shortest have one."""
    plot.y, clear = replace(plot.y, low=-0.26, ticks=tuple((k / 5, f"{k / 5:g}") for k in range(6))), -1.0
    tops = plot.y.low + 0.01 + 0.12 * bins.count / bins.count.max()
    plot.boxes(bins.mean_p - 0.028, plot.y.low, bins.mean_p + 0.028, tops, colours.MUTED, 0.5, tag="counts")
    plot.shapes[-1]["fillrule"] = "nonzero"  # close bins overlap
    for at in range(len(tops)) if every else sorted({bins.count.argmin(), bins.count.argmax()}):
        words = f"{bins.count[at]:,}"
        half = 0.0105 * len(words) + 0.005
        x = min(max(bins.mean_p[at], half - 0.035), 1.035 - half)
        if x - half > clear:
            plot.label(x, tops[at] + 0.045, words, colours.MUTED, "centre", backed=False)
            clear = x + half


def _multiples(s: Settings, every: dict[str, Marks]) -> Plot:
    diagrams = [Diagram(label, INKS[name], every[name].bins, chosen=name == s.model) for name, label in MODELS.items()]
    plot = small_diagrams("Six models, on the same rows", diagrams, 3)
    plot.key = [("a calibrated model lies on the diagonal; shading is the gap", colours.MUTED)]
    return plot


def _table(s: Settings, every: dict[str, Marks]) -> Sheet:
    lines = [(name, label, every[name]) for name, label in NAMES.items()]
    if s.judge != "train":
        lines.append(("tree", "Tree, on its training rows", marks(replace(s, judge="train"), "tree")))
    rows = [
        [
            Cell(text, INKS[name], bold=own is every[s.model])
            for text in (label, number(own.log_loss, 3), number(own.brier, 3), number(own.bins.error, 3))
        ]
        for name, label, own in lines
    ]
    caption = "Lower is better. The Brier score is the mean of (y − p)². The calibration error is the mean gap."
    return Sheet(f"Scores on {_rows(s)}", ["Model", "Log-loss", "Brier", "Calibration error"], rows, caption)


def _row_by_row(title: str, across: str, up: str, x: Array, y: Array, colour: str) -> Plot:
    plot = reliability_plot(title, across, up)
    plot.dots(x[:MOST_DOTS], y[:MOST_DOTS], colour, 6, opacity=0.55, tag="rows")
    plot.key = [(f"● {min(len(x), MOST_DOTS)} rows", colour), ("╌ where the two agree", colours.MUTED)]
    plot.alt = f"{up} against {across}. They differ by {number(np.abs(x - y).mean(), 3)} on average."
    return plot


def probed(s: Settings) -> tuple[float, float]:
    """What the model says at the probe, and the truth there."""
    said, true = (float(predictor(s, name)(np.array([[s.x, s.y]]))[0]) for name in (s.model, "truth"))
    return said, true


@lru_cache(16)
def _true_contours(study: Study) -> Plot:
    plot = Plot("", study.data.axes[0], study.data.axes[1], equal=True)
    x, y = np.meshgrid(plot.x.points(64), plot.y.points(64))
    truth = study.truth(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
    plot.contours(truth, [0.1, 0.9], colours.TRUTH, 1)
    plot.contours(truth, [0.5], colours.TRUTH, 2.5)
    plot.key = [("━ true p = 0.1, 0.5 (thick) and 0.9", colours.TRUTH), ("bluer is likelier", colours.CLASS_TEXT[1])]
    return plot


def _truth(s: Settings) -> Frame:
    own, name, (said, true), study = marks(s, s.model), NAMES[s.model], probed(s), study_of(s)
    rows = _row_by_row(f"{name}, row by row", "True probability", "Predicted", own.truth, own.p, INKS[s.model])
    rows.marker(true, said, colours.ACCENT, 13, tag="probe")
    rows.label(true, said, "probe", colours.ACCENT, "right")
    plane = _true_contours(study).copy()
    plane.title = f"{name}: probability of “{study.data.classes[1]}”"
    data_space.heatmap(plane, predictor(s, s.model), study.data.classes[1])
    plane.handle("probe", s.x, s.y, "The probe")
    plane.alt = f"At the probe, the model says {number(said)} and the truth is {number(true)}."
    gaps = np.abs(own.p - own.truth)
    readouts = [
        Readout("At the probe, it says", number(said), colours.ACCENT),
        Readout("The truth there", number(true), colours.TRUTH),
        Readout("Mean distance from the truth", number(gaps.mean(), 3), width=1.3),
        Readout("Calibration error", number(own.bins.error, 3)),
    ]
    headline = f"Of {_rows(s)}, {percent((gaps < 0.1).mean())} are within 0.1 of the truth."
    text = f"{_ABOUT[s.model]} Only simulated data allows this check. Bins can hide errors that cancel."
    return Frame([rows, plane], readouts, Note(headline, text))


@lru_cache(8)
def _sweep(study: Study, intercept: bool, pool: Pool) -> list[Array]:
    return [penalized(study, 10**power, intercept)(pool.X) for power in POWERS]


@lru_cache(64)
def _losses(study: Study, intercept: bool, pool: Pool, rows: int) -> Array:
    return np.array([metrics.log_loss(pool.y[:rows], p[:rows]) for p in _sweep(study, intercept, pool)])


def _penalty(s: Settings) -> Frame:
    study, plain, shrunk = study_of(s), marks(s, "mle"), marks(s, "map")
    rows = _row_by_row("The same rows, by both models", "MLE's p", "MAP's p", plain.p, shrunk.p, INKS["map"])
    centre = 0.5 if s.intercept else study.data.training[1].mean()
    rows.horizontal(centre, colours.BROWN, 1.5, dash="dot")
    rows.label(0.88, centre, "one half" if s.intercept else "base rate", colours.BROWN, "below")
    curve = Plot(f"Log-loss on {_rows(s)}", Axis.powers("Penalty strength λ", -3.1, 1.1), Axis("Log-loss", 0, 0.8))
    curve.line(POWERS, _losses(study, s.intercept, study.pools[s.judge], judged_rows(s)), INKS["map"], 2.5, tag="map")
    curve.key = [("━ MAP", INKS["map"]), ("╌ MLE, with no penalty", INKS["mle"])]
    if math.isfinite(plain.log_loss):
        curve.horizontal(plain.log_loss, INKS["mle"], 1.5, dash="dash", tag="mle")
        curve.label(0.7, plain.log_loss, "MLE", side="below")
    curve.handle("strength", math.log10(s.strength), shrunk.log_loss, "The penalty's strength")
    curve.alt = f"Log-loss is {number(shrunk.log_loss, 3)} with the penalty, and {number(plain.log_loss, 3)} without."
    readouts = [
        Readout(f"{MODELS[name]}: {label}", number(value, 3), INKS[name], width)
        for name, own in (("mle", plain), ("map", shrunk))
        for label, value, width in (("log-loss", own.log_loss, 1), ("calibration error", own.bins.error, 1.3))
    ]
    text = (
        f"MAP is the fit with the penalty (λ/2)‖w‖². It pulls the probabilities towards {number(centre)}: the highest "
        f"is {number(shrunk.p.max())}, and the MLE's is {number(plain.p.max())}. That helps only an overconfident fit."
    )
    if shrunk.log_loss > plain.log_loss:
        return Frame([rows, curve], readouts, Note("On these rows the penalty does harm.", text, "warn"))
    return Frame([rows, curve], readouts, Note("On these rows the penalty helps.", text, "good"))


def _probe(_: Settings, drag: Drag) -> Changes:
    return {"x": drag.x, "y": drag.y}


def _strength(_: Settings, drag: Drag) -> Changes:
    return {"strength": 10 ** min(drag.x, 1)}


def _report(_: Settings, drag: Drag) -> Changes:
    return {"report": drag.x}


GESTURES = {"probe": _probe, "strength": _strength, "report": _report}
