"""The Newton lesson's "Try this" experiments and classroom examples."""

from dataclasses import replace

import numpy as np

from core.arrays import Array
from scenes.kit.scene import Changes, Experiment
from scenes.kit.settings import END
from scenes.kit.words import figures, number
from scenes.newton.landscape import correct_digits
from scenes.newton.losses import perceptron, squared
from scenes.newton.model import Settings, best, prepare

CLASS = ((2, 0), (3, 0), (4, 1), (5, 0), (6, 1))


def _first_line(s: Settings) -> Array:
    return prepare(s).guess(0).bottom


def _digits(s: Settings) -> Array:
    walk = prepare(s)
    minimum = best(walk.design)
    assert minimum is not None
    return correct_digits(walk.path, minimum)


def _outlier(s: Settings) -> str:
    guess = prepare(s).guess(0)
    return (
        f"The smallest: {figures(guess.weights[-1], 2)}, where a row at p = 0.5 gets 0.25. The weight p(1 − p) never "
        f"looks at the label. Yet this row pulls hardest, with an error |y − p| of {number(guess.p[-1], 3)}, because "
        f"its working response is far away, at {number(guess.responses[-1], 0)}."
    )


def _blow_up(s: Settings) -> str:
    pure, halved = prepare(s), prepare(replace(s, halving=True))
    return (
        f"No. Here nearly every p is close to 1, so the curvature is slight and the step is huge: the loss goes from "
        f"{number(pure.guess(0).loss)} to {number(pure.guess(1).loss)}, and the step after that is "
        f"{figures(pure.guess(1).length, 2)} long. Turn on step halving, and it converges in {halved.last} steps. "
        "It can diverge even from zero: see Examples on [Optimizers](optimizers)."
    )


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "first-step",
        "From b = w = 0, every student has p = 0.5. Which familiar method is Newton's first step?",
        {"view": "line"},
        lambda s: (
            "Ordinary least squares. Every row has the same weight, 1/4, and a working response of +2 for a pass or −2 "
            f"for a fail. The line through them has b = {number(_first_line(s)[0], 1)} and w = "
            f"{number(_first_line(s)[1], 1)}. Step on, and the weights start to differ: that is the reweighting."
        ),
        lambda s: np.allclose(_first_line(s)[::-1], np.polyfit(prepare(s).hours, 4 * prepare(s).design.y - 2, 1)),
    ),
    Experiment(
        "doubling",
        "Suppose that Newton has two decimal places right. How many more steps does it need to get ten?",
        {"view": "digits", "step": END},
        lambda s: (
            f"Two. Guesses 3, 4 and 5 have {', '.join(number(each, 1) for each in _digits(s)[3:])} correct places: "
            "each step roughly squares the distance left. So a far tighter tolerance costs only a step or two more."
        ),
        lambda s: 2 <= _digits(s)[3] < 3 and _digits(s)[4] < 10 <= _digits(s)[5],
    ),
    Experiment(
        "blow-up",
        "The log-loss is convex, with one minimum. Does Newton's method reach it from b = 0, w = 1?",
        {"w": 1},
        _blow_up,
        lambda s: prepare(s).status == "diverged" and prepare(replace(s, halving=True)).status == "converged",
    ),
    Experiment(
        "outlier",
        "A student works for 9 hours and fails, though the model was sure of a pass. In Newton's weighted fit (IRLS), "
        "does that row get the largest weight, or the smallest?",
        {"view": "weights", "points": (*CLASS, (9, 0)), "b": -5, "w": 1.09, "row": 6, "halving": True},
        _outlier,
        lambda s: (
            prepare(s).guess(0).weights.argmin() == np.abs(prepare(s).guess(0).p - prepare(s).design.y).argmax() == 5
        ),
    ),
    Experiment(
        "other-losses",
        "How many Newton steps does linear regression need? And the perceptron?",
        {"view": "losses", "w": 1.8},
        lambda s: (
            f"Linear regression needs one. Its loss is a parabola, so from any start the step lands on the "
            f"minimum, here w = {number(squared(s, s.w).bottom, 3)}. For the perceptron no number will do. Its loss is "
            "made of straight pieces, with no curvature and so no bottom to jump to."
        ),
        lambda s: (
            all(abs(squared(s, squared(s, w).bottom).slope) < 1e-12 for w in (-1, 0, s.w))
            and np.allclose(perceptron(s, s.w + 0.1).height, perceptron(s, s.w).at(np.array(s.w + 0.1)))
        ),
    ),
)

PRESETS: dict[str, Changes] = {
    "Hours studied: the first step by hand": {"view": "numbers"},
    "Hours studied: the second step by hand": {"view": "numbers", "step": 1},
    "Hours studied: where it stops": {"view": "numbers", "step": END},
    "From (0, 1): pure Newton blows up": {"w": 1, "view": "digits", "step": END},
    "From (0, 1): step halving rescues it": {"w": 1, "halving": True},
    "Flip two labels: no best fit": {
        "points": ((2, 0), (3, 0), (4, 0), (5, 1), (6, 1)),
        "view": "weights",
        "step": END,
    },
}
