"""The "Try this" experiments and classroom examples."""

from dataclasses import replace

import numpy as np

from core import sigmoid
from core.arrays import Array
from scenes.kit.data_space import linear
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, number
from scenes.separation.model import Settings, case_of, length

_LENGTHS = np.array([1.0, 2, 4, 8])


def _stopped_at(s: Settings, digits: int) -> float:
    case = case_of(s)
    return length(case.descent[0][case.stop(digits)])


def _least_curvature(s: Settings, size: float) -> float:
    case = case_of(s)
    return np.linalg.eigvalsh(case.objective.hessian(size * case.heading))[0]


def _angle_to_widest(s: Settings, l2: float) -> float:
    case = case_of(s)
    w = case.ridge(l2)
    return float(np.degrees(np.arccos(np.clip(w[1:] @ case.heading[1:] / length(w), -1, 1))))


def _falls(losses: Array) -> bool:
    return bool((np.diff(losses) < 0).all())


def _firth_at(s: Settings, hours: float) -> float:
    return sigmoid(linear(case_of(s).firth)(np.array([hours])))


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "convex",
        "The log-loss is convex, like a bowl. If a line gets every row right, where is the bottom of the bowl?",
        {"view": "valley", "x1": 1},
        lambda s: (
            "Nowhere. At ‖w‖ = 1, 2, 4 and 8 the loss is "
            f"{', '.join(figures(loss, 2) for loss in case_of(s).losses_along(_LENGTHS))}, and so on for ever. "
            "Convexity rules out false minima. For there to be a minimum at all, the classes must not separate."
        ),
        lambda s: (
            case_of(s).kind == "complete"
            and _falls(case_of(s).losses_along(_LENGTHS))
            and all(_least_curvature(s, size) > 0 for size in _LENGTHS)
        ),
    ),
    Experiment(
        "touch",
        "Two classes just touch: one ◆ lies exactly between two ●, so no line gets every row right. Is there a best "
        "fit?",
        {"x1": 0},
        lambda s: (
            f"No. This is **quasi-complete** separation. The {len(case_of(s).tied)} rows on the line keep their loss, "
            "while a longer w makes all the others surer. So the mean loss sinks towards "
            f"{number(case_of(s).losses_along(np.array([100]))[0], 3)} and never gets there. One notch to the left, "
            f"there is a best fit, with ‖w‖ = {figures(length(case_of(replace(s, x1=-0.05)).plain.parameters))}."
        ),
        lambda s: (
            case_of(s).kind == "quasi-complete"
            and _falls(case_of(s).losses_along(_LENGTHS))
            and case_of(replace(s, x1=-0.05)).kind == "none"
        ),
    ),
    Experiment(
        "tolerance",
        "On separated rows, a solver gets the gradient below 10⁻⁴ and reports success. Ask for 10⁻⁸: how much do the "
        "weights change?",
        {"view": "solver", "x1": 1, "digits": 8},
        lambda s: (
            f"A great deal: ‖w‖ goes from {figures(_stopped_at(s, 4))} to {figures(_stopped_at(s, 8))}, and a tighter "
            "tolerance would take it further. A tiny gradient is not convergence. With the loose ◆ among the other "
            f"class, the same two runs give {figures(_stopped_at(replace(s, x1=-1.5), 4))} and "
            f"{figures(_stopped_at(replace(s, x1=-1.5), 8))}."
        ),
        lambda s: (
            _stopped_at(s, 10) > _stopped_at(s, 8) > 1.8 * _stopped_at(s, 4)
            and abs(_stopped_at(replace(s, x1=-1.5), 4) - _stopped_at(replace(s, x1=-1.5), 8)) < 0.01
        ),
    ),
    Experiment(
        "margin",
        "Many lines separate the classes. As an L2 penalty fades towards 0, which of them does the fit turn to?",
        {"view": "remedies", "x1": 1.5, "l2": 1e-6},
        lambda s: (
            f"The one with the widest margin. Here the two lines are {number(_angle_to_widest(s, 0.1), 1)}° apart at "
            f"λ = 0.1, and {number(_angle_to_widest(s, s.l2), 1)}° at λ = 10⁻⁶. As w grows, only the nearest rows "
            "have any loss left, so the fit keeps as far from them as it can. Slide λ up, and watch it turn away."
        ),
        lambda s: (
            _falls(np.array([_angle_to_widest(s, l2) for l2 in (0.1, 1e-3, s.l2)])) and _angle_to_widest(s, s.l2) < 1
        ),
    ),
    Experiment(
        "firth",
        "Of five students, all three who studied 5 hours or less failed, and the other two passed. Is a pass certain "
        "after 7 hours?",
        {"view": "hours", "hours": 5.5},
        lambda s: (
            "The plain fit heads for a step, which says so. But five rows cannot prove that. Firth's method keeps the "
            f"slope at {number(case_of(s).firth[1])} an hour, and gives a probability of {number(_firth_at(s, 7))}."
        ),
        lambda s: case_of(s).kind == "complete" and 0.5 < _firth_at(s, 7) < 0.95,
    ),
)

PRESETS: dict[str, Changes] = {
    "Overlap: a best fit exists": {},
    "Quasi-complete: the classes touch": {"x1": 0},
    "Complete: a gap between them": {"x1": 1},
    "Hours studied: a tie at 5 hours": {"view": "hours", "hours": 5},
}
