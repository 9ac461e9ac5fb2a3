"""The settings, and each rival's fit with and without the outlier."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np

import core
from core import Objective, with_intercept
from core.arrays import Array
from core.discriminant import Gaussians, lda, qda
from core.replicates import logistic_fits
from core.svm import Machine, linear_svm
from scenes.kit import colours, drawing
from scenes.kit.data import TALL, WIDE, Data, DataSettings, data_choice, load
from scenes.kit.design import design_of
from scenes.kit.loose_row import weights_of, with_row
from scenes.kit.plot import Dash
from scenes.kit.scene import Changes, Drag
from scenes.kit.settings import Choice, LogSlider, Slider, setting

VIEWS = {
    "outlier": "Outlier",
    "losses": "Losses",
    "pull": "Pull",
    "clouds": "Densities",
    "steady": "Steadiness",
    "size": "Sample size",
    "table": "Table",
}
PULLS = {"error": "Error |y − p|", "weight": "IRLS weight p(1 − p)", "shift": "Shift when left out"}
SIZES = (10, 20, 40, 80, 160, 320, 640)
PASSES = 20
RESCUE = 0.01
"""The L2 strength that logistic regression is given where the rows separate."""
_TRACE = 1e-7
"""An L2 strength too weak to see, for refits that separate once a row is left out."""
_REFITS = 16
_GRID = with_intercept(np.mgrid[-WIDE:WIDE:80j, -TALL:TALL:60j].reshape(2, -1).T)


@dataclass(frozen=True)
class Rival:
    title: str
    colour: str
    dash: Dash


RIVALS = {
    "logistic": Rival("Logistic", colours.MODELS["mle"], "solid"),
    "perceptron": Rival("Perceptron", colours.MODELS["perceptron"], "dot"),
    "svm": Rival("SVM", colours.MODELS["svm"], "dash"),
    "lda": Rival("LDA", colours.MODELS["lda"], "dashdot"),
}


class Sizes(LogSlider):
    stops = SIZES


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice("gaussians", "skewed", "separable", "tumour", "circle", "moons", "xor", "drawn")
    size: int = setting(lambda s: LogSlider("Rows", 20, 200, whole=True, default=30 if s.data == "gaussians" else 120))
    seed: int = setting(Slider("Random seed", 0, 200, 1, default=8))
    rows: str = setting(Choice("Fit on", {"train": "Training rows", "all": "All rows"}, buttons=True, default="all"))
    x1: float = setting(Slider("The outlier: across, x₁", -5.4, 5.4, 0.02, default=-4.5))
    x2: float = setting(Slider("The outlier: up, x₂", -4, 4, 0.02, default=0.0))
    label: str = setting(Choice("Its class", {"0": "● class 0", "1": "◆ class 1"}, buttons=True, default="1"))
    c: float = setting(LogSlider("The SVM's price of a miss, C", 0.01, 100, default=1.0))
    pull: str = setting(Choice("Halo size shows", PULLS, default="error"))
    shape: str = setting(Choice("Boundary", {"line": "Straight", "curve": "Curved"}, buttons=True, default="line"))
    overlap: float = setting(Slider("Overlap of the classes", 0.5, 2.0, 0.02, "×", default=0.8))
    n: int = setting(Sizes("Training rows", SIZES[0], SIZES[-1], default=20))
    view: str = setting(Choice("View", VIEWS, buttons=True, default="outlier"))


def rows_of(s: Settings) -> Data:
    """The training rows, with the outlier last."""
    return with_row(load(s), (s.x1, s.x2), int(s.label))


def strength(s: Settings, degree: int = 1) -> float:
    """No penalty, unless the rows separate without the outlier. It then stays on, wherever the outlier goes."""
    return RESCUE if design_of(load(s), degree).separated else 0.0


@lru_cache(128)
def logistic(data: Data, l2: float, degree: int = 1) -> core.Fit:
    design = design_of(data, degree)
    return core.fit(design.X, design.y, l2=l2, standardize=False)


@lru_cache(128)
def machine(data: Data, c: float) -> Machine:
    return linear_svm(*data.training, c)


@lru_cache(128)
def clouds(data: Data, shared: bool) -> Gaussians | None:
    """LDA or QDA, or None if the rows have no spread in some direction."""
    try:
        return (lda if shared else qda)(*data.training)
    except ValueError:
        return None


@lru_cache(128)
def _perceptron(data: Data, absent: int) -> Array:
    """`absent` rows of no weight take the outlier's turn, so that the others come in the same order without it."""
    X, y = data.training
    counted = np.append(np.ones(len(y)), np.zeros(absent))
    objective = Objective(with_intercept(np.vstack([X, X[:absent]])), np.append(y, y[:absent]), weights=counted)
    *_, weights = islice(core.perceptron(objective, np.zeros(3), np.random.default_rng(0)), PASSES)
    return weights / (np.linalg.norm(weights[1:]) or 1)


def lines(s: Settings, *, outlier: bool = True) -> dict[str, Array]:
    """Each rival's (b, w₁, w₂). LDA is missing where it cannot be fitted."""
    data = rows_of(s) if outlier else load(s)
    found = {
        "logistic": logistic(data, strength(s)).parameters,
        "perceptron": _perceptron(data, 0 if outlier else 1),
        "svm": weights_of(machine(data, s.c)),
    }
    if gaussians := clouds(data, True):
        b, *rest = gaussians.scores(np.eye(3)[:, 1:])
        found["lda"] = np.array([b, *(rest - b)])
    return found


def moves(s: Settings) -> dict[str, float]:
    """The share of the plot that the outlier hands to the other class, for each rival."""
    now, before = lines(s), lines(s, outlier=False)
    return {name: np.mean((_GRID @ now[name] > 0) != (_GRID @ before[name] > 0)) for name in now if name in before}


def margins(data: Data, weights: Array) -> Array:
    """Each row's score, signed to be positive on its own side."""
    return (2 * data.y - 1) * (with_intercept(data.X) @ weights)


def pulls(s: Settings, measure: str) -> Array:
    """One of `PULLS`, for every row."""
    data = rows_of(s)
    model = logistic(data, strength(s))
    if measure != "shift":
        p = model.predict_proba(data.X)
        return np.abs(data.y - p) if measure == "error" else p * (1 - p)
    return _shifts(data, model.parameters, strength(s) or _TRACE)


def _shifts(data: Data, fitted: Array, l2: float) -> Array:
    """One Newton step without each row. That can halve an outlier's shift, so the largest get real refits."""
    A, ridge, rest = with_intercept(data.X), np.array([0, l2, l2]), data.train - 1
    slope, curvature = core.LOGIT.derivatives(A @ fitted, data.y)
    g, H = slope[:, None] * A, np.einsum("i,ij,ik->ijk", curvature, A, A)
    g, H = (g.sum(axis=0) - g) / rest + ridge * fitted, (H.sum(axis=0) - H) / rest + np.diag(ridge + _TRACE)
    shifts = np.linalg.norm(np.linalg.solve(H, g[:, :, None])[:, :, 0], axis=1)
    shifts[np.bincount(data.y.astype(int))[data.y.astype(int)] == 1] = np.inf  # the only row of its class
    largest = np.argsort(np.where(np.isinf(shifts), -1, shifts))[-_REFITS:]
    largest = largest[np.isfinite(shifts[largest])]
    others = np.arange(rest) + (np.arange(rest) >= largest[:, None])
    shifts[largest] = np.linalg.norm(logistic_fits(data.X[others], data.y[others], l2) - fitted, axis=1)
    return shifts


def outlier_pull(s: Settings, measure: str) -> float:
    """The last of `pulls`, without refitting for every other row."""
    if measure != "shift":
        return pulls(s, measure)[-1]
    now, before = (logistic(data, strength(s)).parameters for data in (rows_of(s), load(s)))
    return float(np.linalg.norm(now - before))


def _move_row(s: Settings, drag: Drag) -> Changes:
    return {"x1": drag.x, "x2": drag.y}


def _move_size(s: Settings, drag: Drag) -> Changes:
    return {"n": SIZES[min(max(SIZES.index(s.n) + drag.steps, 0), len(SIZES) - 1)]}


GESTURES = {"row": _move_row, "size": _move_size, **drawing.GESTURES}
