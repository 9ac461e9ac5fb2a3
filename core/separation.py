"""Separation: a direction in which the weights can grow for ever, making some rows surer and none worse.

Where there is one, the likelihood has no maximum. It is a property of the data alone, and is decided here by linear
algebra, not guessed from the size of a fit's weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, Mask
from .cone import widest_direction, widest_direction_of_many
from .inputs import Table, read_table
from .linalg import EPSILON
from .objective import Objective, with_intercept


@dataclass(frozen=True, eq=False)
class Separation:
    """The verdict, which is true in an `if` when the classes separate.

    kind       "complete" if a boundary puts every row strictly on its own side; "quasi-complete" if the best one leaves
               some rows on the boundary itself; otherwise "none".
    direction  The certificate: (intercept, coefficients...) in X's units, whose scores put no row on the wrong side.
               With three classes or more, one such row for each class. None if there is no separation.
    rows       Which rows the direction puts strictly ahead of some other class.
    columns    The positions in X of the columns to blame, and `names` their names.
    classes    The classes to blame: the fewest that are part of every pair in `pairs`. Both, if there are only two.
    pairs      The pairs of classes that the direction tells apart.
    """

    kind: Literal["none", "quasi-complete", "complete"] = "none"
    direction: Array | None = None
    rows: Mask | None = None
    columns: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    classes: tuple[Any, ...] = ()
    pairs: tuple[tuple[Any, Any], ...] = ()

    def __bool__(self) -> bool:
        return self.kind != "none"


def check_separation(
    X: ArrayLike,
    y: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    trials: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Separation:
    """Do the classes separate? X has no column of ones; the arguments are those of `fit`."""
    return separation_of(read_table(X, y, weights=weights, trials=trials, names=names, finite=True))


def separation_of(table: Table, guess: Array | None = None) -> Separation:
    """`guess` has a row of (intercept, coefficients...) for each class but the first. It is checked before use."""
    X = table.X
    centre, scale = _middle_and_spread(X)
    noise = _noise(centre, scale)
    rows, own, rival = _contests(table.y)
    if guess is not None:
        v = np.column_stack([guess[:, 0] + guess[:, 1:] @ centre, guess[:, 1:] * scale]).ravel()
        scores = np.column_stack([np.zeros(len(X)), X @ guess[:, 1:].T + guess[:, 0]])
        strict = scores[rows, own] - scores[rows, rival] > 1e3 * noise * np.abs(v).sum()
    if guess is None or not strict.all():

        def inequalities(i: Indices) -> Array:
            return _inequalities(with_intercept((X[rows[i]] - centre) / scale), own[i], rival[i], len(table.classes))

        v, strict = widest_direction_of_many(inequalities, len(rows), noise)
    if not strict.any():
        return Separation()
    V = v.reshape(-1, len(centre) + 1) / np.abs(v).max()
    V[np.abs(V) < 1e-13] = 0.0
    slopes = V[:, 1:] / scale
    direction = np.column_stack([V[:, 0] - slopes @ centre, slopes])
    pairs = [divmod(int(code), len(table.classes)) for code in _pair_codes(own[strict], rival[strict], table)]
    classes = _cover(pairs) if table.y.ndim == 2 else [0, 1]
    columns = _lone_columns(table, classes) or np.flatnonzero((np.abs(V[:, 1:]) > 100 * noise).any(axis=0)).tolist()
    ahead = np.zeros(table.given_rows, dtype=bool)
    ahead[rows[strict] if table.rows is None else table.rows[rows[strict]]] = True
    return Separation(
        "complete" if strict.all() else "quasi-complete",
        direction[0] if table.y.ndim == 1 else np.vstack([np.zeros(len(centre) + 1), direction]),
        ahead,
        tuple(columns),
        tuple(table.names[j] for j in columns),
        tuple(table.classes[k] for k in classes),
        tuple((table.classes[j], table.classes[k]) for j, k in pairs),
    )


def has_no_minimum(objective: Objective, separated: bool | None = None) -> bool:
    """Can the unpenalized weights separate the classes? `separated` is that verdict for all columns, if known."""
    free = ((objective.l2 == 0) & (objective.l1 == 0))[: objective.design.shape[1]]
    if separated is not None and free.all():
        return bool(separated)
    if not free[1:].any():  # an intercept alone runs away only from a class that has no rows
        share = objective.shares.dot(objective.y)
        return bool(free[0] and min(np.min(share), np.min(objective.shares.dot(1 - objective.y))) == 0)
    present = objective.shares > 0
    design, y = objective.design[present][:, free], objective.y[present]
    centre, scale = _middle_and_spread(design)
    if (design[:, 0] == 1).all():
        centre[0] = 0.0
    else:
        centre[:] = 0.0  # with no free intercept, the origin matters
    rows, own, rival = _contests(y)
    A = _inequalities(((design - centre) / scale)[rows], own, rival, y.shape[1] if y.ndim == 2 else 2)
    return bool(widest_direction(A[A.any(axis=1)], _noise(centre, scale))[1].any())


def _middle_and_spread(X: Array) -> tuple[Array, Array]:
    """Medians, and spreads that a few far rows cannot inflate: those would squeeze the rest into the last digits."""
    ordered = np.sort(X[:: 1 + len(X) // 2000], axis=0)
    n = len(ordered)
    whole, inner = ordered[-1] - ordered[0], ordered[-1 - n // 8] - ordered[n // 8]
    if n < len(X) and not inner.all():
        whole = np.ptp(X, axis=0)
    middle = ordered[n // 2]
    size = np.abs(middle)
    constant = np.where(size > 0, size, 1.0)
    return middle, np.where(inner > 1e-12 * size, inner, np.where(whole > 8 * EPSILON * size, whole, constant))


def _noise(centre: Array, scale: Array) -> float:
    """Gaps this narrow count as ties. A column far from zero was rounded more coarsely, against its spread."""
    return min(1e-10 + 4 * EPSILON * float(np.max(np.abs(centre) / scale, initial=0)), 1e-5)


def _contests(y: Array) -> tuple[Indices, Indices, Indices]:
    """Every (row, class that the row has a share in, rival class). Separation means that no contest is lost."""
    present = np.column_stack([y < 1, y > 0]) if y.ndim == 1 else y > 0
    K = present.shape[1]
    rows, own = np.divmod(np.flatnonzero(present), K)
    return rows.repeat(K - 1), own.repeat(K - 1), ((own[:, None] + np.arange(1, K)) % K).ravel()


def _inequalities(design: Array, own: Indices, rival: Indices, K: int) -> Array:
    """A row a for each contest, such that a·w is the own class's score less the rival's. Class 0 scores 0."""
    scored = np.eye(K)[:, 1:]
    return ((scored[own] - scored[rival])[:, :, None] * design[:, None, :]).reshape(len(design), -1)


def _pair_codes(own: Indices, rival: Indices, table: Table) -> Indices:
    return np.flatnonzero(np.bincount(np.minimum(own, rival) * len(table.classes) + np.maximum(own, rival)))


def _cover(pairs: list[tuple[int, int]]) -> list[int]:
    """The classes that are in the most pairs, and so on until every pair is explained."""
    chosen: list[int] = []
    while pairs:
        counts = np.bincount(np.ravel(pairs))
        chosen += np.flatnonzero(counts == counts.max()).tolist()
        pairs = [pair for pair in pairs if not set(pair) & set(chosen)]
    return sorted(chosen)


def _lone_columns(table: Table, classes: list[int]) -> list[int]:
    """If single columns split each of these classes from all the rest, those columns: the plainest explanation."""
    found = np.zeros(table.X.shape[1], dtype=bool)
    for share in [table.y] if table.y.ndim == 1 else table.y.T[classes]:
        inside, outside = table.X[share > 0], table.X[share < 1]
        splits = (inside.min(axis=0) > outside.max(axis=0)) | (inside.max(axis=0) < outside.min(axis=0))
        if not splits.any():
            return []
        found |= splits
    return np.flatnonzero(found).tolist()
