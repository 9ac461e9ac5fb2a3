"""The race's "Try this" experiments and classroom examples."""

from dataclasses import replace

import numpy as np

from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, listed, number, percent
from scenes.optimizers.commentary import passes
from scenes.optimizers.figures import other_orders, slice_bottom
from scenes.optimizers.model import Settings, course_of, runner


def _closed(s: Settings, name: str) -> float:
    """The share of the starting gap that one pass closes."""
    run = runner(s, name)
    return float(1 - run.gaps[run.index(1)] / run.gaps[0])


def _late_gap(s: Settings, start: float = 0.75, end: float = 1.0) -> float:
    """SGD's mean gap over that part of the race."""
    run = runner(s, "sgd")
    return float(run.gaps[run.index(round(start * s.passes)) : run.index(round(end * s.passes)) + 1].mean())


def _time(s: Settings, name: str) -> str:
    run = runner(s, name)
    return "no number of passes" if run.arrival is None else passes(run.passes[run.arrival])


def _separable(s: Settings) -> Settings:
    return replace(s, data="separable", seed=1, balance=0.5)


def _stops_at_many_lines(s: Settings) -> bool:
    runs = [runner(s, "perceptron"), *other_orders(s)]
    angles = [np.arctan2(*run.weights()[1:]) for run in runs]
    return all(run.mistakes[-1] == 0 for run in runs) and bool(np.ptp(angles) > 0.05)


ZERO: dict[str, object] = {"w1": 0, "w2": 0, "b": "zero"}

EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "far-start",
        "From a start near the minimum, Newton's method wins easily. Does it still win from far away?",
        {"w1": -1, "w2": 2.5, "solvers": ("gd", "newton", "damped")},
        lambda s: (
            "No, it diverges. Far out the loss hardly curves, so Newton's step is far too long, and the next is worse. "
            f"Halving each step until the loss falls brings it home in {_time(s, 'damped')}. Even a start at zero is "
            "not always safe: see “Six rows” under Examples."
        ),
        lambda s: runner(s, "newton").status == "diverged" and runner(s, "damped").arrival is not None,
    ),
    Experiment(
        "one-pass",
        "There are 1,000 rows, and time to read each of them only once. Which gets furthest: gradient descent, SGD "
        "or Newton?",
        ZERO | {"size": 1000, "rows": "all", "batch": 10, "passes": 10, "step": 1},
        lambda s: (
            f"SGD, which has taken {runner(s, 'sgd').steps[runner(s, 'sgd').index(1)]} steps while the others took "
            f"one. It has closed {percent(_closed(s, 'sgd'))} of the gap, against {percent(_closed(s, 'newton'))} for "
            f"Newton and {percent(_closed(s, 'gd'))} for gradient descent. Play on, and Newton overtakes it."
        ),
        lambda s: (
            all(_closed(replace(s, order=order), "sgd") > 0.9 for order in range(10))
            and max(_closed(s, "gd"), _closed(s, "newton")) < 0.85
            and runner(s, "newton").gaps[-1] < runner(s, "sgd").gaps[-1]
        ),
    ),
    Experiment(
        "jitter",
        "Give SGD 100 passes at a constant step size. Does it reach the minimum in the end?",
        {"solvers": ("sgd",), "passes": 100, "sgd_rate": 4},
        lambda s: (
            f"Never. Even at the minimum each batch has a slope of its own, so it jitters: the gap averages "
            f"{figures(_late_gap(s, 0.25, 0.5), 2)} in the second quarter and {figures(_late_gap(s), 2)} in the last. "
            f"Let the step size decay, and the last figure falls to {figures(_late_gap(replace(s, decay=True)), 2)}."
        ),
        lambda s: (
            _late_gap(s) > 0.4 * _late_gap(s, 0.25, 0.5) and _late_gap(replace(s, decay=True)) < _late_gap(s) / 20
        ),
    ),
    Experiment(
        "perceptron",
        "The perceptron stops when it makes no mistakes. How long does that take on the tumour data?",
        {"view": "mistakes", "passes": 50},
        lambda s: (
            f"For ever: the classes overlap, and its best pass still has {min(runner(s, 'perceptron').mistakes)} "
            "mistakes. Choose the Separable data, and it stops after "
            f"{passes(len(runner(_separable(s), 'perceptron').mistakes))}, at a line that depends on the order of the "
            "rows."
        ),
        lambda s: (
            course_of(s).minimum is not None
            and min(runner(s, "perceptron").mistakes) > 0
            and _stops_at_many_lines(_separable(s))
        ),
    ),
    Experiment(
        "slice",
        "Books often draw the contours with b fixed at its true value, −3. Does a converged path end at their centre?",
        ZERO | {"rows": "all", "slice": True, "solvers": ("newton",)},
        lambda s: (
            f"No. The slice is lowest at {listed(slice_bottom(course_of(s), s.held))}, but Newton moves b too, to "
            f"{number(runner(s, 'newton').weights()[0])}, and ends at {listed(runner(s, 'newton').weights()[1:])}. The "
            "picture is wrong, not the solver. That is why these contours normally use the best b at each point."
        ),
        lambda s: (
            runner(s, "newton").status == "converged"
            and bool(np.linalg.norm(runner(s, "newton").weights()[1:] - slice_bottom(course_of(s), s.held)) > 0.5)
        ),
    ),
)

_TEXTBOOK = ZERO | {"rate": 1, "sgd_rate": 0.05, "batch": 1}
_TRAP = ((0.05, 0.16, 0), (0.05, 0.08, 1), (5, 0, 1), (0, -0.16, 0), (0.5, -4, 0), (2.5, 0.4, 1))
PRESETS: dict[str, Changes] = {
    "Tumour: 100 gradient steps on all rows": _TEXTBOOK | {"rows": "all", "passes": 100, "solvers": ("gd",)},
    "Tumour: IRLS on all rows": ZERO | {"rows": "all", "solvers": ("newton",)},
    "Tumour: 100 passes of SGD, one row at a time": _TEXTBOOK | {"rows": "all", "passes": 100, "solvers": ("sgd",)},
    "Tumour: 50 passes of the perceptron": ZERO | {"rows": "all", "passes": 50, "view": "mistakes"},
    "Tumour: the table for all rows, after 100 passes": _TEXTBOOK | {"rows": "all", "passes": 100, "view": "table"},
    "Tumour: the final table, after 200 passes": _TEXTBOOK | {"passes": 200, "view": "table"},
    "Six rows: Newton diverges even from zero": ZERO
    | {"data": "drawn", "points": _TRAP, "solvers": ("newton", "damped")},
}
