"""The objective on many rows, summed a block at a time: each is fetched from memory once, and used from the cache."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .linalg import add_to_diagonal
from .objective import Objective
from .rows import product_for, row_blocks


class BlockedObjective(Objective):
    """The same numbers as `Objective`, with no temporary array longer than a block."""

    @cached_property
    def parts(self) -> list[Objective]:
        """Each block's part of the mean loss, with no penalty."""
        parts = []
        for rows in row_blocks(*self.design.shape):
            part = Objective.__new__(Objective)  # a shallow copy, to which the checks need not be applied again
            vars(part).update(vars(self))
            part.design, part.y, part.shares = self.design[rows], self.y[rows], self.shares[rows]
            part.has_l2, part.has_l1, part._times = False, False, product_for(part.design)
            parts.append(part)
        return parts

    def loss(self, w: ArrayLike) -> Any:
        return sum((part.loss(w) for part in self.parts), self.penalty(w))

    def gradient(self, w: Array) -> Array:
        gradient = self.l2 * w
        for part in self.parts:  # `part.gradient` would copy a block whose rows are not side by side in memory
            gradient += part._times(part.shares * self.family.slope(part.scores(w), part.y).T, part.design).ravel()
        return gradient

    def hessian(self, w: Array) -> Array:
        return self.derivatives(w)[1]

    def derivatives(self, w: Array, rough: bool = False) -> tuple[Array, Array]:
        gradient, hessian = self.l2 * w, np.zeros((self.size, self.size))
        for part in self.parts:
            slope, curvature = part.derivatives(w, rough)
            gradient += slope
            hessian += curvature
        return gradient, add_to_diagonal(hessian, self.l2)
