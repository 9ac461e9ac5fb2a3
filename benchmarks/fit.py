"""Time `fit` beside scikit-learn, statsmodels and glum, at equal accuracy.

`python -m benchmarks.fit` prints every row as a Markdown table; `python -m benchmarks.fit softmax memory` prints the
rows whose names contain one of those words. Each peer is timed at the loosest tolerance that is accurate enough.
"""

import argparse
import time
import tracemalloc
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import peers
from core import (
    Objective,
    check_separation,
    descend,
    fit,
    gradient_descent,
    penalty_path,
    perceptron,
    sgd,
    softmax,
    with_intercept,
)
from core.arrays import Array
from core.features import polynomial
from core.simulate import separable, tumour
from core.validation import CrossValidation, cross_validate

TOLERANCES = [10.0**-k for k in range(2, 13)]


@dataclass(frozen=True)
class Race:
    """Each entrant returns its answer as an array. A peer takes a tolerance; the first peer also supplies the truth."""

    ours: Callable[[], Array]
    peers: dict[str, Callable[[float], Array]]


def simulate(n: int, d: int, shape: str = "", classes: int = 2) -> tuple[Array, Array]:
    """Standardized columns, so that every library solves the same problem, and in the units that suit L-BFGS best."""
    rng = np.random.default_rng(n + d)
    X = rng.standard_t(2.5, (n, d)) if shape == "heavy-tailed" else rng.normal(size=(n, d))
    if shape == "correlated":
        X = X @ np.linalg.cholesky(0.9 ** np.abs(np.subtract.outer(range(d), range(d)))).T
    if shape == "dummies":
        X = (rng.random((n, d)) < np.geomspace(0.5, 400 / n, d)).astype(float)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    W = rng.normal(size=(d, classes)) * (rng.random((d, 1)) < 10 / d if shape == "sparse" else 1)
    scores = X @ W
    scores *= 1.5 / (scores[:, 1] - scores[:, 0]).std()
    scores[:, 0] += 5.5 if shape == "imbalanced" else 0.5
    y = (rng.random((n, 1)) > softmax(scores).cumsum(axis=1)[:, :-1]).sum(axis=1)
    if shape == "separated":
        y = scores.argmax(axis=1)
    order = np.argsort(y, kind="stable") if shape == "sorted" else slice(None)
    return X[order], y[order].astype(float)


def single(n: int, d: int, shape: str = "", l2: float = 0.0, classes: int = 2) -> Race:
    X, y = simulate(n, d, shape, classes)
    return Race(lambda: peers.comparable(fit(X, y, l2=l2).parameters), peers.single(X, y, l2))


def cross_validation(n: int, d: int, l1_share: float) -> Race:
    """Five folds and ten strengths. The answer is every fold's coefficients at every strength."""
    X, y = simulate(n, d, "sparse")
    strengths = np.geomspace(0.05, 0.0005, 10)

    def ours() -> CrossValidation:
        return cross_validate(X, y, strengths, np.random.default_rng(0), l1_share=l1_share, standardize=False)

    return Race(lambda: ours().parameters[..., 1:], peers.cross_validation(X, y, strengths, l1_share, ours().fold))


def path(n: int, d: int, shape: str = "sparse", depth: float = 100) -> Race:
    X, y = simulate(n, d, shape)
    strengths = 0.99 * np.abs((y - y.mean()) @ X).max() / n * np.geomspace(1, 1 / depth, 30)
    return Race(lambda: penalty_path(X, y, strengths).coefs, peers.path(X, y, strengths))


SIZES = [(200, 2), (500, 27), (10_000, 20), (100_000, 50), (1_000_000, 20)]
SHAPES = ["correlated", "heavy-tailed", "imbalanced", "sorted", "dummies"]
RACES: dict[str, Callable[[], Race]] = {
    **{f"unpenalized {n:,}×{d}": partial(single, n, d) for n, d in SIZES},
    **{f"L2 {n:,}×{d}": partial(single, n, d, l2=0.01) for n, d in SIZES},
    "softmax 300×2, 3 classes": partial(single, 300, 2, classes=3),
    "softmax 1,000×10, 5 classes, ridge": partial(single, 1000, 10, l2=0.01, classes=5),
    "softmax 10,000×20, 5 classes": partial(single, 10_000, 20, classes=5),
    "softmax 50,000×30, 10 classes, ridge": partial(single, 50_000, 30, l2=0.01, classes=10),
    "5-fold, 10 ridge strengths, 500×27": partial(cross_validation, 500, 27, 0),
    "5-fold, 10 ridge strengths, 20,000×20": partial(cross_validation, 20_000, 20, 0),
    "5-fold, 10 lasso strengths, 2,000×30": partial(cross_validation, 2000, 30, 1),
    "L1 path 500×27": partial(path, 500, 27),
    "L1 path 10,000×50": partial(path, 10_000, 50),
    "L1 path 300×1,000": partial(path, 300, 1000, depth=10),
    **{
        f"other: {shape} {n:,}×{d}": partial(single, n, d, shape)
        for shape in SHAPES
        for n, d in [(5000, 8), (200_000, 30)]
    },
    **{
        f"other: separated {n:,}×{d}, ridge": partial(single, n, d, "separated", 1e-4)
        for n, d in [(5000, 8), (200_000, 30)]
    },
}


def timed(run: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = run()
    return time.perf_counter() - start, answer


def run_race(race: Race, accuracy: float) -> str:
    truth = next(iter(race.peers.values()))(1e-12)
    error = np.abs(race.ours() - truth).max()
    entrants, fastest, notes = {"core": race.ours}, np.inf, []
    for name, peer in race.peers.items():
        for tolerance in TOLERANCES:
            seconds, answer = timed(partial(peer, tolerance))
            if seconds > 2 * fastest + 0.02:  # a tighter tolerance would only take longer
                notes.append(f"{name} over {2e3 * fastest:.0f}")
                break
            if np.abs(answer - truth).max() <= accuracy:
                entrants[name], fastest = partial(peer, tolerance), min(fastest, seconds)
                break
        else:
            notes.append(f"{name} not accurate")
    best = dict.fromkeys(entrants, np.inf)
    for _ in range(3):  # in turns, so that a slow spell of the machine hits all of them
        for name, entrant in entrants.items():
            best[name] = min(best[name], *(timed(entrant)[0] for _ in range(min(1 + int(0.03 / fastest), 20))))
    ours, winner = best.pop("core"), min(best, key=best.__getitem__)
    others = [f"{name} {1e3 * seconds:.3g}" for name, seconds in best.items() if name != winner] + notes
    verdict = f"{best[winner] / ours:.1f}×" if error <= accuracy else "core is not accurate"
    return f"{1e3 * ours:.3g} | {error:.0e} | {winner} {1e3 * best[winner]:.4g} | {verdict} | {', '.join(others)}"


def peak_memory(n: int = 1_000_000, d: int = 20) -> str:
    X, y = simulate(n, d)
    tracemalloc.start()
    fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"Peak memory above the input at {n:,}×{d}: {peak / X.nbytes:.2f} times X."


def frames() -> str:
    """What one frame of a lesson may ask for. No peer does the same work."""
    rng, start = np.random.RandomState(42), np.zeros(3)
    few, many = tumour(rng, 150), tumour(rng, 1000)
    objective = Objective(with_intercept(few.X), few.y)
    follow = partial(descend, objective, start, separated=False)
    work: dict[str, Callable[[], object]] = {
        "200 steps of gradient descent, 150×2": lambda: follow(gradient_descent(objective, start, 1), max_steps=200),
        "100 passes of SGD, 150×2": lambda: follow(sgd(objective, start, 0.05, rng), max_steps=100),
        "100 passes of the perceptron, 150×2": lambda: follow(perceptron(objective, start, rng), max_steps=100),
    }
    for rows in 20, 200:
        for data, kind in (tumour(rng, rows), "overlapping"), (separable(rng, rows), "separated"):
            work[f"Firth's fit, {rows}×2, {kind}"] = partial(fit, data.X, data.y, firth=True)
    for data, degree in product((few, many), (1, 8)):
        X = polynomial(data.X, degree)
        work[f"`check_separation`, {len(X):,}×{X.shape[1]}"] = partial(check_separation, X, data.y)
    lines = [f"| {name} | {1e3 * min(timed(run)[0] for _ in range(5)):.3g} |" for name, run in work.items()]
    return "\n".join(["| Work | core (ms) |", "|---|--:|", *lines])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""], help="run only the rows whose names contain one of these")
    parser.add_argument("--threads", type=int, default=1, help="for every library (default: 1)")
    parser.add_argument("--accuracy", type=float, default=1e-6, help="the error allowed in any coefficient")
    options = parser.parse_args(arguments)
    warnings.simplefilter("ignore")  # peers warn at the loose tolerances
    print("| Work | core (ms) | Error | Fastest peer (ms) | Ratio | Other peers (ms) |\n|---|--:|--:|---|--:|---|")
    with threadpool_limits(options.threads):
        for name, race in RACES.items():
            if any(word in name for word in options.words):
                print(f"| {name} | {run_race(race(), options.accuracy)} |", flush=True)
        for name, report in {"memory": peak_memory, "frames": frames}.items():
            if any(word in name for word in options.words):
                print(f"\n{report()}")


if __name__ == "__main__":
    main()
