"""The views of a fitted model: its probe, its mistakes, its sigmoid and its rivals."""

import numpy as np

from core import sigmoid
from core.discriminant import lda
from core.metrics import confusion_matrix
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.clouds import ring
from scenes.kit.data import Data
from scenes.kit.data_space import light_up, straight_boundary
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import count, figures, number, percent
from scenes.softmax.learning import gradient, network
from scenes.softmax.model import RIVALS, Model, Settings, fitted, load, marks
from scenes.softmax.regions import named, regions

_LONGEST = 8
"""The score that fills its half of the probe's panel."""


def draw(s: Settings) -> Frame:
    data = load(s)
    if s.view == "gradient":
        return gradient(s, data)
    views = {"probe": _probe, "confusion": _confusion, "two": _two, "others": _others, "network": network}
    return views[s.view](s, data, fitted(data, s.l2))


def _probe(s: Settings, data: Data, model: Model) -> Frame:
    z, p, classes = model.scores(s.probe) + s.shift, model.probabilities(s.probe), len(data.classes)
    ticks = [(-0.65 + at / (2 * _LONGEST), number(at, 0)) for at in (-5, 0, 5)] + [(0, "0"), (0.5, "0.5"), (1, "1")]
    up = Axis("", 0.45 - classes, 0.95, tuple((-k, named(data, k)) for k in range(classes)))
    bars = Plot("At the probe: scores become probabilities", Axis("", -1.2, 1.4, tuple(ticks), grid=True), up)
    bars.layout, bars.width = {"margin": {"l": 5.8 if data.real else 2.8}}, 0.82
    bars.key = [("raise e to each score, then divide by the sum", colours.MUTED)]
    bars.alt = f"The scores are {', '.join(map(number, z))}, and the probabilities {', '.join(map(number, p))}."
    bars.segments([-0.65, 0], up.low, [-0.65, 0], 0.45, colours.MUTED, 1.2)
    for at, words in ((-0.65, "score z"), (-0.13, "→"), (0.5, "probability p")):
        bars.caption(at, 0.7, words, colours.INK)
    for k, end in enumerate(-0.65 + np.clip(z, -_LONGEST, _LONGEST) / (2 * _LONGEST)):
        bars.boxes(-0.65, -k - 0.26, end, -k + 0.26, colours.CLASSES[k], 0.55, tag=f"score {k}")
        bars.boxes(0, -k - 0.26, p[k], -k + 0.26, colours.CLASSES[k], 0.95, tag=f"probability {k}")
        bars.label(-0.65, -k, number(z[k], 1), colours.CLASS_TEXT[k], "left" if z[k] > 0 else "right", backed=False)
        bars.label(p[k], -k, number(p[k]), colours.CLASS_TEXT[k], "right", backed=False)
    readouts = [Readout(f"P({named(data, k)})", number(p[k], 3), colours.CLASS_TEXT[k]) for k in range(classes)]
    first, second = np.argsort(-z)[:2]
    leader, lead = data.classes[first], z[first] - z[second]
    headline = f"{leader} leads {data.classes[second]} by {number(lead)} in score."
    text = f"So it is exp({number(lead)}) = {figures(np.exp(lead), 2)} times as likely. "
    if s.shift:
        text += f"Adding {number(s.shift, 1)} to every score keeps the gaps, so no probability has moved."
    elif np.linalg.norm((data.training[0] - s.probe) / [axis.span for axis in data.axes], axis=1).min() > 0.15:
        text += "No training row is near the probe, and the model cannot tell: it has no class for “none of these”."
    else:
        text += "Only the gaps between scores matter. Drag the probe onto a border: there the two leading scores tie."
    left = regions(data, model, "Each class's colour, mixed by its probability", s)
    return Frame([left, bars], [*readouts, Readout("Their sum", number(p.sum(), 3))], Note(headline, text))


def _confusion(s: Settings, data: Data, model: Model) -> Frame:
    (X, y), places = data.test, np.arange(len(data.classes))
    p = model.probabilities(X)
    counts = confusion_matrix(y, p)
    left = regions(data, model, "Test rows, with a halo on each mistake", test=True)
    light_up(left, X[p.argmax(axis=1) != y], colours.ALERT, opacity=0.4)
    ticks = tuple((k, named(data, k)) for k in range(len(places)))
    across = Axis("Likeliest class", -0.5, len(places) - 0.5, ticks)
    right = Plot("The confusion matrix", across, Axis("True class", across.high, across.low, ticks))
    right.layout = {"margin": {"l": 7.2 if data.real else 4.2}}
    right.key = [("the diagonal is right", colours.MUTED), ("■ mistakes", colours.ALERT)]
    right.alt = f"Counts by true class, then by likeliest class: {counts.tolist()}."
    for (true, said), rows in np.ndenumerate(counts):
        if rows:
            share, agree = rows / counts[true].sum(), true == said
            shade = (colours.CLASSES[true], 0.5 * share) if agree else (colours.ALERT, 0.1 + 0.4 * share)
            right.boxes(said - 0.47, true - 0.47, said + 0.47, true + 0.47, *shade)
            right.label(said, true, str(rows), side="centre", backed=False)
    wrong = counts - np.diag(counts.diagonal())
    true, said = np.unravel_index(wrong.argmax(), wrong.shape)
    text = "Each row of the matrix is a true class, and each column is the class that the model found likeliest. "
    if wrong.any():
        text += f"The commonest mistake is to take {data.classes[true]} for {data.classes[said]}: "
        text += f"{count(wrong.max(), 'time')}."
    loss, accuracy = marks(model, X, y)
    readouts = [
        Readout("Train log-loss", number(marks(model, *data.training)[0], 3)),
        Readout("Test log-loss", number(loss, 3)),
        Readout(f"Guessing: log {len(places)}", number(np.log(len(places)), 3), colours.MUTED),
        Readout("Test accuracy", percent(accuracy, 1)),
    ]
    return Frame([left, right], readouts, Note(f"{counts.trace()} of {len(y)} test rows are right.", text))


def _two(s: Settings, data: Data, model: Model) -> Frame:
    (X, y), (zero, one) = data.training, data.classes[:2]
    left = regions(data, model, f"{one} against {zero}: one straight line", s)
    straight_boundary(left, model.weights[1] - model.weights[0], colours.INK, 1.5, dash="dash")
    across, up = Axis(f"Score of {one} − score of {zero}", -10, 10), Axis(f"P({one})", -0.05, 1.05, grid=True)
    right = Plot("The gap between two scores is log-odds", across, up)
    right.key = [("━ the sigmoid", colours.INK), ("• training rows, by softmax", colours.MUTED)]
    right.line(across.points(81), sigmoid(across.points(81)), colours.INK, 2, under=True)
    gaps, chances = np.diff(model.scores(X)[:, :2])[:, 0], model.probabilities(X)[:, 1]
    for k in range(len(data.classes)):
        right.dots(gaps[y == k], chances[y == k], colours.CLASSES[k], 6, opacity=0.7, tag="rows")
    gap, p = float(np.diff(model.scores(s.probe)[:2])[0]), model.probabilities(s.probe)
    at = across.clip(gap)
    right.line([at, at], [p[1], sigmoid(gap)], colours.ACCENT, 2)
    right.marker(at, sigmoid(gap), colours.ACCENT, 15, hollow=True)
    right.marker(at, p[1], colours.ACCENT, 12, tag="probe")
    right.label(at, p[1], "probe", colours.ACCENT, "right")
    right.alt = f"At the probe the sigmoid gives {number(sigmoid(gap))}, and softmax {number(p[1])}."
    readouts = [
        Readout("Gap in score", number(gap)),
        Readout("σ(gap)", number(sigmoid(gap), 3)),
        Readout(f"{one}'s share of the two", number(p[1] / p[:2].sum(), 3)),
        Readout(f"P({one})", number(p[1], 3), colours.ACCENT),
        Readout("P(any other class)", number(p[2:].sum(), 3), colours.MUTED),
    ]
    if len(data.classes) == 2:
        text = "Every row lies on the curve. The two sets of weights act only through their difference, which is the "
        note = Note("With two classes, softmax is the sigmoid.", f"{text}one set of the earlier lessons.", "good")
    else:
        text = f"The other classes take {percent(p[2:].sum())} at the probe, and the sigmoid splits the rest. So rows "
        text += "lie on the curve where no third class is likely, and under it elsewhere."
        note = Note("Between any two classes, it is the sigmoid.", text)
    return Frame([left, right], readouts, note)


def _others(s: Settings, data: Data, model: Model) -> Frame:
    rival, name, classes = fitted(data, s.l2, s.rival), RIVALS[s.rival], len(data.classes)
    left = regions(data, model, "Softmax: all classes fitted together", s)
    (loss, accuracy), (rival_loss, rival_accuracy) = marks(model, *data.test), marks(rival, *data.test)
    if rival.apart:
        right = regions(data, rival, "One-vs-rest: each class fitted alone", s)
        right.key = [("╍ where a class's own model says 0.5", colours.MUTED)]
        for k, weights in enumerate(rival.weights):
            straight_boundary(right, weights, colours.CLASS_TEXT[k], 1.8, dash="dash", tag=f"alone {k}")
        headline = f"At the probe, {classes} separate sigmoids add up to {number(rival.claimed(s.probe))}."
        text = "Each asks “this class or not?”, and nothing makes them agree, so one-vs-rest divides by their sum. A "
        text += "class between two others is hard for it: no line cuts that class from the rest."
    else:
        right = regions(data, rival, "LDA: a Gaussian cloud for each class", s)
        right.key = [("◯ each cloud, at two standard deviations", colours.MUTED)]
        _clouds(right, data)
        headline = "LDA is a softmax of linear scores too."
        text = "Linear discriminant analysis gets its weights another way: it fits clouds of one shape, and applies "
        text += "Bayes' rule. Where the classes really are such clouds, the two nearly agree."
    short, ink = (name.lower(), colours.PLUM) if rival.apart else (name, colours.MODELS["lda"])
    best = model.probabilities(s.probe).argmax()
    both = [number(each.probabilities(s.probe)[best]) for each in (model, rival)]
    readouts = [
        Readout("Test accuracy, softmax", percent(accuracy, 1)),
        Readout(f"Accuracy, {short}", percent(rival_accuracy, 1), ink),
        Readout("Test log-loss, softmax", number(loss, 3)),
        Readout(f"Log-loss, {short}", number(rival_loss, 3), ink),
        Readout(f"P({data.classes[best]}), by each model", " and ".join(both), colours.ACCENT, 1.3),
    ]
    return Frame([left, right], readouts, Note(headline, text))


def _clouds(plot: Plot, data: Data) -> None:
    clouds = lda(*data.training)
    for k, mean in enumerate(clouds.means):
        x, y = ring(mean, clouds.covariances[k], 2)
        plot.line(x, y, colours.CLASS_TEXT[k], 1.8, tag=f"cloud {k}")
