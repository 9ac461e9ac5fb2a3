"""Which of the inequalities a·v ≥ 0 can hold strictly while all of them hold? This is the question behind separation.

Minimize Σ max(0, 1 - a·v)², by Newton's method. If every a·v ends up positive, v is the answer. If not, the shortfalls
λ = max(0, 1 - a·v) satisfy Σ λa = 0 at the minimum, which proves that the rows with λ > 0 are tied: no v can lift one
without sinking another. Keep to the directions that leave those rows at 0, and ask again about the others. Each round
takes away a dimension, so it ends.
"""

from collections.abc import Callable

import numpy as np

from .arrays import Array, Indices, Mask
from .linalg import add_to_diagonal, principal_axes
from .rows import row_blocks, spread_out


def widest_direction_of_many(rows_of: Callable[[Indices], Array], n: int, noise: float) -> tuple[Array, Mask]:
    """`widest_direction` for n rows that are made on demand, since all of them at once might not fit in memory."""
    size = rows_of(np.arange(1)).shape[1]
    few = max(40 * size, 2000)
    if n < 2 * few:
        return widest_direction(rows_of(np.arange(n)), noise)
    # Rows that are tied among a few are tied among all, and that usually leaves few directions to ask about, or none.
    sample = rows_of(spread_out(n, few))
    tied = sample[~widest_direction(sample, noise)[1]]
    basis, strict = _level_directions(_unit(tied), noise) if len(tied) else np.eye(size), np.zeros(n, dtype=bool)
    if not basis.size:
        return np.zeros(size), strict
    A = np.vstack([_unit(rows_of(np.arange(*rows.indices(n)))) @ basis for rows in row_blocks(n, size)])
    movable = _lengths(A) > 10 * noise
    v, strict[movable] = widest_direction(A[movable], noise)
    return basis @ v, strict


def widest_direction(A: Array, noise: float) -> tuple[Array, Mask]:
    """A v with Av ≥ 0 that is positive on as many rows as can be, and those rows. `noise` is A's relative error."""
    strict = np.zeros(len(A), dtype=bool)
    rows, basis = np.arange(len(A)), np.eye(A.shape[1])
    while len(rows) and A.shape[1]:
        # Neither a row's length nor the choice of axes changes the answer, so pick those that round the least.
        A = _unit(A)
        spread, axes = principal_axes(A)
        real = spread > noise * spread[-1]
        whiten = axes[:, real] * (spread[-1] / spread[real])
        A, basis = _unit(A @ whiten), basis @ whiten
        v, shortfall = _least_shortfall(A, noise)
        if shortfall.max() < 0.5:
            strict[rows] = True
            return basis @ v, strict
        tied = shortfall > 1e-4
        free = _level_directions(A[tied], noise)
        A, basis, rows = A[~tied] @ free, basis @ free, rows[~tied]
        movable = _lengths(A) > 10 * noise
        A, rows = A[movable], rows[movable]
    return np.zeros(len(basis)), strict


def _least_shortfall(A: Array, noise: float) -> tuple[Array, Array]:
    """The v that minimizes Σ max(0, 1 - a·v)², and each row's 1 - a·v. Stops early once every a·v exceeds 1/2."""
    v, shortfall, careful = np.zeros(A.shape[1]), np.ones(len(A)), False
    for _ in range(1000):
        short = shortfall > 0
        B, target = A[short], shortfall[short]
        if careful:
            step = np.linalg.lstsq(B, target, rcond=noise)[0]
        else:  # the ridge keeps the step out of directions that these rows touch only by rounding
            step = np.linalg.solve(add_to_diagonal(B.T @ B, 1e-12 * len(B)), target @ B)
        lift = A @ step
        if np.abs(lift[short]).max() < 1e-7:
            if careful or principal_axes(B)[0][0] > 1e-5:
                break
            careful = True  # BᵀB cannot see a narrow gap
            continue
        length = _best_length(shortfall, lift)
        v = v + length * step
        before, shortfall = target @ target, 1 - A @ v
        if shortfall.max() < 0.5:
            break
        if np.square(np.maximum(shortfall, 0)).sum() >= before:
            if careful:
                break
            careful = True
    return v, shortfall


def _best_length(shortfall: Array, lift: Array) -> float:
    """The t that minimizes Σ max(0, shortfall - t lift)², by Newton's method on this piecewise quadratic."""
    t = 1.0
    for _ in range(20):
        pull = lift * (shortfall > t * lift)
        curvature = pull.dot(lift)
        if curvature == 0:
            break
        t, before = pull.dot(shortfall) / curvature, t
        if abs(t - before) < 1e-3 * t:
            break
    return t


def _level_directions(A: Array, noise: float) -> Array:
    """The directions that leave every row of A at 0, as columns."""
    spread, axes = principal_axes(A)
    return axes[:, spread <= noise * spread[-1]]


def _unit(A: Array) -> Array:
    return A / _lengths(A)[:, None]


def _lengths(A: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->i", A, A))
