"""The "Try this" experiments and classroom examples."""

from dataclasses import replace

import numpy as np

from scenes.features.grid import six
from scenes.features.model import Model, Settings, prepare
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, number, percent


def _largest(model: Model, count: int) -> list[str]:
    return sorted(model.names[j] for j in np.argsort(-np.abs(model.weights[1:]))[:count])


def _safe(s: Settings) -> Model:
    return prepare(replace(s, newton=False))


def _usually_worse(s: Settings) -> bool:
    samples = [replace(s, seed=seed) for seed in range(20)]
    return sum(prepare(each).test_loss > prepare(each, 2).test_loss for each in samples) >= 15


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "circle",
        "One class lies inside a circle. Given x₁, x₂, x₁², x₁·x₂ and x₂², which terms will the model use?",
        {"degree": 2, "view": "terms"},
        lambda s: (
            f"Mostly {' and '.join(_largest(prepare(s), 2))}, with negative weights of similar size: a circle is "
            f"x₁² + x₂² = r². Test accuracy rises from {percent(prepare(s, 1).test_accuracy)} to "
            f"{percent(prepare(s).test_accuracy)}."
        ),
        lambda s: (
            _largest(prepare(s), 2) == ["x₁²", "x₂²"]
            and prepare(s).weights[3] < 0
            and 0.7 < prepare(s).weights[3] / prepare(s).weights[5] < 1.4
        ),
    ),
    Experiment(
        "overfit",
        "Degree 8 can draw all that degree 2 can, and more. Will it predict new points of a circle better?",
        {"degree": 8},
        lambda s: (
            f"No. Training log-loss falls from {number(prepare(s, 2).marks[0, 0], 3)} to "
            f"{number(prepare(s).marks[0, 0], 3)}, but test log-loss rises from {number(prepare(s, 2).test_loss)} to "
            f"{number(prepare(s).test_loss)}. The spare terms bend the boundary round chance points: it **overfits**."
        ),
        lambda s: prepare(s).marks[0, 0] < prepare(s, 2).marks[0, 0] and _usually_worse(s),
    ),
    Experiment(
        "xor",
        "In XOR, opposite corners share a class, so neither feature helps alone. Which one term solves it?",
        {"data": "xor", "degree": 2, "view": "terms"},
        lambda s: (
            f"The product {_largest(prepare(s), 1)[0]}, called an **interaction**. Its sign says whether the two "
            f"features agree. Test accuracy rises from {percent(prepare(s, 1).test_accuracy)} to "
            f"{percent(prepare(s).test_accuracy)}."
        ),
        lambda s: _largest(prepare(s), 1) == ["x₁·x₂"] and prepare(s, 1).test_accuracy < 0.6 < prepare(s).test_accuracy,
    ),
    Experiment(
        "diverged",
        "At degree 4, plain Newton gives the tumour data a wild boundary and enormous weights. Is that overfitting?",
        {"data": "tumour", "degree": 4, "strength": 0, "standardize": False, "newton": True},
        lambda s: (
            f"No: [the solver diverged](newton). The true best fit has ‖w‖ = {number(_safe(s).length, 0)}, not "
            f"{figures(prepare(s).length, 2)}, and gets {percent(_safe(s).test_accuracy)} of the test rows right. It "
            f"does overfit, but in log-loss: {number(_safe(s).test_loss)}, against {number(prepare(s, 1).test_loss)} "
            "at degree 1."
        ),
        lambda s: prepare(s).status == "diverged" and _safe(s).test_loss > 4 * prepare(s, 1).test_loss,
    ),
    Experiment(
        "tamed",
        "Degree 4 overfits the tumour data. Can a small penalty on the weights mend that, with all 14 terms kept?",
        {"view": "grid"},
        lambda s: (
            f"Mostly. On this sample, λ = {s.strength:g} takes test log-loss from {number(six(s)[2].test_loss)} to "
            f"{number(six(s)[5].test_loss)}. The plain line still wins, with {number(six(s)[0].test_loss)}, because "
            "the truth is a line. [See what a penalty does](regularization)."
        ),
        lambda s: six(s)[0].test_loss < six(s)[5].test_loss < six(s)[2].test_loss / 3,
    ),
)

_RAW: Changes = {"standardize": False, "view": "terms"}
_CIRCLE: Changes = {**_RAW, "size": 300, "noise": 1, "degree": 2, "strength": 0.02}
_GRID: Changes = {"view": "grid", "strength": 0.2, "standardize": False}
PRESETS: dict[str, Changes] = {
    "Circle: degree 2, with 0.01‖w‖²": _CIRCLE,
    "Circle: the same, with b penalized too": {**_CIRCLE, "intercept": True},
    "Circle: degree 8 separates, with no penalty": {"size": 300, "noise": 1, "degree": 8, "strength": 0},
    "Tumour: degrees 1, 2 and 4, with 0.1‖w‖²": _GRID,
    "Tumour: the same, with b penalized too": {**_GRID, "intercept": True},
    "Tumour: the true MLE at degree 4": {**_RAW, "data": "tumour", "degree": 4, "strength": 0},
}
