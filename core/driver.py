"""The driver: runs any solver, records its path, and says truthfully how the run ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .objective import Objective
from .separation import has_no_minimum


class Status(StrEnum):
    CONVERGED = "converged"  # at the minimum, to the tolerance
    STEP_LIMIT = "step_limit"  # still on its way when the steps ran out
    STALLED = "stalled"  # stopped moving short of the minimum
    OSCILLATING = "oscillating"  # bouncing about, with no sign of settling
    DIVERGED = "diverged"  # the loss grows without bound
    SEPARATED = "separated"  # the classes separate, so there is no minimum to find


@dataclass(frozen=True, eq=False)
class Run:
    """`path` has the start and then one row of weights for each step; `losses` has the objective at each."""

    path: Array
    losses: Array
    status: Status

    @property
    def weights(self) -> Array:
        return self.path[-1]

    @property
    def steps(self) -> int:
        return len(self.path) - 1


def descend(
    objective: Objective,
    start: ArrayLike,
    steps: Iterator[Array],
    *,
    max_steps: int,
    tolerance: float = 1e-8,
    separated: bool | None = None,
) -> Run:
    """Follow a solver's `steps` until no slope is steeper than `tolerance`, or it fails, or `max_steps` are taken.

    `separated` is the verdict on the data, if the caller has it already. A penalty overrules it.
    """
    with np.errstate(all="ignore"):  # overflow is a finding here, not an accident
        path, status = _follow(objective, np.asarray(start, dtype=float), steps, max_steps, tolerance)
        losses = objective.loss(path)
        sane = np.isfinite(losses) & (np.abs(path).max(axis=1) < 1e100)
        if not sane[1:].all():
            end = 1 + int(sane[1:].argmin())
            path, losses, status = path[:end], losses[:end], Status.DIVERGED
        elif status is Status.STEP_LIMIT:
            status = _trend(objective, path, losses)
    if status is not Status.DIVERGED and has_no_minimum(objective, separated):
        status = Status.SEPARATED
    return Run(path, losses, status)


def _follow(
    objective: Objective, start: Array, steps: Iterator[Array], max_steps: int, tolerance: float
) -> tuple[Array, Status]:
    """Judging a step costs as much as taking it, so judge the last of a growing batch, and look back if it is over."""
    # No step of bounded size gets this far, and from here a score has no digit left before the point.
    far = 1e15 * np.maximum(objective.units, 1 / objective.units)
    path = [start]

    def ending(i: int) -> Status | None:
        if not (np.abs(path[i]) < far).all():
            return Status.DIVERGED
        if objective.optimality(path[i]) < tolerance:
            return Status.CONVERGED
        if i > 8 and all((path[i] == earlier).all() for earlier in path[i - 8 : i]):
            return Status.STALLED
        return None

    judged, status = 0, ending(0)
    while status is None and judged < max_steps:
        wanted = min(max(3, judged // 2 if judged < 12 else judged), max_steps - judged)
        path.extend(islice(steps, wanted))
        last = len(path) - 1
        status = ending(last)
        if status is None and last < judged + wanted:
            return np.array(path), Status.STALLED
        while status is not None and last - judged > 1:  # bisect for the step at which it ended
            middle = (judged + last) // 2
            if earlier := ending(middle):
                last, status = middle, earlier
            else:
                judged = middle
        judged = last
    return np.array(path[: judged + 1]), status or Status.STEP_LIMIT


def _trend(objective: Objective, path: Array, losses: Array) -> Status:
    """Where an unfinished run is heading, judged by its second half."""
    quarter = (len(path) - 1) // 4
    if quarter < 2:
        return Status.STEP_LIMIT
    if objective.has_l2 and losses[-1] > losses[0]:
        # Only the L2 term's gradient is unbounded. It flips the weights at each step, so compare steps two apart.
        growth = np.diff(np.sqrt(np.square(path[::-2][quarter::-1]).dot(objective.l2)))
        if growth.min() > 0 and growth[-1] > 0.999 * growth[0]:
            return Status.DIVERGED
    changes, rounding = np.diff(losses[-2 * quarter - 1 :]), 1e-13 * losses[-1]
    trend = np.sign(changes[np.abs(changes) > rounding])
    turns = np.count_nonzero(trend[1:] != trend[:-1])
    moves = np.abs(np.diff(path[-3 * quarter - 1 :], axis=0)).dot(objective.units)
    early, late = moves[:quarter].mean(), moves[-quarter:].mean()
    # Bouncing between two points of equal loss shows only in the moves.
    bouncing = turns >= max(min(quarter, 4), quarter / 5) or (len(trend) < quarter and late > 1e-3)
    settling = late < 0.65 * early and losses[-quarter:].max() < losses[0]
    return Status.OSCILLATING if bouncing and not settling else Status.STEP_LIMIT
