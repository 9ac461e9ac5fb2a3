"""When the tuned solver is done, and what it has found out on the way about separation."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Array
from .driver import Status
from .families import OtherLink
from .guess import first_guess
from .linalg import exceeds, largest
from .objective import Objective
from .quick import Move, Start, direction, quick_newton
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
        return _from(objective, start or first_guess(objective, gram), check, cold=start is None)


def _from(objective: Objective, start: Start, check: Check | None, cold: bool = False) -> Minimum:
    moves, status, verdict, overlap = quick_newton(objective, start), Status.STEP_LIMIT, None, False
    for steps in range(1, MOST_STEPS + 1):
        move = next(moves)
        # Creeping along a floor that is flat to rounding.
        level = steps > 100 and move.fresh and abs(move.gain) < (1e-14 if steps < 300 else 1e-11)
        if level or _arrived(move, cold):
            last_step, overlap = _second_opinion(objective, move)
            if last_step is not None:
                status, move = Status.CONVERGED, move._replace(step=last_step)
                break
            moves = quick_newton(objective, Start(move.w))
        running_away = move.gain < 1e-4 and move.size > 1e-3 and move.rate > 0.3  # long steps that gain nothing
        if check and verdict is None:
            if running_away and all_rows_right(objective, move.w):
                verdict = check(move.w)
            elif (running_away and move.gain < 1e-11) or (steps == 35 and len(objective.y) < 5000):
                verdict = check(None)
        if verdict and (verdict.kind == "complete" or move.gain < 1e-11):
            return Minimum(move.w, Status.SEPARATED, steps, None, verdict)
    if check and verdict is None:
        verdict = Separation() if overlap else check(None)
    w = move.w - move.step if status is Status.CONVERGED and move.size < 1e-3 else move.w
    return Minimum(w, Status.SEPARATED if verdict else status, steps, move.hessian, verdict)


def _arrived(move: Move, cold: bool) -> bool:
    """Is the error after this move negligible? It is about the next move, if moves go on shrinking as they did."""
    if move.size == 0 or (move.fresh and (abs(move.gain) < 1e-17 or move.size < 1e-9)):
        return True  # only rounding is left
    if move.gain > 1e-8:
        return False  # against a huge weight, even a step that matters looks short
    if move.fresh:  # Newton's error squares at each step
        return move.size < 1e-4 and 0 < move.size * move.rate**2 < 1e-8
    if cold and move.rate < 0.1 and move.age >= 3:  # quick and steady, with no Hessian left over from another fit
        return move.size < 8e-6 and move.size * move.rate < 2.5e-7
    return 0 < move.rate < 0.6 and move.size * max(move.rate, 0.15) < 7e-8


def _second_opinion(objective: Objective, move: Move) -> tuple[Array | None, bool]:
    """The last step, unless the minimum is not so close after all; and whether the classes are shown to overlap.

    An old Hessian may remember curvature that is gone, and so make a long way look short. The true Hessian of a few
    rows is enough to tell, or failing that, of more.
    """
    if move.fresh:
        return move.step, not objective.penalized and _proves_overlap(objective, move.hessian, move.step)
    if objective.has_l2 and objective.l2[1 : objective.design.shape[1]].min(initial=1) > 1e-4:
        return move.step, False  # the penalty's curvature never goes
    n, size = len(objective.y), objective.size
    for stride in sorted({1 + min(n // (4 * size + 100), 300), 1 + n // (400 * size), 1}, reverse=True):
        few = objective.on_rows(np.arange(0, n, stride)) if stride > 1 else objective
        hessian, share = few.hessian(move.w), few.total if stride > 1 else 1.0
        step = direction(objective, move.w, move.gradient, hessian)[0]
        way = largest(step / np.hypot(move.w, 1.0))
        overlap = not objective.penalized and _proves_overlap(few, share * hessian, step / share)
        if stride > 1 and way < 4 * move.size + 1e-7 and (overlap or objective.penalized):
            return move.step, overlap
    return step if way < 1e-5 else None, overlap


def _proves_overlap(rows: Objective, hessian: Array, step: Array) -> bool:
    """Does this Newton step show that the classes do not separate?

    The quadratic model predicts each row's slope after the step, and those slopes times the rows sum to exactly 0. If
    the step is so short that no slope changes sign, every row is balanced by the others, and so no direction can favour
    some rows and harm none. The gradient is so small by now that some of the rows can do all of the balancing.
    """
    limit = 1e-3 if isinstance(rows.family, OtherLink) else 0.4
    return exceeds(hessian, 1e-10) and largest(rows.scores(step)) < limit  # near singular, rounding could hide a step


def all_rows_right(objective: Objective, w: Array) -> bool:
    """Is every row's own class given more than nine chances in ten?"""
    return bool(objective.family.loss(objective.scores(w), objective.y).max() < 0.1)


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
