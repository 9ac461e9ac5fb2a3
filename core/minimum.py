"""When the tuned solver is done, and what it has found out on the way about separation."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from .arrays import Array
from .driver import Status
from .families import OtherLink
from .guess import first_guess
from .linalg import exceeds, largest, solve
from .objective import Objective
from .quick import Move, Start, quick_newton
from .separation import Separation

MOST_STEPS = 500
Check = Callable[[Array | None], Separation]  # the slow check, given weights that may already separate the classes


class Minimum(NamedTuple):
    w: Array
    status: Status
    steps: int
    hessian: Array | None = None  # near w, for a warm start
    separation: Separation | None = None


def minimize(
    objective: Objective, start: Start | None = None, check: Check | None = None, gram: Array | None = None
) -> Minimum:
    """Minimize an objective whose columns are standardized. Give `check` unless a minimum is sure to exist."""
    with np.errstate(all="ignore"):  # a trial step may overflow, and is then halved
        if objective.has_l1 and objective.size > 64:
            return _on_columns_in_play(objective, start, check)
        return _from(objective, start or first_guess(objective, gram), check)


def _from(objective: Objective, start: Start, check: Check | None) -> Minimum:
    status, steps, verdict = Status.STEP_LIMIT, 0, None
    for move in islice(quick_newton(objective, start), MOST_STEPS):
        steps += 1
        if _arrived(move):
            status = Status.CONVERGED
            break
        running_away = move.gain < 1e-4 and move.size > 1e-3 and move.rate > 0.3  # long steps that gain nothing
        if check and verdict is None:
            if running_away and all_rows_right(objective, move.w):
                verdict = check(move.w)
            elif (running_away and move.gain < 1e-11) or (steps == 35 and len(objective.y) < 5000):
                verdict = check(None)
        if verdict and (verdict.kind == "complete" or move.gain < 1e-11):
            return Minimum(move.w, Status.SEPARATED, steps, None, verdict)
    if check and verdict is None:
        verdict = Separation() if _proves_overlap(objective, move) else check(None)
    w = move.w - move.step if status is Status.CONVERGED and move.size < 1e-3 else move.w
    return Minimum(w, Status.SEPARATED if verdict else status, steps, move.hessian, verdict)


def _arrived(move: Move) -> bool:
    """Is the error after this move negligible? It is about the next move, if moves go on shrinking as they did."""
    if move.size == 0 or (move.fresh and (move.gain < 1e-17 or move.size < 1e-9)):
        return True  # only rounding is left
    if move.fresh:  # Newton's error squares at each step
        return move.size < 1e-4 and 0 < move.size * move.rate**2 < 1e-8
    return move.size < 4e-6 and 0 < move.rate < 0.6 and move.size * move.rate < 1.2e-7


def _proves_overlap(objective: Objective, move: Move) -> bool:
    """Does this nearly finished fit show that the classes do not separate?

    The quadratic model predicts each row's slope after a Newton step, and those slopes times the rows sum to exactly 0.
    If the step is so short that no slope changes sign, every row is balanced by the others, and so no direction can
    favour some rows and harm none. The gradient is so small by now that a few rows can do all of the balancing.
    """
    if objective.penalized:
        return False
    limit = 1e-3 if isinstance(objective.family, OtherLink) else 0.4

    def balances(rows: Objective, hessian: Array, step: Array | None = None) -> bool:
        if not exceeds(hessian, 1e-10):  # or rounding could hide a long step
            return False
        return largest(rows.scores(solve(hessian, move.gradient) if step is None else step)) < limit

    if move.fresh:
        return balances(objective, move.hessian, move.step)
    n = len(objective.y)
    for stride in (1 + min(n // (4 * objective.size + 100), 300), 1 + n // (400 * objective.size)):
        few = objective.on_rows(np.arange(0, n, stride)) if stride > 1 else None
        if few and balances(few, few.total * few.hessian(move.w)):
            return True
    return balances(objective, objective.hessian(move.w))


def all_rows_right(objective: Objective, w: Array) -> bool:
    """Is every row's own class given more than nine chances in ten?"""
    blocks = objective.blocks
    return all(objective.family.loss(objective.scores(w, X), y).max() < 0.1 for X, y, _ in blocks)


def _on_columns_in_play(objective: Objective, start: Start | None, check: Check | None) -> Minimum:
    """L1 leaves most weights at 0. Fit the others, let in the columns that are pulled hardest, and repeat."""
    shape = objective.outputs, objective.design.shape[1]
    w = np.zeros(shape) if start is None else start.w.reshape(shape)
    l1, steps, found = objective.l1[: shape[1]], 0, None
    in_play = (l1 == 0) | w.any(axis=0)
    in_play[0] = True
    while True:
        pull = np.abs(objective.gradient(w.ravel())).reshape(shape).max(axis=0) / np.maximum(l1, 1e-300)
        pull[in_play] = 0.0
        if found is not None and (pull.max() <= 1 + 1e-9 or found.status is not Status.CONVERGED):
            return found._replace(w=w.ravel(), steps=steps, hessian=None)
        hardest = np.argsort(-pull)[: max(30, np.count_nonzero(in_play))]
        in_play[hardest[pull[hardest] > 0.95]] = True
        columns = in_play.nonzero()[0]
        part = objective.on_columns(columns)
        found = _from(part, Start(w[:, columns].ravel()) if w.any() else first_guess(part), check)
        w, steps = np.zeros(shape), steps + found.steps
        w[:, columns] = found.w.reshape(shape[0], -1)
