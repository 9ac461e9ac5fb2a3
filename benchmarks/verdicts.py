"""Check `fit` on thousands of small, awkward problems, against SciPy's `linprog`.

Run `python -m benchmarks.verdicts [PROBLEMS] [FIRST_SEED]`. It exits with an error if any problem is misjudged.
"""

import argparse
import sys
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linprog

from core import check_separation, fit, softmax, with_intercept
from core.arrays import Array, Indices


def awkward_problem(seed: int) -> tuple[Array, Array, Indices]:
    """8 to 60 rows with binary, tied and heavy-tailed columns: X, the same X in plain units, and 2 to 4 classes."""
    rng = np.random.RandomState(seed)
    n, d, classes = rng.randint(8, 61), rng.randint(1, 7), rng.choice([2, 2, 2, 2, 3, 4])
    kinds = [
        lambda: rng.randn(n),
        lambda: rng.standard_cauchy(n),
        lambda: np.exp(2 * rng.randn(n)),
        lambda: rng.rand(n) < rng.choice([0.1, 0.5]),
        lambda: rng.randint(0, 4, n),
        lambda: rng.randn(n).round(1),
    ]
    plain = np.column_stack([kinds[k]() for k in rng.randint(len(kinds), size=d)]).astype(float)
    if rng.rand() < 0.3:
        plain = plain[rng.randint(n, size=n)]
    if rng.rand() < 0.1:
        plain = np.column_stack([plain, plain @ rng.randint(-1, 2, d)])
    p = softmax(plain @ rng.randn(plain.shape[1], classes) * rng.choice([0.2, 1, 3]))
    y = (rng.rand(n, 1) > p.cumsum(axis=1)[:, :-1]).sum(axis=1)
    if y.min() == y.max():
        y[0] = 0 if y[0] else 1
    offsets = rng.choice([0, 0, 1, 1000], plain.shape[1])
    return (plain + offsets) * 10 ** rng.uniform(-6, 6, plain.shape[1]), plain, np.unique(y, return_inverse=True)[1]


def linprog_verdict(X: Array, y: Indices) -> str:
    """Maximize Σt subject to 0 ≤ t ≤ 1 and t ≤ each row's lead over each other class. Σt counts the strict leads."""
    K, eye = int(y.max()) + 1, np.eye(int(y.max()) + 1)
    rows = zip(with_intercept(X), y.astype(int), strict=True)
    A = np.array([np.outer(eye[own] - eye[k], x)[1:].ravel() for x, own in rows for k in range(K) if k != own])
    A /= np.linalg.norm(A, axis=1, keepdims=True)
    m, d = A.shape
    bounds = [(None, None)] * d + [(0, 1)] * m
    leads = -linprog(np.append(np.zeros(d), -np.ones(m)), np.hstack([-A, np.eye(m)]), np.zeros(m), bounds=bounds).fun
    return "none" if leads < 0.5 else "complete" if leads > m - 0.5 else "quasi-complete"


def judge(seed: int) -> tuple[str, str | None]:
    """The true verdict on one problem, and what was wrong with ours, if anything."""
    X, plain, y = awkward_problem(seed)
    truth, model, check = linprog_verdict(plain, y), fit(X, y), check_separation(X, y)
    assert model.separation is not None
    if not model.separation.kind == check.kind == truth:
        return truth, f"fit says {model.separation.kind} and the check says {check.kind}"
    if model.status != ("converged" if truth == "none" else "separated"):
        return truth, f"the status is {model.status}"
    if truth == "complete" and (model.predict(X) != y).any():
        return truth, "the boundary does not separate"
    p = model.predict_proba(X)
    errors = p - (y if p.ndim == 1 else np.eye(p.shape[1])[y])
    design = with_intercept(plain)
    slope = np.abs(errors.T @ design / len(y) / (np.abs(design).max(axis=0) + 1e-300)).max()
    return truth, f"a slope of {slope:.1e} is left" if truth == "none" and slope > 1e-8 else None


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="?", type=int, default=5000)
    parser.add_argument("first_seed", nargs="?", type=int, default=0)
    options = parser.parse_args(arguments)
    results = {seed: judge(seed) for seed in range(options.first_seed, options.first_seed + options.problems)}
    print("| Separation, by `linprog` | Problems | Misjudged |\n|---|--:|--:|")
    for kind in "none", "quasi-complete", "complete":
        found = [fault for truth, fault in results.values() if truth == kind]
        print(f"| {kind} | {len(found):,} | {sum(map(bool, found))} |")
    if faults := [f"seed {seed} ({truth}): {fault}" for seed, (truth, fault) in results.items() if fault]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
