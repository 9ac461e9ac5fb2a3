"""When the tuned solver is done, and what it has found out on the way about separation."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from .arrays import Array
from .driver import Status
from .objective import Objective
from .quick import Move, can_stretch, first_guess, proves_overlap, quick_newton
from .separation import Separation

MOST_STEPS = 500
Check = Callable[[Array | None], Separation]  # the slow check, given weights that may already separate the classes


@dataclass(frozen=True, eq=False)
class Minimum:
    w: Array
    status: Status
    steps: int
    hessian: Array | None = None  # near w, for a warm start
    separation: Separation | None = None


def minimize(
    objective: Objective, start: Array | None = None, hessian: Array | None = None, check: Check | None = None
) -> Minimum:
    """Minimize an objective whose columns are standardized. Give `check` unless a minimum is sure to exist."""
    if objective.has_l1 and objective.size > 64:
        return _on_columns_in_play(objective, start, check)
    return _on_all_columns(objective, start, hessian, check)


def _on_all_columns(objective: Objective, start: Array | None, hessian: Array | None, check: Check | None) -> Minimum:
    overlap = stretch = False
    if start is None:
        start, hessian, overlap = first_guess(objective)
        stretch = can_stretch(objective, hessian)
    verdict = Separation() if overlap or check is None else None
    status, steps, previous, proof = Status.STEP_LIMIT, 0, None, None
    with np.errstate(all="ignore"):  # a trial step may overflow, and is then halved
        for move in islice(quick_newton(objective, start, hessian, stretch), MOST_STEPS):
            steps, proof = steps + 1, move if move.fresh else proof
            if _arrived(move, previous):
                status = Status.CONVERGED
                break
            if check and verdict is None and move.gain < 1e-4 and move.size > 1e-3:  # long steps that gain nothing
                if _all_rows_right(objective, move.w):
                    verdict = check(move.w)
                elif move.gain < 1e-11:
                    verdict = check(None)
            if verdict and (move.gain < 1e-11 or _all_rows_right(objective, move.w)):
                return Minimum(move.w, Status.SEPARATED, steps, None, verdict)
            previous = move
        w = move.w - move.step if status is Status.CONVERGED and move.size < 1e-3 else move.w
        if check and verdict is None:
            proved = proof is not None and proves_overlap(objective, proof)
            if not proved and not move.fresh:
                proved = proves_overlap(objective, next(quick_newton(objective, w)))
            verdict = Separation() if proved else check(None)
    return Minimum(w, Status.SEPARATED if verdict else status, steps, move.hessian, verdict if check else None)


def _arrived(move: Move, previous: Move | None) -> bool:
    """Is the error after this move negligible? It is about the next move, if moves go on shrinking as they did."""
    if previous is None:
        return move.fresh and move.size < 1e-9
    left = move.size * move.size / previous.size if move.size else 0.0
    if move.fresh:
        return left < 1e-9 or previous.gain / 1.2 <= move.gain < 1e-18 or move.gain <= 0  # or only rounding is left
    return left < 1e-7 and move.size < 3e-6 and move.size < 0.5 * previous.size


def _all_rows_right(objective: Objective, w: Array) -> bool:
    """Is every row's own class given more than nine chances in ten?"""
    blocks = objective.blocks
    return all(objective.family.loss(objective.scores(w, X), y).max() < 0.1 for X, y, _ in blocks)


def _on_columns_in_play(objective: Objective, start: Array | None, check: Check | None) -> Minimum:
    """L1 leaves most weights at 0. Fit the others, let in the columns that are pulled hardest, and repeat."""
    shape = objective.outputs, objective.design.shape[1]
    w = np.zeros(shape) if start is None else start.reshape(shape)
    l1, steps, found = objective.l1[: shape[1]], 0, None
    in_play = (l1 == 0) | w.any(axis=0)
    in_play[0] = True
    while True:
        pull = np.abs(objective.gradient(w.ravel())).reshape(shape).max(axis=0) / np.maximum(l1, 1e-300)
        pull[in_play] = 0.0
        if found is not None and (pull.max() <= 1 + 1e-9 or found.status is not Status.CONVERGED):
            return replace(found, w=w.ravel(), steps=steps, hessian=None)
        hardest = np.argsort(-pull)[: max(30, np.count_nonzero(in_play))]
        in_play[hardest[pull[hardest] > 0.95]] = True
        columns = in_play.nonzero()[0]
        warm = w[:, columns].ravel() if w.any() else None
        found = _on_all_columns(objective.on_columns(columns), warm, None, check)
        w, steps = np.zeros(shape), steps + found.steps
        w[:, columns] = found.w.reshape(shape[0], -1)
