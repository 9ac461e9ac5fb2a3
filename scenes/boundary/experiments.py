"""The "Try this" experiments and classroom examples."""

import math

import numpy as np

from core import sigmoid
from core.arrays import Array
from core.simulate import TUMOUR_WEIGHTS
from scenes.boundary.model import Settings, as_changes, base_rate, best_fit, marks_of
from scenes.kit.data import load, sample
from scenes.kit.data_space import linear
from scenes.kit.judging import judge
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import number, percent

_TRUE = as_changes(np.array(TUMOUR_WEIGHTS, dtype=float))


def _best(s: Settings) -> Array:
    best = best_fit(load(s))
    assert best is not None
    return best


def _loss(s: Settings, weights: Array) -> float:
    return marks_of(load(s), weights)[0]


def _accuracy(s: Settings, weights: Array) -> float:
    return marks_of(load(s), weights)[1]


def _on_fresh_rows(s: Settings, weights: Array) -> float:
    fresh = sample(s, 20_000, 1000)
    return judge(fresh.y, linear(weights)(fresh.X))[0]


def _distance(weights: Array) -> float:
    return abs(weights[0]) / math.hypot(*weights[1:])


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "double",
        "Take the best fit, and double w₁, w₂ and b. What happens to the line, the accuracy and the log-loss?",
        {"view": "length", "b": -6.76, "w1": 3.61, "w2": 4.39},
        lambda s: (
            f"The line stays, and so does the accuracy, at {percent(_accuracy(s, s.weights), 1)}. The log-loss rises "
            f"from {number(_loss(s, _best(s)), 3)} to {number(_loss(s, s.weights), 3)}: the model is now too sure, "
            "and pays for it on the rows that it gets wrong."
        ),
        lambda s: (
            np.allclose(s.weights, 2 * _best(s), atol=0.01)
            and _accuracy(s, s.weights) == _accuracy(s, _best(s))
            and _loss(s, s.weights) > 1.2 * _loss(s, _best(s))
        ),
    ),
    Experiment(
        "accuracy",
        "The optimizer finds the line with the least log-loss. Can another line get more of the same rows right?",
        {"b": -3.3, "w1": 1.7, "w2": 1.8, "best": True},
        lambda s: (
            f"Yes. This one gets {percent(_accuracy(s, s.weights), 1)} right, against the optimizer's "
            f"{percent(_accuracy(s, _best(s)), 1)}. But its log-loss is {number(_loss(s, s.weights), 3)}, against "
            f"{number(_loss(s, _best(s)), 3)}. The optimizer aims for good probabilities, and never counts mistakes."
        ),
        lambda s: _accuracy(s, s.weights) > _accuracy(s, _best(s)) + 0.015 and _loss(s, s.weights) > _loss(s, _best(s)),
    ),
    Experiment(
        "truth",
        "The tumour rows were simulated from b = −3 and w = (1.5, 2). Do these true weights beat the optimizer?",
        {"view": "truth", "best": True, **_TRUE},
        lambda s: (
            f"Not on the training rows: {number(_loss(s, s.weights), 3)} against {number(_loss(s, _best(s)), 3)}. The "
            "optimizer also fits the luck in those labels. On 20,000 fresh rows the truth wins, with "
            f"{number(_on_fresh_rows(s, s.weights), 3)} against {number(_on_fresh_rows(s, _best(s)), 3)}."
        ),
        lambda s: (
            _loss(s, s.weights) > _loss(s, _best(s)) + 0.001
            and _on_fresh_rows(s, s.weights) < _on_fresh_rows(s, _best(s)) - 0.001
        ),
    ),
    Experiment(
        "intercept",
        "About 19% of the tumours respond. With both weights at 0, which intercept fits best: 0.19, 0.23 or −1.47?",
        {"b": -1.47, "w1": 0, "w2": 0},
        lambda s: (
            f"{number(base_rate(load(s))[0])}. The intercept is **log-odds**. {number(sigmoid(s.b))} is the "
            f"probability, {number(math.exp(s.b))} is the odds, and {number(s.b)} is their logarithm. Slide b either "
            "way, and your bar grows past the base rate's."
        ),
        lambda s: (
            np.allclose([base_rate(load(s))[0], sigmoid(s.b), math.exp(s.b)], [s.b, 0.19, 0.23], atol=0.005)
            and all(_loss(s, s.weights) < _loss(s, np.array([b, 0, 0])) for b in (0.19, 0.23, -1.4, -1.55))
        ),
    ),
    Experiment(
        "shift",
        "Keep the weights, and take the intercept from −3 to −7. Does the line turn, move, or get steeper in 3-D?",
        _TRUE | {"view": "surface", "b": -7},
        lambda s: (
            f"It only moves. The line lies |b| / ‖w‖ from the origin, so it goes from "
            f"{number(_distance(np.array(TUMOUR_WEIGHTS)), 1)} units away to {number(_distance(s.weights), 1)}. Its "
            "direction and the steepness of the hill belong to w alone. Slide b back, and watch."
        ),
        lambda s: math.isclose(sigmoid(linear(s.weights)(_distance(s.weights) * s.weights[1:] / s.norm)), 0.5),
    ),
)

PRESETS: dict[str, Changes] = {
    "Tumour: the true weights, on all rows": _TRUE | {"rows": "all", "view": "truth"},
    "Tumour: the true probability as a surface": _TRUE | {"rows": "all", "view": "surface"},
    "Tumour: the best fit to all rows": {"rows": "all", "b": -3.79, "w1": 1.79, "w2": 2.83, "best": True},
    "XOR: no line will do": {"data": "xor", "best": True},
}
