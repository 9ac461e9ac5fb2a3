"""The "Try this" experiments and classroom examples."""

from dataclasses import replace

import numpy as np

from core import fit, logit
from scenes.kit.data import Data
from scenes.kit.judging import judge
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, listed, number
from scenes.regularization.model import Settings, cancer, design_for, held_out_loss, prepare, sklearn_c
from scenes.regularization.paths import validated
from scenes.regularization.valley import spread


def _zeros(s: Settings) -> int:
    return int(np.count_nonzero(prepare(s).coef == 0))


def _plain(s: Settings) -> Settings:
    return replace(s, strength=0.0)


def _chosen(s: Settings) -> Settings:
    return replace(s, strength=validated(s.penalty).best)


def _usually_worse(s: Settings) -> bool:
    """Over other splits of the rows, is this strength worse on the test rows than the chosen one?"""

    def loss(data: Data, strength: float) -> float:
        X, y = data.test
        return judge(y, fit(*data.training, l1=strength).scores(X))[0]

    return sum(loss(data, s.strength) > loss(data, _chosen(s).strength) for data in map(cancer, range(20))) >= 15


def _distance(s: Settings) -> float:
    """From the origin to the boundary."""
    return abs(prepare(s).intercept) / float(np.linalg.norm(prepare(s).coef))


_TUMOUR: Changes = {"data": "tumour", "penalty": "l2", "standardize": False}
_BOOK: Changes = {**_TUMOUR, "strength": 0.2}
_DEFAULT_C: Changes = {**_TUMOUR, "rows": "all", "strength": 0.005, "view": "prior"}

EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "corner",
        "A strong penalty makes weights small. Can it make one exactly zero, while the other is still in use?",
        {"strength": 0.2},
        lambda s: (
            f"L1 can: it gives {listed(prepare(s).coef)}, because the contour meets its diamond at a corner. L2's ball "
            f"is round, and the same strength gives {listed(prepare(replace(s, penalty='l2')).coef)}. Of all 30 "
            f"features, L1 drops {_zeros(replace(s, view='paths'))} at this strength, and L2 none."
        ),
        lambda s: _zeros(s) == 1 and not any(_zeros(replace(s, penalty="l2", view=view)) for view in ("ball", "paths")),
    ),
    Experiment(
        "intercept",
        "L2 pulls the weights towards 0. Does it also pull the tumour data's boundary towards the origin?",
        _BOOK,
        lambda s: (
            f"It pushes it away: |b| / ‖w‖ goes from {number(_distance(_plain(s)))} to {number(_distance(s))}. As w "
            f"shrinks, the free b tends to {number(logit(design_for(s).y.mean()))}, the log-odds of the share that "
            f"responds. Nor does this penalty help: test log-loss goes from {number(held_out_loss(_plain(s)), 3)} to "
            f"{number(held_out_loss(s), 3)}, or to {number(held_out_loss(replace(s, intercept=True)), 3)} if b is "
            "penalized too."
        ),
        lambda s: (
            _distance(s) > 1.5 * _distance(_plain(s))
            and abs(prepare(replace(s, strength=1000)).intercept - logit(design_for(s).y.mean())) < 1e-3
            and held_out_loss(_plain(s)) < held_out_loss(s) < held_out_loss(replace(s, intercept=True))
        ),
    ),
    Experiment(
        "weakest",
        "With 30 features, the weakest penalty fits the training rows best. Will it predict new rows best too?",
        {"view": "cv", "strength": 0.0001},
        lambda s: (
            f"No. These rows [separate](separation), so a weak penalty lets the weights grow until the model is far "
            f"too sure. On this split, test log-loss is {number(held_out_loss(s), 3)}, against "
            f"{number(held_out_loss(_chosen(s)), 3)} at the λ = {_chosen(s).strength:g} that cross-validation picks."
        ),
        lambda s: (
            prepare(_plain(s)).status == "separated"
            and held_out_loss(s) > held_out_loss(_chosen(s))
            and _usually_worse(s)
        ),
    ),
    Experiment(
        "default",
        "You call scikit-learn's LogisticRegression() with no options. Do you get the maximum-likelihood weights?",
        _DEFAULT_C,
        lambda s: (
            f"No. Its default of C = {sklearn_c(s):g} is an L2 penalty of λ = 1/n = {s.strength:g}. On all 200 tumour "
            f"rows that gives {listed(prepare(s).coef)}, where the MLE is {listed(prepare(_plain(s)).coef)}. For the "
            "MLE, make `C` infinite and set a tight tolerance, such as `tol=1e-10`."
        ),
        lambda s: sklearn_c(s) == 1 and bool((prepare(s).coef < 0.9 * prepare(_plain(s)).coef).all()),
    ),
    Experiment(
        "twins",
        "Two columns are nearly equal, and each has a true weight of 1. With no penalty, will the fit find (1, 1)?",
        {"view": "valley"},
        lambda s: (
            f"Only by luck. This sample gives {listed(prepare(_plain(s)).coef)}, and from sample to sample w₁ has a "
            f"standard deviation of {figures(spread(_plain(s)), 2)}. L2 cuts that to {figures(spread(s), 2)}, at the "
            f"price of a bias towards 0: it gives {listed(prepare(s).coef)}."
        ),
        lambda s: spread(_plain(s)) > 10 * spread(s) and prepare(s).coef.sum() < prepare(_plain(s)).coef.sum(),
    ),
)

PRESETS: dict[str, Changes] = {
    "Tumour: MAP with 0.1‖w‖²": _BOOK,
    "Tumour: the same, with b penalized too": {**_BOOK, "intercept": True},
    "Tumour: 0.1‖w‖² in other notations": {**_BOOK, "view": "prior"},
    "Tumour: scikit-learn's default, on all rows": _DEFAULT_C,
}
