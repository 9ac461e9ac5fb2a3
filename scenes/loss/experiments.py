"""The "Try this" experiments and the classroom examples."""

from dataclasses import replace

import numpy as np

from core.arrays import Array
from scenes.kit.landscape import bottom
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, listed, number
from scenes.loss.hours import own_probabilities, squared_slope
from scenes.loss.model import Settings, problem_of, weights
from scenes.loss.plane import eigenvalues


def _loss(s: Settings) -> float:
    return float(problem_of(s).objective.loss(weights(s)))


def _slope(s: Settings) -> float:
    return float(np.linalg.norm(problem_of(s).objective.gradient(weights(s))))


def _bottom(s: Settings, b: float | None) -> Array:
    low = bottom(problem_of(s).design, b)
    assert low is not None
    return low


def _longer(s: Settings, times: float) -> float:
    return float(problem_of(s).objective.loss(times * weights(s)))


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "coin",
        "A model answers 0.5 for every row. What is its mean log-loss, and does that depend on the data?",
        {"w": 0, "w0": 0},
        lambda s: (
            f"It is log 2 = {number(_loss(s), 3)} on any data, since every bar is a half. The likelihood, here "
            f"{figures(own_probabilities(problem_of(s), weights(s)).prod())}, halves with each new row, which is one "
            "reason to take its log and divide by n."
        ),
        lambda s: bool(np.isclose(_loss(s), np.log(2))),
    ),
    Experiment(
        "slice",
        "Hold the intercept at its true value, and draw the loss over the two weights. Is the best fit at the bottom?",
        {"view": "contours", "hold": True, "b": -3},
        lambda s: (
            f"No. The slice's bottom is {listed(_bottom(s, s.b)[1:])}, and the best fit is "
            f"{listed(_bottom(s, None)[1:])}, with b = {number(_bottom(s, None)[0])}. A path to the best fit, drawn on "
            "this slice, would seem to miss. With the best b at each point, the bottom is the best fit."
        ),
        lambda s: bool(np.linalg.norm((_bottom(s, s.b) - _bottom(s, None))[1:]) > 0.5),
    ),
    Experiment(
        "copy",
        "The log-loss is convex. If one feature is a copy of another, is there still exactly one best fit?",
        {"view": "contours", "copy": True},
        lambda s: (
            f"No: any weights with w₁ + w₂ = {number(_bottom(s, None)[1:].sum())} do equally well, and one eigenvalue "
            "of the Hessian is 0. Convexity rules out false bottoms. A single bottom also needs full rank: no column "
            "may be a mix of the others."
        ),
        lambda s: eigenvalues(s)[-1] == 0 and bool(np.isclose(_loss(s), _loss(replace(s, w1=s.w1 + 1, w2=s.w2 - 1)))),
    ),
    Experiment(
        "separated",
        "A loss curves upwards in every direction, at every point. Must it have a lowest point?",
        {"view": "contours", "data": "separable", "w1": 2, "w2": 1.5},
        lambda s: (
            f"No. These classes do not overlap, and doubling the weights takes the loss from {figures(_loss(s), 2)} to "
            f"{figures(_longer(s, 2), 2)}, then {figures(_longer(s, 4), 2)}, and so on without end. A minimum needs "
            "classes that are not [separated](separation)."
        ),
        lambda s: problem_of(s).best is None and eigenvalues(s)[-1] > 0 and _longer(s, 4) < _longer(s, 2) < _loss(s),
    ),
    Experiment(
        "squared",
        "A model is sure that everyone passes, and most fail. Which pushes it back harder: log-loss or squared error?",
        {"view": "squared", "w": 3},
        lambda s: (
            f"Log-loss, whose slope is {figures(_slope(s))} against "
            f"{figures(squared_slope(problem_of(s), weights(s)), 2)}. "
            "Squared error's slope has a factor p(1 − p), which vanishes when the model is sure, right or wrong."
        ),
        lambda s: _slope(s) > 50 * squared_slope(problem_of(s), weights(s)),
    ),
)

PRESETS: dict[str, Changes] = {
    "Tumour: the gradient check at (0.1, 0.5, −0.3)": {
        "view": "numbers",
        "hold": True,
        "b": 0.1,
        "w1": 0.5,
        "w2": -0.3,
    },
    "Tumour: the true weights": {"view": "contours", "hold": True, "b": -3, "w1": 1.5, "w2": 2},
    "Hours studied: the best fit": {"w": 1.09, "w0": -4.98},
    "Hours studied: soft labels of 0.8 and 0.2": {"view": "row", "label": 0.8},
}
