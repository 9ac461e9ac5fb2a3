"""The views of how softmax learns: the gradient over all rows, and one row's part in it."""

import numpy as np

from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.frame import Frame, Note, Play, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import figures, number
from scenes.softmax.model import STEPS, Model, Settings, descent
from scenes.softmax.regions import named, regions

_AHEAD = 3
"""An arrow is as long as this many steps, so that it shows."""


def gradient(s: Settings, data: Data) -> Frame:
    run, step = descent(data, s.rate, s.flip), min(s.step, STEPS)
    W, slope, sign = run.path[step], run.gradient(step), -1 if s.flip else 1
    left = regions(data, run.models[step], "Gradient descent, from all weights at 0")
    across, up = Axis("w₁, standardized", -3.0, 3.0, grid=True), Axis("w₂, standardized", -2.4, 2.4, grid=True)
    right = Plot("Each class has weights of its own", across, up, equal=True)
    right.key = [(f"→ {_AHEAD} times the next step, −η Xᵀ({'Y − P' if s.flip else 'P − Y'}) / n", colours.MUTED)]
    right.alt = f"The classes' weights fan out from zero. After step {step} the loss is {number(run.loss(step))}."
    for k, (x, y) in enumerate(W[1:].T):
        dx, dy = -sign * _AHEAD * s.rate * slope[1:, k]
        right.line(run.path[:, 1, k], run.path[:, 2, k], colours.CLASSES[k], 1.5, opacity=0.3)
        right.dots(run.path[: step + 1, 1, k], run.path[: step + 1, 2, k], colours.CLASSES[k], 6, tag=f"path {k}")
        right.arrow(x, y, x + dx, y + dy, colours.CLASS_TEXT[k], f"step {k}")
        tip = (x + dx, y + dy) if right.holds(x + dx, y + dy) else (across.clip(x), up.clip(y))
        right.label(tip[0], tip[1], named(data, k), colours.CLASS_TEXT[k], "right" if dx > 0 else "left")
    steepest = np.unravel_index(np.abs(slope).argmax(), slope.shape)
    readouts = [
        Readout("Mean log-loss", number(run.loss(step), 3)),
        Readout("At the start", number(run.loss(0), 3), colours.MUTED),
        Readout("Steepest slope, by the formula", figures(sign * slope[steepest], 4), width=1.5),
        Readout("The same, by nudging that weight", figures(run.measured(step)[steepest], 4), width=1.5),
    ]
    if s.flip:
        text = "Xᵀ(Y − P) is the gradient of the log-likelihood, which should go up. Stepping against it turns each "
        note = Note("The wrong sign climbs the loss.", f"{text}class's weights away from its own rows.", "bad")
    else:
        text = "P holds each row's probabilities, and Y has a 1 for its true class. So a step draws each class's "
        text += "weights towards its own rows, and away from rows that it wrongly claims."
        note = Note("The gradient is Xᵀ(P − Y) / n.", text)
    return Frame([left, right], readouts, note, Play(step, STEPS, 6))


def network(s: Settings, data: Data, model: Model) -> Frame:
    z, p, true = model.scores(s.probe), model.probabilities(s.probe), "abcde".index(s.label)
    errors = p - np.eye(len(p))[true]
    heads = ((0.6, "inputs"), (4.0, "scores z"), (6.7, "p"), (9.1, "p − y"))
    net = Plot("The same model, as a network's last layer", Axis("", -0.9, 10.2, heads), Axis("", 0, 1, ()))
    net.layout = {"margin": {"l": 0.6}}
    net.key = [("━ positive weight", colours.MUTED), ("╍ negative weight", colours.MUTED)]
    net.alt = f"Two inputs feed {len(p)} scores. The errors p − y are {', '.join(map(number, errors))}."
    inputs, outputs = np.array([0.68, 0.32]), np.linspace(1, 0, 2 * len(p) + 1)[1::2] * 0.92 + 0.04
    strengths = model.weights[:, 1:] * data.training[0].std(axis=0)
    for (k, j), strength in np.ndenumerate(strengths):
        width = 0.7 + 4 * abs(strength) / np.abs(strengths).max()
        ends = [0.6, 4.0], [inputs[j], outputs[k]]
        net.line(*ends, colours.CLASSES[k], width, dash="solid" if strength > 0 else "dash", opacity=0.75, under=True)
    net.boxes(5.15, 0.03, 5.55, 0.97, colours.FAINT, 0.7)
    net.segments(4.0, outputs, 5.8, outputs, colours.FAINT, 1.5, under=True)
    net.dots(np.full(2, 0.6), inputs, colours.ACCENT, 48)
    net.dots(np.full(2, 0.6), inputs, colours.PAPER, 43)
    net.boxes(5.8, outputs - 0.05, 7.6, outputs + 0.05, colours.FAINT, 0.3)
    net.key.append(("▮ softmax", colours.MUTED))
    for value, height in zip(s.probe, inputs, strict=True):
        net.label(0.6, height, figures(value), colours.ACCENT, "centre", backed=False)
    for k, height in enumerate(outputs):
        net.dots(4.0, height, colours.CLASSES[k], 48)
        net.boxes(5.8, height - 0.05, 5.8 + 1.8 * p[k], height + 0.05, colours.CLASSES[k], 0.95)
        net.boxes(9.1, height - 0.05, 9.1 + errors[k], height + 0.05, colours.ALERT, 0.75, tag=f"error {k}")
    net.dots(np.full(len(p), 4.0), outputs, colours.PAPER, 43)
    net.line([9.1, 9.1], [0.03, 0.97], colours.MUTED, 1.2)
    for k, height in enumerate(outputs):
        net.label(4.0, height, f"{colours.GLYPHS[k]}\n{number(z[k], 1)}", colours.CLASS_TEXT[k], "centre", backed=False)
    readouts = [Readout(f"p − y, {named(data, k)}", number(errors[k]), colours.CLASS_TEXT[k]) for k in range(len(p))]
    text = "A deep classifier ends in just this layer, and its earlier layers only learn the inputs. Training sends "
    text += "p − y backwards: each weight's slope is its class's error times its input."
    note = Note(f"If the probe is really {data.classes[true]}, its loss is {number(-np.log(p[true]))}.", text)
    return Frame([regions(data, model, "The probe, as one more row", s), net], readouts, note)
