"""Studies to export, and ways to run what comes out."""

import contextlib
import io
import json
from dataclasses import replace
from importlib.util import find_spec
from unittest import mock

import numpy as np

from analysis.export import Study
from core import simulate
from scenes.playground import SCENE
from scenes.playground.takeaway import study

ALL = ("NumPy", "scikit-learn", "statsmodels")


def playground(**changes):
    return study(SCENE.start(**changes))


def _studies():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(90, 3)) * [1, 5, 0.3] + [0, 20, 1]
    p = 1 / (1 + np.exp(-(X - [0, 20, 1]) @ [1.5, -0.2, 0]))
    trials, weights, test = rng.integers(0, 6, 90), rng.uniform(0.2, 3, 90), np.arange(90) % 4 == 0
    binary = Study("Own", X, rng.binomial(1, p), ("a", "b", "c"), ("no", "yes"), test=test)
    counts = replace(binary, y=rng.binomial(trials, p), trials=trials)
    blobs = simulate.blobs(np.random.RandomState(0), 90, noise=2.5)
    softmax = Study("Blobs", blobs.X * [1, 3], blobs.y, ("a", "b"), ("p", "q", "r"), test=test)
    repeats = np.column_stack([X[:, 0], np.full(90, 7.0), 2 * X[:, 0] + 1, X[:, 1]])
    return {
        "tumour": (playground(), ALL),
        "tumour degree 4": (playground(degree=4, standardize=False, solver="newton"), ALL),
        "circle raw L2": (playground(data="circle", degree=2, strength=0.02, standardize=False, rows="all"), ALL),
        "lasso degree 5": (playground(degree=5, penalty="l1", strength=0.02), ALL),
        "penguins raw L1": (playground(data="penguins", penalty="l1", strength=0.01, standardize=False), ALL),
        "cancer degree 3": (playground(data="wdbc", degree=3, strength=0.001), ALL),
        "separable L2": (playground(data="separable", strength=0.0001), ALL),
        "weights": (replace(binary, weights=weights), ALL),
        "weighted L1": (replace(binary, weights=weights, l1=0.03), ALL),
        "mix": (replace(binary, l1=0.03, l2=0.01), ALL),
        "raw mix": (replace(binary, l1=0.03, l2=0.01, standardize=False), ALL),
        "counts": (counts, ALL),
        "counts with every weight": (replace(counts, weights=weights, class_weights=(1, 3), l2=0.05), ALL),
        "proportions": (replace(binary, y=p.round(1)), ALL),
        "proportions L1": (replace(binary, y=p.round(1), l1=0.02), ALL),
        "class weights": (replace(binary, class_weights=(2, 0.5)), ALL),
        "repeated columns": (replace(binary, X=repeats, names=("a", "seven", "twice a", "b")), ALL),
        "Firth on counts": (replace(counts, firth=True), ALL[:1]),
        "Firth separated": (replace(playground(data="separable"), firth=True, shown=None), ALL[:1]),
        "softmax": (replace(softmax, reference=1), ALL),
        "softmax weights": (replace(softmax, weights=weights, class_weights=(1, 2, 3)), ALL[:2]),
        "softmax raw L2": (replace(softmax, l2=0.05, standardize=False), ALL[:2]),
        "softmax L1": (replace(softmax, l1=0.02), ALL[:2]),
        "softmax mix": (replace(softmax, l1=0.02, l2=0.02), ALL[:2]),
    }


STUDIES = _studies()
"""Each with the ways, other than PyTorch, that can express it."""


def code_cells(notebook):
    return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]


def run(*sources, without=("torch",)):
    """The names that the code defined, and what it printed, as if the packages `without` were not installed."""
    names, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed), mock.patch("importlib.util.find_spec", _hiding(without)):
        for source in sources:
            exec(source, names)
    return names, printed.getvalue()


def _hiding(packages):
    return lambda name, *rest: None if name in packages else find_spec(name, *rest)


def assert_ours(coefficients, study, tolerance=1e-4):
    ours = study.best.parameters[..., np.append(0, study.best.kept + 1)]
    np.testing.assert_allclose(coefficients, ours, rtol=tolerance, atol=tolerance)
