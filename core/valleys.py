"""The search for the deepest valley of Firth's objective, which is not convex.

Firth's fit is the plain fit to rows that each gain their leverage in cases, half of them events. With the leverages
held fixed that is a convex problem, so valleys differ only in which rows have the leverage. The search therefore gives
it to one row at a time, or takes it away, and then lets all of those starts roll downhill together.
"""

import numpy as np

from .arrays import Array, Indices
from .families import LOGIT, sigmoid
from .objective import Objective

_DOUBT = 3.0  # a lone row makes a second valley only if its score's variance passes 8; several together need less
_HELD_STEPS, _MOST_STEPS = 4, 60


@np.errstate(all="ignore")  # a start that overflows is simply not the best
def deeper_valley(objective: Objective, w: Array, free: Array | None = None) -> Array | None:
    """Weights in a deeper valley than the one whose bottom is w, if any is found. They differ from w along `free`."""
    (loss,), (variance,), (leverage,) = _survey(objective, w[None])
    # Making a row unsure costs about half of its squared score in standard errors, and gains at most log(variance) / 2.
    worth = np.log(variance) - objective.scores(w) ** 2 / variance
    doubtful = np.flatnonzero((variance > _DOUBT) & (worth > -25))
    if not len(doubtful) or (free is not None and not free.size):
        return None
    n, d = objective.design.shape
    most = int(np.clip(2e7 / (n * d * d), 2, 4 * d + 4))  # starts of each kind: fewer where each one is dear
    doubtful = doubtful[np.unique(variance[doubtful].astype(np.float32), return_index=True)[1]]  # one of equal rows
    given, heaviest = doubtful[np.argsort(-worth[doubtful])[:most]], np.argsort(-leverage)[: min(most, 2 * d)]
    mildest, bold = _survey(objective, 0 * w[None])[2], leverage / 8
    ends = roll(objective, w, np.vstack([*_changes(leverage, given, heaviest), mildest, bold]), free)
    if ends and min(end for _, end in ends) > loss - 1e-8:  # rugged ground: mix the rows in other ways too
        rng, order = np.random.default_rng(0), np.argsort(np.argsort(variance))  # the same for any order of the rows
        for start in (w, 0 * w) if free is None else (w,):
            chosen = rng.random((2 * most, n))[:, order] < rng.uniform(0, 2 * d / n, (2 * most, 1))
            ends += roll(objective, start, chosen.astype(np.float64) + 0.1 * d / n, free)
    best, least = min(ends, key=lambda end: end[1], default=(w, loss))
    return best if least < loss - 1e-8 else None


def _changes(leverage: Array, given: Indices, heaviest: Indices) -> list[Array]:
    """Leverages with each `given` row's at 1; then each of the `heaviest` left out, alone and with all before it."""
    rank = np.arange(len(heaviest))
    raised, (alone, together) = np.tile(leverage, (len(given), 1)), np.tile(leverage, (2, len(rank), 1))
    raised[range(len(given)), given] = 1.0
    alone[rank, heaviest] = -1.0
    together[:, heaviest] = np.where(rank <= rank[:, None], -1.0, leverage[heaviest])
    return [raised, alone, together]


def roll(objective: Objective, w: Array, held: Array, free: Array | None = None) -> list[tuple[Array, float]]:
    """Go downhill from w, once for each row of leverages in `held`. Gives the ends away from w, with summed losses.

    A leverage of -1 leaves its row out. After a few steps all rows are back, with their true leverages.
    """
    X, y, all_cases = objective.design, objective.y, objective.total * objective.shares
    if len(held) > 1 and held.size * len(w) > 4_000_000:  # to bound the memory
        return [end for half in np.array_split(held, 2) for end in roll(objective, w, half, free)]
    free = np.eye(len(w)) if free is None else free
    along, W = X @ free, np.tile(w, (len(held), 1))
    ends: list[tuple[Array, float]] = []
    cases, leverages = all_cases * np.where(held < 0, 1e-9, 1.0), np.maximum(held, 0.0)
    for steps in range(1, _MOST_STEPS + 1):
        scores = W @ X.T
        p, curvatures = sigmoid(scores), (cases + leverages) * LOGIT.curvature(scores)
        gradients = (cases * (p - y) + leverages * (p - 0.5)) @ along
        step = np.linalg.solve(_grams(along, curvatures), gradients[:, :, None])[:, :, 0]
        gain, step = np.vecdot(step, gradients), step @ free.T
        # Newton overshoots where a sure row becomes unsure, so a step may not carry a score far across 0.
        moves = step @ X.T
        room = np.where(moves * scores > 0, 1.5, np.where(leverages > 0.01, 4.0, 1e6)) + np.abs(scores)
        W = W - step / np.maximum((np.abs(moves) / room).max(axis=1, keepdims=True), 1.0)
        if steps >= _HELD_STEPS:
            losses, _, leverages = _survey(objective, W)
            away = (np.vecdot(np.square((W - w) @ X.T), curvatures) > 0.03) & (losses < np.inf)
            going = away & ((gain > 1e-5) | (steps == _HELD_STEPS)) & (steps < _MOST_STEPS)
            ends += zip(W[away & ~going], losses[away & ~going], strict=True)
            if not going.any():
                break
            W, cases, leverages = W[going], all_cases, leverages[going]
    return ends


def _survey(objective: Objective, W: Array) -> tuple[Array, Array, Array]:
    """For each row of W: Firth's summed loss, the variance of each score, and each row's leverage."""
    X, cases, scores = objective.design, objective.total * objective.shares, W @ objective.design.T
    curvatures = cases * LOGIT.curvature(scores)
    information = _grams(X, curvatures)
    variances = np.einsum("sjn,jn->sn", np.linalg.inv(information) @ X.T, X.T)
    losses = LOGIT.loss(scores, objective.y) @ cases - np.linalg.slogdet(information)[1] / 2
    return np.where(np.isfinite(losses), losses, np.inf), variances, np.clip(variances * curvatures, 0, 1)


def _grams(X: Array, weights: Array) -> Array:
    """Xᵀ diag(weights) X for each row of weights, with the diagonal raised in its last digits to keep it regular."""
    identity = np.eye(X.shape[1])
    return (X.T * weights[:, None]) @ X * (1 + 1e-13 * identity) + 1e-100 * identity
