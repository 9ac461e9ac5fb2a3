"""One threshold, and all that follows it: the boundary, the confusion matrix, the curves and the cost."""

from functools import lru_cache

import numpy as np

from core import logit
from core.arrays import Array, Indices
from core.metrics import Confusion
from core.predictions import reaches
from scenes.kit import colours, data_space
from scenes.kit.axis import Axis
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.judging import unit_square
from scenes.kit.plot import Plot
from scenes.kit.scene import Changes, Drag
from scenes.kit.words import MISSING, count, number, percent
from scenes.threshold.model import METRICS, TESTED, TUNING, Book, Settings, best_cut, book_of, cost_at, tuned_cut

CELLS = ("cleared", "false alarms", "missed", "caught")
"""Numbered by 2 × defaulted + refused."""
FRACTIONS = {
    "mistakes": ((1, 2), (1, 2), "", ""),
    "recall": ((3,), (2, 3), "loans that defaulted", "refused"),
    "precision": ((3,), (1, 3), "refused loans", "defaults"),
    "alarms": ((1,), (0, 1), "loans that were repaid", "refused"),
    "specificity": ((0,), (0, 1), "loans that were repaid", "approved"),
    "accuracy": ((0, 3), (0, 1, 2, 3), "loans", "called right"),
}
"""Each metric's cells above and below the line, then the words for those below and those above."""
CUTS = np.linspace(0, 1, 201)


def share(value: float | None) -> str:
    return MISSING if value is None else percent(value, 1)


def pounds(thousands: float) -> str:
    return f"£{1000 * thousands:,.0f}"


def cut_text(cut: float) -> str:
    return f"{round(cut, 3):g}"


def draw_cut(s: Settings) -> Frame:
    book = book_of(s)
    counts, cells = book.counts(s.cut), (2 * book.test.y + reaches(book.p, s.cut)).astype(int)
    tally = np.bincount(cells, minlength=4)
    readouts = [
        Readout("Cost of the mistakes", pounds(cost_at(s, s.cut)), colours.ACCENT, 1.15),
        Readout("Recall", share(counts.recall)),
        Readout("False alarm rate", share(counts.false_positive_rate)),
        Readout("Precision", share(counts.precision)),
        Readout("Accuracy", share(counts.accuracy)),
    ]
    if s.view == "cost":
        return Frame([_strips(s, book, tally), _costs(s, book)], readouts, _advice(s))
    right = _roc(s, book, counts, tally) if s.view == "roc" else _precision(book, counts)
    return Frame([_plane(s, book, cells), right], readouts, _story(s, tally))


def _story(s: Settings, tally: Indices) -> Note:
    if s.metric == "mistakes":
        return Note(
            f"{count(tally[2], 'default')} missed, {count(tally[1], 'good loan')} refused.",
            f"At {pounds(s.miss)} a miss and {pounds(s.alarm)} a false alarm, that costs {pounds(cost_at(s, s.cut))}. "
            "Recall is the share of defaults that are refused, and the false alarm rate is the share of good loans "
            "that are. Lower the cut, and both rates rise.",
        )
    above, below, among, were = FRACTIONS[s.metric]
    part, whole = tally[list(above)].sum(), tally[list(below)].sum()
    if not whole:
        return Note("Precision is undefined.", "No loan is refused, so there is nothing to divide by.", "warn")
    return Note(
        f"{METRICS[s.metric]} = {part} / {whole} = {percent(part / whole, 1)}.",
        f"A halo marks the {among} ({whole}), and a strong one those that were {were} ({part}). The probabilities "
        "stay as they are: the threshold only changes what is done with them.",
    )


@lru_cache(64)
def _shaded(book: Book) -> Plot:
    plot = data_space.data_plot(book.test, f"{TESTED} test loans, shaded by P(default)")
    data_space.heatmap(plot, book.model.predict_proba, "default")
    return plot


def _plane(s: Settings, book: Book, cells: Indices) -> Plot:
    plot, (above, below, *_) = _shaded(book).copy(), FRACTIONS[s.metric]
    counted = np.isin(cells, above)
    data_space.light_up(plot, book.test.X[np.isin(cells, below) & ~counted], size=15, opacity=0.2)
    data_space.light_up(plot, book.test.X[counted], size=12.5, opacity=0.85)
    plot.key += [("◉ mistakes" if s.metric == "mistakes" else "◉ numerator", colours.INK)]
    plot.key += [("◎ rest of denominator", colours.MUTED)] * (s.metric != "mistakes")
    weights = book.model.parameters - [logit(np.array(s.cut)), 0, 0]
    ends = data_space.straight_boundary(plot, weights, colours.ACCENT, 3)
    data_space.label_line(plot, ends, f"p = {cut_text(s.cut)}", colours.ACCENT)
    plot.caption(plot.x.at(0.9), plot.y.at(0.95), "refuse", colours.CLASS_TEXT[1])
    plot.caption(plot.x.at(0.1), plot.y.at(0.05), "approve", colours.CLASS_TEXT[0])
    x, y = 0.12 * ends[0] + 0.88 * ends[1] if len(ends) else np.full(2, 100.0 * (s.cut > s.balance))
    plot.handle("line", x, y, "The boundary")
    plot.alt = f"{TESTED} loans. The line at p = {cut_text(s.cut)} refuses {np.count_nonzero(cells % 2)} of them."
    return plot


def _roc(s: Settings, book: Book, counts: Confusion, tally: Indices) -> Plot:
    curve, plot = book.curve, unit_square("ROC curve, cost and confusion matrix", "False alarm rate", "Recall")
    plot.key = [(f"━ every threshold; the area under it (AUC) is {number(curve.auc)}", colours.INK)]
    plot.line(curve.false_positive_rate, curve.recall, colours.INK, 2.5, tag="curve")
    x, y = counts.false_positive_rate or 0.0, counts.recall or 0.0
    plot.handle("roc", x, y, "The point on the ROC curve", "")
    left, bottom, wide, tall = np.tile([0.44, 0.73], 2), np.repeat([0.0, 0.22], 2), 0.28, 0.21
    above, below, *_ = FRACTIONS[s.metric]
    for cell, name in enumerate(CELLS):
        x0, y0 = left[cell], bottom[cell]
        shade = 0.12 + 0.03 * round(15 * tally[cell] / TESTED)  # in steps, so that most moves need not redraw it
        plot.boxes(x0, y0, x0 + wide, y0 + tall, colours.CLASSES[cell // 2], shade)
        if cell in below:
            ink, width = (colours.INK, 2.5) if cell in above else (colours.MUTED, 1)
            plot.line(x0 + wide * np.array([0, 1, 1, 0, 0]), y0 + tall * np.array([0, 0, 1, 1, 0]), ink, width)
        plot.label(x0 + wide / 2, y0 + 0.7 * tall, str(tally[cell]), side="centre", backed=False)
        plot.caption(x0 + wide / 2, y0 + 0.3 * tall, name, colours.INK)
    _cost_bar(plot, s, book, tally)
    plot.caption(0.58, 0.48, "approved")
    plot.caption(0.87, 0.48, "refused")
    plot.caption(0.43, 0.105, "● repaid", colours.CLASS_TEXT[0], "left")
    plot.caption(0.43, 0.325, "◆ defaulted", colours.CLASS_TEXT[1], "left")
    listed = ", ".join(f"{rows} {name}" for rows, name in zip(tally, CELLS, strict=True))
    plot.alt = f"The ROC curve, with recall {percent(y)} at a false alarm rate of {percent(x)}. Loans: {listed}."
    return plot


def _cost_bar(plot: Plot, s: Settings, book: Book, tally: Indices) -> None:
    """Misses, then false alarms, along a track as long as the worst threshold's cost."""
    costs = np.cumsum([0, s.miss * tally[2], s.alarm * tally[1]])
    start, middle, end = 0.44 + 0.57 * costs / book.curve.costs(s.alarm, s.miss).max()
    plot.boxes(start, 0.55, 1.01, 0.6, colours.GRID)
    plot.boxes(start, 0.55, middle, 0.6, colours.BLUE)
    plot.boxes(middle, 0.55, end, 0.6, colours.ORANGE)
    plot.caption(0.725, 0.645, "cost: misses + false alarms")


def _precision(book: Book, counts: Confusion) -> Plot:
    curve, rate = book.curve, book.test.y.mean()
    plot = unit_square("Precision against recall", "Recall: share of defaults refused", "Precision")
    plot.key = [(f"━ every threshold; the average precision is {number(curve.average_precision)}", colours.INK)]
    plot.line(curve.recall, curve.precision, colours.INK, 2.5, tag="curve")
    plot.horizontal(rate, colours.MUTED, 1.2, dash="dash")
    plot.caption(0.25, rate + 0.04, "refusing at random")
    precision = curve.precision[0] if counts.precision is None else counts.precision
    plot.handle("precision", counts.recall or 0.0, precision, "The point on the precision-recall curve", "")
    plot.alt = f"Precision is {share(counts.precision)} at a recall of {share(counts.recall)}."
    return plot


def _strips(s: Settings, book: Book, tally: Indices) -> Plot:
    """Each loan at its probability, in its class's strip. Heights are random, only to spread the points."""
    plot = Plot("The test loans, by their probability", Axis("P(default)", -0.04, 1.04), Axis("", -1, 1, ()))
    plot.key = data_space.class_key(book.test)
    heights = np.random.RandomState(0).uniform(0.06, 0.74, TESTED) * (2 * book.test.y - 1)
    for label, name in enumerate(book.test.classes):
        rows = book.test.y == label
        plot.scatter(book.p[rows], heights[rows], name, data_space.class_marker(label, 6.5))
    plot.boxes([-1, s.cut], [0, -1], [s.cut, 2], [1, 0], colours.ALERT, 0.1)
    plot.horizontal(0, colours.FAINT, 1)
    plot.vertical(s.cut, colours.ACCENT, 3)
    plot.label(-0.04, 0.87, f"{tally[2]} missed × {pounds(s.miss)}", colours.ALERT, "right")
    plot.label(1.04, -0.87, f"{count(tally[1], 'false alarm')} × {pounds(s.alarm)}", colours.ALERT, "left")
    plot.handle("cut", s.cut, 0, "The threshold")
    plot.alt = f"{tally[2]} defaults lie below the threshold, and {tally[1]} repaid loans at or above it."
    return plot


def _costs(s: Settings, book: Book) -> Plot:
    at = np.searchsorted(-book.curve.thresholds, -CUTS, side="right") - 1
    misses = s.miss * (book.curve.true_positives[-1] - book.curve.true_positives[at])
    total = book.curve.costs(s.alarm, s.miss)[at]
    # The cost sliders move the scale, so it is a share of the worst cost, and the readout has the pounds.
    up = Axis("Cost (100% at the worst threshold)", 0, 1.12, tuple((v / 4, percent(v / 4)) for v in range(5)))
    plot, worst = Plot("What each threshold costs on the test loans", Axis("Threshold", -0.04, 1.04), up), total.max()
    plot.band(CUTS, 0, misses / worst, colours.BLUE, 0.3)
    plot.band(CUTS, misses / worst, total / worst, colours.ORANGE, 0.3)
    plot.line(CUTS, total / worst, colours.INK, 2.5, tag="cost")
    plot.key = [("lower band: misses", colours.CLASS_TEXT[1]), ("upper band: false alarms", colours.CLASS_TEXT[0])]
    plot.vertical(best_cut(s), colours.TEAL, 2, dash="dash", tag="best")
    plot.label(best_cut(s), 1.05, f"from the costs: {number(best_cut(s))}", colours.TEAL, "right")
    plot.vertical(tuned_cut(s), colours.MUTED, 1.5, dash="dot", tag="tuned")
    plot.label(tuned_cut(s), 0.95, f"tuned on other loans: {number(tuned_cut(s))}", colours.MUTED, "right")
    plot.handle("cut", s.cut, cost_at(s, s.cut) / worst, "The threshold on the cost curve", "")
    plot.alt = f"Cost by threshold. Yours costs {pounds(cost_at(s, s.cut))}."
    return plot


def _advice(s: Settings) -> Note:
    return Note(
        f"The costs say cut at {s.alarm:g} / ({s.alarm:g} + {s.miss:g}) = {number(best_cut(s))}.",
        f"On the test loans that costs {pounds(cost_at(s, best_cut(s)))}; a cut tuned on {TUNING:,} other loans costs "
        f"{pounds(cost_at(s, tuned_cut(s)))}. Do not pick this curve's lowest dip: it is partly luck, and would "
        "flatter the result.",
    )


def _line(s: Settings, drag: Drag) -> Changes:
    return {"cut": float(book_of(s).model.predict_proba([[drag.x, drag.y]])[0])}


def _along(s: Settings, drag: Drag, x: Array, y: Array) -> Changes:
    return {"cut": min(float(book_of(s).curve.thresholds[np.hypot(x - drag.x, y - drag.y).argmin()]), 1.0)}


GESTURES = {
    "line": _line,
    "roc": lambda s, drag: _along(s, drag, book_of(s).curve.false_positive_rate, book_of(s).curve.recall),
    "precision": lambda s, drag: _along(s, drag, book_of(s).curve.recall, book_of(s).curve.precision),
    "cut": lambda _, drag: {"cut": drag.x},
}
