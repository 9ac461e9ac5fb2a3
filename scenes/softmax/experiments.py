"""The "Try this" experiments and classroom examples."""

from dataclasses import replace

import numpy as np

from core import fit, sigmoid, softmax
from core.arrays import Array
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, listed, number, percent
from scenes.softmax.model import Settings, descent, fitted, load, marks


def _scores(s: Settings) -> Array:
    return fitted(load(s), s.l2).scores(s.probe)


def _accuracy(s: Settings, way: str) -> float:
    return marks(fitted(load(s), s.l2, way), *load(s).test)[1]


def _loss(s: Settings, step: int, flip: bool) -> float:
    return descent(load(s), s.rate, flip).loss(step)


def _nearest(s: Settings) -> float:
    return float(np.linalg.norm(load(s).training[0] - s.probe, axis=1).min())


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "shift",
        "Softmax turns a score for each class into probabilities. Add 5 to every score. Which class gains the most?",
        {"shift": 5},
        lambda s: (
            f"None. The scores go from {listed(_scores(s), 1)} to {listed(_scores(s) + s.shift, 1)}, and the "
            f"probabilities stay at {listed(softmax(_scores(s)))}. The common factor e⁵ cancels, so one class's score "
            "can be fixed at 0 with no loss."
        ),
        lambda s: np.allclose(softmax(_scores(s) + s.shift), softmax(_scores(s))),
    ),
    Experiment(
        "far",
        "Take the probe to the edge, far from every row. Do the three probabilities even out to a third each?",
        {"x": -5.3, "y": -2.2},
        lambda s: (
            f"No. The nearest row is {number(_nearest(s), 1)} units away, yet the other two classes get only "
            f"{figures(1 - softmax(_scores(s)).max(), 1)} between them. "
            "Linear scores draw further apart with distance, and the "
            "probabilities must add up to 1. Softmax cannot say “none of these”."
        ),
        lambda s: _nearest(s) > 1.5 and softmax(_scores(s)).max() > 0.99,
    ),
    Experiment(
        "two",
        "With only two classes, softmax still has two sets of weights. Can it do anything that the sigmoid cannot?",
        {"view": "two", "classes": 2, "noise": 1.8, "y": -0.4},
        lambda s: (
            f"No. At the probe the scores are {listed(_scores(s))}, and softmax gives B "
            f"{number(softmax(_scores(s))[1], 3)}. The sigmoid of their difference is "
            f"{number(sigmoid(np.diff(_scores(s))[0]), 3)} too. Only that difference ever counts."
        ),
        lambda s: np.isclose(softmax(_scores(s))[1], fit(*load(s).training, l2=s.l2 / 2).predict_proba([s.probe])[0]),
    ),
    Experiment(
        "row",
        "Five classes lie in a row. Do five separate models, each one class against the rest, do as well as softmax?",
        {"view": "others", "data": "row", "classes": 5, "noise": 0.9, "x": 0, "y": 0},
        lambda s: (
            f"No. One-vs-rest gets {percent(_accuracy(s, 'ovr'))} of the test rows right, and softmax "
            f"{percent(_accuracy(s, 'softmax'))}. No line cuts a middle class from all the rest. Softmax only needs "
            "a line between each class and its neighbour."
        ),
        lambda s: all(
            _accuracy(each, "softmax") > _accuracy(each, "ovr") + 0.02
            for each in (replace(s, seed=seed) for seed in range(30))
        ),
    ),
    Experiment(
        "sign",
        "Some notes give the softmax loss the gradient Xᵀ(Y − P). What happens if gradient descent believes them?",
        {"view": "gradient", "flip": True, "step": 2},
        lambda s: (
            f"It climbs. Two steps take the loss from {number(_loss(s, 0, True))} to {number(_loss(s, 2, True))}, and "
            "nudging a weight gives a slope of the opposite sign. The gradient is **Xᵀ(P − Y)**, over n for the mean "
            f"loss: with that, the same two steps reach {number(_loss(s, 2, False))}."
        ),
        lambda s: (
            _loss(s, 2, True) > _loss(s, 0, True) > _loss(s, 2, False)
            and np.allclose((run := descent(load(s), s.rate, s.flip)).gradient(2), run.measured(2), atol=1e-7)
        ),
    ),
)

PRESETS: dict[str, Changes] = {
    "Five classes": {"classes": 5},
    "Three species of penguin": {"data": "penguins"},
    "Penguins: which are confused?": {"data": "penguins", "view": "confusion"},
    "Iris: softmax beside LDA": {"data": "iris", "view": "others", "rival": "lda"},
}
