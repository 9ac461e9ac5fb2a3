"""`fit`: from the caller's data to a fitted model, with the verdicts on that data."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .driver import Status, descend
from .families import LINKS, Family, Softmax
from .inputs import ClassWeight, Table, read_strength, read_table
from .model import Fit
from .objective import Objective
from .rank import independent
from .scaling import standardized
from .separation import separation_of
from .solvers import damped_newton, proximal_gradient


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    l2: ArrayLike = 0.0,
    l1: ArrayLike = 0.0,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    link: str = "logit",
    trials: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    names: Sequence[str] | None = None,
    reference: Any = None,
) -> Fit:
    """Minimize mean loss + (l2/2)‖w‖² + l1‖w‖₁."""
    table = read_table(X, y, weights=weights, trials=trials, class_weight=class_weight, names=names)
    ridge, lasso = read_strength(l2, "l2", len(table.names)), read_strength(l1, "l1", len(table.names))
    penalized = bool(ridge.any() or lasso.any())
    design, scaling = standardized(table)
    if not penalized:
        design, scaling = independent(design, scaling)
    kept = np.append(0, scaling.kept + 1)
    unit = 1.0 if standardize else np.append(1.0, scaling.scale)
    family = _family(table, link, reference, penalized)
    objective = Objective(
        design, table.y, family=family, weights=table.weights, l2=(ridge / unit**2)[kept], l1=(lasso / unit)[kept]
    )
    separation = None if penalized else separation_of(table)
    start = np.zeros(objective.size)
    steps = proximal_gradient(objective, start, 2 / len(kept)) if objective.has_l1 else damped_newton(objective, start)
    limit = 20_000 if objective.has_l1 else 200
    run = descend(objective, start, steps, max_steps=limit, tolerance=1e-11, separated=bool(separation))
    user = scaling.to_user(run.weights.reshape(objective.outputs, -1))
    if isinstance(family, Softmax):
        user = family.all_scores(user.T).T
    intercept, coef = (user[:, 0], user[:, 1:]) if objective.softmax else (float(user[0, 0]), user[0, 1:])
    status = Status(run.status)
    return Fit(
        intercept,
        coef,
        status,
        separation,
        table.classes,
        table.names,
        objective,
        run.weights,
        scaling,
        run.steps,
        table.rows,
        table.trials,
        False,
        class_weight is not None,
    )


def _family(table: Table, link: str, reference: Any, penalized: bool) -> Family:
    if link not in LINKS:
        raise ValueError(f"link must be one of {tuple(LINKS)}, not {link!r}.")
    if table.y.ndim == 1:
        return LINKS[link]
    return Softmax(None if penalized else 0 if reference is None else table.classes.index(reference))
