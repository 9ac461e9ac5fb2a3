"""When defaults are rare: the remedies side by side, and a change in the share that default."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core import fit, metrics, sigmoid
from core.calibration import Reliability, reliability
from core.prior import correct_prior
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.judging import reliability_plot, show_bins
from scenes.kit.multiples import Diagram, small_diagrams
from scenes.kit.plot import Plot
from scenes.kit.words import number, percent
from scenes.threshold.cut import share
from scenes.threshold.model import FRESH, TRAINING, Book, Settings, book_of

BINS = 8
_DEFAULTED = "Share that defaulted"
REMEDIES = {
    "plain": ("Do nothing", colours.MUTED),
    "moved": ("Move the cut", colours.INK),
    "weighted": ("Weight the classes", colours.CRIMSON),
    "undone": ("Weight, then correct b", colours.TEAL),
    "spoilt": ("Correct b, unweighted", colours.OCHRE),
}


@dataclass(frozen=True, eq=False)
class Outcome:
    """A model and a cut, judged on fresh loans."""

    cut: float
    counts: metrics.Confusion
    bins: Reliability

    @property
    def mean_p(self) -> float:
        return float(np.average(self.bins.mean_p, weights=self.bins.count))

    @property
    def rate(self) -> float:
        return float(np.average(self.bins.rate, weights=self.bins.count))


def _outcome(y: np.ndarray, p: np.ndarray, cut: float) -> Outcome:
    return Outcome(cut, metrics.confusion(y, p, cut), reliability(y, p, BINS))


@lru_cache(64)
def remedies(book: Book) -> dict[str, Outcome]:
    rows, fresh, rate = book.training, book.fresh(book.balance), float(book.training.y.mean())
    weighted = fit(rows.X, rows.y, class_weight="balanced")
    ways = {
        "plain": (book.model, 0.5),
        "moved": (book.model, rate),
        "weighted": (weighted, 0.5),
        "undone": (correct_prior(weighted, rate), rate),
        "spoilt": (correct_prior(book.model, rate, fitted=0.5), rate),
    }
    return {name: _outcome(fresh.y, model.predict_proba(fresh.X), cut) for name, (model, cut) in ways.items()}


def draw_imbalance(s: Settings) -> Frame:
    book = book_of(s)
    every = remedies(book)
    plain, moved, weighted = every["plain"], every["moved"], every["weighted"]
    diagrams = [Diagram(*REMEDIES[name], own.bins, own.cut) for name, own in every.items() if name != "plain"]
    plot = small_diagrams("What each remedy does to calibration", diagrams, 2, _DEFAULTED)
    plot.key = [("calibrated is on the diagonal", colours.MUTED), ("┊ the cut", colours.MUTED)]
    rows = [
        [
            Cell(text, REMEDIES[name][1])
            for text in (
                REMEDIES[name][0],
                number(own.cut),
                share(own.counts.recall),
                share(own.counts.precision),
                number(own.mean_p, 3),
            )
        ]
        for name, own in every.items()
    ]
    caption = (
        "Weighting makes the two classes count equally in the loss. Correcting b adds the log prior ratio, which "
        "takes the odds from even back to the training share. It nearly undoes weighting, and spoils a plain fit."
    )
    title = f"On {FRESH:,} fresh loans, of which {percent(plain.rate, 1)} default"
    sheet = Sheet(title, ["Remedy", "Cut", "Recall", "Precision", "Mean p"], rows, caption)
    readouts = [
        Readout("Training: mean p, share", f"{training_mean(book):.3f}, {book.training.y.mean():.3f}", width=1.1),
        Readout("Calibration error: plain", number(plain.bins.error, 3), width=1.1),
        *(
            Readout(label, number(every[name].bins.error, 3), REMEDIES[name][1])
            for name, label in (
                ("weighted", "Weighted"),
                ("undone", "Weighted, corrected"),
                ("spoilt", "Only corrected"),
            )
        ),
    ]
    text = (
        f"Moving the cut takes recall from {share(plain.counts.recall)} to {share(moved.counts.recall)}, and leaves "
        f"every p alone. Class weights give {share(weighted.counts.recall)}, and predict that "
        f"{percent(weighted.mean_p)} will default, where {percent(plain.rate)} do."
    )
    return Frame([plot, sheet], readouts, Note("Imbalance does not distort the probabilities.", text))


def training_mean(book: Book) -> float:
    return float(book.model.predict_proba(book.training.X).mean())


def shifted(s: Settings) -> tuple[Outcome, Outcome, float]:
    """The old model on the later loans, the same with its intercept corrected, and the correction."""
    book = book_of(s)
    fresh, corrected = book.fresh(s.later), correct_prior(book.model, s.later)
    old, new = (_outcome(fresh.y, model.predict_proba(fresh.X), 0.5) for model in (book.model, corrected))
    return old, new, corrected.intercept - book.model.intercept


def draw_shift(s: Settings) -> Frame:
    (old, new, shift), rate = shifted(s), book_of(s).training.y.mean()
    key = [("╌ as fitted", colours.CRIMSON), ("━ with b corrected", colours.TEAL)]
    z = np.linspace(-7, 7, 71)
    curves = Plot(
        "The correction slides the sigmoid", Axis("Score z, as fitted", -7, 7), Axis("P(default)", -0.04, 1.04)
    )
    curves.line(z, sigmoid(z), colours.CRIMSON, 2.5, dash="dash")
    curves.line(z, sigmoid(z + shift), colours.TEAL, 2.5, tag="corrected")
    curves.arrow(0, 0.5, -shift, 0.5)
    curves.label(max(0, -shift), 0.5, f"b {'−' if shift < 0 else '+'} {number(abs(shift))}", side="right")
    curves.key, curves.alt = key, f"The intercept moves by {number(shift)}, and the weights stay."
    diagram = reliability_plot(f"Reliability on {FRESH:,} later loans", up=_DEFAULTED)
    for own, name, colour, at in ((old, "as fitted", colours.CRIMSON, 2), (new, "corrected", colours.TEAL, 5)):
        show_bins(diagram, own.bins, colour, counts=False)
        at = min(at, len(own.bins.rate) - 1)
        leftward = (own is old) == (shift > 0)
        diagram.label(own.bins.mean_p[at], own.bins.rate[at], name, colour, "left" if leftward else "right")
    diagram.key = [("● bins, with 95% intervals", colours.MUTED), ("╌ calibrated", colours.MUTED)]
    diagram.alt = f"Calibration error: {number(old.bins.error, 3)} as fitted, {number(new.bins.error, 3)} corrected."
    readouts = [
        Readout("Later loans that default", percent(old.rate, 1), width=1.1),
        Readout("Mean p, as fitted", percent(old.mean_p, 1), colours.CRIMSON),
        Readout("Mean p, corrected", percent(new.mean_p, 1), colours.TEAL),
        Readout("Calibration error, as fitted", number(old.bins.error, 3), colours.CRIMSON, 1.2),
        Readout("Corrected", number(new.bins.error, 3), colours.TEAL, 0.7),
    ]
    text = (
        f"The model learnt from {TRAINING:,} loans, of which {percent(rate)} defaulted. Now {percent(s.later)} do, "
        f"though each class looks as it did. Adding the log of the ratio of those odds, {number(shift)}, to b mends "
        "the probabilities with no refit."
    )
    return Frame([curves, diagram], readouts, Note("A new base rate moves only the intercept.", text))
