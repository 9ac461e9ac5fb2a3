"""Time the features, measures, rivals and inference beside their peers, on few rows and on many.

`python -m benchmarks.functions` prints a Markdown table; `python -m benchmarks.functions svm` prints the rows whose
names contain one of those words. A ratio is the fastest peer's time over ours, so above 1 we are faster. Each time is
the best of several, taken in turns on one thread. The tests, not this file, check that the answers agree.
"""

import argparse
import warnings
from collections.abc import Callable, Sequence
from timeit import timeit
from typing import Any

import numpy as np
import statsmodels.api as sm
from numpy.random import RandomState
from scipy import optimize, special
from sklearn import calibration, datasets, discriminant_analysis, model_selection, preprocessing
from sklearn import metrics as skm
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from benchmarks.fit import simulate as problem
from core import fit, metrics, simulate
from core.arrays import Array
from core.calibration import reliability
from core.discriminant import lda, qda
from core.features import Scaler, polynomial
from core.inference import Inference, infer
from core.one_vs_rest import one_vs_rest
from core.platt import platt_scaling
from core.ranking import curve
from core.splits import stratified_folds, stratified_split
from core.svm import linear_svm
from core.tree import decision_tree

Races = dict[str, list[Callable[[], Any]]]  # ours first, then the peers
SMALL = (200, 2)


def measures(n: int, d: int) -> Races:
    X, y = problem(n, d)
    model, rng, labels = fit(X, y), RandomState(0), y.astype(int)
    z, p, plane = model.scores(X), model.predict_proba(X), X[:, :2].copy()
    both = np.column_stack([1 - p, p])
    return {
        "simulate.moons": [lambda: simulate.moons(rng, n), lambda: datasets.make_moons(n, noise=0.2)],
        "simulate.blobs": [lambda: simulate.blobs(rng, n), lambda: datasets.make_blobs(n)],
        "polynomial, 2 columns, degree 8": [
            lambda: polynomial(plane, 8),
            lambda: preprocessing.PolynomialFeatures(8, include_bias=False, order="F").fit_transform(plane),
        ],
        "Scaler": [lambda: Scaler.fit(X).apply(X), lambda: preprocessing.StandardScaler().fit_transform(X)],
        "log_loss": [lambda: metrics.log_loss(y, p), lambda: skm.log_loss(labels, p)],
        "log_loss_of_scores": [
            lambda: metrics.log_loss_of_scores(y, z),
            lambda: skm.log_loss(labels, special.expit(z)),
        ],
        "brier": [lambda: metrics.brier(y, p), lambda: skm.brier_score_loss(labels, p)],
        "accuracy": [lambda: metrics.accuracy(y, p), lambda: skm.accuracy_score(labels, p >= 0.5)],
        "confusion": [lambda: metrics.confusion(y, p), lambda: skm.confusion_matrix(labels, p >= 0.5)],
        "confusion_matrix": [
            lambda: metrics.confusion_matrix(y, both),
            lambda: skm.confusion_matrix(labels, both.argmax(axis=1)),
        ],
        "reliability": [lambda: reliability(y, p), lambda: calibration.calibration_curve(labels, p, n_bins=10)],
        "curve, ROC": [lambda: curve(y, p).auc, lambda: skm.roc_curve(labels, p)],
        "curve, precision": [lambda: curve(y, p).average_precision, lambda: skm.precision_recall_curve(labels, p)],
        "stratified_split": [
            lambda: stratified_split(y, 0.25, rng),
            lambda: next(model_selection.StratifiedShuffleSplit(test_size=0.25).split(X, labels)),
        ],
        "stratified_folds": [
            lambda: stratified_folds(y, 5, rng),
            lambda: list(model_selection.StratifiedKFold(shuffle=True).split(X, labels)),
        ],
    }


def rivals(n: int, d: int) -> Races:
    """Each is fitted, and then predicts its own rows."""
    (X, y), (X3, y3) = problem(n, d), problem(n, d, classes=3)
    z = fit(X, y).scores(X)[:, None]
    side = z[:, 0] > 0
    apart = X + 0.3 * np.outer(2 * side - 1, fit(X, y).coef)
    plain = [LogisticRegression(C=np.inf, solver=name, tol=1e-6) for name in ("lbfgs", "newton-cholesky")]

    def peers(models: list[Any], X: Array, y: Array, method: str = "predict_proba") -> list[Callable[[], Any]]:
        return [lambda model=model: getattr(model.fit(X, y), method)(X) for model in models]

    def machines(C: float) -> list[Any]:
        """libsvm is exact but quadratic in the rows. liblinear penalizes the intercept, and may stop at its limit."""
        return [SVC(kernel="linear", C=C)] if n < 5000 else [LinearSVC(loss="hinge", C=C)]

    linear = [discriminant_analysis.LinearDiscriminantAnalysis(solver=name) for name in ("svd", "lsqr")]
    quadratic = [discriminant_analysis.QuadraticDiscriminantAnalysis(solver=name) for name in ("svd", "eigen")]
    return {
        "linear_svm": [lambda: linear_svm(X, y).scores(X), *peers(machines(1), X, y, "decision_function")],
        "linear_svm, hard": [
            lambda: linear_svm(apart, side, np.inf).scores(apart),
            *peers([SVC(kernel="linear", C=1e9)], apart, side, "decision_function"),
        ],
        "lda": [lambda: lda(X3, y3).predict_proba(X3), *peers(linear, X3, y3)],
        "qda": [lambda: qda(X3, y3).predict_proba(X3), *peers(quadratic, X3, y3)],
        "decision_tree": [
            lambda: decision_tree(X, y).predict_proba(X),
            *peers([DecisionTreeClassifier(max_depth=4)], X, y),
        ],
        "platt_scaling": [lambda: platt_scaling(z, y).predict_proba(z), *peers(plain, z, y)],
        "one_vs_rest": [
            lambda: one_vs_rest(X3, y3).predict_proba(X3),
            *peers([OneVsRestClassifier(model) for model in plain], X3, y3),
        ],
    }


def inference(n: int, d: int) -> Races:
    """Each starts from the data, since statsmodels works out its covariance as it fits."""
    X, y = problem(n, d)
    design = sm.add_constant(X)

    def ours() -> Inference:
        result = infer(fit(X, y))
        assert isinstance(result, Inference)
        return result

    def peer(columns: Array = design, offset: Array | None = None, start: Array | None = None) -> Any:
        return sm.Logit(y, columns, offset=offset, check_rank=False).fit(start, disp=0)

    def held(best: Any, j: int, value: float) -> float:
        return 2 * (best.llf - peer(np.delete(design, j, 1), value * design[:, j], np.delete(best.params, j)).llf)

    def profiles(best: Any) -> list[float]:
        """statsmodels has none for this model, so use the usual recipe: a root search over refits with an offset."""
        return [
            optimize.newton(lambda v, j=j: held(best, j, v) - 3.841459, end, tol=1e-6)
            for j, ends in enumerate(best.conf_int())
            for end in ends
        ]

    def tests(best: Any) -> list[float]:
        return [held(best, j, 0) for j in range(d + 1)]

    return {
        "fit and wald_p": [lambda: ours().wald_p, lambda: peer().pvalues],
        "fit and goodness": [lambda: ours().goodness, lambda: peer().prsquared],
        "fit and probability_band": [
            lambda: ours().probability_band(X),
            lambda: peer().get_prediction(design).conf_int(),
        ],
        "fit and influence": [
            lambda: ours().influence.shifts(),
            lambda: sm.GLM(y, design, sm.families.Binomial()).fit().get_influence().d_params,
            lambda: peer().get_influence().d_params,
        ],
        "fit and likelihood_ratio_p": [lambda: ours().likelihood_ratio_p, lambda: tests(peer())],
        "fit and profile_interval": [lambda: ours().profile_interval(), lambda: profiles(peer())],
    }


GROUPS = [(measures, (500_000, 10)), (rivals, (50_000, 10)), (inference, (20_000, 10))]


def race(entrants: list[Callable[[], Any]]) -> str:
    best, spent = np.full(len(entrants), np.inf), 0.0
    for turn in range(25):
        seconds = [timeit(entrant, number=1) for entrant in entrants]
        best, spent = np.minimum(best, seconds), spent + sum(seconds)
        if turn and spent > 0.3:
            break
    return f"{1e3 * best[0]:.3g} | {best[1:].min() / best[0]:.1f}×"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""], help="run only the rows whose names contain one of these")
    words = parser.parse_args(arguments).words
    warnings.simplefilter("ignore")  # liblinear warns at its step limit
    print("| Work | 200×2 (ms) | Ratio | Large size | Large (ms) | Ratio |\n|---|--:|--:|--:|--:|--:|")
    with threadpool_limits(1):
        for group, (n, d) in GROUPS:
            small, large = group(*SMALL), group(n, d)
            for name in small:
                if any(word in name for word in words):
                    print(f"| {name} | {race(small[name])} | {n:,}×{d} | {race(large[name])} |", flush=True)


if __name__ == "__main__":
    main()
