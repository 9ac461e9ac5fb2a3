"""The "Try this" experiments and classroom examples."""

from dataclasses import replace

import numpy as np

from scenes.kit.data import Data
from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, percent
from scenes.rivals.model import SIZES, Settings, logistic, machine, moves, pulls, rows_of
from scenes.rivals.samples import LINES, SAMPLES, fan, race

_OTHER_SEEDS = range(1000, 1100, 10)


def _only_lda_moves(s: Settings) -> bool:
    moved = moves(s)
    return moved["lda"] > 10 * moved["logistic"] and moved["svm"] == 0


def _same_without_the_rest(s: Settings) -> tuple[bool, bool]:
    """Whether the SVM, and logistic regression, are unchanged when only the support vectors are kept."""
    data = rows_of(s)
    kept = machine(data, s.c).support
    few = Data(data.X[kept], data.y[kept], int(kept.sum()), data.axes, data.classes)
    return (
        np.allclose(machine(few, s.c).scores(data.X), machine(data, s.c).scores(data.X), atol=1e-4),
        np.allclose(logistic(few, 0.0).parameters, logistic(data, 0.0).parameters, atol=0.05),
    )


def _errors(recipe: str, size: int, seed: int = 1000) -> tuple[float, float]:
    """The mean test errors of logistic regression and of LDA."""
    errors = race(recipe, seed).errors
    return errors["logistic"][SIZES.index(size)], errors["lda"][SIZES.index(size)]


def _against(recipe: str, size: int) -> str:
    return " against ".join(percent(error, 1) for error in sorted(_errors(recipe, size)))


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "easy",
        "Add one row far on its own side, where every model already gets it right. Which line moves: logistic "
        "regression's, the perceptron's, the SVM's or LDA's?",
        {"x1": 5.4, "x2": 4},
        lambda s: (
            f"LDA's. In this sample it hands {percent(moves(s)['lda'], 1)} of the plot to the other class. Logistic "
            "regression moves too little to see, and the other two not at all. Those three respond "
            "to rows that are wrong or nearly so. LDA fits means and a spread, and every row counts in those."
        ),
        lambda s: (
            _only_lda_moves(s)
            and moves(s)["perceptron"] == moves(s)["logistic"] == 0
            and sum(_only_lda_moves(replace(s, seed=seed)) for seed in range(40)) >= 38
        ),
    ),
    Experiment(
        "weight",
        "Newton's method (IRLS) gives each row the weight p(1 − p). Does a far, misclassified row get a large weight?",
        {"view": "pull", "pull": "weight", "x1": -5.4, "x2": -4, "size": 100},
        lambda s: (
            f"No: {figures(pulls(s, 'weight')[-1], 2)}, where a row on the line gets 0.25. That weight ignores the "
            f"label. What pulls on the fit is the error |y − p|, and the outlier's is {figures(pulls(s, 'error')[-1])}"
            ", the largest of all. Switch the halos to the error, and see."
        ),
        lambda s: (
            pulls(s, "weight")[-1] < 0.02
            and all(pulls(s, measure).argmax() == s.size for measure in ("error", "shift"))
        ),
    ),
    Experiment(
        "support",
        "Delete every row that lies beyond the SVM's margin, on its own side, and fit again. Does the SVM change? "
        "Does logistic regression?",
        {"view": "losses", "x1": 4, "x2": 2},
        lambda s: (
            f"The SVM does not: the {machine(rows_of(s), s.c).support.sum()} rows with a halo, its **support "
            "vectors**, decide it alone, since the hinge is flat at 0 for the rest. Logistic regression changes, "
            "because log-loss never quite reaches 0, and so every row has some say."
        ),
        lambda s: _same_without_the_rest(s) == (True, False),
    ),
    Experiment(
        "apart",
        "Two Gaussian classes move apart until they barely overlap. Do logistic regression's weights get steadier "
        "from one sample to the next?",
        {"view": "steady", "overlap": 0.7},
        lambda s: (
            f"No, they get wilder. Here {fan(s.overlap).separated.sum()} of {LINES} samples [separate](separation), "
            f"and have no best fit at all. LDA's ‖w‖ stays between {figures(fan(s.overlap).lengths('lda').min(), 2)} "
            f"and {figures(fan(s.overlap).lengths('lda').max(), 2)}, since it needs no overlap to measure a cloud."
        ),
        lambda s: all(
            fan(s.overlap, seed).separated.mean() > 0.25 > fan(1.5, seed).separated.mean()
            and np.ptp(np.log(fan(s.overlap, seed).lengths("lda"))) < np.log(4)
            for seed in _OTHER_SEEDS
        ),
    ),
    Experiment(
        "size",
        "LDA assumes Gaussian classes, and logistic regression does not. Which makes fewer test errors with 20 "
        "Gaussian rows? And with 640 skewed ones?",
        {"view": "size"},
        lambda s: (
            f"LDA with few Gaussian rows: {_against('gaussians', 20)}. Logistic regression with many skewed ones: "
            f"{_against('skewed', 640)}. Each figure is a mean over {SAMPLES} samples. A true assumption is worth "
            "extra rows, and a false one leaves an error that no number of rows removes."
        ),
        lambda s: all(
            np.subtract(*_errors("gaussians", 20, seed)) > 0.002 and np.subtract(*_errors("skewed", 640, seed)) < -0.005
            for seed in _OTHER_SEEDS
        ),
    ),
)

PRESETS: dict[str, Changes] = {
    "Tumour: four lines": {"data": "tumour", "size": 200, "seed": 42, "rows": "train", "x1": 3, "x2": 3},
    "Separable: a nearly hard margin": {"data": "separable", "view": "losses", "c": 100, "x1": 4, "x2": 2},
    "Circle: QDA against squared terms": {"data": "circle", "view": "clouds", "shape": "curve", "label": "0"},
    "Skewed: LDA's clouds do not fit": {"data": "skewed", "view": "clouds", "x1": 4, "x2": 2},
}
