"""A design's fit under a penalty, which may be made to fall on the intercept too."""

from functools import lru_cache
from typing import Any

import numpy as np

from core import Fit, fit
from core.arrays import Array
from scenes.kit.design import Design
from scenes.kit.settings import Toggle, setting


def intercept_switch() -> Any:
    return setting(Toggle("Penalize b too (a mistake)", default=False))


def strengths(design: Design, strength: float, intercept: bool) -> Array:
    """One for the intercept and each column."""
    return np.append(strength * intercept, np.full(design.X.shape[1], strength))


@lru_cache(1024)
def penalized_fit(design: Design, l2: float, l1: float = 0.0, intercept: bool = False) -> Fit:
    """On the design's own columns. If its status is not `converged`, the weights are only where the solver stopped."""
    ridge, lasso = strengths(design, l2, intercept), strengths(design, l1, intercept)
    return fit(design.X, design.y, l2=ridge, l1=lasso, standardize=False)
