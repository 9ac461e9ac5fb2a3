"""The "Try this" experiments and the classroom example."""

from dataclasses import replace

import numpy as np

from scenes.kit.data import load
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, number
from scenes.scaling.figures import condition_text, reversals
from scenes.scaling.model import STEPS, Problem, Settings, prepare, raw, standardized
from scenes.scaling.penalty import ROWS, disagreement, fitted


def _raw(s: Settings) -> Problem:
    return raw(load(s), s.stretch)


def _newton_ignores_units(s: Settings) -> bool:
    stretched, plain = _raw(s).newton, raw(load(s), 1).newton
    same = stretched.steps == plain.steps and np.allclose(stretched.path * [1, 1, s.stretch], plain.path)
    return same and reversals(prepare(s)[0].run) > 100


def _crawls(s: Settings) -> bool:
    left, right = prepare(s)
    falls = bool((np.diff(left.run.losses) < 0).all())
    return falls and left.run.losses[-1] > 1.5 * left.problem.lowest and right.run.status == "converged"


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "newton",
        "One feature is rewritten in units 1,000 times smaller. How many more steps does Newton's method need?",
        {"stretch": 1000},
        lambda s: (
            f"None: it takes {_raw(s).newton.steps} either way, and gives the same probabilities after every one. "
            "Dividing the gradient by the curvature cancels the units. Gradient descent only bounces across the "
            f"valley: after {STEPS} steps, w₁ is {figures(prepare(s)[0].run.weights[1], 2)}, where it should be "
            f"{number(_raw(s).newton.weights[1])}."
        ),
        _newton_ignores_units,
    ),
    Experiment(
        "safe",
        "A stretched feature makes gradient descent zigzag. Does a step short enough to be safe solve the problem?",
        {"stretch": 20, "pace": 0.95, "view": "curves"},
        lambda s: (
            f"No: the zigzag becomes a crawl. The loss now falls at every step, but after {STEPS} steps it is "
            f"{number(prepare(s)[0].run.losses[-1], 3)}, and the lowest is {number(_raw(s).lowest, 3)}. On "
            f"standardized columns the same rule converges in {prepare(s)[1].run.steps} steps."
        ),
        _crawls,
    ),
    Experiment(
        "round",
        "After standardizing, every feature has the same spread. Are the loss contours then circles?",
        {"stretch": 100, "magnify": False},
        lambda s: (
            f"No. The condition number falls from {condition_text(_raw(s).condition)} to "
            f"{condition_text(standardized(load(s)).condition)}, and a round bowl has 1. Curvature comes from the rows "
            "near the boundary, and they lie along a line. So turning the boundary costs much, and making it sharper "
            "costs little."
        ),
        lambda s: 10 < standardized(load(s)).condition < _raw(s).condition / 1000,
    ),
    Experiment(
        "cents",
        "A shop rewrites its discounts in cents instead of dollars. Does a penalized model change its predictions?",
        {"view": "penalty", "stretch": 100},
        lambda s: (
            f"Yes, by up to {number(disagreement(s, False))} in probability. In cents the weight is tiny, so it all "
            "but escapes the penalty. Standardize first, or use no penalty, and the units make no difference."
        ),
        lambda s: (
            disagreement(s, False) > 0.2 and disagreement(s, True) + disagreement(replace(s, strength=0), False) < 1e-6
        ),
    ),
    Experiment(
        "defaults",
        "Does scikit-learn's `LogisticRegression()`, with its defaults, give the maximum-likelihood weights?",
        {"view": "penalty", "strength": 1 / ROWS},
        lambda s: (
            f"No. Its default `C=1` is a penalty of λ = 1/n = {s.strength:g} on the raw columns. The weight per dollar "
            f"comes out as {number(fitted(1, s.strength, False)[2])} and not {number(fitted(1, 0.0, False)[2])}, and "
            "it depends on the units. For maximum likelihood, set `C` to infinity and `tol` to about `1e-10`."
        ),
        lambda s: fitted(1, s.strength, False)[2] < 0.8 * fitted(1, 0.0, False)[2] and disagreement(s, False) > 0.05,
    ),
)

_CLASSROOM: Changes = {"stretch": 100, "rule": "hand", "raw_rate": 0.001, "rate": 1}
PRESETS = {
    "VEGF × 100: 200 steps at η = 0.001 raw, and 1 standardized": _CLASSROOM,
    "The same, as loss curves": {**_CLASSROOM, "view": "curves"},
}
