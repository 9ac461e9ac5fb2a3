"""The Playground's "Try this" experiments and classroom examples."""

from dataclasses import replace

import numpy as np

from scenes.kit.judging import judge
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import number, percent
from scenes.playground.model import Settings, prepare


def _tested(s: Settings) -> tuple[float, float]:
    trained = prepare(s)
    X, y = trained.design.data.test
    return judge(y, trained.model()(X))


def _steps(s: Settings, solver: str) -> int:
    return prepare(replace(s, solver=solver)).run.steps


def _zeros(s: Settings) -> int:
    return int(np.count_nonzero(prepare(s).weights()[1:] == 0))


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "long-steps",
        "Longer steps get there sooner. What happens at a step size of 22: does the loss blow up?",
        {"rate": 22},
        lambda s: (
            "It never blows up, and it never settles. The slope of this loss is bounded, so the path bounces across "
            f"the valley for ever. It stops at a loss of {number(prepare(s).run.losses[-1], 3)}, where the minimum is "
            f"{number(prepare(replace(s, solver='newton')).run.losses[-1], 3)}."
        ),
        lambda s: prepare(s).run.status == "oscillating",
    ),
    Experiment(
        "newton",
        "Newton's method uses the loss's curvature as well as its slope. How many steps does it need?",
        {"solver": "newton"},
        lambda s: (
            f"Just {_steps(s, 'newton')}, where gradient descent takes {_steps(s, 'gd')}. Both end at the same "
            "weights, since the loss has one bottom. [See inside a step](newton)."
        ),
        lambda s: (
            10 * _steps(s, "newton") < _steps(s, "gd")
            and np.allclose(prepare(s).weights(), prepare(replace(s, solver="gd")).weights(), atol=0.01)
        ),
    ),
    Experiment(
        "circle",
        "No straight line can fence in a circle. What is the lowest degree that can?",
        {"data": "circle", "degree": 2, "strength": 0.001, "solver": "damped"},
        lambda s: (
            f"Degree 2: a circle is a straight line in x₁² and x₂². Test accuracy rises from "
            f"{percent(_tested(replace(s, degree=1))[1])} to {percent(_tested(s)[1])}. Slide the degree to compare."
        ),
        lambda s: _tested(s)[1] > 0.9 and _tested(replace(s, degree=1))[1] < 0.7,
    ),
    Experiment(
        "separated",
        "These classes do not overlap at all. Is that the easiest case for the solver?",
        {"data": "separable", "solver": "newton"},
        lambda s: (
            f"It is the one case with no answer. Longer weights always lower the loss, so ‖w‖ has reached "
            f"{number(float(np.linalg.norm(prepare(s).weights()[1:])), 0)} and would grow for ever. Raise the penalty "
            "strength a little, and a minimum appears."
        ),
        lambda s: prepare(s).run.status == "separated" and prepare(replace(s, strength=0.01)).run.status == "converged",
    ),
    Experiment(
        "lasso",
        "Degree 5 gives the model 20 weights. With an L1 penalty, how many does it keep?",
        {"degree": 5, "penalty": "l1", "strength": 0.02, "rate": 2},
        lambda s: (
            f"Only {20 - _zeros(s)}: the other {_zeros(s)} are exactly zero. An L2 penalty of the same strength makes "
            "all 20 small, and none zero."
        ),
        lambda s: _zeros(s) >= 12 and prepare(s).run.status == "converged" and not _zeros(replace(s, penalty="l2")),
    ),
)

_RAW: dict[str, float | str] = {"standardize": False, "rate": 1}
PRESETS: dict[str, Changes] = {
    "Tumour: 100 gradient steps on all rows": _RAW | {"rows": "all", "step": 100},
    "Tumour: 200 gradient steps on the training rows": _RAW | {"step": 200},
    "Tumour: IRLS on all rows": _RAW | {"rows": "all", "solver": "newton"},
    "Tumour: Newton diverges at degree 4": _RAW | {"degree": 4, "solver": "newton", "view": "curve"},
    "Circle: degree 2, with 0.01‖w‖²": _RAW | {"data": "circle", "degree": 2, "strength": 0.02, "solver": "newton"},
}
