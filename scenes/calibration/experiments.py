"""The "Try this" experiments and the classroom example."""

import math
from collections.abc import Callable
from dataclasses import replace

from scenes.calibration.figures import probed
from scenes.calibration.model import Settings, marks
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import number


def _usually(s: Settings, claim: Callable[[Settings], bool]) -> bool:
    """Whether it holds for this sample, and for at least 27 of 30 others."""
    return claim(s) and sum(claim(replace(s, seed=seed)) for seed in range(30)) >= 27


def _error(s: Settings, name: str) -> float:
    return marks(s, name).bins.error


def _loss(s: Settings, name: str) -> str:
    return number(marks(s, name).log_loss, 3)


def _many(s: Settings) -> Settings:
    return replace(s, judge="fresh", fresh=5000)


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "fifty",
        "A model's probabilities are exactly right. Judged on 50 rows, will its reliability diagram be straight?",
        {"model": "truth", "judge": "test"},
        lambda s: (
            f"No. On these 50 rows the true probabilities have a calibration error of {number(_error(s, 'truth'), 3)}, "
            f"and on 5,000 it is {number(_error(_many(s), 'truth'), 3)}. A bin of three rows can only show 0, ⅓, ⅔ or "
            "1. Read the intervals before you blame the model."
        ),
        lambda s: _usually(s, lambda s: _error(s, "truth") > 2 * _error(_many(s), "truth")),
    ),
    Experiment(
        "penalty",
        "A penalty guards against overconfidence. Does adding 0.1‖w‖² to the loss improve the tumour model's "
        "probabilities?",
        {"view": "penalty", "judge": "test", "strength": 0.2},
        lambda s: (
            f"No: test log-loss rises from {_loss(s, 'mle')} to {_loss(s, 'map')}, or to "
            f"{_loss(replace(s, intercept=True), 'map')} if the intercept is penalized too. Three parameters hardly "
            "overfit 150 rows, so a penalty this strong (λ = 0.2) only makes the model timid. "
            "[Choose its strength](regularization) on held-out rows."
        ),
        lambda s: (
            marks(s, "mle").log_loss < marks(s, "map").log_loss < marks(replace(s, intercept=True), "map").log_loss
            and _usually(_many(s), lambda s: marks(s, "mle").log_loss < marks(s, "map").log_loss)
        ),
    ),
    Experiment(
        "circle",
        "Logistic regression is known for good probabilities. Is a straight line's fit to a circle calibrated?",
        {"view": "truth", "data": "circle", "x": 0, "y": 0},
        lambda s: (
            f"No. At the centre it says {number(probed(s)[0])}, where the true rate is {number(probed(s)[1])}. "
            "Maximum likelihood matches the overall share of class 1, but the probabilities are right only if the "
            "model can take the truth's shape. This one needs [squared features](features)."
        ),
        lambda s: probed(s)[0] < 0.6 and probed(s)[1] > 0.999 and _error(s, "mle") > 0.05,
    ),
    Experiment(
        "base",
        "A model ignores its features and always predicts the overall share of class 1. How does its reliability "
        "diagram look?",
        {"view": "scores", "model": "base"},
        lambda s: (
            f"Almost perfect: one dot, {number(_error(s, 'base'), 3)} from the diagonal. Yet its log-loss is "
            f"{_loss(s, 'base')}, against the MLE's {_loss(s, 'mle')}. The diagram does not ask whether a model tells "
            "rows apart. To rank models, use a proper scoring rule, such as log-loss or the Brier score."
        ),
        lambda s: (
            _error(s, "base") < 0.04 and _usually(s, lambda s: marks(s, "base").brier > 1.5 * marks(s, "mle").brier)
        ),
    ),
    Experiment(
        "tree",
        "A decision tree predicts the share of class 1 among the training rows in each leaf. Is it calibrated?",
        {"model": "tree", "judge": "train"},
        lambda s: (
            f"Only on those rows, where its error is {number(_error(s, 'tree'), 3)} by construction. On fresh "
            f"rows it is {number(_error(_many(s), 'tree'), 3)}, against the MLE's "
            f"{number(_error(_many(s), 'mle'), 3)}. Pure leaves say exactly 0 or 1, and the end bins count "
            "those rows too. Some of those sure calls fail, so its log-loss is infinite."
        ),
        lambda s: _usually(
            s,
            lambda s: (
                _error(s, "tree") < 1e-12
                and _error(_many(s), "tree") > _error(_many(s), "mle")
                and marks(_many(s), "tree").log_loss == math.inf
            ),
        ),
    ),
)

_CLASSROOM: Changes = {"view": "scores", "judge": "test", "bins": 8}
PRESETS: dict[str, Changes] = {
    "Tumour, 50 test rows: the MLE": _CLASSROOM,
    "The same, with 0.1‖w‖² added": {**_CLASSROOM, "model": "map"},
    "The same, with the intercept penalized too": {**_CLASSROOM, "model": "map", "intercept": True},
    "An SVM after Platt scaling": {"model": "platt"},
}
