"""The five views."""

import numpy as np

from core import LOGIT, sigmoid
from core.arrays import Array
from scenes.boundary.model import LONGEST, Settings, base_rate, best_fit, marks_of, row_losses
from scenes.boundary.plane import plane, show_doubt, surface, true_plane
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.data import Data, load
from scenes.kit.data_space import light_up, line_ends, linear, nothing_to_fit
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import count, figures, number, percent

Shown = tuple[Plot, Plot, Note]
_MARKS = ("Your log-loss", "Best possible", "Your accuracy", "Your test log-loss")
_WORST = 5
_MOST_DOTS = 400
_TIE = 0.0005
"""Losses this close look the same in the readouts."""


def draw(s: Settings) -> Frame:
    data = load(s)
    if not data.fittable:
        return nothing_to_fit(data, s, *_MARKS)
    views = {"game": _game, "rows": _rows, "length": _length, "surface": _surface, "truth": _truth}
    left, right, note = views[s.view](s, data)
    if not len(line_ends(left, s.weights)):
        note = _no_line(s)
    loss, accuracy = marks_of(data, s.weights)
    readouts = [
        Readout(_MARKS[0], number(loss, 3), colours.ACCENT),
        Readout(_MARKS[1], "no minimum" if best_fit(data) is None else number(_least(data), 3)),
        Readout(_MARKS[2], percent(accuracy, 1)),
        Readout(_MARKS[3], number(marks_of(data, s.weights, test=True)[0], 3), colours.MUTED),
        Readout("Your score z", _score(*s.weights), width=2),
    ]
    return Frame([left, right], readouts, note)


def _game(s: Settings, data: Data) -> Shown:
    left, best = plane(s, data, f"Your model's probability of “{data.classes[1]}”"), best_fit(data)
    yours, least = marks_of(data, s.weights)[0], _least(data)
    names = ("You", "Optimizer", "Base rate", "Coin flip")
    losses = np.array([yours, least, marks_of(data, base_rate(data))[0], np.log(2)])
    up = Axis("", -3.6, 0.6, tuple((-place, name) for place, name in enumerate(names)))
    bars = Plot("Mean log-loss: shorter is better", Axis("Mean log-loss", 0, 1, grid=True), up)
    bars.layout, bars.width = {"margin": {"l": 5.4}}, 0.78
    bars.alt = f"Your loss is {number(yours, 3)}, against the optimizer's {number(least, 3)}."
    bars.key = [("▮ loss that you can still remove", colours.ACCENT)]
    bars.boxes(0, -0.26, min(yours, least), 0.26, colours.ACCENT, 0.3)
    bars.boxes(min(yours, least), -0.26, min(yours, 1), 0.26, colours.ACCENT, 0.9, tag="gap")
    bars.boxes(0, -1.26, least, -0.74, colours.INK, 0.8, tag="least")
    bars.boxes(0, [-2.26, -3.26], losses[2:], [-1.74, -2.74], colours.FAINT)
    bars.line([least, least], [-1.26, 0.45], colours.INK, 1.5, dash="dash")
    bars.label(min(yours, 1), 0, number(yours, 3) + " →" * (yours > 1), colours.ACCENT, "right")
    bars.caption(least + 0.03, -1, "as near 0 as it likes" if best is None else number(least, 3), colours.INK, "right")
    for place, rate in ((2, data.training[1].mean()), (3, 0.5)):
        bars.caption(losses[place] + 0.03, -place, number(losses[place], 3), side="right")
        bars.caption(0.02, -place - 0.42, f"says {percent(rate)} for every row", side="right")
    return left, bars, _verdict(s, data, yours - least)


def _verdict(s: Settings, data: Data, gap: float) -> Note:
    best = best_fit(data)
    if best is None:
        text = "Some line puts no row on the wrong side. Find it, then raise ‖w‖: the loss falls for ever."
        return Note("Separated: there is no best fit.", text, "warn")
    if gap < _TIE:
        text = "No weights do better on these rows, so a tie is the most that anyone can get."
        return Note("You have matched the optimizer.", f"{text} Its score is z = {_score(*best)}.", "good")
    headline = f"You are {number(gap, 3)} above the best possible loss."
    if s.best:
        accuracy = percent(marks_of(data, best)[1], 1)
        text = f"The best fit is z = {_score(*best)}, with ‖w‖ = {np.hypot(*best[1:]):.2f}."
        useless = marks_of(data, base_rate(data))[0] - _least(data) < 0.01
        text += (
            f" Its accuracy is {accuracy}."
            + " Its loss is hardly below the base rate's: no line suits these rows." * useless
        )
        return Note(headline, text)
    lengths, losses = _along_length(s, data)
    if losses.argmin() and losses.min() < marks_of(data, s.weights)[0] - 0.6 * gap:
        change = "timid: lengthen" if lengths[losses.argmin()] > s.norm else "sure: shorten"
        return Note(headline, f"Most of that gap is confidence, not position. Your model is too {change} the arrow w.")
    text = "Log-loss is the model's mean surprise at the labels. Slide and turn the line to part the classes, with the "
    return Note(headline, f"{text}arrow w pointing at “{data.classes[1]}”.")


def _rows(s: Settings, data: Data) -> Shown:
    left = plane(s, data, "A larger halo is a larger loss")
    (X, y), (z, losses) = data.training, row_losses(data, s.weights)
    worst = np.argsort(-losses)[:_MOST_DOTS]
    sizes = np.digitize(losses[worst], [0.35, np.log(2), 1.5, 3])
    for size in range(1, 5):
        light_up(left, X[worst[sizes == size]], colours.ALERT, 8 + 5.5 * size, 0.28)
    right = Plot(
        "Each row's loss, from its score", Axis("Score z", -8, 8), Axis("The row's loss", -0.3, 6.3, grid=True)
    )
    right.alt = f"Loss grows with distance on the wrong side of the line. The largest is {number(losses.max())}."
    right.key = [("rows beyond the scale sit on its edge", colours.MUTED)]
    right.boxes(-8, np.log(2), 8, 6.3, colours.ALERT, 0.06)
    right.vertical(0, colours.ACCENT, 2)
    right.caption(0.2, 4.3, "your line", colours.ACCENT, "right")
    right.caption(7.8, np.log(2) + 0.3, "wrong side ↑", colours.ALERT, "left")
    scores, shown = right.x.points(65), np.union1d(worst[:50], np.arange(min(len(y), _MOST_DOTS)))
    for label, name in enumerate(data.classes):
        rows = shown[y[shown] == label]
        right.line(scores, LOGIT.loss(scores, label), colours.CLASSES[label], 1.5, opacity=0.6)
        place = np.clip(z[rows], -8, 8), np.minimum(losses[rows], 6.2)
        right.dots(*place, colours.CLASSES[label], 8, opacity=0.85, tag=f"class {label}")
        words = f"{colours.GLYPHS[label]} {name}"
        right.caption(5.2 - 10.4 * label, 5.8, words, colours.CLASS_TEXT[label], "right" if label else "left")
    wrong, few = int(((z > 0) != y).sum()), min(_WORST, len(y))
    share = percent(losses[worst[:few]].sum() / max(losses.sum(), 1e-300))
    text = (
        f"A row's loss is small when it is far on its own side, {np.log(2):.2f} on the line, and grows without limit "
        f"on the wrong side. Your line has {count(wrong, 'row')} there. Your log-loss is the mean of all these heights."
    )
    return left, right, Note(f"The worst {few} of {len(y)} rows carry {share} of the loss.", text)


def _length(s: Settings, data: Data) -> Shown:
    left, (loss, accuracy) = plane(s, data, "A longer w makes a narrower band of doubt"), marks_of(data, s.weights)
    show_doubt(left, s)
    up = Axis("Log-loss, and share of rows wrong", 0, 1.2, grid=True)
    right = Plot("The same line, at every length of w", Axis("Length ‖w‖", 0, LONGEST), up)
    right.key = [
        ("━ mean log-loss", colours.INK),
        (f"╍ {percent(1 - accuracy, 1)} wrong, at any length", colours.OCHRE),
    ]
    lengths, losses = _along_length(s, data)
    lowest = losses.argmin()
    right.alt = f"Accuracy is the same at every length. The loss is least near ‖w‖ = {lengths[lowest]:.1f}."
    right.horizontal(1 - accuracy, colours.OCHRE, 2, dash="dash", tag="wrong")
    right.line(lengths, losses, colours.INK, 2.5, tag="loss")
    if 0 < lowest < len(lengths) - 1:
        right.marker(lengths[lowest], losses[lowest], hollow=True)
        right.label(lengths[lowest], losses[lowest] + 0.03, "least loss")
    right.handle("length", s.norm, loss, "The length of w", "")
    width = figures(2 * np.log(9) / s.norm, 2) if s.norm else ""
    text = (
        f"Scaling w and b together leaves every row on its side, and changes only how sure the model is: p now goes "
        f"from 0.1 to 0.9 in {width} units. Accuracy cannot see that. Log-loss can."
    )
    return left, right, Note("The length ‖w‖ sets the confidence.", text)


def _surface(s: Settings, data: Data) -> Shown:
    left, right = plane(s, data, "From above: every level is a straight line"), surface(s, data)
    left.width = 0.85
    show_doubt(left, s)
    text = (
        "It is one sigmoid, drawn out sideways. The arrow w points straight uphill, and ‖w‖ sets how steep the hill "
        "is. The rows sit at their labels, 0 and 1, and a good fit passes close to them."
    )
    return left, right, Note("The surface curves, and the boundary does not.", text)


def _truth(s: Settings, data: Data) -> Shown:
    across, up = Axis("True probability", -0.04, 1.04), Axis("Your probability", -0.04, 1.04)
    right = Plot("Your probability against the true one", across, up, width=0.85)
    right.line([0, 1], [0, 1], colours.TRUTH, 2, dash="dash")
    if data.truth is None:
        right.alt = "Empty, since these points have no known truth."
        right.label(0.5, 0.5, "No true probabilities\nto compare with", colours.MUTED, "centre")
        text = "Only simulated rows come with the probabilities that made them. Pick another data set to see those."
        return plane(s, data, "Your model"), right, Note("Drawn points have no known truth.", text)
    X = data.training[0]
    true, yours = data.truth(X), sigmoid(linear(s.weights)(X))
    miss = number(float(np.abs(yours - true).mean()), 3)
    right.alt = f"Your probabilities are {miss} from the true ones, on average."
    right.key = [("● yours", colours.ACCENT), ("╍ equal to the truth", colours.TRUTH)]
    if s.best and (best := best_fit(data)) is not None:
        right.dots(true[:_MOST_DOTS], sigmoid(linear(best)(X[:_MOST_DOTS])), colours.INK, 4, tag="best")
        right.key.append(("• best fit", colours.INK))
    right.dots(true[:_MOST_DOTS], yours[:_MOST_DOTS], colours.ACCENT, 7, opacity=0.55, tag="yours")
    text = (
        "These rows are simulated: each label is a coin toss at the row's true probability. So rows can fall on the "
        "wrong side of even the true boundary, and the best fit to them is not quite the truth."
    )
    if best_fit(data) is None:
        text = "These rows are simulated, so we know the probability behind each label. Here a line can part them all."
    return true_plane(s, data), right, Note(f"Your probabilities are off by {miss} on average.", text)


def _no_line(s: Settings) -> Note:
    if s.norm:
        return Note("Your line is outside the plot.", "Drag the handle to fetch it, or move b towards 0.", "warn")
    text = (
        f"Every row gets the score b = {number(s.b)}. That is the log-odds: the odds are exp(b) = "
        f"{figures(np.exp(s.b))} to 1, and the probability is {figures(sigmoid(s.b))}."
    )
    return Note("With w = 0 there is no line.", text)


def _along_length(s: Settings, data: Data) -> tuple[Array, Array]:
    """Lengths of w, and the mean loss of the same line at each."""
    (X, y), lengths = data.training, np.linspace(0, LONGEST**0.5, 48) ** 2
    return lengths, LOGIT.loss(np.outer(lengths / (s.norm or 1), linear(s.weights)(X)), y).mean(axis=1)


def _least(data: Data) -> float:
    best = best_fit(data)
    return 0.0 if best is None else marks_of(data, best)[0]


def _score(b: float, w1: float, w2: float) -> str:
    terms = (f"{'−' if w < 0 else '+'} {abs(w):.2f} {name}" for w, name in ((w1, "x₁"), (w2, "x₂")))
    return " ".join([number(b), *terms])
