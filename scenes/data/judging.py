"""The model on rows that it did not see: the ROC curve with a live threshold, and calibration."""

import numpy as np

from analysis import api
from scenes.data import summary
from scenes.data.result import BINS, Judged, Ranked, Result
from scenes.data.settings import Settings
from scenes.kit import colours, judging
from scenes.kit.axis import Axis
from scenes.kit.frame import Frame, Note, Readout, Sheet
from scenes.kit.plot import Plot
from scenes.kit.words import MISSING, figures, number, percent


def _ranked(result: Result, k: int) -> tuple[Judged, Ranked]:
    if not isinstance(judged := result.judged, Judged):
        raise api.Unusable(judged.message if judged else "The predictions have not been worked out.")
    if (ranked := judged.classes[k]) is None:
        raise api.Unusable("The held-out rows are all on one side, so there is nothing to rank. Hold out more rows.")
    return judged, ranked


def _share(value: float | None) -> str:
    return MISSING if value is None else percent(value, 1)


def threshold(result: Result, s: Settings) -> Frame:
    k = result.focus(s.focus)
    (judged, ranked), event = _ranked(result, k), result.event(k)
    counts = ranked.confusion(s.threshold)
    axes = Axis("False alarms, as a share of non-events", -0.03, 1.03), Axis("Events caught (recall)", -0.03, 1.03)
    roc = Plot(f"ROC curve, on {judged.held_out.method}", *axes, f"The area under it is {number(ranked.auc, 3)}.")
    roc.line([0, 1], [0, 1], colours.MUTED, 1.2, dash="dash", under=True)
    roc.line(ranked.roc[:, 0], ranked.roc[:, 1], colours.INK, 2.2, tag="roc")
    roc.marker(counts.false_positive_rate or 0, counts.recall or 0, colours.ACCENT, 14, tag="now")
    roc.key = [("╌ chance", colours.MUTED), ("● this threshold", colours.ACCENT)]
    shares = {"Recall": counts.recall, "Specificity": counts.specificity, "Precision": counts.precision}
    marks = [Readout(label, _share(value)) for label, value in (shares | {"Accuracy": counts.accuracy}).items()]
    text = (
        f"That catches {counts.true_positives:,.0f} events and misses {counts.false_negatives:,.0f}. It clears "
        f"{counts.true_negatives:,.0f} non-events, and raises a false alarm for {counts.false_positives:,.0f}."
    )
    return Frame(
        [_histograms(ranked, event, s.threshold), roc],
        [summary.event_readout(result, k), Readout("AUC", number(ranked.auc, 3)), *marks],
        Note(f"Call it {summary.short(event, 50)} from a probability of {s.threshold:g}.", text),
    )


def _histograms(ranked: Ranked, event: str, cut: float) -> Plot:
    y = Axis("Share of class (square-root scale)", -1.15, 1.15, ())
    plot = Plot(f"Predictions of {event}", Axis("Predicted probability", -0.02, 1.02), y)
    edges, shares = np.linspace(0, 1, BINS + 1), ranked.histograms / ranked.histograms.sum(axis=1, keepdims=True)
    plot.boxes(cut, y.low, plot.x.high, y.high, colours.ACCENT, 0.07)
    for label, heights in enumerate(np.sqrt(shares / shares.max()) * [[-1], [1]]):
        plot.boxes(edges[:-1] + 0.002, 0, edges[1:] - 0.002, heights, colours.CLASSES[label], 0.9, tag=f"class {label}")
    plot.vertical(cut, colours.ACCENT, 2, tag="threshold")
    plot.handle("threshold", cut, 0.85, "The threshold")
    plot.key = [("▲ events", colours.CLASS_TEXT[1]), ("▼ non-events", colours.CLASS_TEXT[0])]
    plot.key += [(f"in {BINS} bins", colours.MUTED)]
    plot.alt = f"The predicted probabilities of events and of non-events, with the threshold at {cut:g}."
    return plot


def calibration(result: Result, s: Settings) -> Frame:
    k = result.focus(s.focus)
    (judged, ranked), event = _ranked(result, k), result.event(k)
    bins, method = ranked.bins, judged.held_out.method
    top = 1 if bins.high.max() > 0.4 or bins.mean_p.max() > 0.4 else 1.1 * max(bins.high.max(), bins.mean_p.max())
    x, y = (Axis(title, -0.04 * top, 1.04 * top) for title in ("Predicted probability", "Share that were events"))
    plot = Plot(f"Do the probabilities of {event} come true?", x, y)
    plot.line([0, top], [0, top], colours.MUTED, 1.2, dash="dash", under=True)
    judging.show_bins(plot, bins, colours.BLUE, counts=False)
    plot.key = [("╌ perfect", colours.MUTED), ("● a bin, with its 95% Wilson interval", colours.CLASS_TEXT[1])]
    plot.alt = f"Predictions miss the observed shares by {number(100 * bins.error, 1)} percentage points on average."
    rows = [
        [percent(p, 1), f"{cases:,.0f}", percent(rate, 1), f"{percent(low, 1)} to {percent(high, 1)}"]
        for p, cases, rate, low, high in zip(bins.mean_p, bins.count, bins.rate, bins.low, bins.high, strict=True)
    ]
    sheet = Sheet(f"The bins, on {method}", ["Predicted", "Cases", "Observed", "95% interval"], rows)
    whole = ", all classes" * result.softmax
    measures = {f"Log-loss{whole}": judged.measures["log_loss"], f"Brier score{whole}": judged.measures["brier"]}
    marks = [Readout(label, figures(value or 0.0)) for label, value in measures.items()]
    note = Note(plot.alt, "")
    if warnings := [finding for finding in result.findings if finding.kind in _MISLEADING]:
        note = Note("Take care.", warnings[0].message, "warn")
    error = Readout("Calibration error", figures(bins.error))
    return Frame([plot, sheet], [summary.event_readout(result, k), *marks, error], note)


_MISLEADING = ("shifted_probabilities", "separated_folds")
