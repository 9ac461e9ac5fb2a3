"""How often does a far wider search find a better optimum of Firth's objective than `fit` does?

Run `python -m benchmarks.firth [PROBLEMS] [FIRST_SEED]`. The wider search is SciPy's BFGS from 40 random starts, and
our own descent from 240 random choices of the rows that hold the leverage.
"""

import argparse
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from core import Fit, fit, simulate
from core.arrays import Array
from core.features import polynomial
from core.firth import FirthObjective, settle
from core.valleys import roll

KINDS = "heavy-tailed columns", "normal columns", "0/1 and skewed columns", "polynomials of degree 1 to 4"


def problem(seed: int) -> tuple[Array, Array]:
    """8 to 80 rows and up to 5 columns, or 20 to 200 rows for polynomials. The seed's remainder picks the kind."""
    rng = np.random.RandomState(seed)
    if seed % 4 == 3:
        recipes = simulate.xor, simulate.moons, simulate.circle, simulate.tumour, simulate.separable
        sample = recipes[rng.randint(5)](rng, rng.randint(20, 200))
        return polynomial(sample.X, rng.randint(1, 5)), sample.y
    n, d = rng.randint(8, 80), rng.randint(1, 6)
    tails, normal = rng.standard_t(1.5, (n, d)), rng.randn(n, d)
    X = [tails, normal, np.where(rng.rand(d) < 0.6, rng.rand(n, d) < 0.3, np.exp(rng.randn(n, d)))][seed % 4]
    y = 1.0 * (X @ rng.randn(d) * rng.choice([1, 4]) + rng.logistic(size=n) > 0)
    y[0] = 1 - y[0] if y.min() == y.max() else y[0]
    return X, y


@np.errstate(all="ignore")
def least_by_wide_search(model: Fit, rng: np.random.RandomState, starts: int = 40) -> float:
    objective, (n, d) = model.objective, model.objective.design.shape
    losses = [objective.loss(model.w)]
    for size in np.geomspace(0.05, 4, starts):
        start = size * (model.w * (1 + rng.randn(d) / 2) + rng.randn(d) / 2)
        if np.isfinite(objective.loss(start)):
            losses.append(minimize(objective.loss, start, jac=objective.gradient, tol=1e-4).fun)
    for size in 0, 0.3, 1, 2, 4:
        held = (rng.rand(48, n) < rng.rand(48, 1) * 2 * d / n) + rng.rand(48, 1) ** 3 * d / n
        losses += [objective.loss(end) for end, _ in roll(objective, size * model.w, held)]
    return float(np.nanmin(losses))


def shortfalls(seed: int) -> tuple[float, float]:
    """The penalized log-likelihood that a single start leaves, and that `fit` leaves."""
    model = fit(*problem(seed), firth=True)
    objective, least = model.objective, least_by_wide_search(model, np.random.RandomState(seed))
    assert isinstance(objective, FirthObjective)
    single = settle(objective, 0 * model.w).losses[-1]
    return objective.total * (single - least), objective.total * (objective.loss(model.w) - least)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="?", type=int, default=400)
    parser.add_argument("first_seed", nargs="?", type=int, default=10_000)
    options = parser.parse_args(arguments)
    seeds = np.arange(options.problems) + options.first_seed
    print("| Data | Problems | One start is beaten | `fit` is beaten | By at most |\n|---|--:|--:|--:|--:|")
    for k, kind in enumerate(KINDS):
        gaps = np.array([shortfalls(seed) for seed in seeds[seeds % 4 == k].tolist()]).reshape(-1, 2)
        single, ours = (gaps > 1e-5).sum(axis=0)
        print(f"| {kind} | {len(gaps)} | {single} | {ours} | {gaps[:, 1].max(initial=0):.2f} |", flush=True)


if __name__ == "__main__":
    main()
